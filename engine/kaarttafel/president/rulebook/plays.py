"""Which cards make a play, and which plays may go on the pile."""

from kaarttafel.president.rulebook import bits, order
from kaarttafel.president.rulebook.bits import JOKER, JOKER_RANK, at_least, count_cards, of_rank
from kaarttafel.president.rulebook.state import (
    EQUAL_SKIPS,
    MAX_CARDS,
    NOBODY,
    PASS,
    CoreRules,
    Play,
    TableState,
    Verdict,
)

SHORTEST_STRAIGHT = 3
REVOLUTION_STRAIGHT = 5


def allows(verdict: Verdict) -> bool:
    return verdict < Verdict.ROUND_OVER


def make_play(cards: int, twins: int, jokers: int, rank: int, straight: int) -> Play:
    return Play(cards, twins, jokers, count_cards(cards, twins) + jokers, rank, straight)


def single(card: int) -> Play:
    return Play(0, 0, 1, 1, JOKER_RANK, 0) if card == JOKER else Play(1 << card, 0, 0, 1, card >> 2, 0)


def largest_set(rules: CoreRules) -> int:
    return MAX_CARDS if rules.big_sets else 4


def has_straights(rules: CoreRules) -> bool:
    return rules.straights != 0


def larger_set_ranks(rules: CoreRules, following: int) -> int:
    """The ranks of which a larger set may go on a set, given those of which a set of the same size may."""
    return bits.ALL_CARDS | bits.JOKERS if rules.count_beats_rank else following if rules.more_cards else 0


def has_larger_sets(rules: CoreRules) -> bool:
    return larger_set_ranks(rules, bits.ALL_CARDS) != 0


def wild_joker_count(rules: CoreRules, jokers: int) -> int:
    return jokers if rules.wild_jokers else 0


def wild_cards(rules: CoreRules, rank: int) -> int:
    """The cards, jokers apart, that may join a set of this rank."""
    return 0 if rank == JOKER_RANK else rules.wild_two_cards & ~of_rank(rank)


def count_wilds(rules: CoreRules, cards: int, twins: int, jokers: int) -> int:
    wild = rules.wild_two_cards
    return (count_cards(cards & wild, twins & wild) if wild else 0) + wild_joker_count(rules, jokers)


def has_one_rank(rules: CoreRules, play: Play) -> bool:
    natural = play.cards & of_rank(play.rank)
    return (natural != 0 or play.rank == JOKER_RANK) and play.cards & ~wild_cards(rules, play.rank) == natural


def runs_in_one_suit(rules: CoreRules, play: Play) -> bool:
    if play.size < SHORTEST_STRAIGHT or play.rank + play.size > JOKER_RANK or play.twins or play.cards.bit_count() < 2:
        return False
    if play.rank < rules.lowest_rank:
        return False
    return play.cards & ~(bits.of_ranks(play.rank, play.size) & bits.of_suit(bits.lowest_bit(play.cards) & 3)) == 0


def judge_combination(rules: CoreRules, play: Play) -> Verdict:
    """`LEAD` if these cards, read in this way, make a play at all."""
    if not (runs_in_one_suit(rules, play) if play.straight else has_one_rank(rules, play)):
        return Verdict.NO_COMBINATION
    if play.straight and not rules.straights:
        return Verdict.NO_STRAIGHTS
    if play.jokers and play.rank != JOKER_RANK and not rules.wild_jokers:
        return Verdict.JOKER_NOT_WILD
    return Verdict.SET_TOO_BIG if play.size > largest_set(rules) and not play.straight else Verdict.LEAD


def is_held(table: TableState, seat: int, play: Play) -> bool:
    missing = (play.cards & ~table.held[seat]) | (play.twins & ~table.twins[seat])
    return missing == 0 and play.jokers <= table.jokers[seat]


def is_four_or_more(play: Play) -> bool:
    return play.size >= 4 and not play.straight


def is_bomb(rules: CoreRules, play: Play) -> bool:
    return rules.bomb != 0 and is_four_or_more(play)


def bomb_ranks(rules: CoreRules, tally: int, wilds: int) -> int:
    """A bit within each rank of a tally that could make a bomb."""
    return at_least(tally, 4 - wilds) if rules.bomb else 0


def is_revolution(rules: CoreRules, play: Play) -> bool:
    if not rules.revolution | rules.straight_revolution:
        return False
    is_long_straight = play.straight != 0 and play.size >= REVOLUTION_STRAIGHT
    return (rules.revolution != 0 and is_four_or_more(play)) or (rules.straight_revolution != 0 and is_long_straight)


def order_after(rules: CoreRules, table: TableState, play: Play) -> int:
    """Whether the order is reversed once this play lies on the pile."""
    return table.reversed ^ is_revolution(rules, play) ^ order.is_set_of(rules.flip_cards, play)


def clearing_rank(rules: CoreRules, is_reversed: int, on_jokers: bool) -> int:
    """The cards of the top rank, if a set of them clears this pile; otherwise 0."""
    if not rules.two_clears or (on_jokers and not order.twos_beat_jokers(rules, is_reversed)):
        return 0
    return of_rank(order.top_rank(rules, is_reversed))


