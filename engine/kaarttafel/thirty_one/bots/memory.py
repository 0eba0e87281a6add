"""What a bot remembers of the cards that went under the deck, and how it plays a hand with that.

Every card whose place it does not remember could, to this bot, be any of the others.
"""

from kaarttafel.inlining import not_inlined
from kaarttafel.thirty_one import rulebook
from kaarttafel.thirty_one.best_play.lookup import NO_BELIEF, Row
from kaarttafel.thirty_one.bots import best, open_cards
from kaarttafel.thirty_one.bots.style import Style
from kaarttafel.thirty_one.exact_odds import win_chance
from kaarttafel.thirty_one.exact_odds.win_chance import Search
from kaarttafel.thirty_one.state import MAX_HAND, NO_CARD, UNKNOWN, VALUE_BITS, CoreRules, TableState


def recalled(table: TableState, me: Style, at: int) -> int:
    """The card at this place of the deck, or `UNKNOWN`. A bot reads the deck only through this function."""
    if not table.seen_from <= at < table.bottom:
        return UNKNOWN
    card = table.deck[at]
    return card if at >= table.spent_from - me.last_cards or (me.aces and card & VALUE_BITS == 1) else UNKNOWN


@not_inlined
def recall_deck(rules: CoreRules, table: TableState, me: Style, search: Search, size: int) -> None:
    """Start a search with all that is known of the deck, for a hand of this size that draws next."""
    open_cards.take_out_table(rules, table, search)
    for at in range(table.top, table.bottom):
        value = recalled(table, me, at) & VALUE_BITS
        search.left[value] -= 1
        if size + at - table.top < MAX_HAND:
            search.coming[size + at - table.top] = value


def _hidden_value(table: TableState, me: Style) -> int:
    """A card that the dealer is known to have drawn, and does not show; or `UNKNOWN`."""
    first, size = table.dealer_from, table.sizes[table.dealer]
    if not table.is_sorted:
        return recalled(table, me, first + table.hidden) & VALUE_BITS
    for at in range(first, first + size):
        value, unshown = recalled(table, me, at) & VALUE_BITS, 0
        for index in range(size):
            unshown += recalled(table, me, first + index) & VALUE_BITS == value
            unshown -= index != table.hidden and rulebook.value_at(table, table.dealer, index) == value
        if value and unshown > 0:
            return value
    return UNKNOWN


@not_inlined
def draw_share(rules: CoreRules, table: TableState, me: Style, row: Row, search: Search) -> float:
    """As in best play, but with the real deck."""
    hidden = UNKNOWN if table.hidden == NO_CARD else _hidden_value(table, me)
    entry, plans = (NO_BELIEF, 1) if hidden else best.live_plans(rules, table, row, search)
    recall_deck(rules, table, me, search, table.sizes[table.turn])
    if hidden:
        size = table.sizes[table.dealer]
        pips, aces, _ = open_cards.add_up(table, table.dealer, size)
        search.left[hidden] -= 1
        win_chance.suspect(search, UNKNOWN, win_chance.score_with(search, pips + hidden, aces + (hidden == 1), size))
    else:
        open_cards.suspect_any(table, search)
    share, total = best.draw_shares(table, row, search, entry, plans)
    return share / total
