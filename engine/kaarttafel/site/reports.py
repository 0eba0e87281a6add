"""A report in a page: its settings and first result as JSON, and its verdict as text that needs no script."""

import json
import re

from kaarttafel import reports
from kaarttafel.core.wire import Json
from kaarttafel.reports.presenter import first_view
from kaarttafel.site import frame
from kaarttafel.table import assets
from kaarttafel.table.host import Host

STYLE = assets.STATIC.parents[1] / "reports/static/report.css"
_IN_A_PAGE = re.compile(
    r'<!-- report -->.*?<script type="application/json">(.*?)</script>.*?<!-- /report -->', re.DOTALL
)


def html(request: Json, host: Host | None = None, **page: object) -> str:
    """`page` holds the options of `theme/report.html` and of `ReportPage`."""
    first, words = first_view(request, host), reports.named(request["report"]).WORDS
    page = {**page, "watched": request["report"] in reports.WATCHED}
    data = frame.script_json({**page, "request": request, "first": first})
    state = "running" if not first["done"] else "failed" if first["result"]["tone"] == "bad" else "done"
    shown = {"data": data, "first": first, "words": words, "page": page, "state": state}
    return frame.render("report.html", request["lang"], name=request["report"], **shown)


def finished(page: str, host: Host) -> str:
    """The page with the final result of each report in it, so that a reader need not wait for the engine."""

    def finish(found: re.Match[str]) -> str:
        data = json.loads(found[1])
        return found[0] if data.pop("first")["done"] else html(data.pop("request"), host, **data)

    return _IN_A_PAGE.sub(finish, page)


def static_files() -> dict[str, str]:
    """The script is a plain one, which a book that is opened from disk can load too."""
    script = assets.joined(frame.THEME.parent / "book/reports.js")
    return {"reports.js": f'"use strict";\n{{\n{script}}}\n', "reports.css": assets.style(STYLE)}
