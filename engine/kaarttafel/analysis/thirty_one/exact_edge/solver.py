"""Solving one piece of the exact edge. Adding the pieces' numbers gives the whole answer."""

from collections.abc import Sequence

import numpy as np

from kaarttafel.analysis.thirty_one.best_play.cases import solutions_of
from kaarttafel.analysis.thirty_one.best_play.opponent import best_dealer_outcomes
from kaarttafel.analysis.thirty_one.exact_edge import sweep
from kaarttafel.analysis.thirty_one.exact_edge.answers import Piece, Sums
from kaarttafel.analysis.thirty_one.exact_edge.dealer_outcomes import DealerOutcomes, outcomes_of
from kaarttafel.analysis.thirty_one.exact_edge.lattice import NOWHERE, Array, lattice
from kaarttafel.analysis.thirty_one.exact_edge.question import Question
from kaarttafel.analysis.thirty_one.exact_edge.sweep_tables import ENDS, ROWS, lay_out, rows_of
from kaarttafel.core.jobs import Workers
from kaarttafel.core.steps import finish
from kaarttafel.thirty_one import scoring
from kaarttafel.thirty_one.exact_odds.dealer import STANDS_ON

LANES = 64


def solve(asked: Piece, workers: Workers) -> Sums:
    """`wins` by first card and the dealer's `finals`; for a chart, also `met` and `gained` by `"row column"`."""
    question, piece, pieces, chart = asked.question, asked.number, asked.pieces, asked.chart
    rules, deck = question.rules.scoring, question.deck
    hands = lattice(rules, deck)
    table = _dealer_outcomes(question, workers)
    finals = table.finals.sum(axis=0)
    policy, row = _policy(question, asked.follows), rows_of(hands)
    kinds = np.flatnonzero(hands.after[0] != NOWHERE)
    firsts = hands.after[0, kinds]
    by_first = table.finals[:, scoring.BUST] * (piece == 0)
    wins = np.zeros((len(row), LANES))
    gain, reach = np.zeros((2, len(row) if chart else 0, LANES))
    cells = np.zeros((2, ROWS, scoring.SCORES))
    for start in range(piece * LANES, len(table.hand), pieces * LANES):
        taken = np.arange(start, start + LANES)
        # Spare lanes repeat the last observation, with no weight.
        weight = table.weight.take(taken, axis=0, mode="clip").T[kinds] * (taken < len(table.hand))
        lanes = lay_out(hands, deck, table.hand.take(taken, mode="clip"), table.hidden.take(taken, axis=0, mode="clip"))
        shape = (lanes.hands, hands.held, hands.after, hands.size)
        supply = (row, lanes.left, lanes.per_card)
        choices = policy.take(lanes.column, axis=1)
        sweep.sweep_back(*shape, hands.score, *supply, lanes.beaten, lanes.standing, choices, wins, gain, lanes.scratch)
        by_first[kinds] += (wins[firsts] * lanes.left[kinds] * weight).sum(axis=1)
        if chart:
            reach[firsts] = lanes.left[kinds] * weight
            sums = np.zeros((2, ROWS, LANES))
            hidden = lanes.beaten[scoring.THIRTY_ONE], lanes.standing[scoring.THIRTY_ONE]
            sweep.sweep_forward(*shape, *supply, *hidden, gain, reach, sums[0], sums[1], lanes.scratch)
            np.add.at(cells.T, lanes.column, sums.T)

    met = np.argwhere((cells[0] > 0) & ~ENDS[:, None]).tolist()
    return {
        "wins": {str(kind): float(by_first[kind]) for kind in kinds},
        "finals": {str(score): float(finals[score]) for score in np.flatnonzero(finals) if piece == 0},
        "met": {f"{mine} {theirs}": float(cells[0, mine, theirs]) for mine, theirs in met},
        "gained": {f"{mine} {theirs}": float(cells[1, mine, theirs]) for mine, theirs in met},
    }


def _dealer_outcomes(question: Question, workers: Workers) -> DealerOutcomes:
    rules, deck = question.rules.scoring, question.deck
    if isinstance(question.dealer_stands, str):
        return best_dealer_outcomes(rules, deck, tuple(finish(solutions_of(question.rules, workers))))
    # A fixed total takes no notice of the open cards, and hiding the last gives the fewest observations.
    return outcomes_of(
        rules, deck, question.dealer_stands, question.hides if question.player_stands is None else "last"
    )


def _policy(question: Question, follows: Sequence[Sequence[int]]) -> Array:
    policy = np.full((ROWS, scoring.SCORES), sweep.BEST)
    if follows or question.player_stands is not None:
        # Where a chart is silent, because best play never gets there, its reader plays as the dealer does.
        stands_on = question.player_stands or question.dealer_stands
        stands_on = stands_on if isinstance(stands_on, int) else STANDS_ON
        policy[:] = [[sweep.STAND if scoring.stops(row // 2, stands_on) else sweep.DRAW] for row in range(ROWS)]
    for row, column, draws in follows:
        policy[row, column] = sweep.DRAW if draws else sweep.STAND
    policy[ENDS] = sweep.STAND
    return policy
