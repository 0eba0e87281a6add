"""The table, the dashboards and the chapters' charts, for Jupyter and Voilà."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kaarttafel.widgets.chapters import Chapter
    from kaarttafel.widgets.chapters.answer import Answer
    from kaarttafel.widgets.dashboards import (
        DebateDashboard,
        EdgeDashboard,
        EveningDashboard,
        ExchangeDashboard,
        FindDashboard,
        GamesDashboard,
        HandDashboard,
        StrategyDashboard,
        TacticsDashboard,
    )
    from kaarttafel.widgets.table import Table

__all__ = [
    "Answer",
    "Chapter",
    "DebateDashboard",
    "EdgeDashboard",
    "EveningDashboard",
    "ExchangeDashboard",
    "FindDashboard",
    "GamesDashboard",
    "HandDashboard",
    "StrategyDashboard",
    "Table",
    "TacticsDashboard",
]
_HOMES = {"Answer": "chapters.answer", "Chapter": "chapters", "Table": "table"}


def __getattr__(name: str) -> object:
    # The server and the command use modules of this package too, and should not wait for ipywidgets to load.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES.get(name, 'dashboards')}"), name)


def __dir__() -> list[str]:
    return __all__
