"""The player's best response to a belief about the hidden card, and how often it wins."""

import numpy as np

from kaarttafel.analysis.thirty_one.best_play.tree import NOTHING, SLOTS
from kaarttafel.analysis.thirty_one.exact_edge import sweep
from kaarttafel.analysis.thirty_one.exact_edge.lattice import Array, Lattice
from kaarttafel.analysis.thirty_one.exact_edge.sweep_tables import BEATS, ENDS, ROWS, lay_out, rows_of
from kaarttafel.thirty_one import scoring

LANES = 64


def chances_of_winning(
    hands: Lattice, deck: tuple[int, ...], first: int, shown: Array, belief: Array, chart: Array | None = None
) -> Array:
    """How often a player with this `first` card wins, for each observation and each card that may be hidden there.

    The player follows `chart` if there is one, and otherwise plays the best response to `belief` (see `lay_out`).
    """
    policy = np.full((ROWS, scoring.SCORES), sweep.BEST) if chart is None else chart.copy()
    policy[ENDS] = sweep.STAND
    row, has_first = rows_of(hands), hands.held[:, first] > 0
    wins, gain, reach = np.zeros((3, len(row), LANES))
    found = np.zeros((len(shown), SLOTS))
    for start in range(0, len(shown), LANES):
        taken = np.arange(start, start + LANES).clip(max=len(shown) - 1)
        lanes = lay_out(hands, deck, shown[taken], belief[taken])
        shape = (lanes.hands[has_first[lanes.hands]], hands.held, hands.after, hands.size, hands.score, row)
        choices = policy.take(lanes.column, axis=1)
        if chart is None:
            sweep.sweep_back(
                *shape, lanes.left, lanes.per_card, lanes.beaten, lanes.standing, choices, wins, gain, lanes.scratch
            )
        stood, used = np.zeros((scoring.SCORES, LANES)), np.zeros((scoring.SCORES, 10, LANES))
        reach[hands.after[0, first]] = 1
        sweep.sweep_to_the_end(*shape, lanes.left, lanes.per_card, choices, gain, reach, stood, used, lanes.scratch)
        # Each way to stand counts as often as there are cards of a kind left to be the hidden one.
        beats = BEATS[:, hands.score[hands.after[shown[taken]].T]]
        at_first = lanes.left - (np.arange(10) == first)[:, None]
        found[taken, :NOTHING] = (((stood[:, None] * lanes.left - used) * beats).sum(axis=0) / at_first.clip(min=1)).T
        found[taken, NOTHING] = (stood * BEATS[:, hands.score[shown[taken]]]).sum(axis=0)
    return found
