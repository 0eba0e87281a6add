"""Which cards make a play, and which plays may go on the pile."""

from kaarttafel.president.rulebook.bits import (
    EIGHT,
    JOKER_RANK,
    THREE,
    TWO,
    TWO_OF_DIAMONDS,
    TWO_OF_HEARTS,
    TWOS,
    count_cards,
    lowest_bit,
    of_rank,
    of_ranks,
    of_suit,
    suit_tally,
    tally_of,
)
from kaarttafel.president.rulebook.state import MAX_CARDS, CoreRules, Play, Table, Verdict

SHORTEST_STRAIGHT = 3
# The scale of strength has room above the black 2s for 2♥ and 2♦.
RED_TWO_OF_HEARTS, RED_TWO_OF_DIAMONDS, JOKER_STRENGTH = TWO + 1, TWO + 2, TWO + 3


def make_play(cards: int, twins: int, jokers: int, rank: int, straight: int) -> Play:
    return Play(cards, twins, jokers, count_cards(cards, twins) + jokers, rank, straight)


def largest_set(rules: CoreRules) -> int:
    return MAX_CARDS if rules.big_sets else 4


def wild_cards(rules: CoreRules, rank: int) -> int:
    """The cards, jokers apart, that may join a set of this rank."""
    return TWOS if rules.wild_twos and rank < TWO else 0


def is_set(rules: CoreRules, play: Play) -> bool:
    if play.size > largest_set(rules):
        return False
    if play.rank == JOKER_RANK:
        return play.cards == 0
    if play.jokers and not rules.wild_jokers:
        return False
    natural = play.cards & of_rank(play.rank)
    return natural != 0 and play.cards & ~wild_cards(rules, play.rank) == natural


def is_straight(rules: CoreRules, play: Play) -> bool:
    if not rules.straights or play.size < SHORTEST_STRAIGHT or play.rank + play.size > TWO + 1:
        return False
    if play.twins or play.cards.bit_count() < 2 or (play.jokers and not rules.wild_jokers):
        return False
    run = of_ranks(play.rank, play.size) & of_suit(lowest_bit(play.cards) & 3)
    return play.cards & ~run == 0


def is_combination(rules: CoreRules, play: Play) -> bool:
    return is_straight(rules, play) if play.straight else is_set(rules, play)


def is_held(table: Table, seat: int, play: Play) -> bool:
    missing = (play.cards & ~table.held[seat]) | (play.twins & ~table.twins[seat])
    return missing == 0 and play.jokers <= table.jokers[seat]


def top_rank(table: Table) -> int:
    return THREE if table.reversed else TWO


def strength(rules: CoreRules, play: Play) -> int:
    """How high a play stands in the normal order."""
    if play.rank == JOKER_RANK:
        return JOKER_STRENGTH
    if rules.red_twos and play.rank == TWO:
        if play.cards & TWO_OF_DIAMONDS:
            return RED_TWO_OF_DIAMONDS
        if play.cards & TWO_OF_HEARTS:
            return RED_TWO_OF_HEARTS
    return play.rank


def in_order(table: Table, normal_strength: int) -> int:
    """A strength in the order that holds now. A revolution leaves the jokers on top."""
    if table.reversed and normal_strength != JOKER_STRENGTH:
        return RED_TWO_OF_DIAMONDS - normal_strength
    return normal_strength


def is_four_or_more(play: Play) -> bool:
    return play.size >= 4 and not play.straight


def is_bomb(rules: CoreRules, play: Play) -> bool:
    return rules.bomb != 0 and is_four_or_more(play)


def is_clearing_set(rules: CoreRules, table: Table, play: Play) -> bool:
    on_jokers = table.pile_size > 0 and table.pile_rank == JOKER_RANK
    return rules.two_clears != 0 and not play.straight and play.rank == top_rank(table) and not on_jokers


def is_cut(rules: CoreRules, play: Play) -> bool:
    ranks = play.size if play.straight else 1
    return rules.eight_cuts != 0 and play.rank <= EIGHT < play.rank + ranks


def is_equal(rules: CoreRules, table: Table, play: Play) -> bool:
    return table.pile_size > 0 and not play.straight and strength(rules, play) == table.pile_strength


def is_foul_finish(rules: CoreRules, table: Table, play: Play) -> bool:
    """Whether going out on this play would cost its player their place. The actual cards count, wild or not."""
    return rules.no_finish_on_two != 0 and (play.jokers > 0 or play.cards & of_rank(top_rank(table)) != 0)


def natural_cards(play: Play) -> int:
    return play.cards if play.straight else play.cards & of_rank(play.rank)


def wild_count(play: Play) -> int:
    """How many cards of a play have no suit of their own: jokers and wild 2s."""
    natural = natural_cards(play)
    return play.size - count_cards(natural, play.twins & natural)


def natural_suits(play: Play) -> int:
    natural = natural_cards(play)
    return suit_tally(natural, play.twins & natural)


def has_locked_suits(table: Table, play: Play) -> bool:
    suits = natural_suits(play)
    missing = 0
    for suit in range(4):
        missing += max(0, tally_of(table.locked_suits, suit) - tally_of(suits, suit))
    return missing <= wild_count(play)


def has_pile_shape(rules: CoreRules, table: Table, play: Play) -> bool:
    if play.straight != table.pile_straight:
        return False
    if rules.more_cards and not play.straight:
        return play.size >= table.pile_size
    return play.size == table.pile_size


def judge_on_pile(rules: CoreRules, table: Table, play: Play) -> Verdict:
    """The verdict on a combination that the player holds."""
    if table.pile_size == 0 or is_bomb(rules, play) or is_clearing_set(rules, table, play):
        return Verdict.LEGAL
    if not has_pile_shape(rules, table, play):
        return Verdict.WRONG_SHAPE
    is_higher = in_order(table, strength(rules, play)) > in_order(table, table.pile_strength)
    if not is_higher and not (rules.equal and is_equal(rules, table, play)):
        return Verdict.TOO_LOW
    if table.locked_suits and not has_locked_suits(table, play):
        return Verdict.WRONG_SUIT
    return Verdict.LEGAL


def judge(rules: CoreRules, table: Table, play: Play) -> Verdict:
    """May the player whose turn it is make this play?"""
    if table.playing == 0:
        return Verdict.ROUND_OVER
    if play.size == 0:
        return Verdict.LEGAL if table.pile_size else Verdict.MUST_LEAD
    if not is_held(table, table.turn, play):
        return Verdict.NOT_HELD
    if not is_combination(rules, play):
        return Verdict.NOT_A_COMBINATION
    return judge_on_pile(rules, table, play)


def must_call(rules: CoreRules, table: Table, play: Play) -> bool:
    return rules.call_last_card != 0 and play.size > 0 and table.size[table.turn] - play.size == 1
