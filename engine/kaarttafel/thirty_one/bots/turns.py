"""Each kind of bot's move, without playing ahead. A bot that does play ahead expects this of the others."""

from kaarttafel.cards.chance import Dice
from kaarttafel.inlining import not_inlined
from kaarttafel.thirty_one import rulebook, scoring, state
from kaarttafel.thirty_one.best_play import lookup
from kaarttafel.thirty_one.best_play.lookup import Rows
from kaarttafel.thirty_one.bots import best, careful, memory, steady, style
from kaarttafel.thirty_one.bots.style import Style, Work
from kaarttafel.thirty_one.state import CoreRules, TableState


@not_inlined
def player_move(rules: CoreRules, table: TableState, me: Style, rows: Rows, work: Work, dice: Dice) -> int:
    first = rulebook.first_value(table, table.turn)
    if me.kind == style.STEADY:
        draws = not scoring.stops(table.scores[table.turn], me.stands_on)
    elif me.kind == style.REMEMBERS:
        draws = best.draws(memory.draw_share(rules, table, me, rows[first], work.search), dice)
    elif me.kind == style.BEST and rows[first][lookup.IS_SOLVED]:
        draws = best.draws(best.draw_share(rules, table, rows[first], work.search), dice)
    else:
        draws = careful.wants_card(rules, table, me, work.search)
    return state.DRAW if draws else state.STAND


def dealer_move(rules: CoreRules, table: TableState, me: Style, rows: Rows, work: Work, dice: Dice) -> int:
    if me.kind < style.BEST:
        return steady.dealer_move(table, me.dealer_stands)
    return best.dealer_move(rules, table, me.dealer_stands, rows, work, dice)
