"""What each house rule of Presidenten does, the exchange, and the claims that people make."""

from typing import Any

from kaarttafel.analysis.president import figures
from kaarttafel.analysis.president.experiment import JOB

SOURCES = [
    "cards/chance.py",
    "president/rules.py",
    "president/rulebook/*.py",
    "president/bots/*.py",
    *(f"analysis/president/{name}.py" for name in ("choices", "counting", "matches", "ratios")),
]


def questions() -> list[tuple[str, dict[str, Any]]]:
    return [(JOB, experiment.arguments()) for experiment in figures.experiments()]


def sample() -> list[tuple[str, dict[str, Any]]]:
    return [question for question in questions() if question[1]["bots"] != "searcher"][::40]
