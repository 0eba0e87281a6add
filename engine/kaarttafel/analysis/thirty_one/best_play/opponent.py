"""The best-playing dealer as the opponent of `edge` and of the chart of best play."""

from functools import lru_cache

import numpy as np

from kaarttafel.analysis.thirty_one.best_play.duel import Duel
from kaarttafel.analysis.thirty_one.best_play.packing import dealers_shares
from kaarttafel.analysis.thirty_one.best_play.tree import NOTHING
from kaarttafel.analysis.thirty_one.exact_edge.dealer_outcomes import DealerOutcomes
from kaarttafel.analysis.thirty_one.exact_edge.lattice import NOWHERE
from kaarttafel.thirty_one import scoring
from kaarttafel.thirty_one.best_play.solution import Solution
from kaarttafel.thirty_one.best_play.strategies import Strategies


@lru_cache(maxsize=2)
def best_dealer_outcomes(
    rules: scoring.Scoring, deck: tuple[int, ...], solutions: tuple[Solution, ...]
) -> DealerOutcomes:
    """This dealer's play depends on the player's first card, so each row is for one. It ignores cards that are gone."""
    parts, finals = [], np.zeros((10, scoring.SCORES))
    for first in np.flatnonzero(deck).tolist():
        duel = Duel(rules, deck, first)
        share = dealers_shares(duel, Strategies.unpacked(solutions[first].strategies))
        busts, ends = duel.play(share)
        met = np.flatnonzero(duel.met(ends))
        likeliest = np.maximum((ends[met, :NOTHING] / duel.unseen[met]).max(axis=1), ends[met, NOTHING])
        shown = duel.side.shown[duel.observation[met]]
        weight = likeliest * deck[first] / sum(deck) / (deck[first] - duel.hands.held[shown, first])
        parts.append((shown, duel.belief(ends, met), np.outer(weight, np.arange(10) == first)))

        stops, ended = duel.flow(share)[0] * (duel.tree.ending != NOWHERE), finals[first]
        np.add.at(ended, duel.hands.score[duel.side.hand[duel.node]], stops)
        ended[scoring.BUST] = busts
        ended[scoring.THIRTY_ONE] = max(0, 1 - ended.sum())
        ended *= deck[first] / sum(deck)
    hand, hidden, weight = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(hand, kind="stable")
    return DealerOutcomes(hand[order], hidden[order], weight[order], finals)
