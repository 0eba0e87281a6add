"""One piece of the exact edge. The pieces of a question add up, number by number, to its whole answer."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from kaarttafel.analysis.thirty_one import sweep
from kaarttafel.analysis.thirty_one.lattice import NOWHERE, Array, Lattice, lattice
from kaarttafel.analysis.thirty_one.question import Question
from kaarttafel.analysis.thirty_one.showings import showings
from kaarttafel.thirty_one import scoring

LANES = 64
_SCORES = range(scoring.SCORES)
# A cell of a chart is a row (twice the player's score, plus 1 if soft) and a column (the dealer's open score).
_ROWS = 2 * scoring.SCORES
_BEATS = np.array([[scoring.beats(mine, theirs) for theirs in _SCORES] for mine in _SCORES])
_ENDS = np.array([scoring.ends_hand(score) for score in _SCORES]).repeat(2)


class _Lanes(NamedTuple):
    """Some showings, in the tables that `sweep` reads."""

    hands: Array
    left: Array
    per_card: Array
    beaten: Array
    standing: Array
    column: Array


def solve(
    question: Question, piece: int = 0, pieces: int = 1, *, chart: bool = False, follows: Sequence[Sequence[int]] = ()
) -> dict[str, dict[str, float]]:
    """`wins` by first card and the dealer's `finals`; with `chart`, also `met` and `gained` by `"row column"`.

    `follows` replaces best play by a chart, as `[row, column, draws]`.
    """
    rules, deck = question.rules.scoring, question.deck
    hands = lattice(rules, deck)
    # A fixed total takes no notice of the open cards, and hiding the last gives the fewest showings.
    table = showings(rules, deck, question.dealer_stands, question.hides if question.player_stands is None else "last")
    finals = table.finals.sum(axis=0)
    policy, row = _policy(question, follows), 2 * hands.score + hands.soft
    kinds = np.flatnonzero(hands.after[0] != NOWHERE)
    firsts = hands.after[0, kinds]
    by_first = table.finals[:, scoring.BUST] * (piece == 0)
    wins = np.zeros((len(row), LANES))
    gain, reach = np.zeros((2, len(row) if chart else 0, LANES))
    cells = np.zeros((2, _ROWS, scoring.SCORES))
    for start in range(piece * LANES, len(table.hand), pieces * LANES):
        taken = np.arange(start, start + LANES)
        # Spare lanes repeat the last showing, with no weight.
        weight = table.weight.take(taken, mode="clip") * (taken < len(table.hand))
        lanes = _lanes(hands, deck, table.hand.take(taken, mode="clip"), table.hidden.take(taken, mode="clip"))
        shape = (lanes.hands, hands.held, hands.after, hands.size)
        supply = (row, lanes.left, lanes.per_card)
        choices = policy.take(lanes.column, axis=1)
        sweep.sweep_back(*shape, hands.score, *supply, lanes.beaten, lanes.standing, choices, wins, gain)
        by_first[kinds] += (wins[firsts] * lanes.left[kinds] * weight).sum(axis=1)
        if chart:
            reach[firsts] = lanes.left[kinds] * weight
            sums = np.zeros((2, _ROWS, LANES))
            hidden = lanes.beaten[scoring.THIRTY_ONE], lanes.standing[scoring.THIRTY_ONE]
            sweep.sweep_forward(*shape, *supply, *hidden, gain, reach, sums[0], sums[1])
            np.add.at(cells.T, lanes.column, sums.T)

    met = np.argwhere((cells[0] > 0) & ~_ENDS[:, None]).tolist()
    return {
        "wins": {str(kind): float(by_first[kind]) for kind in kinds},
        "finals": {str(score): float(finals[score]) for score in np.flatnonzero(finals) if piece == 0},
        "met": {f"{mine} {theirs}": float(cells[0, mine, theirs]) for mine, theirs in met},
        "gained": {f"{mine} {theirs}": float(cells[1, mine, theirs]) for mine, theirs in met},
    }


def _policy(question: Question, follows: Sequence[Sequence[int]]) -> Array:
    policy = np.full((_ROWS, scoring.SCORES), sweep.BEST)
    if follows or question.player_stands is not None:
        # Where a chart is silent, because best play never gets there, its reader plays as the dealer does.
        stands_on = question.player_stands or question.dealer_stands
        policy[:] = [[sweep.STAND if scoring.stops(row // 2, stands_on) else sweep.DRAW] for row in range(_ROWS)]
    for row, column, draws in follows:
        policy[row, column] = sweep.DRAW if draws else sweep.STAND
    policy[_ENDS] = sweep.STAND
    return policy


def _lanes(hands: Lattice, deck: tuple[int, ...], shown: Array, hidden: Array) -> _Lanes:
    left: Any = np.array(deck)[:, None] - hands.held[shown].T
    possible = hidden >> np.arange(10)[:, None] & 1
    beaten = _BEATS[:, hands.score[hands.after[shown].T]] * possible.astype(float)
    standing = np.where(hidden > 0, (beaten * left).sum(axis=1), _BEATS[:, hands.score[shown]])
    in_deck = left.sum(axis=0) - (hidden > 0) - np.arange(hands.size.max() + 1)[:, None]
    return _Lanes(
        hands=np.flatnonzero(hands.fitting(left.max(axis=1)))[1:],
        left=np.ascontiguousarray(left, float),
        per_card=(in_deck > 0) / in_deck.clip(min=1),
        beaten=np.ascontiguousarray(beaten),
        standing=np.ascontiguousarray(standing),
        column=np.where(hidden > 0, hands.total_score[shown], hands.score[shown]),
    )
