"""The nine reports as dashboards. Each has a notebook in `notebooks/`, which Voilà serves."""

from collections.abc import Mapping
from pathlib import Path

from kaarttafel import documents
from kaarttafel.reports import named
from kaarttafel.reports.report import Report
from kaarttafel.widgets.dashboard import Dashboard


class DebateDashboard(Dashboard):
    """Our rules `a` against theirs `b`. Besides its settings, `arrange` takes `questions`: a button for each."""

    REPORT = named("debate")

    def ask(self, question: str) -> None:
        """Set both sides for one of the ready-made questions."""
        self.change(question=question)


class ExchangeDashboard(Dashboard):
    """What swapping cards does for the president."""

    REPORT = named("exchange")


class FindDashboard(Dashboard):
    """The few changes to `rules` that best grant the wishes that are switched on."""

    REPORT = named("find")


class TacticsDashboard(Dashboard):
    """What a `habit` does to the place of the one bot that adopts it."""

    REPORT = named("tactics")


class GamesDashboard(Dashboard):
    """A group's own scores. `files` takes paths, or pairs of a name and bytes."""

    REPORT = named("games")

    def _change(self, report: Report, settings: Mapping[str, object]) -> None:
        if (given := settings.get("files")) is not None:
            files = given if isinstance(given, list | tuple) else [given]
            settings = {**settings, "files": tuple(one if isinstance(one, tuple) else _read(one) for one in files)}
        super()._change(report, settings)


class HandDashboard(Dashboard):
    """The exact odds of one hand of 31."""

    REPORT = named("hand")


class StrategyDashboard(Dashboard):
    """When to draw and when to bet high in 31."""

    REPORT = named("strategy")


class EdgeDashboard(Dashboard):
    """Who comes out ahead in 31: the dealer or the player."""

    REPORT = named("edge")


class EveningDashboard(Dashboard):
    """Many evenings of 31, played by bots."""

    REPORT = named("evening")


def _read(path: object) -> tuple[str, bytes]:
    return Path(str(path)).name, documents.read_bytes(Path(str(path)))
