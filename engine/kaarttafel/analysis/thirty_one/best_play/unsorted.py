"""The exact best response of a player who sees the whole order in which the dealer's cards came.

The dealer is that of a `Duel` without `sorting`, and picks at random among equal cards to hide. The order tells more
than its last card only if the hidden card came earlier: the dealer then drew on with every hand in between.
"""

from typing import NamedTuple

import numpy as np

from kaarttafel.analysis.thirty_one.best_play.duel import Duel
from kaarttafel.analysis.thirty_one.best_play.replies import chances_of_winning
from kaarttafel.analysis.thirty_one.best_play.search import all_but_smallest
from kaarttafel.analysis.thirty_one.best_play.tree import NOTHING, SLOTS
from kaarttafel.analysis.thirty_one.exact_edge.lattice import NOWHERE, Array, falling

_KINDS = np.arange(10)


class Orders(NamedTuple):
    """Orders of the open cards `shown` that tell the player the same, and the number of such orders (`ways`).

    `fits` is, for each kind of hidden card, the chance that the dealer made the moves that lead there.
    """

    shown: Array
    fits: Array
    ways: Array

    def merged(self) -> "Orders":
        met = self.fits.any(axis=1)
        rows = np.column_stack([self.shown, self.fits])[met]
        _, first, same = np.unique(rows.view(f"V{rows.itemsize * SLOTS}").ravel(), True, True)
        return Orders(self.shown[met][first], self.fits[met][first], np.bincount(same, self.ways[met]))


def against_dealer(duel: Duel, share: Array, neglect: float = 0) -> float:
    """The player's chance of winning. The rarest orders, with a chance of `neglect` together, count as won."""
    side, hands, (first,) = duel.side, duel.hands, set(duel.first)
    hand, last, ending = side.hand[duel.node], side.mark[duel.node], duel.tree.ending
    hidden, draws = ending % SLOTS, ending == NOWHERE
    earlier = ~draws & (hidden != NOTHING) & (side.told[ending // SLOTS] != NOTHING)
    # By hand and last card. One more row than there are hands stays empty, for `NOWHERE`.
    drawing, hiding = np.zeros((len(hands.size) + 1, 10)), np.zeros((len(hands.size) + 1, 10, 10))
    drawing[hand[draws], last[draws]] = share[draws]
    copies = hands.held[hand, hidden % NOTHING] - (hidden == last)
    hiding[hand[earlier], last[earlier], hidden[earlier]] = share[earlier] / copies[earlier]

    # The chance of a hand in one given order of kinds, from the deck without the player's first card.
    supply = 1 - hands.held[:, first] / duel.deck[first]
    one_order = hands.ways * supply / np.r_[falling(sum(duel.deck) - 1), 1][hands.size]
    drew = np.bincount(hand[draws], duel.flow(share)[0][draws], len(one_order))
    start = np.flatnonzero(drew)
    orders = Orders(start, drawing[hands.after[start], _KINDS], drew[start] / one_order[start]).merged()
    endings = []
    while len(orders.shown):
        row, card = np.nonzero(hands.after[orders.shown] != NOWHERE)
        shown, fits, ways = hands.after[orders.shown[row], card], orders.fits[row], orders.ways[row]
        endings.append(Orders(shown, fits * hiding[hands.after[shown], card[:, None], _KINDS], ways).merged())
        orders = Orders(shown, fits * drawing[hands.after[shown], card[:, None]], ways).merged()

    shown, fits, ways = Orders(*map(np.concatenate, zip(*endings, strict=True))).merged()
    chances = ways[:, None] * fits * one_order[hands.after[shown]]
    weighed = all_but_smallest(chances.sum(axis=1), neglect)
    wins = chances_of_winning(hands, duel.deck, first, shown[weighed], fits[weighed])[:, :NOTHING]  # type: ignore[arg-type]
    return duel.against_dealer(share * ~earlier) + float((chances[weighed] * wins).sum() + chances[~weighed].sum())
