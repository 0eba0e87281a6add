"""Counting cards: which are still unseen, and how likely it is that a play stays unbeaten."""

from typing import NamedTuple

from kaarttafel.president.bots import weights
from kaarttafel.president.rulebook import plays
from kaarttafel.president.rulebook.bits import (
    ALL_CARDS,
    ALL_CLUBS,
    JOKER_RANK,
    TWO,
    count_cards,
    count_per_rank,
    lowest_bit,
    of_rank,
    of_ranks,
)
from kaarttafel.president.rulebook.state import CoreRules, Play, Table

# Chances and shares are whole numbers out of `SURE`.
SURE_BITS = 8
SURE = 1 << SURE_BITS


class Unseen(NamedTuple):
    """The cards that a seat neither holds nor has seen played. `tally` counts them by rank, four bits to a rank."""

    cards: int
    twins: int
    jokers: int
    tally: int
    wilds: int
    size: int
    # One card's share of them, out of `SURE` times `SURE`. It saves a division for each play that is weighed.
    per_card: int


class Rivals(NamedTuple):
    """Those who may answer a play: their share of the unseen cards, and the shortest and longest of their hands."""

    share: int
    fewest: int
    most: int


def part(points: int, chance: int) -> int:
    return points * chance >> SURE_BITS


def rank_tally(cards: int, twins: int) -> int:
    return count_per_rank(cards) + count_per_rank(twins)


def count_of(tally: int, rank: int) -> int:
    return tally >> 4 * rank & 15


def at_least(tally: int, count: int) -> int:
    """One bit within each rank of which the tally has `count` cards, or one if `count` is less."""
    return (tally + (8 - max(count, 1)) * ALL_CLUBS) & 8 * ALL_CLUBS if count <= 8 else 0


def count_wilds(rules: CoreRules, cards: int, twins: int, jokers: int) -> int:
    wild = plays.wild_cards(rules, 0)
    return count_cards(cards & wild, twins & wild) + (jokers if rules.wild_jokers else 0)


def unseen_by(rules: CoreRules, table: Table, seat: int) -> Unseen:
    seen = table.held[seat] | table.played
    seen_twice = table.twins[seat] | table.played_twins | (table.held[seat] & table.played)
    cards = ALL_CARDS & ~(seen if rules.decks == 1 else seen_twice)
    twins = 0 if rules.decks == 1 else ALL_CARDS & ~seen
    jokers = rules.jokers - table.jokers[seat] - table.played_jokers
    wilds = count_wilds(rules, cards, twins, jokers)
    size = count_cards(cards, twins) + jokers
    return Unseen(cards, twins, jokers, rank_tally(cards, twins), wilds, size, SURE * SURE // (size + 1))


def rivals_among(table: Table, unseen: Unseen, seats: int, passed: int) -> Rivals:
    """Those of `seats` who are in `passed` have let a lower play go by, so they count for less."""
    cards = fewest = most = 0
    while seats:
        seat = lowest_bit(seats)
        size = table.size[seat]
        cards += size * (weights.PASSED_PLAYER if passed >> seat & 1 else SURE)
        fewest, most = min(fewest, size) if most else size, max(most, size)
        seats &= seats - 1
    return Rivals((cards * unseen.per_card >> 2 * SURE_BITS) + 1, fewest, most)


def stronger_ranks(table: Table, rank: int) -> int:
    """All cards above a rank in the order that holds now, jokers apart."""
    if rank == JOKER_RANK:
        return 0
    return of_ranks(0, rank) if table.reversed else ALL_CARDS & ~of_ranks(0, rank + 1)


def height(table: Table, unseen: Unseen, rank: int) -> int:
    """The share of the unseen cards that do not beat a single card of this rank."""
    above = stronger_ranks(table, rank)
    return SURE - part(count_cards(unseen.cards & above, unseen.twins & above) + unseen.jokers, unseen.per_card)


def set_threat(rules: CoreRules, table: Table, unseen: Unseen, play: Play, suits: int) -> int:
    above = stronger_ranks(table, play.rank)
    is_best_two = not table.reversed and plays.strength(rules, play) == plays.RED_TWO_OF_DIAMONDS
    if rules.equal or (rules.red_twos and play.rank == TWO and not is_best_two):
        above |= of_rank(play.rank)
    jokers = unseen.jokers if rules.equal or play.rank != JOKER_RANK else 0
    if play.size == 1:
        above &= suits
        return weights.SINGLE_THREAT * (count_cards(unseen.cards & above, unseen.twins & above) + jokers)
    tally = unseen.tally if suits == ALL_CARDS else rank_tally(unseen.cards & suits, unseen.twins & suits)
    # With a card to spare, a rank makes the set in several ways.
    ways = (at_least(tally, play.size) & above).bit_count() + 2 * (at_least(tally, play.size + 1) & above).bit_count()
    threat = (ways + (jokers >= play.size)) * (weights.PAIR_THREAT if play.size == 2 else weights.LARGE_SET_THREAT)
    if unseen.wilds:
        threat += weights.WILD_THREAT * (at_least(tally, play.size - unseen.wilds) & above).bit_count()
    return threat


def straight_threat(rules: CoreRules, table: Table, unseen: Unseen, play: Play, suits: int) -> int:
    starts = stronger_ranks(table, play.rank) & of_ranks(0, TWO + 2 - play.size) & suits
    threat = weights.WILD_THREAT * unseen.jokers if rules.wild_jokers and starts else 0
    for step in range(play.size):
        starts &= unseen.cards >> 4 * step
    return threat + weights.STRAIGHT_THREAT * starts.bit_count()


def hold_chance(rules: CoreRules, table: Table, unseen: Unseen, rivals: Rivals, play: Play, suits: int) -> int:
    """A guess at the chance that nobody answers a play that lies on the pile, with cards of `suits` if locked.

    It is `SURE` only if no answer is possible, however the unseen cards lie.
    """
    if rivals.most == 0:
        return SURE
    threat = 0
    if rivals.most >= play.size:
        if play.straight:
            threat = straight_threat(rules, table, unseen, play, suits)
        else:
            threat = set_threat(rules, table, unseen, play, suits)
    if rules.two_clears and play.rank != JOKER_RANK:
        threat += weights.CLEAR_THREAT * count_of(unseen.tally, plays.top_rank(table))
    if rules.bomb and rivals.most >= 4:
        threat += weights.BOMB_THREAT * (at_least(unseen.tally, 4 - unseen.wilds).bit_count() + unseen.jokers // 4)
    if threat == 0:
        return SURE
    return SURE * weights.EVEN_ODDS // (weights.EVEN_ODDS + 1 + part(threat, rivals.share))
