"""Best play on both sides, from the solution for each first card. It takes the deck to be fresh."""

from kaarttafel.cards import chance
from kaarttafel.cards.chance import Dice
from kaarttafel.inlining import not_inlined
from kaarttafel.thirty_one import rulebook, scoring, state
from kaarttafel.thirty_one.best_play import lookup
from kaarttafel.thirty_one.best_play.lookup import MISSING, PLAN, Row, Rows
from kaarttafel.thirty_one.best_play.strategies import DOUBT
from kaarttafel.thirty_one.bots import open_cards, steady
from kaarttafel.thirty_one.bots.style import Work
from kaarttafel.thirty_one.exact_odds import win_chance
from kaarttafel.thirty_one.exact_odds.win_chance import Search
from kaarttafel.thirty_one.state import NO_CARD, VALUES, CoreRules, TableState


def wanted_bet(rules: CoreRules, table: TableState, rows: Rows) -> int:
    value = rulebook.first_value(table, table.turn)
    row = rows[value]
    is_good = row[lookup.IS_GOOD_CARD] != 0 if row[lookup.IS_SOLVED] else steady.is_good_card(rules, value)
    return rules.max_bet if is_good else rules.min_bet


@not_inlined
def stop_move(table: TableState, choice: int) -> int:
    """The dealer's move for a choice from 1, with the open cards sorted; `DRAW` if the hand has no such choice."""
    if scoring.must_show(table.scores[table.dealer]):
        return state.STAND if choice == 1 else state.DRAW
    for value in range(1, VALUES):
        for index in range(table.sizes[table.dealer]):
            if rulebook.value_at(table, table.dealer, index) == value:
                choice -= 1
                if not choice:
                    return state.SORTED + index
                break
    return state.DRAW


@not_inlined
def dealer_move(rules: CoreRules, table: TableState, stands_on: int, rows: Rows, work: Work, dice: Dice) -> int:
    """The players' solutions count by their bets. Without them it stands on a total."""
    size, choices = table.sizes[table.dealer], work.choices
    _, _, key = open_cards.add_up(table, table.dealer, size)
    count, total, is_solved = 1 + values_in(key), 0, True
    for choice in range(count):
        choices[choice] = 0
    for seat in range(rules.players):
        if table.bets[seat]:
            row = rows[rulebook.first_value(table, seat)]
            is_solved = is_solved and row[lookup.IS_SOLVED] != 0
            at = lookup.find(row, lookup.HANDS, key)
            for choice in range(0 if at == MISSING else count):
                choices[choice] += table.bets[seat] * row[at + choice]
                total += table.bets[seat] * row[at + choice]
    if not (is_solved and total and rulebook.cards_left(table)):
        return steady.dealer_move(table, stands_on)
    for choice in range(count):
        if _happens(choices[choice], total, dice):
            return stop_move(table, choice) if choice else state.DRAW
        total -= choices[choice]
    return state.DRAW


def values_in(key: int) -> int:
    count = 0
    while key:
        count += key % 10 != 0
        key //= 10
    return count


def _happens(share: int, total: int, dice: Dice) -> bool:
    """The dice are rolled only for what is not certain."""
    return share == total or (share > 0 and chance.below(dice, total) < share)


def _fresh_deck(rules: CoreRules, table: TableState, search: Search, size: int) -> None:
    win_chance.begin(search, rules.supply)
    open_cards.take_out(search, table, table.turn, size)
    open_cards.take_out(search, table, table.dealer, table.sizes[table.dealer])
    open_cards.suspect_any(table, search)


@not_inlined
def _drawing(table: TableState, row: Row, search: Search, size: int, entry: int, plans: int) -> int:
    """Those of these plans, one to a bit, that draw on the first cards of the player in turn."""
    pips, aces, _ = open_cards.add_up(table, table.turn, size)
    score = win_chance.score_with(search, pips, aces, size)
    if scoring.ends_hand(score) or scoring.beats(score, search.strongest):
        return 0
    if not scoring.beats(score, search.weakest):
        return plans
    for plan in range(row[entry]):
        if plans >> plan & 1:
            for value in range(1, VALUES):
                search.likely[value] = row[entry + 1 + plan * PLAN + value] + DOUBT
            if not win_chance.is_drawing_better(search, pips, aces, size):
                plans ^= 1 << plan
    return plans


@not_inlined
def live_plans(rules: CoreRules, table: TableState, row: Row, search: Search) -> tuple[int, int]:
    """The entry for the dealer's open cards, and those of its plans that would have drawn the player's cards so far.

    Best play picks one plan before its first draw.
    """
    _, _, shown = open_cards.add_up(table, table.dealer, table.sizes[table.dealer])
    entry = MISSING if table.hidden == NO_CARD else lookup.find(row, lookup.SHOWN, shown)
    entry = lookup.NO_BELIEF if entry == MISSING else entry
    plans = (1 << row[entry]) - 1
    for size in range(1, table.sizes[table.turn]):
        if plans & plans - 1:
            _fresh_deck(rules, table, search, size)
            plans = _drawing(table, row, search, size, entry, plans) or plans
    return entry, plans


def draw_shares(table: TableState, row: Row, search: Search, entry: int, plans: int) -> tuple[int, int]:
    """The share of these plans that draws, given what `search` knows of the cards; and the share of them all."""
    drawing = _drawing(table, row, search, table.sizes[table.turn], entry, plans)
    share = total = 0
    for plan in range(row[entry]):
        share += row[entry + 1 + plan * PLAN] * (drawing >> plan & 1)
        total += row[entry + 1 + plan * PLAN] * (plans >> plan & 1)
    return share, total


def draw_share(rules: CoreRules, table: TableState, row: Row, search: Search) -> float:
    """How often the player in turn draws."""
    entry, plans = live_plans(rules, table, row, search)
    _fresh_deck(rules, table, search, table.sizes[table.turn])
    share, total = draw_shares(table, row, search, entry, plans)
    return share / total


def draws(share: float, dice: Dice) -> bool:
    return share == 1 or (share > 0 and chance.next_word(dice) < share * (chance.WORD + 1))
