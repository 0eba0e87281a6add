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


def named(name: str) -> type[Report]:
    if name not in REPORTS:
        raise BadInput("dashboard.no_report", typed=quoted(name), names=Series(REPORTS, "or"))
    report: type[Report] = importlib.import_module(f"{__name__}.{REPORTS[name]}").REPORT
    return report
