"""What the game is worth without one of the dealer's freedoms, and what a rule of thumb is worth."""

import numpy as np

from kaarttafel.analysis.thirty_one.best_play import unsorted
from kaarttafel.analysis.thirty_one.best_play.cases import Bracket, Game, RuleOfThumb
from kaarttafel.analysis.thirty_one.best_play.duel import Duel, chips
from kaarttafel.analysis.thirty_one.best_play.search import search
from kaarttafel.analysis.thirty_one.best_play.tree import NOTHING, SLOTS
from kaarttafel.analysis.thirty_one.exact_edge import sweep
from kaarttafel.analysis.thirty_one.exact_edge.lattice import NOWHERE, Array
from kaarttafel.analysis.thirty_one.exact_edge.sweep_tables import ROWS, rows_of
from kaarttafel.core.steps import Steps, part
from kaarttafel.thirty_one import Rules, scoring
from kaarttafel.thirty_one.hands import full_deck

# A study needs no strategy, only a figure to a tenth of a chip in 100.
WIDTH = 0.000_6
ACE, TEN = 0, 9


def bracket(game: Game) -> Steps[Bracket]:
    """Two of the freedoms give a wider bracket than a whole solution would, but still a proof.

    Without `sorting`, the game is solved for a player who notes only which card came last, and `high` is what a player
    who reads the whole order wins against that dealer. Without `mixing`, `high` is for a dealer who always makes best
    play's likeliest move; another fixed choice may do better, but none better than `low`.
    """
    rules, deck = game.rules.scoring, tuple(full_deck(game.rules.deck_count))
    if game.without == "seeing":
        found = yield from search(Duel(rules, deck, None), WIDTH)
        return Bracket(found.low, found.high)
    low = high = 0.0
    for first, count in enumerate(deck):
        duel = Duel(rules, deck, first, game.without or "")
        found = yield from part(search(duel, WIDTH), first, len(deck))
        most = found.high
        if game.without == "sorting":
            most = chips(unsorted.against_dealer(duel, found.dealer, WIDTH / 50))
        elif game.without == "mixing":
            most = chips(duel.against_dealer(duel.pure_strategy(-found.dealer)))
        low, high = low + found.low * count / sum(deck), high + most * count / sum(deck)
    return Bracket(low, high)


def follow(rule: RuleOfThumb) -> float:
    """The player's exact value if one side follows the rule, and the other knows that and replies best."""
    deck, value = tuple(full_deck(1)), 0.0
    for first, count in enumerate(deck):
        duel = Duel(Rules().scoring, deck, first)
        value += chips(_as_dealer(duel, rule) if rule.side == "dealer" else _as_player(duel, rule)) * count / sum(deck)
    return value


def _stands(rule: RuleOfThumb) -> Array:
    """By row of a chart."""
    return np.array([scoring.stops(row // 2, rule.stands_soft if row % 2 else rule.stands) for row in range(ROWS)])


def _as_player(duel: Duel, rule: RuleOfThumb) -> float:
    chart = np.repeat(np.where(_stands(rule), sweep.STAND, sweep.DRAW)[:, None], scoring.SCORES, axis=1)
    if rule.chases_fourteen:
        chart[:, scoring.FOURTEEN] = sweep.DRAW
    infosets = np.arange(len(duel.observation))
    return duel.against_player(infosets, duel.worth(infosets, np.ones((len(infosets), 10)), chart))[0]


def _as_dealer(duel: Duel, rule: RuleOfThumb) -> float:
    hand, hidden, draws = duel.side.hand[duel.node], duel.tree.ending % SLOTS, duel.tree.ending == NOWHERE
    stands = _stands(rule)[rows_of(duel.hands)[hand]] & (hand > 0)
    wish = (
        1 + (rule.hides_an_eleven & duel.hands.soft[hand] & (hidden == ACE)) - 1 * (rule.shows_tens & (hidden == TEN))
    )
    wish = np.where(draws, np.where(stands, -1, 3), wish)
    chosen = wish == np.maximum.reduceat(wish, duel.tree.moves_from[:-1].astype(np.int64))[duel.node]
    cards = chosen * np.where(hidden == NOTHING, 1, duel.hands.held[hand, hidden % NOTHING])
    return duel.against_dealer(cards / np.bincount(duel.node, cards)[duel.node])
