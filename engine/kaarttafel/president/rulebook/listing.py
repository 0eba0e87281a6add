"""Going through every legal play. The candidates come from here; the verdict on each comes from `plays`."""

from dataclasses import dataclass

from kaarttafel.president.rulebook import plays
from kaarttafel.president.rulebook.bits import (
    ALL_CARDS,
    JOKER,
    JOKER_RANK,
    TWO,
    next_subset,
    of_rank,
    of_ranks,
    of_suit,
)
from kaarttafel.president.rulebook.state import PASS, CoreRules, Play, Table, Verdict, integers

PAGE = 256


@dataclass(kw_only=True, slots=True)
class Listing:
    """Counts all plays, and keeps as many as fit from number `first` on, in two words each."""

    count: int = 0
    first: int = 0
    words: list[int] = integers(2 * PAGE)


def list_plays(rules: CoreRules, table: Table, listing: Listing, first: int) -> int:
    """List what the player whose turn it is may do: sets, then straights, then the pass. Gives their number."""
    listing.count = 0
    listing.first = first
    if table.playing:
        for rank in range(JOKER_RANK + 1):
            list_sets(rules, table, listing, rank)
        if rules.straights and (table.pile_size == 0 or table.pile_straight):
            for suit in range(4):
                list_straights(rules, table, listing, suit)
        if plays.judge(rules, table, PASS) == Verdict.LEGAL:
            keep(listing, PASS)
    return listing.count


def list_sets(rules: CoreRules, table: Table, listing: Listing, rank: int) -> None:
    seat = table.turn
    if rank != JOKER_RANK and table.held[seat] & of_rank(rank) == 0:
        return
    usable = table.held[seat] & (of_rank(rank) | plays.wild_cards(rules, rank))
    most_jokers = table.jokers[seat] if rules.wild_jokers or rank == JOKER_RANK else 0
    cards = usable
    while cards >= 0:
        doubled = cards & table.twins[seat]
        twins = doubled
        while twins >= 0:
            for jokers in range(0 if cards else 1, most_jokers + 1):
                offer(rules, table, listing, plays.make_play(cards, twins, jokers, rank, 0))
            twins = next_subset(twins, doubled)
        cards = next_subset(cards, usable)


def list_straights(rules: CoreRules, table: Table, listing: Listing, suit: int) -> None:
    in_suit = table.held[table.turn] & of_suit(suit)
    most_jokers = table.jokers[table.turn] if rules.wild_jokers else 0
    for low in range(TWO - 1):
        for size in range(plays.SHORTEST_STRAIGHT, TWO + 2 - low):
            usable = in_suit & of_ranks(low, size)
            if size - usable.bit_count() > most_jokers:
                break
            if table.pile_size in (0, size):
                list_with_jokers(rules, table, listing, usable, low, size, most_jokers)


def list_with_jokers(
    rules: CoreRules, table: Table, listing: Listing, usable: int, low: int, size: int, most_jokers: int
) -> None:
    """A joker fills each gap of a straight, and may also stand in for a card that stays in the hand."""
    spare = most_jokers - (size - usable.bit_count())
    kept = 0
    while True:
        cards = usable ^ kept
        offer(rules, table, listing, Play(cards, 0, size - cards.bit_count(), size, low, 1))
        # The next subset of `usable` with at most `spare` cards: a full one carries from its lowest card.
        step = 1 if kept.bit_count() < spare else kept & -kept
        kept = ((kept | ~usable) + step) & usable
        if kept == 0:
            return


def offer(rules: CoreRules, table: Table, listing: Listing, play: Play) -> None:
    if plays.judge_on_pile(rules, table, play) == Verdict.LEGAL and plays.is_combination(rules, play):
        keep(listing, play)


def keep(listing: Listing, play: Play) -> None:
    at = 2 * (listing.count - listing.first)
    if 0 <= at < len(listing.words):
        listing.words[at] = play.cards | play.jokers << JOKER
        listing.words[at + 1] = play.twins | (play.rank << 1 | play.straight) << JOKER
    listing.count += 1


def is_kept(listing: Listing, number: int) -> bool:
    return 0 <= 2 * (number - listing.first) < len(listing.words)


def listed(listing: Listing, number: int) -> Play:
    """Play number `number` of the last listing, which must have kept it."""
    at = 2 * (number - listing.first)
    first, second = listing.words[at], listing.words[at + 1]
    reading = second >> JOKER
    return plays.make_play(first & ALL_CARDS, second & ALL_CARDS, first >> JOKER, reading >> 1, reading & 1)
