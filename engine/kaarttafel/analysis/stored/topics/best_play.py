"""Best play on both sides in 31: the default rules' solution, and the figures that the book quotes about it."""

from typing import Any

from kaarttafel.analysis.thirty_one.best_play.cases import BRACKET, FOLLOW, RuleOfThumb
from kaarttafel.analysis.thirty_one.best_play.findings import FREEDOMS, RULES_OF_THUMB, USUAL, VARIANTS
from kaarttafel.core.jobs import Questions
from kaarttafel.thirty_one.best_play import solution
from kaarttafel.thirty_one.best_play.solution import SOLVE, FirstCard
from kaarttafel.thirty_one.hands import KINDS

# A table reads the solution too, also in the static export.
DATA = solution.STORED
_SOLVER = ("tree", "walks", "replies", "duel", "search", "packing", "unsorted", "valuing")
SOURCES = [
    *(f"thirty_one/{name}.py" for name in ("scoring", "hands", "rules", "best_play/strategies")),
    *(f"analysis/thirty_one/exact_edge/{name}.py" for name in ("lattice", "sweep_tables", "sweep")),
    *(f"analysis/thirty_one/best_play/{name}.py" for name in _SOLVER),
]


def questions() -> Questions[Any]:
    return {
        SOLVE: [FirstCard(USUAL, first) for first in KINDS],
        BRACKET: [*FREEDOMS.values(), *VARIANTS.values()],
        FOLLOW: list(RULES_OF_THUMB.values()),
    }


def sample() -> Questions[RuleOfThumb]:
    return {FOLLOW: [RULES_OF_THUMB["dealer_tens"]]}
