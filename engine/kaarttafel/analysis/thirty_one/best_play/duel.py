"""The two-player game of one player against the dealer, with each side's exact best response."""

import numpy as np

from kaarttafel.analysis.thirty_one.best_play import walks
from kaarttafel.analysis.thirty_one.best_play.replies import chances_of_winning
from kaarttafel.analysis.thirty_one.best_play.tree import NOTHING, SLOTS, dealer_side
from kaarttafel.analysis.thirty_one.exact_edge.lattice import NOWHERE, Array, lattice
from kaarttafel.thirty_one import scoring


class Duel:
    """With `first=None` the dealer has not seen the player's first card. `without` is as for `dealer_side`.

    The player's information set (`infoset`) is their first card and an observation of the dealer's hand. A *plan* is a
    pure strategy for one information set: on which hands to draw. Its *worth* is, for each hidden card, the chance of
    having that first card and winning.
    """

    def __init__(self, rules: scoring.Scoring, deck: tuple[int, ...], first: int | None, without: str = "") -> None:
        self.hands, self.deck = lattice(rules, deck), deck
        self.side = side = dealer_side(self.hands, deck, first, without)
        self.tree, self.node = side.tree, side.node
        # By observation, slot and kind: the cards that the dealer does not hold.
        left = (np.array(deck) - self.hands.held[side.shown])[:, None] - np.eye(SLOTS, NOTHING)
        chance = left / left.sum(axis=2, keepdims=True).clip(min=1) if first is None else np.arange(10) == first
        chance = chance * side.possible[:, :, None]
        self.first, self.observation = np.nonzero(chance.any(axis=1).T)
        self._chance = chance[self.observation, :, self.first]
        self.unseen = (left[self.observation, NOTHING] - np.eye(10)[self.first]).clip(min=1)

    def worth(self, infosets: Array, belief: Array, chart: Array | None = None) -> Array:
        """The worth of the best plan against `belief`, a weight for one card of each kind; or of following `chart`."""
        belief = belief * self.side.possible[self.observation[infosets], :NOTHING]
        found = np.zeros((len(infosets), SLOTS))
        for first in np.unique(self.first[infosets]):
            those = self.first[infosets] == first
            shown = self.side.shown[self.observation[infosets[those]]]
            found[those] = chances_of_winning(self.hands, self.deck, first, shown, belief[those], chart)
        return np.asarray(found * self._chance[infosets])

    def flow(self, share: Array) -> tuple[Array, Array]:
        """How often a dealer with this strategy makes each move, and ends in each slot of each observation."""
        flow, ends = np.empty(len(share)), np.zeros(self.side.possible.shape)
        walks.spread(self.tree, share, np.empty(len(self.tree.busts)), flow, ends.ravel())
        return flow, ends

    def play(self, share: Array) -> tuple[float, Array]:
        """How often that dealer busts, and ends in each slot of each information set."""
        flow, ends = self.flow(share)
        busts = (flow * self.tree.busts[self.node])[self.tree.ending == NOWHERE].sum()
        return float(busts), ends[self.observation]

    def met(self, ends: Array) -> Array:
        """The chance of each information set."""
        return np.asarray((ends * self._chance).sum(axis=1))

    def belief(self, ends: Array, infosets: Array) -> Array:
        """The posterior of the hidden card, given the dealer's strategy, scaled to 1 for the likeliest card."""
        weights = (ends * self._chance)[infosets, :NOTHING] / self.unseen[infosets]
        return np.asarray(weights / weights.max(axis=1, keepdims=True).clip(min=np.finfo(float).tiny))

    def against_dealer(self, share: Array) -> float:
        """The player's chance of winning with the best response to this dealer."""
        busts, ends = self.play(share)
        infosets = np.flatnonzero(self.met(ends))
        return busts + float((self.worth(infosets, self.belief(ends, infosets)) * ends[infosets]).sum())

    def against_player(self, infosets: Array, worth: Array) -> tuple[float, Array]:
        """The chance of winning with these plans against the dealer's best response: in all, and after each move."""
        values, of_move = np.empty(len(self.tree.busts)), np.empty(len(self.node))
        return walks.best_reply(self.tree, self.by_ending(infosets, worth), values, of_move), of_move

    def by_ending(self, infosets: Array, worth: Array) -> Array:
        endings = self.observation[infosets, None] * SLOTS + np.arange(SLOTS)
        return np.bincount(endings.ravel(), worth.ravel(), self.side.possible.size)

    def pure_strategy(self, rank: Array) -> Array:
        """The strategy of a dealer who always makes the move with the lowest `rank`."""
        share = np.zeros(len(rank))
        share[np.lexsort((rank, self.node))[self.tree.moves_from[:-1]]] = 1
        return share


def chips(chance: float) -> float:
    """A chance of winning as chips per chip bet."""
    return 2 * chance - 1
