"""Habits that people argue about. A bot with a habit makes its best move among those that keep to it, if any does."""

from kaarttafel.inlining import not_inlined
from kaarttafel.president.bots import careful
from kaarttafel.president.bots.simple import standing
from kaarttafel.president.rulebook import bits, listing, order, plays
from kaarttafel.president.rulebook.bits import JOKER, JOKER_RANK, at_least, of_rank
from kaarttafel.president.rulebook.state import PASS, CoreRules, Play, TableState

# No habit, and then each habit before its opposite.
HABITS = (
    "",
    *("never_split", "split_freely"),
    *("twos_last", "twos_early"),
    *("singles_first", "sets_first"),
    *("pass_early", "never_pass"),
    *("lead_low", "lead_high"),
    *("return_singles", "return_pair"),
)
NEVER_SPLIT, SPLIT_FREELY, TWOS_LAST, TWOS_EARLY, SINGLES_FIRST, SETS_FIRST = range(1, 7)
PASS_EARLY, NEVER_PASS, LEAD_LOW, LEAD_HIGH, RETURN_SINGLES, RETURN_PAIR = range(7, 13)
# It is early while a hand has more cards than this. A high card is one of so many highest ranks, or a joker.
EARLY_HAND, HIGH_RANKS = 5, 3


def high_cards(rules: CoreRules, is_reversed: int, ranks: int) -> int:
    top = order.top_rank(rules, is_reversed)
    return bits.of_ranks(top if is_reversed else top + 1 - ranks, ranks) | bits.JOKERS


@not_inlined
def keeps(habit: int, rules: CoreRules, table: TableState, play: Play) -> bool:
    """Whether a legal move keeps to a habit. Going out always does."""
    seat, spent = table.turn, play.cards | play.jokers << JOKER
    tally = bits.rank_tally(table.held[seat], table.twins[seat], table.jokers[seat])
    top = high_cards(rules, table.reversed, 1)
    if play.size == table.size[seat]:
        return True
    if habit == NEVER_SPLIT:
        return (tally - bits.rank_tally(play.cards, play.twins, play.jokers)) & bits.whole_ranks(spent) == 0
    if habit == TWOS_LAST:
        return spent & top == 0 or (at_least(tally, 1) & ~top).bit_count() <= 1
    if table.pile_size:
        if habit == SPLIT_FREELY:
            return play.size > 0 and play.rank == order.weakest_rank(
                rules, table.reversed, plays.playable_ranks(rules, table) & ~top
            )
        if habit == TWOS_EARLY:
            return play.size > 0 and of_rank(play.rank) & top != 0
        if habit == PASS_EARLY:
            return table.size[seat] <= EARLY_HAND or spent & high_cards(rules, table.reversed, HIGH_RANKS) == 0
        return habit != NEVER_PASS or play.size > 0
    if habit in (SINGLES_FIRST, SETS_FIRST):
        is_whole = play.size == bits.count_of(tally, play.rank) and not play.straight
        return is_whole and spent & top == 0 and (play.size == 1) == (habit == SINGLES_FIRST)
    if habit in (LEAD_LOW, LEAD_HIGH):
        return play.rank == order.weakest_rank(rules, table.reversed ^ (habit == LEAD_HIGH), tally)
    return True


@not_inlined
def careful_play(habit: int, rules: CoreRules, table: TableState, usual: Play) -> Play:
    if keeps(habit, rules, table, usual):
        return usual
    choice = careful.next_choice(rules, table, careful.WIDE, careful.ANY_MERIT)
    while choice.merit != careful.NO_MERIT and not keeps(habit, rules, table, choice.play):
        choice = careful.next_choice(rules, table, careful.WIDE, choice.merit)
    return usual if choice.merit == careful.NO_MERIT else choice.play


@not_inlined
def weakest_play(habit: int, rules: CoreRules, table: TableState, usual: Play) -> Play:
    """For `random` and `lowest`: the weakest plain set that keeps to the habit, and in a lead the largest."""
    if keeps(habit, rules, table, usual):
        return usual
    best, play = PASS, listing.next_play(rules, table, PASS)
    while play.size:
        is_plain = not play.straight and (play.rank == JOKER_RANK or plays.wild_count(play) == 0)
        if is_plain and keeps(habit, rules, table, play):
            lower = standing(rules, table, best) - standing(rules, table, play)
            if best.size == 0 or lower > 0 or (lower == 0 and table.pile_size == 0 and play.size > best.size):
                best = play
        play = listing.next_play(rules, table, play)
    return best if best.size or (listing.may_pass(rules, table) and keeps(habit, rules, table, PASS)) else usual


def card_to_return(habit: int, rules: CoreRules, table: TableState, seat: int, left: int, last: int) -> int:
    """The card that a habit returns while `left` are owed, after the card `last`; -1 leaves it to the bot."""
    low = table.held[seat] & ~high_cards(rules, 0, HIGH_RANKS + 2)
    tally = bits.rank_tally(low, table.twins[seat] & low, 0)
    wanted = 0
    if habit == RETURN_SINGLES:
        wanted = at_least(tally, 1) & ~at_least(tally, 2)
    elif habit == RETURN_PAIR and last >= 0 and bits.count_of(tally, last >> 2) == 1:
        wanted = 1 << last
    elif habit == RETURN_PAIR and left >= 2:
        wanted = at_least(tally, 2) & ~at_least(tally, 3)
    return bits.lowest_bit(low & bits.whole_ranks(wanted))