def is_club_three(rules: CoreRules, play: Play) -> bool:
    return play.cards & rules.club_three_card != 0 and play.size == 1


def is_spade_three(rules: CoreRules, table: TableState, play: Play) -> bool:
    return (
        play.cards & rules.spade_three_card != 0 and play.size == table.pile_size == 1 and table.pile_rank == JOKER_RANK
    )


def clearing_cards(rules: CoreRules, is_reversed: int, pile: Play) -> int:
    """The cards that may go on a pile alone, whatever its shape."""
    cards = clearing_rank(rules, is_reversed, pile.rank == JOKER_RANK) | rules.club_three_card
    cards |= rules.clear_cards | rules.clearing_jokers
    return cards | rules.spade_three_card if pile.rank == JOKER_RANK and pile.size == 1 else cards


def trump_cards(rules: CoreRules) -> int:
    """The cards, jokers apart, that go on a pile alone in either order. Their rank says nothing of their worth."""
    if not rules.has_overrides:
        return 0
    return clearing_cards(rules, 0, PASS) & clearing_cards(rules, 1, PASS) & bits.ALL_CARDS


def is_clearing_set(rules: CoreRules, table: TableState, play: Play) -> bool:
    on_jokers = table.pile_size > 0 and table.pile_rank == JOKER_RANK
    return order.is_set_of(clearing_rank(rules, table.reversed, on_jokers), play)


def ranks_in(play: Play) -> int:
    """All cards of the ranks that a play has, or that its wild cards stand for."""
    return bits.of_ranks(play.rank, play.size if play.straight else 1)


def is_equal(rules: CoreRules, table: TableState, play: Play) -> bool:
    return table.pile_size > 0 and not play.straight and order.strength(rules, play) == table.pile_strength


def skips(rules: CoreRules, table: TableState, play: Play) -> bool:
    if not rules.skip_cards | rules.equal:
        return False
    by_rank = order.is_set_of(rules.skip_cards, play)
    return by_rank or (rules.equal == EQUAL_SKIPS and is_equal(rules, table, play))


def foul_cards(rules: CoreRules, is_reversed: int) -> int:
    """The cards on which going out costs a player their place, also as wild cards. `bits.JOKERS` means jokers."""
    return of_rank(order.top_rank(rules, is_reversed)) | bits.JOKERS if rules.no_finish_on_two else 0


def is_foul_finish(rules: CoreRules, table: TableState, play: Play) -> bool:
    return rules.no_finish_on_two != 0 and foul_cards(rules, table.reversed) & (play.cards | play.jokers << JOKER) != 0


def natural_cards(play: Play) -> int:
    return play.cards if play.straight else play.cards & of_rank(play.rank)


def wild_count(play: Play) -> int:
    """How many cards of a play have no suit of their own: jokers and wild 2s."""
    natural = natural_cards(play)
    return play.size - count_cards(natural, play.twins & natural)


def natural_suits(play: Play) -> int:
    natural = natural_cards(play)
    return bits.suit_tally(natural, play.twins & natural)


def row_after(rules: CoreRules, table: TableState, play: Play) -> int:
    """How many natural cards of one rank lie in a row once this play does."""
    if not rules.has_rows or play.straight:
        return 0
    return (table.row if play.rank == table.pile_rank else 0) + play.size - wild_count(play)


def jump_size(rules: CoreRules, row: int) -> int:
    """How many cards complete a row of this many to four, or 0 if nobody can jump in on it."""
    return 4 - row if rules.jump_in and 0 < row < 4 else 0


def may_jump(table: TableState, seat: int) -> bool:
    return seat != table.owner and table.playing >> seat & 1 != 0


def is_jump(rules: CoreRules, table: TableState, play: Play) -> bool:
    if not rules.jump_in or play.rank != table.pile_rank or play.size != jump_size(rules, table.row) or play.straight:
        return False
    return wild_count(play) == 0 and may_jump(table, table.turn)


def has_locked_suits(table: TableState, play: Play) -> bool:
    suits = natural_suits(play)
    missing = 0
    for suit in range(4):
        missing += max(0, bits.tally_of(table.locked_suits, suit) - bits.tally_of(suits, suit))
    return missing <= wild_count(play)


def suit_matters_in_sets(rules: CoreRules) -> int:
    """The cards that differ from the others of their rank, alone or in a set."""
    return rules.best_two | rules.second_two


def suit_matters_alone(rules: CoreRules) -> int:
    """The cards that differ from the others of their rank only when they are played alone."""
    return rules.club_three_card | rules.spade_three_card


def distinct_cards(rules: CoreRules, table: TableState, rank: int) -> int:
    """The cards of a rank that, here and now, cannot be swapped for another of that rank."""
    return (suit_matters_in_sets(rules) | suit_matters_alone(rules) | table.opening) & of_rank(rank)


