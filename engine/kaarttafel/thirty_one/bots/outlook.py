"""The chance of winning a bet, for a bot that knows only part of the deck.

It follows the best-playing dealer through the cards that may come. From there on it takes the solution's chances,
which are for a fresh deck.
"""

from kaarttafel.inlining import recursive
from kaarttafel.thirty_one import scoring
from kaarttafel.thirty_one.best_play import lookup
from kaarttafel.thirty_one.best_play.lookup import EVEN, SURE, Row
from kaarttafel.thirty_one.best_play.strategies import WHOLE
from kaarttafel.thirty_one.bots import best, memory
from kaarttafel.thirty_one.bots.style import Style
from kaarttafel.thirty_one.exact_odds import win_chance
from kaarttafel.thirty_one.exact_odds.win_chance import KEY, KEYS, SLOTS, Search
from kaarttafel.thirty_one.state import CoreRules, TableState

# The dealer is followed through this many cards, and further while the next one is known.
CARDS_AHEAD = 3


def chance_of_winning(rules: CoreRules, table: TableState, me: Style, row: Row, search: Search) -> float:
    """In percent, for the player who is to bet."""
    memory.recall_deck(rules, table, me, search, 0)
    search.stamp += KEYS
    return _with_dealers_hand(row, search, 0, 0, 0, 0, win_chance.pool_size(search))


@recursive
def _with_dealers_hand(row: Row, search: Search, key: int, pips: int, aces: int, size: int, pool: int) -> float:
    at = lookup.find(row, lookup.HANDS, key)
    if at == lookup.MISSING:
        return float(EVEN)
    stopping = 0
    for choice in range(1, 1 + best.values_in(key)):
        stopping += row[at + choice] * lookup.wins_after(row, at, choice)
    known, drawing = search.coming[size], 0.0
    if not row[at] or (not known and (size >= CARDS_AHEAD or pool <= 0)):
        return (stopping + row[at] * lookup.wins_after(row, at, 0)) / WHOLE
    taken = 0 if known else 1
    for value in range(known or 1, (known or 10) + 1):
        share, after = 1.0 if known else search.left[value] / pool, key + KEY[value]
        more_pips, more_aces, slot = pips + value, aces + (value == 1), after % SLOTS
        score = win_chance.score_with(search, more_pips, more_aces, size + 1)
        if scoring.ends_hand(score):
            drawing += share * SURE * (score == scoring.BUST)
        elif share:
            if search.keys[slot] != search.stamp + after:
                search.left[value] -= taken
                chance = _with_dealers_hand(row, search, after, more_pips, more_aces, size + 1, pool - taken)
                search.left[value] += taken
                search.keys[slot], search.wins[slot] = search.stamp + after, chance
            drawing += share * search.wins[slot]
    return (stopping + row[at] * drawing) / WHOLE
