"""`random` and `lowest`. Like the rulebook, these run interpreted and compiled."""

from kaarttafel.cards.chance import below
from kaarttafel.president.rulebook import plays
from kaarttafel.president.rulebook.bits import (
    ALL_CARDS,
    JOKER_RANK,
    TWO,
    count_cards,
    highest_bit,
    lowest_bit,
    lowest_few,
    next_subset,
    of_rank,
    of_ranks,
    ranks_with,
)
from kaarttafel.president.rulebook.dealing import begin_move_stream
from kaarttafel.president.rulebook.listing import Listing, is_kept, list_plays, listed
from kaarttafel.president.rulebook.state import PASS, CoreRules, Play, Table, Verdict


def random_play(rules: CoreRules, table: Table, listing: Listing) -> Play:
    """Any legal move, the pass included, each as likely."""
    begin_move_stream(table)
    number = below(table, list_plays(rules, table, listing, 0))
    if not is_kept(listing, number):
        list_plays(rules, table, listing, number)
    return listed(listing, number)


def lowest_play(rules: CoreRules, table: Table) -> Play:
    """The fixed yardstick: all of its weakest rank, or the weakest set that follows, and nothing wild."""
    seat = table.turn
    held, twins, jokers = table.held[seat], table.twins[seat], table.jokers[seat]
    size = table.pile_size
    if size == 0:
        if held == 0:
            return Play(0, 0, jokers, jokers, JOKER_RANK, 0)
        rank = weakest_rank(table, held)
        size = min(count_cards(held & of_rank(rank), twins & of_rank(rank)), plays.largest_set(rules))
        return weakest_set(rules, table, rank, size)

    ranks = ranks_with(held, twins, size) & ranks_worth_trying(rules, table)
    while ranks:
        rank = weakest_rank(table, ranks)
        play = weakest_set(rules, table, rank, size)
        if play.size:
            return play
        ranks &= ~of_rank(rank)
    play = Play(0, 0, size, size, JOKER_RANK, 0)
    return play if jokers >= size and plays.judge_on_pile(rules, table, play) == Verdict.LEGAL else PASS


def weakest_rank(table: Table, cards: int) -> int:
    return (highest_bit(cards) if table.reversed else lowest_bit(cards)) >> 2


def ranks_worth_trying(rules: CoreRules, table: Table) -> int:
    """Leaves out ranks that are plainly too low, to spare the rulebook the work of saying so."""
    if table.pile_size > plays.largest_set(rules):
        return 0
    if table.pile_straight or (rules.bomb and table.pile_size >= 4):
        return ALL_CARDS
    return high_enough(rules, table) | (of_rank(plays.top_rank(table)) if rules.two_clears else 0)


def high_enough(rules: CoreRules, table: Table) -> int:
    """The cards of the ranks that might outrank the set on the pile, or match it where that can do."""
    if table.pile_rank == JOKER_RANK:
        return 0
    same = of_rank(table.pile_rank) if rules.equal or rules.red_twos else 0
    return same | (of_ranks(0, table.pile_rank) if table.reversed else ~of_ranks(0, table.pile_rank + 1))


def weakest_set(rules: CoreRules, table: Table, rank: int, size: int) -> Play:
    """The weakest legal set of `size` natural cards of a rank of which the player has enough, or else a pass."""
    held, doubled = table.held[table.turn] & of_rank(rank), table.twins[table.turn] & of_rank(rank)
    if table.locked_suits or (rules.red_twos and rank == TWO):
        return weakest_by_suits(rules, table, held, doubled, rank, size)
    cards = lowest_few(held, size)
    play = Play(cards, lowest_few(doubled, size - cards.bit_count()), 0, size, rank, 0)
    return play if plays.judge_on_pile(rules, table, play) == Verdict.LEGAL else PASS


def weakest_by_suits(rules: CoreRules, table: Table, held: int, doubled: int, rank: int, size: int) -> Play:
    weakest, least = PASS, plays.JOKER_STRENGTH
    cards = held
    while cards > 0:
        twins = cards & doubled
        while twins >= 0:
            play = plays.make_play(cards, twins, 0, rank, 0)
            if play.size == size and plays.judge_on_pile(rules, table, play) == Verdict.LEGAL:
                strength = plays.in_order(table, plays.strength(rules, play))
                if strength <= least:
                    weakest, least = play, strength
            twins = next_subset(twins, cards & doubled)
        cards = next_subset(cards, held)
    return weakest
