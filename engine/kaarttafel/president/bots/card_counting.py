"""Counting cards: which are still unseen, and how likely it is that a play stays unbeaten."""

from typing import NamedTuple

from kaarttafel.inlining import not_inlined
from kaarttafel.president.bots import weights
from kaarttafel.president.rulebook import bits, dealing, order, plays
from kaarttafel.president.rulebook.bits import ALL_CARDS, JOKER, JOKERS, at_least, count_cards, rank_tally
from kaarttafel.president.rulebook.state import CoreRules, Play, TableState

# Chances and shares are fixed-point numbers, in which `SURE` is 1.
SURE_BITS = 8
SURE = 1 << SURE_BITS


class Unseen(NamedTuple):
    """The cards that a seat neither holds nor has seen played."""

    cards: int
    twins: int
    jokers: int
    tally: int
    wilds: int
    # How many ranks could make a bomb.
    bombs: int
    size: int
    # One card's share of them, out of `SURE` times `SURE`. It saves a division for each play that is weighed.
    per_card: int


class Rivals(NamedTuple):
    """The seats that may answer a play, their share of the unseen cards, and their smallest and largest hand."""

    seats: int
    share: int
    fewest: int
    most: int


def part(points: int, chance: int) -> int:
    return points * chance >> SURE_BITS


def unseen_by(rules: CoreRules, table: TableState, seat: int) -> Unseen:
    seen = table.held[seat] | table.played
    seen_twice = table.twins[seat] | table.played_twins | (table.held[seat] & table.played)
    cards = dealing.pack_cards(rules) & ~(seen if rules.decks == 1 else seen_twice)
    twins = 0 if rules.decks == 1 else dealing.pack_cards(rules) & ~seen
    jokers = rules.jokers - table.jokers[seat] - table.played_jokers
    wilds = plays.count_wilds(rules, cards, twins, jokers)
    size = count_cards(cards, twins) + jokers
    tally = rank_tally(cards, twins, jokers)
    return Unseen(
        cards,
        twins,
        jokers,
        tally,
        wilds,
        plays.bomb_ranks(rules, tally, wilds).bit_count(),
        size,
        SURE * SURE // (size + 1),
    )


def rivals_among(table: TableState, unseen: Unseen, seats: int, passed: int) -> Rivals:
    """Seats in `passed` have already passed on a lower play, so their cards count for less."""
    cards, fewest, most, left = 0, 0, 0, seats
    while left:
        seat = bits.lowest_bit(left)
        size = table.size[seat]
        cards += size * (weights.PASSED_PLAYER if passed >> seat & 1 else SURE)
        fewest, most = min(fewest, size) if most else size, max(most, size)
        left &= left - 1
    return Rivals(seats, (cards * unseen.per_card >> 2 * SURE_BITS) + 1, fewest, most)


def count_unseen(unseen: Unseen, among: int) -> int:
    return count_cards(unseen.cards & among, unseen.twins & among) + (unseen.jokers if among >> JOKER else 0)


def height(rules: CoreRules, is_reversed: int, unseen: Unseen, play: Play) -> int:
    """The share of the unseen cards that stand no higher than this play."""
    return SURE - part(count_unseen(unseen, order.ranks_above(rules, is_reversed, play)), unseen.per_card)


def set_threat(unseen: Unseen, size: int, ranks: int, suits: int) -> int:
    if size == 1:
        return weights.SINGLE_THREAT * count_unseen(unseen, ranks & (suits | JOKERS))
    tally = unseen.tally
    if suits != ALL_CARDS:
        tally = rank_tally(unseen.cards & suits, unseen.twins & suits, unseen.jokers)
    # With a card to spare, a rank makes the set in several ways.
    ways = (at_least(tally, size) & ranks).bit_count() + 2 * (at_least(tally, size + 1) & ranks).bit_count()
    threat = ways * (weights.PAIR_THREAT if size == 2 else weights.LARGE_SET_THREAT)
    if unseen.wilds:
        threat += weights.WILD_THREAT * (at_least(tally, size - unseen.wilds) & ranks).bit_count()
    return threat


def straight_threat(rules: CoreRules, unseen: Unseen, size: int, starts: int) -> int:
    starts &= ALL_CARDS >> 4 * (size - 1)
    threat = weights.WILD_THREAT * plays.wild_joker_count(rules, unseen.jokers) if starts else 0
    for step in range(size):
        starts &= unseen.cards >> 4 * step
    return threat + weights.STRAIGHT_THREAT * starts.bit_count()


def jump_threat(rules: CoreRules, unseen: Unseen, rank: int, row: int) -> int:
    size, count = plays.jump_size(rules, row), bits.count_of(unseen.tally, rank)
    threat = (
        weights.SINGLE_THREAT * count if size == 1 else weights.PAIR_THREAT if size == 2 else weights.LARGE_SET_THREAT
    )
    return threat * ((size > 0) & (size <= count))


def overriding_threat(rules: CoreRules, is_reversed: int, unseen: Unseen, rivals: Rivals, pile: Play) -> int:
    """The threat from plays that go on a pile without following it. A threat is 0 only if no such play can exist."""
    if not rules.has_overrides:
        return 0
    clearing = weights.CLEAR_THREAT * count_unseen(unseen, plays.clearing_cards(rules, is_reversed, pile))
    return clearing + (weights.BOMB_THREAT * unseen.bombs if rivals.most >= 4 else 0)


def following_threat(rules: CoreRules, is_reversed: int, unseen: Unseen, rivals: Rivals, pile: Play, suits: int) -> int:
    """The threat from plays that follow a pile, with cards of `suits` under a lock."""
    if rivals.most < pile.size:
        return 0
    ranks = order.following_ranks(rules, is_reversed, pile)
    if pile.straight:
        return straight_threat(rules, unseen, pile.size, ranks & suits)
    threat = set_threat(unseen, pile.size, ranks, suits)
    return threat + larger_set_threat(rules, unseen, rivals, pile, ranks) if rules.has_overrides else threat


@not_inlined
def larger_set_threat(rules: CoreRules, unseen: Unseen, rivals: Rivals, pile: Play, following: int) -> int:
    """The threat from the ranks that may go on a set only in a larger set."""
    ranks = plays.larger_set_ranks(rules, following) & ~following
    if ranks == 0 or pile.size >= min(rivals.most, plays.largest_set(rules)):
        return 0
    return set_threat(unseen, pile.size + 1, ranks, ALL_CARDS)


def hold_chance(threat: int, rivals: Rivals) -> int:
    """An estimate of the chance that nobody answers. It is `SURE` only if nobody can."""
    if threat == 0 or rivals.seats == 0:
        return SURE
    return SURE * weights.EVEN_ODDS // (weights.EVEN_ODDS + 1 + part(threat, rivals.share))
