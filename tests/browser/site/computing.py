"""What the static site must work out for itself, and what native code says of it."""

from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.reports.presenter import first_view
from kaarttafel.table.host import Host

DEBATE = "players=5&a=jokers=1&b=jokers=1,revolution=true&precision=quick"


def verdict_of(report, query):
    return first_view({"report": report, "lang": "en", "query": query}, Host(LocalWorkers()))["result"]["verdict"]
