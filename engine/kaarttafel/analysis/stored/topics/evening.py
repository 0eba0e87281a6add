"""The evenings of 31 that the dashboard opens with, and the simulations that the book quotes."""

from dataclasses import replace
from typing import Any

from kaarttafel.analysis.stored.topics import best_play
from kaarttafel.analysis.thirty_one.evening.plan import EVENINGS, Plan
from kaarttafel.analysis.thirty_one.evening.results import PLAY
from kaarttafel.analysis.thirty_one.evening.side import Piece
from kaarttafel.analysis.thirty_one.evening.studies import MEASURE, OF_THE_BOOK, Study
from kaarttafel.core.jobs import Questions

_GAME = (
    "state",
    "rulebook",
    "shuffles",
    "bots/*",
    "best_play/lookup",
    "exact_odds/win_chance",
    "exact_odds/stopping_rule",
)
SOURCES = [
    "cards/chance.py",
    *best_play.SOURCES,
    *(f"thirty_one/{name}.py" for name in _GAME),
    *(f"analysis/thirty_one/evening/{name}.py" for name in ("playing", "tallying", "results")),
]


def questions() -> Questions[Any]:
    return {PLAY: Plan().side().pieces(EVENINGS), MEASURE: list(OF_THE_BOOK.values())}


def spot_check(question: Piece | Study) -> Piece | Study:
    """A twentieth of a study's evenings. A piece is quick anyway."""
    return replace(question, evenings=question.evenings // 20) if isinstance(question, Study) else question


def sample() -> Questions[Piece]:
    return {PLAY: questions()[PLAY]}
