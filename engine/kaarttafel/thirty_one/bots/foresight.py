"""A bot that remembers plays the hand ahead on the cards that it knows, before it bets and when it deals.

It knows how each of the others plays, as a regular does. It does not know their dice, and rolls its own for them.
"""

from collections.abc import Sequence

from kaarttafel.cards.chance import Dice
from kaarttafel.inlining import not_inlined
from kaarttafel.thirty_one import rulebook, scoring, state
from kaarttafel.thirty_one.best_play import lookup
from kaarttafel.thirty_one.best_play.lookup import EVEN, SURE, Rows
from kaarttafel.thirty_one.bots import best, memory, open_cards, outlook, steady, style, turns
from kaarttafel.thirty_one.bots.style import Style, Work
from kaarttafel.thirty_one.state import MAX_HAND, UNKNOWN, VALUES, CoreRules, TableState

UNFORESEEN = -1
# Where others use chance, the bet follows the first outcome to come up this often.
MAJORITY = 3
# A dealer never stops below this total, at which no card can bust the hand.
LOWEST_STOP = 21


@not_inlined
def _imagine(rules: CoreRules, table: TableState, me: Style, copy: TableState) -> None:
    """Copy a table on which no card is hidden from this bot, with only the cards of the deck that it remembers."""
    copy.dealer, copy.phase, copy.turn = table.dealer, table.phase, table.turn
    copy.hidden, copy.is_sorted, copy.top, copy.bottom = table.hidden, table.is_sorted, table.top, table.bottom
    copy.seen_from, copy.spent_from, copy.dealer_from = table.seen_from, table.spent_from, table.dealer_from
    for at in range(table.bottom):
        copy.deck[at] = memory.recalled(table, me, at)
    for seat in range(rules.players):
        copy.sizes[seat], copy.scores[seat] = table.sizes[seat], table.scores[seat]
        copy.chips[seat], copy.bets[seat], copy.gains[seat] = table.chips[seat], table.bets[seat], table.gains[seat]
        for at in range(seat * MAX_HAND, seat * MAX_HAND + table.sizes[seat]):
            copy.cards[at] = table.cards[at]


def _play_known(rules: CoreRules, table: TableState, move: int) -> bool:
    """Make the move, unless it takes a card that is not known."""
    if move == state.DRAW and rulebook.cards_left(table) and table.deck[table.top] == UNKNOWN:
        return False
    rulebook.play(rules, table, move, None)
    return True


def _place(rules: CoreRules, table: TableState, seat: int) -> int:
    """In the playing order, with the dealer last."""
    return seat - table.dealer if seat > table.dealer else seat - table.dealer + rules.players


def _outcome(rules: CoreRules, table: TableState, seat: int) -> int:
    """A player's chance of winning, if their turn is over."""
    if table.gains[seat]:
        return SURE if table.gains[seat] > 0 else 0
    if table.phase != state.PLAYING or _place(rules, table, table.turn) <= _place(rules, table, seat):
        return UNFORESEEN
    return SURE if scoring.beats(table.scores[seat], table.scores[table.dealer]) else 0


def _solved_chance(table: TableState, rows: Rows, seat: int, choice: int) -> int:
    """A player's chance of winning after this choice of the dealer, with a fresh deck."""
    _, _, key = open_cards.add_up(table, table.dealer, table.sizes[table.dealer])
    row = rows[rulebook.first_value(table, seat)]
    at = lookup.find(row, lookup.HANDS, key)
    return EVEN if at == lookup.MISSING else lookup.wins_after(row, at, choice)


