"""Bets and moves by a fixed rule."""

from kaarttafel.thirty_one import rulebook, scoring, state
from kaarttafel.thirty_one.bots import style
from kaarttafel.thirty_one.state import CoreRules, TableState

# Doubling this often passes any highest bet.
MOST_DOUBLINGS = 10


def is_good_card(rules: CoreRules, value: int) -> bool:
    """A rule of thumb: an ace, and a 4 where any card worth 10 makes it a special 14."""
    return value == 1 or (value == 4 and rules.scoring.fourteen_is_special != 0)


def wanted_bet(rules: CoreRules, betting: int, value: int, losses: int) -> int:
    """On a first card of this value, after losing so many bets in a row."""
    if betting == style.DOUBLING:
        return rules.min_bet << min(losses, MOST_DOUBLINGS)
    is_high = betting == style.HIGHEST or (betting == style.GOOD_CARD and is_good_card(rules, value))
    return rules.max_bet if is_high else rules.min_bet


def allowed_bet(rules: CoreRules, table: TableState, wanted: int) -> int:
    least, most = rulebook.bet_limits(rules, table)
    return min(max(wanted, least), most)


def buys_in(rules: CoreRules, chips: int) -> bool:
    return rules.buy_in != 0 and chips == 0


def dealer_move(table: TableState, stands_on: int) -> int:
    """It hides the first card, as the exact odds assume."""
    score = table.scores[table.dealer]
    if not table.sizes[table.dealer] or (rulebook.cards_left(table) and not scoring.stops(score, stands_on)):
        return state.DRAW
    return state.STAND if scoring.must_show(score) else 0
