"""Planning a hand: the straights to keep, the sets that remain, and their burden (how hard they are to shed)."""

from typing import NamedTuple

from kaarttafel.president.bots import card_counting, weights
from kaarttafel.president.bots.card_counting import SURE, Rivals, Unseen, part
from kaarttafel.president.rulebook import bits, order, plays, tricks
from kaarttafel.president.rulebook.bits import ALL_CARDS, at_least, of_rank, whole_ranks
from kaarttafel.president.rulebook.state import PASS, CoreRules, Play, TableState

# From this height on, each card of a set could win a trick of its own.
HIGH = 3 * SURE // 4
# A hand with this many losers, or with more sets than this, is not about to run out.
FAR_FROM_OUT = 4
LONGEST_RUN_OUT = 6


class HandPlan(NamedTuple):
    """The hand of the player to move, as straights and a tally of sets. A loser is a play that is likely to be beaten.
    Jokers and `plays.trump_cards` are left out of the plan.

    It is planned for the order of later tricks, `is_reversed`. `rivals` are all who are still in the round, `answering`
    those who are still in the trick, and `passed` the seats that have let the pile go by.
    """

    is_reversed: int
    straights: int
    sets: int
    losers: int
    unseen: Unseen
    rivals: Rivals
    answering: Rivals
    passed: int
    # The threat to any set of the hand from what may go on anything.
    overriding: int
    trumps: int


def straight_starts(cards: int) -> int:
    return cards & cards >> 4 & cards >> 8


def three_up(starts: int) -> int:
    return starts | starts << 4 | starts << 8


def count_straights(straights: int) -> int:
    return (straights & ~(straights << 4)).bit_count()


def plan_straights(rules: CoreRules, cards: int, tally: int) -> int:
    """The cards worth keeping for straights: of any three in a row, two must have no partner for a set."""
    if not plays.has_straights(rules):
        return 0
    lone = cards & ~whole_ranks(at_least(tally, 2))
    two_lone = (lone & lone >> 4) | (lone & lone >> 8) | (lone >> 4 & lone >> 8)
    return three_up(straight_starts(cards) & two_lone)


def set_burden(rules: CoreRules, is_reversed: int, unseen: Unseen, play: Play, hold: int) -> int:
    stands = card_counting.height(rules, is_reversed, unseen, play)
    if play.size == 1:
        burden = weights.SINGLE - part(weights.SINGLE_HEIGHT + part(weights.SINGLE_CURVE, stands), stands)
    else:
        burden = (weights.PAIR if play.size == 2 else weights.LARGE_SET) - part(weights.SET_HEIGHT, stands)
    if tricks.cutting_effects(rules, play):
        return burden - weights.CUT * play.size
    if play.cards & rules.wild_two_cards:
        burden -= weights.WILD_TWO * play.size
    spare = (
        (play.size - 1)
        * max(0, stands - HIGH)
        * (SURE // (SURE - HIGH))
        * (play.cards & order.easing_cards(rules) == 0)
    )
    return burden - part(weights.WINS_LEAD, hold) - part(weights.SPARE_HIGH_CARD, spare)


def planned_set(table: TableState, sets: int, rank: int) -> Play:
    return Play(table.held[table.turn] & of_rank(rank), 0, 0, bits.count_of(sets, rank), rank, 0)


def planned_hold(
    rules: CoreRules, is_reversed: int, unseen: Unseen, rivals: Rivals, overriding: int, play: Play
) -> int:
    """The chance that a set wins the trick that it leads, given that it does not end the trick at once."""
    is_reversed ^= order.is_set_of(rules.flip_cards, play)
    threat = overriding + card_counting.following_threat(rules, is_reversed, unseen, rivals, play, ALL_CARDS)
    return card_counting.hold_chance(threat + card_counting.jump_threat(rules, unseen, play.rank, play.size), rivals)


def weigh_change(
    rules: CoreRules, table: TableState, plan: HandPlan, before: int, after: int, turns: int
) -> tuple[int, int]:
    """How much more of a burden one tally of sets is than another, and how many more losers it has.

    The second is weighed in the other order if the play `turns` it. One loop for both keeps the compiled code small.
    """
    burden = losers = 0
    sets, sign, is_reversed = before, 1, plan.is_reversed
    while sets or after:
        if sets == 0:
            sets, after, sign, is_reversed = after, 0, -1, is_reversed ^ turns
        play, hold = planned_set(table, sets, bits.lowest_bit(sets) >> 2), SURE
        if tricks.winning_leads(rules, is_reversed, plan.rivals.seats, sets) & of_rank(play.rank) == 0:
            hold = planned_hold(rules, is_reversed, plan.unseen, plan.rivals, plan.overriding, play)
        burden += sign * set_burden(rules, is_reversed, plan.unseen, play, hold)
        losers += sign * (hold < weights.WINNER)
        sets &= ~of_rank(play.rank)
    return burden, losers


def count_losers(
    rules: CoreRules, table: TableState, unseen: Unseen, rivals: Rivals, overriding: int, sets: int
) -> int:
    """The number of losers. It is exact only near the end of a hand; before that, every set counts as one."""
    planned, is_reversed = at_least(sets, 1).bit_count(), tricks.lasting_order(table)
    if planned > LONGEST_RUN_OUT:
        return planned
    losers, sets = 0, sets & ~whole_ranks(tricks.winning_leads(rules, is_reversed, rivals.seats, sets))
    while sets and losers < FAR_FROM_OUT:
        play = planned_set(table, sets, order.weakest_rank(rules, is_reversed, sets))
        losers += planned_hold(rules, is_reversed, unseen, rivals, overriding, play) < weights.WINNER
        sets &= ~of_rank(play.rank)
    return planned if losers == FAR_FROM_OUT else losers


def make_plan(rules: CoreRules, table: TableState) -> HandPlan:
    seat, is_reversed = table.turn, tricks.lasting_order(table)
    unseen = card_counting.unseen_by(rules, table, seat)
    rivals = answering = card_counting.rivals_among(table, unseen, table.playing & ~(1 << seat), 0)
    passed = tricks.seats_that_passed(table)
    if passed or table.locked_out:
        answering = card_counting.rivals_among(table, unseen, tricks.seats_to_answer(table, False), passed)
    trumps = plays.trump_cards(rules)
    held = table.held[seat] & ~trumps
    tally = bits.rank_tally(held, table.twins[seat] & held, 0)
    straights = plan_straights(rules, held & ~of_rank(order.top_rank(rules, is_reversed)), tally)
    sets = tally - bits.count_per_rank(straights)
    overriding = card_counting.overriding_threat(rules, is_reversed, unseen, rivals, PASS)
    losers = count_losers(rules, table, unseen, rivals, overriding, sets) + count_straights(straights)
    return HandPlan(is_reversed, straights, sets, losers, unseen, rivals, answering, passed, overriding, trumps)
