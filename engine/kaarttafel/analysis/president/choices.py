"""Whether a turn offered any choice. Listing every play would tell, at many times the cost of the move itself."""

from kaarttafel.president.bots import simple
from kaarttafel.president.rulebook import plays
from kaarttafel.president.rulebook.bits import JOKER_RANK, TWOS, count_cards, lowest_bit, of_rank, ranks_with
from kaarttafel.president.rulebook.listing import Listing, list_sets, list_straights
from kaarttafel.president.rulebook.state import CoreRules, Play, Table


def had_choice(rules: CoreRules, table: Table, listing: Listing, play: Play) -> bool:
    """Whether the player who makes this move could have made another."""
    if table.pile_size == 0:
        return table.size[table.turn] > 1
    if play.size:
        return True
    ranks = promising_ranks(rules, table)
    if ranks == 0 and table.jokers[table.turn] == 0 and not table.pile_straight:
        return False
    return can_follow(rules, table, listing, ranks)


def promising_ranks(rules: CoreRules, table: Table) -> int:
    """Bits within every rank of which a set might be legal. The rulebook has the last word."""
    seat = table.turn
    held, twins = table.held[seat], table.twins[seat]
    wilds = table.jokers[seat] if rules.wild_jokers else 0
    if rules.wild_twos:
        wilds += count_cards(held & TWOS, twins & TWOS)
    ranks = 0
    if not table.pile_straight:
        ranks = ranks_with(held, twins, max(1, table.pile_size - wilds)) & simple.high_enough(rules, table)
    if rules.bomb:
        ranks |= ranks_with(held, twins, max(1, 4 - wilds))
    if rules.two_clears:
        ranks |= held & of_rank(plays.top_rank(table))
    return ranks


def can_follow(rules: CoreRules, table: Table, listing: Listing, ranks: int) -> bool:
    listing.count = listing.first = 0
    if table.jokers[table.turn]:
        list_sets(rules, table, listing, JOKER_RANK)
    while ranks and listing.count == 0:
        rank = lowest_bit(ranks) >> 2
        list_sets(rules, table, listing, rank)
        ranks &= ~of_rank(rank)
    if table.pile_straight:
        for suit in range(4):
            if listing.count == 0:
                list_straights(rules, table, listing, suit)
    return listing.count > 0