@not_inlined
def _best_stop(
    rules: CoreRules, table: TableState, styles: Sequence[Style], rows: Rows, work: Work, dice: Dice
) -> tuple[int, int]:
    """The best way for the dealer to stop now, and the players' chances then, weighted by their bets."""
    found, least, ahead = state.DRAW, 0, work.after_stop
    for choice in range(1, VALUES):
        move = best.stop_move(table, choice)
        if move == state.DRAW:
            break
        _imagine(rules, table, styles[table.dealer], ahead)
        rulebook.play(rules, ahead, move, None)
        while ahead.phase == state.PLAYING:
            if not _play_known(rules, ahead, turns.player_move(rules, ahead, styles[ahead.turn], rows, work, dice)):
                break
        chances = 0
        for seat in range(rules.players):
            if table.bets[seat]:
                outcome = _outcome(rules, ahead, seat)
                chances += table.bets[seat] * (outcome if outcome >= 0 else _solved_chance(table, rows, seat, choice))
        if choice == 1 or chances < least:
            found, least = move, chances
    return found, least


def _may_stop(table: TableState) -> bool:
    return table.sizes[table.dealer] > 0 and scoring.stops(table.scores[table.dealer], LOWEST_STOP)


@not_inlined
def dealer_move(
    rules: CoreRules, table: TableState, styles: Sequence[Style], rows: Rows, work: Work, dice: Dice
) -> int:
    """A dealer who knows the next card stops unless some later stop, or drawing on blindly, is better."""
    me, ahead = styles[table.dealer], work.after_draws
    if me.kind != style.REMEMBERS or not memory.recalled(table, me, table.top):
        return turns.dealer_move(rules, table, me, rows, work, dice)
    if not _may_stop(table):
        return state.DRAW
    stop, now = _best_stop(rules, table, styles, rows, work, dice)
    _imagine(rules, table, me, ahead)
    while now and rulebook.cards_left(ahead):
        is_known = _play_known(rules, ahead, state.DRAW)
        if ahead.phase != state.DEALING:
            return state.DRAW if ahead.scores[ahead.dealer] == scoring.THIRTY_ONE else stop
        if not is_known:
            blindly = 0
            for seat in range(rules.players):
                blindly += table.bets[seat] * _solved_chance(ahead, rows, seat, 0) if table.bets[seat] else 0
            return state.DRAW if blindly < now else stop
        if _may_stop(ahead) and _best_stop(rules, ahead, styles, rows, work, dice)[1] < now:
            return state.DRAW
    return stop


@not_inlined
def _play_ahead(
    rules: CoreRules, table: TableState, styles: Sequence[Style], rows: Rows, work: Work, dice: Dice
) -> int:
    """The chance of winning of the player who is to bet. Those still to bet are taken to bet as best play does."""
    seat, ahead = table.turn, work.after_bet
    _imagine(rules, table, styles[seat], ahead)
    while _outcome(rules, ahead, seat) == UNFORESEEN:
        if ahead.phase == state.BETTING:
            wanted = rules.max_bet if ahead.turn == seat else best.wanted_bet(rules, ahead, rows)
            move = steady.allowed_bet(rules, ahead, wanted)
        elif ahead.phase == state.DEALING:
            move = dealer_move(rules, ahead, styles, rows, work, dice)
        else:
            move = turns.player_move(rules, ahead, styles[ahead.turn], rows, work, dice)
        if not _play_known(rules, ahead, move):
            break
    return _outcome(rules, ahead, seat)


@not_inlined
def wanted_bet(rules: CoreRules, table: TableState, styles: Sequence[Style], rows: Rows, work: Work, dice: Dice) -> int:
    """The most on a hand that it will win, the least on one that it will lose, and otherwise by its chance."""
    won = lost = 0
    me, first = styles[table.turn], rulebook.first_value(table, table.turn)
    while memory.recalled(table, me, table.top):
        rolled = dice.drawn
        outcome = _play_ahead(rules, table, styles, rows, work, dice)
        if outcome == UNFORESEEN:
            break
        won, lost = won + (outcome == SURE), lost + (outcome == 0)
        if dice.drawn == rolled or max(won, lost) == MAJORITY:
            return rules.max_bet if outcome == SURE else rules.min_bet
    if table.seen_from >= table.spent_from or not rows[first][lookup.IS_SOLVED]:
        return best.wanted_bet(rules, table, rows)
    is_ahead = outlook.chance_of_winning(rules, table, me, rows[first], work.search) > EVEN
    return rules.max_bet if is_ahead else rules.min_bet
