"""The lookup tables that `sweep` reads, for a batch of the dealer's observations. Each has one column."""

from typing import NamedTuple

import numpy as np

from kaarttafel.analysis.thirty_one.exact_edge.lattice import Array, Lattice
from kaarttafel.thirty_one import scoring

_SCORES = range(scoring.SCORES)
BEATS = np.array([[scoring.beats(mine, theirs) for theirs in _SCORES] for mine in _SCORES])
# A cell of a chart is a row (twice the player's score, plus 1 if soft) and a column (the dealer's open score).
ROWS = 2 * scoring.SCORES
ENDS = np.array([scoring.ends_hand(score) for score in _SCORES]).repeat(2)


class SweepTables(NamedTuple):
    hands: Array
    left: Array
    per_card: Array
    beaten: Array
    standing: Array
    column: Array
    scratch: Array


def rows_of(hands: Lattice) -> Array:
    return np.asarray(2 * hands.score + hands.soft)


def lay_out(hands: Lattice, deck: tuple[int, ...], shown: Array, hidden: Array) -> SweepTables:
    """`hidden[column, kind]` is the weight of one card of that kind as the hidden card; all 0 if every card is open."""
    left, hides = np.array(deck)[:, None] - hands.held[shown].T, hidden.any(axis=1)
    beaten = BEATS[:, hands.score[hands.after[shown].T]] * hidden.T.astype(float)
    standing = np.where(hides, (beaten * left).sum(axis=1), BEATS[:, hands.score[shown]])
    in_deck = left.sum(axis=0) - hides - np.arange(hands.size.max() + 1)[:, None]
    return SweepTables(
        hands=np.flatnonzero(hands.fitting(left.max(axis=1)))[1:],
        left=np.ascontiguousarray(left, float),
        per_card=(in_deck > 0) / in_deck.clip(min=1),
        beaten=np.ascontiguousarray(beaten),
        standing=np.ascontiguousarray(standing),
        column=np.where(hides, hands.total_score[shown], hands.score[shown]),
        scratch=np.empty((4, max(ROWS, len(shown)))),
    )
