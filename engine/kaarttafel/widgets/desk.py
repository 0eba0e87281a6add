"""What a dashboard looks like: its controls beside its verdict, its progress, its results and its tools."""

from html import escape
from typing import TYPE_CHECKING

import ipywidgets as w

from kaarttafel.table.blocks import Heading, Text, Tone
from kaarttafel.widgets import stock, visit
from kaarttafel.widgets.markup import markup
from kaarttafel.widgets.report import Report
from kaarttafel.widgets.results import Example, Result
from kaarttafel.widgets.table import Table
from kaarttafel.widgets.views import Toolbar
from kaarttafel.words import LANGUAGES, say

if TYPE_CHECKING:
    from kaarttafel.widgets.dashboard import Dashboard

# On a phone, a verdict of up to this many letters stays in view while the reader is among the controls.
BRIEF_VERDICT = 170


class Desk:
    def __init__(self, board: "Dashboard") -> None:
        self._board, lang = board, board.lang
        words = {key: say(f"dashboard.{key}", lang) for key in ("print", "settings", "silent")}
        address = visit.public_url() and f"{visit.public_url()}dashboards/{board.NAME}"
        self.toolbar = Toolbar(lang=lang, words=words | {"copy": say("table.copy", lang)}, address=address)
        self._controls, self._more = stock.box("kt-controls"), stock.folds([""], [stock.box("kt-column")])
        self._masthead, self._notice = stock.html("kt-masthead"), stock.html("kt-alert")
        self._verdict, self._summary = stock.html("kt-verdict"), stock.html("kt-summary")
        self._report = Report(lang, board.refuse)
        self._shown: Result | None = None

        self._state, self._bar = stock.html("kt-doing"), w.FloatProgress(max=1)
        self._halt = stock.button("", lambda: board.stop() if board.running else board.run())
        self._progress = stock.box("kt-progress", [self._state, self._bar, self._halt])

        self._csv = stock.button(say("dashboard.csv", lang), board.download)
        self._raw = stock.button("", lambda: board.download(raw=True))
        reset = stock.button(say("dashboard.reset", lang), board.reset)
        tools = stock.box("kt-row", [self._csv, self._raw, self.toolbar, reset]).add_class("kt-tools")

        self._example = stock.box("kt-example")
        self._laid: Example | None = None
        results = [self._verdict, self._progress, self._report.box, self._summary, tools, self._example]
        desk = stock.box("kt-desk", [self._controls, stock.box("kt-results", results)])
        self.children = [self._masthead, self._notice, desk]

    def arrange(self, rows: list[w.Widget], more: list[w.Widget]) -> None:
        self._more.children[0].children = more
        self._controls.children = [*rows, self._more] if more else rows

    def show(self, notice: Text | None, *, stopped: bool) -> None:
        board, result, lang = self._board, self._board.result, self._board.lang
        stock.mark(board, "kt-stale", board.stale)
        stock.mark(board, "kt-running", board.running)
        self._masthead.value = self._heading()
        more, changed = say(board.MORE, lang), board.folded_changes()
        self._more.titles = (say("dashboard.changed", lang, label=more, count=changed) if changed else more,)
        self._notice.value = markup([notice])
        self._say(board.error or board.verdict, "bad" if board.error else result.tone if result else "plain")
        self._summary.value = escape(board.summary())
        self.toolbar.query = board.query() if visit.linked() else ""
        self.toolbar.yields = board.yielding()

        stock.mark(self._progress, "kt-idle", not (board.running or stopped))
        self._state.value = say("dashboard.stopped" if stopped else "dashboard.working", lang)
        self._halt.description = say("dashboard.resume" if stopped else "dashboard.stop", lang)
        self._bar.value = result.progress if result and not board.stale else 0

        if result is not self._shown:
            self._shown = result
            self._report.show(result.parts if result else ())
        self._csv.disabled = self._raw.disabled = board.stale or not (result and result.figures.rows)
        self._raw.description = result.raw_data.label if result and result.raw_data else ""
        stock.mark(self._raw, "kt-absent", not self._raw.description)

    def lay(self, example: Example | None) -> None:
        if example == self._laid:
            return
        self._laid, lang = example, self._board.lang
        if example and self._example.children:
            self._example.children[1].lay(example.screen, lang, **example.setup)
        elif example:
            self._example.children = [stock.html("kt-prose"), Table(example.screen, lang, **example.setup)]
        if example:
            self._example.children[0].value = markup([Heading(example.heading)])
        stock.mark(self._example, "kt-absent", not example)

    def _say(self, verdict: str, tone: Tone) -> None:
        self._verdict.value = f'<div class="kt-status" data-tone="{tone}">{escape(verdict)}</div>'
        stock.mark(self._verdict, "kt-brief", len(verdict) <= BRIEF_VERDICT)

    def _heading(self) -> str:
        board, link = self._board, ""
        if visit.linked() and not visit.served():
            # The site has a switch of its own. Plain Voilà has none.
            other = next(code for code in LANGUAGES if code != board.lang)
            link = f'<a href="{escape(board.query(other))}" lang="{other}">{say("dashboard.language", other)}</a>'
        title, intro = (say(f"{board.WORDS}.{key}", board.lang) for key in ("title", "intro"))
        return f"<h1>{escape(title)}</h1>{link}{markup([Text(intro)])}"
