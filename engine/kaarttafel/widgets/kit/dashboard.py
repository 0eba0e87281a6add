"""A whole dashboard: its controls, kept in the link, and the results that follow from them."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

import ipywidgets

from kaarttafel.cards.reading import MAX_TEXT
from kaarttafel.table import view
from kaarttafel.table.view import Json
from kaarttafel.widgets import visit
from kaarttafel.widgets.kit.board import Board
from kaarttafel.widgets.kit.controls import Control
from kaarttafel.widgets.kit.results import Result, as_text, shortcut
from kaarttafel.widgets.kit.runner import Runner
from kaarttafel.widgets.table import Table, checked_language
from kaarttafel.words import LANGUAGES, BadInput, say
from kaarttafel.words.spreadsheet import csv_text

# Parameters of the link that belong to the site.
PASSED_ON = ("class",)


class Dashboard(ipywidgets.VBox):  # type: ignore[misc]
    """`results(values)` gets each control's value by name, and gives a `Result` or yields ever better ones.

    It runs on a background thread, is dropped at its next `yield` when a setting changes, and may raise `BadInput`.
    `query` stands in for the page's own.
    """

    children: tuple[Any, ...]

    def __init__(
        self,
        name: str,
        lang: str,
        *,
        title: str,
        intro: str,
        controls: Sequence[Control],
        results: Callable[[dict[str, Any]], Result | Iterable[Result]],
        query: Mapping[str, str] | None = None,
    ) -> None:
        self._name, self._lang, self._title, self._intro = name, checked_language(lang), title, intro
        self._controls, self._results = controls, results
        self._parts = [part for control in controls for part in control.parts()]
        self._defaults = {key: text for part in self._parts for key, text in part.defaults().items()}
        self._texts = dict(self._defaults)
        self._passed_on: dict[str, str] = {}
        self._notice = self._turn = self._summary = ""
        self._stale = self._stopped = False
        self._laid: tuple[str, Json] | None = None
        self._runner = Runner(self._report)
        self.result: Result | None = None
        self.error = ""
        self.board = Board(self._lang)
        super().__init__([self.board])
        self.add_class("kt-dashboard")
        self.board.on_msg(self._hear)
        self._follow_link(query)
        self._run()

    def change(self, settings: Mapping[str, object]) -> None:
        """Change settings as a reader does. Names are those of the link."""
        with self._runner.lock:
            self._texts |= self._known(settings)
            self._run()

    def wait(self, timeout: float | None = None) -> Result | None:
        """The result once the work is done; None if the settings were refused, in which case `error` says why."""
        self._runner.wait(timeout)
        return self.result

    def close(self) -> None:
        if hasattr(self, "_runner"):
            self._runner.stop()
        super().close()

    def _known(self, settings: Mapping[str, object]) -> dict[str, str]:
        # One letter past the limit is enough for the control to refuse the text.
        return {key: as_text(value)[: MAX_TEXT + 1] for key, value in settings.items() if key in self._defaults}

    def _follow_link(self, query: Mapping[str, str] | None) -> None:
        refusals = []
        try:
            query = {key.lower(): text for key, text in (visit.query() if query is None else query).items()}
        except BadInput as refusal:
            query, refusals = {}, [refusal]
        self._passed_on = {key: query[key] for key in PASSED_ON if key in query}
        for key, text in query.items():
            for part in self._parts:
                try:
                    self._texts |= part.claim({key: text})
                except BadInput as refusal:
                    refusals.append(refusal)
        if refusals:
            self._notice = say("kit.bad_link", self._lang, cause=refusals[0].sentence)

    def _hear(self, _widget: object, message: Json, _buffers: object) -> None:
        kind = message.get("type")
        with self._runner.lock:
            if kind == "hello":
                self.board.send_state("page")
                self.send_state("children")
            if "turn" not in message:
                return
            self._turn, self._notice = str(message["turn"]), ""
            if kind == "csv" and self.result and self.result.csv:
                download = {"name": f"kaarttafel-{self._name}.csv", "text": csv_text(*self.result.csv, self._lang)}
                self.board.send({"download": download, "turn": self._turn})
            texts = self._defaults if kind == "reset" else self._texts | self._known(message.get("fields", {}))
            texts = texts | self._known(message.get("settings", {}))
            if texts != self._texts or kind == "run":
                self.change(texts)
                return
            if kind == "stop" and self._runner.running:
                self._runner.stop()
                self._stopped = True
                # What is on show may still be the answer to the settings before these.
                self.result = None if self._stale else self.result
            self._show()

    def _run(self) -> None:
        with self._runner.lock:
            self._stale, self._stopped, self.error = True, False, ""
            try:
                values = {name: value for part in self._parts for name, value in part.values(self._texts).items()}
            except BadInput as refusal:
                self._runner.stop()
                self._report(refusal)
                return
            self._summary = " · ".join(line for part in self._parts for line in part.describe(self._texts, self._lang))
            self._runner.start(lambda: self._results(values))
            self._show()

    def _report(self, news: Result | BadInput | None) -> None:
        if isinstance(news, BadInput):
            self.result, self.error = None, news.text(self._lang)
        elif news:
            self.result, self._stale = news, False
            self._lay(news.table)
        self._show()

    def _lay(self, wanted: tuple[str, Json] | None) -> None:
        if wanted == self._laid:
            return
        tables = self.children[1:]
        if wanted and tables:
            tables[0].lay(wanted[0], self._lang, **wanted[1])
        else:
            self.children = (self.board, *([Table(wanted[0], self._lang, **wanted[1])] if wanted else []))
            for table in tables:
                table.close()
        self._laid = wanted

    def _query(self, lang: str) -> str:
        changed = {key: text for key, text in self._texts.items() if text != self._defaults[key]}
        return "?" + urlencode({"lang": lang, **self._passed_on, **changed})

    def _show(self) -> None:
        lang, result = self._lang, self.result
        # Voilà tells a kernel its page's query. The address of a notebook in Jupyter is not ours to change.
        linked = visit.served() or "QUERY_STRING" in os.environ
        masthead: Json = {"type": "masthead", "title": self._title, "intro": self._intro}
        if linked and not visit.served():
            other = next(code for code in LANGUAGES if code != lang)
            masthead["other"] = {"lang": other, "label": say("kit.language", other), "address": self._query(other)}
        controls = [control.block(self._texts, lang) for control in self._controls]
        shown = [view.status_line(), self._progress(), *filter(None, result.blocks if result else ())]
        shown += [{"type": "summary", "text": self._summary}, self._tools(linked)]
        shown += [view.heading(result.table_heading)] if result and result.table_heading else []
        sides = [{"label": say("kit.settings", lang), "blocks": controls}, {"stale": self._stale, "blocks": shown}]
        notice = [view.text(self._notice, "bad")] if self._notice else []
        self.board.show(
            [masthead, *notice, {"type": "desk", "blocks": sides}],
            self.error or (result.verdict if result else ""),
            "bad" if self.error else result.tone if result else "plain",
            running=self._runner.running,
            turn=self._turn,
            query=self._query(lang) if linked else "",
        )

    def _progress(self) -> Json:
        block: Json = {"type": "progress", "running": self._runner.running}
        if self._runner.running:
            block["share"] = self.result.progress if self.result and not self._stale else 0
            block["text"] = say("kit.working", self._lang)
            block["button"] = view.button("stop", say("kit.stop", self._lang))
        elif self._stopped:
            block["text"] = say("kit.stopped", self._lang)
            block["button"] = view.button("run", say("kit.resume", self._lang))
        return block

    def _tools(self, linked: bool) -> Json:
        lang, public = self._lang, visit.public_url()
        has_csv = bool(self.result and self.result.csv and not self._stale)
        return {
            "type": "tools",
            "copy": say("table.copy", lang) if linked else "",
            "address": public and f"{public}dashboards/{self._name}",
            "buttons": [
                view.button("csv", say("kit.csv", lang), enabled=has_csv),
                view.button("print", say("kit.print", lang)),
                shortcut(say("kit.reset", lang), {}, reset=True),
            ],
        }
