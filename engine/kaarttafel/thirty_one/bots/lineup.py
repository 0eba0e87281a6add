"""The move of whichever bot is in turn."""

from collections.abc import Sequence

from kaarttafel.cards.chance import Dice
from kaarttafel.thirty_one import state
from kaarttafel.thirty_one.best_play.lookup import Rows
from kaarttafel.thirty_one.bots import best, careful, foresight, memory, open_cards, outlook, steady, style, turns
from kaarttafel.thirty_one.bots.style import Style, Work
from kaarttafel.thirty_one.state import CoreRules, TableState

MODULES = (style, steady, open_cards, careful, best, memory, outlook, turns, foresight)


def best_bet(rules: CoreRules, table: TableState, styles: Sequence[Style], rows: Rows, work: Work, dice: Dice) -> int:
    """What a bot that chooses its own bets would like to bet."""
    if styles[table.turn].kind == style.REMEMBERS:
        return foresight.wanted_bet(rules, table, styles, rows, work, dice)
    return best.wanted_bet(rules, table, rows)


def move(rules: CoreRules, table: TableState, styles: Sequence[Style], rows: Rows, work: Work, dice: Dice) -> int:
    """As the dealer or as a player, once the bets are made."""
    if table.phase == state.DEALING:
        return foresight.dealer_move(rules, table, styles, rows, work, dice)
    return turns.player_move(rules, table, styles[table.turn], rows, work, dice)
