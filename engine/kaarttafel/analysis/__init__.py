"""Simulations and exact odds, as pandas frames. Numba loads only when a function is first asked for."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kaarttafel.analysis.president.frames import (
        advise,
        compare,
        compare_habit,
        find_rules,
        place_to_place,
        review,
        rounds,
        simulate,
        sweep,
    )
    from kaarttafel.analysis.president.round_rows import averages
    from kaarttafel.analysis.scorebook.scores import scores

__all__ = [
    "advise",
    "averages",
    "compare",
    "compare_habit",
    "find_rules",
    "place_to_place",
    "review",
    "rounds",
    "scores",
    "simulate",
    "sweep",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = {"scores": "scorebook.scores", "averages": "president.round_rows"}.get(name, "president.frames")
    return getattr(importlib.import_module(f"{__name__}.{module}"), name)


def __dir__() -> list[str]:
    return __all__
