"""Planning a hand: which straights to keep, which sets are left, and what a burden they are."""

from typing import NamedTuple

from kaarttafel.president.bots import weights
from kaarttafel.president.bots.counting import (
    SURE,
    Rivals,
    Unseen,
    at_least,
    count_of,
    height,
    hold_chance,
    part,
    rank_tally,
    rivals_among,
    unseen_by,
)
from kaarttafel.president.bots.simple import weakest_rank
from kaarttafel.president.rulebook import plays, tricks
from kaarttafel.president.rulebook.bits import ALL_CARDS, ALL_CLUBS, count_per_rank, lowest_bit, of_rank
from kaarttafel.president.rulebook.state import CoreRules, Play, Table

# From this height on, each card of a set could win a trick of its own.
HIGH = 3 * SURE // 4
# A hand with this many losers, or with more sets than this, is not about to run out.
FAR_FROM_OUT = 4
LONGEST_RUN_OUT = 6


class Plan(NamedTuple):
    """The hand of the player to move, as straights and a tally of sets. A loser is a play that is likely to be beaten.

    `rivals` are all who are still in the round, and `answering` those who could answer a play made now.
    """

    straights: int
    sets: int
    losers: int
    unseen: Unseen
    rivals: Rivals
    answering: Rivals


def whole_ranks(cards: int) -> int:
    """All four cards of each rank that has a bit in the mask."""
    pairs = cards | cards >> 2
    return 15 * ((pairs | pairs >> 1) & ALL_CLUBS)


def straight_starts(cards: int) -> int:
    return cards & cards >> 4 & cards >> 8


def three_up(starts: int) -> int:
    return starts | starts << 4 | starts << 8


def count_straights(straights: int) -> int:
    return (straights & ~(straights << 4)).bit_count()


def plan_straights(rules: CoreRules, cards: int, tally: int) -> int:
    """The cards worth keeping for straights: of any three in a row, two must have no partner for a set."""
    if not rules.straights:
        return 0
    lone = cards & ~whole_ranks(at_least(tally, 2))
    two_lone = (lone & lone >> 4) | (lone & lone >> 8) | (lone >> 4 & lone >> 8)
    return three_up(straight_starts(cards) & two_lone)


def set_burden(rules: CoreRules, table: Table, unseen: Unseen, play: Play, hold: int) -> int:
    stands = height(table, unseen, play.rank)
    if play.size == 1:
        burden = weights.SINGLE - part(weights.SINGLE_HEIGHT + part(weights.SINGLE_CURVE, stands), stands)
    else:
        burden = (weights.PAIR if play.size == 2 else weights.LARGE_SET) - part(weights.SET_HEIGHT, stands)
    if plays.is_cut(rules, play):
        return burden - weights.CUT * play.size
    if play.cards & plays.wild_cards(rules, 0):
        burden -= weights.WILD_TWO * play.size
    spare = (play.size - 1) * max(0, stands - HIGH) * SURE // (SURE - HIGH)
    return burden - part(weights.WINS_LEAD, hold) - part(weights.SPARE_HIGH_CARD, spare)


def planned_set(table: Table, sets: int, rank: int) -> Play:
    return Play(table.held[table.turn] & of_rank(rank), 0, 0, count_of(sets, rank), rank, 0)


def planned_hold(rules: CoreRules, table: Table, unseen: Unseen, rivals: Rivals, play: Play) -> int:
    return (
        SURE
        if tricks.ending_effects(rules, table, play)
        else hold_chance(rules, table, unseen, rivals, play, ALL_CARDS)
    )


def weigh_sets(rules: CoreRules, table: Table, unseen: Unseen, rivals: Rivals, sets: int) -> tuple[int, int]:
    """The burden of a tally of sets, and how many of them are losers."""
    burden = losers = 0
    while sets:
        rank = lowest_bit(sets) >> 2
        play = planned_set(table, sets, rank)
        hold = planned_hold(rules, table, unseen, rivals, play)
        burden += set_burden(rules, table, unseen, play, hold)
        losers += hold < weights.WINNER
        sets &= ~of_rank(rank)
    return burden, losers


def count_losers(rules: CoreRules, table: Table, unseen: Unseen, rivals: Rivals, sets: int) -> int:
    """Exact while the hand may be close to running out. Beyond that, every set counts as a loser."""
    planned = at_least(sets, 1).bit_count()
    if planned > LONGEST_RUN_OUT:
        return planned
    losers = 0
    while sets and losers < FAR_FROM_OUT:
        rank = weakest_rank(table, sets)
        losers += planned_hold(rules, table, unseen, rivals, planned_set(table, sets, rank)) < weights.WINNER
        sets &= ~of_rank(rank)
    return planned if sets else losers


def make_plan(rules: CoreRules, table: Table) -> Plan:
    seat = table.turn
    unseen = unseen_by(rules, table, seat)
    others = table.playing & ~(1 << seat)
    rivals = answering = rivals_among(table, unseen, others, 0)
    passed = others & ~table.waiting & ~(1 << table.owner) if table.pile_size else 0
    if passed:
        answering = rivals_among(table, unseen, others & ~table.locked_out, passed)
    tally = rank_tally(table.held[seat], table.twins[seat])
    straights = plan_straights(rules, table.held[seat] & ~of_rank(plays.top_rank(table)), tally)
    sets = tally - count_per_rank(straights)
    losers = count_losers(rules, table, unseen, rivals, sets) + count_straights(straights)
    return Plan(straights, sets, losers, unseen, rivals, answering)


def left_after(table: Table, play: Play) -> tuple[int, int]:
    """The cards and twins that a play leaves in the hand."""
    twins = table.twins[table.turn]
    return table.held[table.turn] & ~((play.cards & ~twins) | play.twins), twins & ~play.cards
