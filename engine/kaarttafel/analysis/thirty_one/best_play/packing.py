"""Converting between the solver's arrays and the `Strategies` that a table reads."""

import numpy as np

from kaarttafel.analysis.thirty_one.best_play.duel import Duel
from kaarttafel.analysis.thirty_one.best_play.search import Equilibrium
from kaarttafel.analysis.thirty_one.exact_edge.lattice import NOWHERE, Array
from kaarttafel.thirty_one.best_play.strategies import WHOLE, Strategies
from kaarttafel.thirty_one.hands import KINDS


def strategies(duel: Duel, found: Equilibrium) -> Strategies:
    """The solver's result as `Strategies`. The dealer must have every freedom."""
    held = duel.hands.held[duel.side.hand]
    room = np.r_[0, np.cumsum(1 + (held > 0).sum(axis=1))]
    at = _places(duel, room)
    shares, wins = np.zeros((2, room[-1]), np.int64)
    shares[at], wins[at] = np.rint(WHOLE * found.dealer), np.rint(100 * found.wins)

    mine = found.plans
    # An information set that is left out has only the plan that believes nothing.
    mine = mine.take(np.isin(mine.infoset, mine.infoset[mine.belief.any(axis=1)]))
    plans: dict[str, list[list[int]]] = {}
    shown = duel.hands.held[duel.side.shown[duel.observation[mine.infoset]]]
    for cards, share, belief in zip(_written(shown), mine.share, mine.belief, strict=True):
        plans.setdefault(cards, []).append([round(WHOLE * share), *belief.tolist()])
    return Strategies(" ".join(_written(held)), shares.tolist(), wins.tolist(), plans)


def _places(duel: Duel, start: Array) -> Array:
    """The index of each move, given the `start` of each hand. A draw keeps its index even if no card is left."""
    first_move = duel.tree.moves_from[duel.node]
    cannot_draw = duel.tree.ending[first_move] != NOWHERE
    return np.asarray(start[duel.node] + np.arange(len(duel.node)) - first_move + cannot_draw)


def _written(held: Array) -> list[str]:
    return ["".join(kind * count for kind, count in zip(KINDS, counts, strict=True)) for counts in held.tolist()]


def dealers_shares(duel: Duel, solved: Strategies) -> Array:
    """`Strategies` as the probability of each move, also with cards gone. A dealer stops if the deck is empty."""
    hands = solved.hands.split(" ")
    starts = dict(zip(hands, np.cumsum([0, *(1 + len(set(hand)) for hand in hands)]).tolist(), strict=False))
    start = np.array([starts[hand] for hand in _written(duel.hands.held[duel.side.hand])])
    shares = np.array(solved.shares)[_places(duel, start)]
    shares = shares + (np.bincount(duel.node, shares) == 0)[duel.node]
    return np.asarray(shares / np.bincount(duel.node, shares)[duel.node])