def suited_cards(rules: CoreRules, table: TableState) -> int:
    """All cards whose suit can matter in the rest of the round."""
    cards = bits.ALL_CARDS if rules.straights or rules.suit_lock else 0
    for rank in range(JOKER_RANK):
        cards |= distinct_cards(rules, table, rank)
    return cards


def has_pile_shape(rules: CoreRules, table: TableState, play: Play) -> bool:
    if play.straight != table.pile_straight:
        return False
    return play.size >= table.pile_size if rules.more_cards and not play.straight else play.size == table.pile_size


def outnumbers(rules: CoreRules, table: TableState, play: Play) -> bool:
    """Whether a set beats the set on the pile by its number of cards alone."""
    return (
        rules.count_beats_rank != 0 and 0 < table.pile_size < play.size and not (play.straight or table.pile_straight)
    )


def must_go_lower(rules: CoreRules, table: TableState) -> bool:
    return rules.lower_cards & of_rank(table.pile_rank) != 0 and table.pile_size > 0 and not table.pile_straight


def judge_following(rules: CoreRules, table: TableState, play: Play) -> Verdict:
    """The verdict by shape, rank and suit, leaving out the plays that go on anything."""
    if not has_pile_shape(rules, table, play):
        return Verdict.WRONG_SHAPE
    if table.following_strengths >> order.strength(rules, play) & 1 == 0:
        return Verdict.TOO_HIGH if must_go_lower(rules, table) else Verdict.TOO_LOW
    if table.locked_suits and not has_locked_suits(table, play):
        return Verdict.WRONG_SUIT
    if is_equal(rules, table, play):
        return Verdict.EQUAL
    if must_go_lower(rules, table):
        return Verdict.LOWER_RANK
    return Verdict.JOKERS if play.rank == JOKER_RANK else Verdict.LOWER if table.reversed else Verdict.HIGHER


def judge_outnumbering(table: TableState, play: Play) -> Verdict:
    return Verdict.WRONG_SUIT if table.locked_suits and not has_locked_suits(table, play) else Verdict.COUNT_BEATS_RANK


def judge_on_pile(rules: CoreRules, table: TableState, play: Play) -> Verdict:
    """The verdict on a combination that the player to move holds."""
    if table.interrupted != NOBODY:
        return Verdict.JUMP_IN if is_jump(rules, table, play) else Verdict.OUT_OF_TURN
    if table.pile_size == 0:
        return Verdict.MUST_OPEN if table.opening & ~play.cards else Verdict.LEAD
    if not rules.has_overrides:
        return judge_following(rules, table, play)
    if is_bomb(rules, play):
        return Verdict.BOMB
    if is_clearing_set(rules, table, play):
        return Verdict.TWO_CLEARS
    if order.is_set_of(rules.clear_cards, play):
        return Verdict.CLEAR_RANK
    if order.is_set_of(rules.clearing_jokers, play):
        return Verdict.JOKER_CLEARS
    if is_spade_three(rules, table, play):
        return Verdict.SPADE_THREE
    verdict = judge_outnumbering(table, play) if outnumbers(rules, table, play) else judge_following(rules, table, play)
    # These two verdicts are given only to a play that is not allowed otherwise, because `lowest` avoids them.
    if not allows(verdict) and is_club_three(rules, play):
        return Verdict.CLUB_THREE
    return Verdict.JUMP_IN if not allows(verdict) and is_jump(rules, table, play) else verdict


def goes_on_anything(rules: CoreRules, table: TableState, play: Play) -> bool:
    return Verdict.BOMB <= judge_on_pile(rules, table, play) < Verdict.ROUND_OVER


def is_legal(rules: CoreRules, table: TableState, play: Play) -> bool:
    """For cards that the player to move holds."""
    return allows(judge_on_pile(rules, table, play)) and allows(judge_combination(rules, play))


def playable_ranks(rules: CoreRules, table: TableState) -> int:
    """A mask with a bit in every rank of which the player to move has a legal set. It may have false positives."""
    held, twins, jokers = table.held[table.turn], table.twins[table.turn], table.jokers[table.turn]
    if table.pile_size == 0:
        return held | jokers << JOKER
    tally, wilds = bits.rank_tally(held, twins, jokers), count_wilds(rules, held, twins, jokers)
    following = 0 if table.pile_straight else at_least(tally, table.pile_size - wilds) & table.following_ranks
    if not rules.has_overrides:
        return following
    if jump_size(rules, table.row):
        following |= at_least(tally, jump_size(rules, table.row)) & of_rank(table.pile_rank)
    if not table.pile_straight:
        following |= at_least(tally, table.pile_size + 1 - wilds) & larger_set_ranks(rules, table.following_ranks)
    return following | bomb_ranks(rules, tally, wilds) | (held | jokers << JOKER) & table.clearing_cards


def must_call(rules: CoreRules, table: TableState, seat: int, play: Play) -> bool:
    return rules.call_last_card != 0 and play.size > 0 and table.size[seat] - play.size == 1
