"""What each dashboard asks and answers, declared once for every host: Jupyter, the served book and the static site."""

import importlib

from kaarttafel.reports.report import Report
from kaarttafel.words import BadInput, Series, quoted

# The module of each report, by its public name. It is imported when it is first needed.
REPORTS = {
    "debate": "president.debate",
    "exchange": "president.exchange",
    "find": "president.find",
    "tactics": "president.tactics",
    "games": "scorebook.report",
    "hand": "thirty_one.hand",
    "strategy": "thirty_one.strategy",
    "edge": "thirty_one.edge",
    "evening": "thirty_one.evening",
}
# The moving parts of chapters. They are no dashboards, and have neither a page nor a notebook.
WATCHED = {"staying": "president.staying", "winning": "thirty_one.winning"}


def named(name: str) -> type[Report]:
    if not (module := (REPORTS | WATCHED).get(name)):
        raise BadInput("dashboard.no_report", typed=quoted(name), names=Series(REPORTS, "or"))
    report: type[Report] = importlib.import_module(f"{__name__}.{module}").REPORT
    return report
