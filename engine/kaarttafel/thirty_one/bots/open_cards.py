"""What a seat sees on the table. Bots read the dealer's hand only through these functions."""

from kaarttafel.inlining import not_inlined
from kaarttafel.thirty_one import scoring
from kaarttafel.thirty_one.exact_odds import stopping_rule, win_chance
from kaarttafel.thirty_one.exact_odds.win_chance import KEY, Search
from kaarttafel.thirty_one.rulebook import value_at
from kaarttafel.thirty_one.state import MAX_HAND, NO_CARD, UNKNOWN, VALUES, CoreRules, TableState


@not_inlined
def add_up(table: TableState, seat: int, size: int) -> tuple[int, int, int]:
    """The pips, the aces and the key of a seat's first cards, without one that is hidden."""
    pips = aces = key = 0
    for index in range(size):
        if seat != table.dealer or index != table.hidden:
            value = value_at(table, seat, index)
            pips, aces, key = pips + value, aces + (value == 1), key + KEY[value]
    return pips, aces, key


@not_inlined
def take_out(search: Search, table: TableState, seat: int, size: int) -> None:
    """Count a seat's first cards as gone, without one that is hidden."""
    for index in range(size):
        if seat != table.dealer or index != table.hidden:
            search.left[value_at(table, seat, index)] -= 1


def take_out_table(rules: CoreRules, table: TableState, search: Search) -> None:
    """Start a search without the cards that lie open. A bust player's are under the deck."""
    win_chance.begin(search, rules.supply)
    for seat in range(rules.players):
        if seat == table.dealer or table.scores[seat] != scoring.BUST:
            take_out(search, table, seat, table.sizes[seat])


@not_inlined
def suspect_any(table: TableState, search: Search) -> None:
    """The hidden card can be any that is left, unless the dealer would then have had to show the hand."""
    size = table.sizes[table.dealer]
    pips, aces, _ = add_up(table, table.dealer, size)
    if table.hidden == NO_CARD:
        win_chance.suspect(search, UNKNOWN, win_chance.score_with(search, pips, aces, size))
        return
    for value in range(1, VALUES):
        if search.left[value] > 0:
            score = win_chance.score_with(search, pips + value, aces + (value == 1), size)
            if not scoring.must_show(score):
                win_chance.suspect(search, value, score)


def suspect_by_rule(rules: CoreRules, table: TableState, search: Search, stands_on: int) -> None:
    """The hidden card must be one with which a dealer who stands on this total would have drawn just these cards."""
    start, size = table.dealer * MAX_HAND, table.sizes[table.dealer]
    for value in range(1, VALUES):
        score, fit = stopping_rule.retrace(rules.scoring, table.cards, start, size, table.hidden, value, stands_on)
        if fit == stopping_rule.FITS and search.left[value] > 0:
            win_chance.suspect(search, value, score)
