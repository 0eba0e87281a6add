"""The jobs of 31. A `question` is what `Question.arguments` gives."""

from collections.abc import Sequence
from typing import Any

from kaarttafel.analysis.steps import finish
from kaarttafel.analysis.thirty_one import answers, solver
from kaarttafel.analysis.thirty_one.question import Question

__all__ = ["edge", "solve", "strategy", "warm_up"]


def solve(question: dict[str, Any], piece: int, pieces: int, chart: bool, follows: Sequence[Sequence[int]]) -> Any:
    return solver.solve(Question.of(**question), piece, pieces, chart=chart, follows=follows)


def edge(**question: Any) -> Any:
    """A whole answer, for the stored figures. Dashboards ask for `solve`, a piece at a time."""
    return finish(answers.compute_edge(Question.of(**question), answers.Work()))


def strategy(**question: Any) -> Any:
    """A whole answer, as `edge` is."""
    return finish(answers.compute_strategy(Question.of(**question), answers.Work()))


def warm_up() -> None:
    solver.solve(Question.of(dealer_stands=2), chart=True)
