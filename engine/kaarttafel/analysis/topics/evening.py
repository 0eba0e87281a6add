"""The evenings of 31 that the dashboard opens with."""

from typing import Any

from kaarttafel.analysis.thirty_one.evening import EVENINGS, JOB, Plan

SOURCES = [
    "cards/chance.py",
    *(f"thirty_one/{name}.py" for name in ("scoring", "hands", "rules", "rulebook", "shuffles", "bots")),
    "analysis/thirty_one/evening.py",
]


def questions() -> list[tuple[str, dict[str, Any]]]:
    return [(JOB, arguments) for arguments in Plan().pieces(EVENINGS)]


def sample() -> list[tuple[str, dict[str, Any]]]:
    return questions()[::16]
