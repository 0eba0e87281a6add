"""A report as a Jupyter widget: its settings and its result are traits, and it runs on a background thread."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import escape
from importlib.resources import files
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import parse_qsl

import ipywidgets as w
import traitlets

from kaarttafel import table
from kaarttafel.core import wire
from kaarttafel.core.wire import Json
from kaarttafel.reports import REPORTS, json_forms, results
from kaarttafel.reports.presenter import KeptGroup
from kaarttafel.reports.report import Report, Setting, Site
from kaarttafel.table.blocks import Text
from kaarttafel.widgets import environment
from kaarttafel.widgets.browser import Channel, ControlView, ResultsView
from kaarttafel.widgets.results import Result
from kaarttafel.widgets.runner import Runner
from kaarttafel.widgets.settings import BadSetting, SettingTrait, stock_control
from kaarttafel.widgets.table import checked_language
from kaarttafel.words import LANGUAGES, Audience, BadInput, say

if TYPE_CHECKING:
    import pandas as pd

# The name of the control that shows a report's notice.
NOTICE = ""


class Dashboard(w.VBox):  # type: ignore[misc]
    """Keywords are the settings to start from. Under Voilà the page's link goes on top, or `query` in its place.

    A subclass names its `REPORT`. It may instead declare settings, `NAME`, `WORDS` and `answers` as a report does.
    """

    REPORT: ClassVar[type[Report]] = Report

    result = traitlets.Instance(Result, allow_none=True, read_only=True, help="The newest estimate or answer.")
    verdict = traitlets.Unicode(read_only=True, help="The result in one sentence.")
    error = traitlets.Unicode(read_only=True, help="Why these settings have no result.")
    running = traitlets.Bool(read_only=True, help="Whether a sharper result is on its way.")
    stale = traitlets.Bool(read_only=True, help="Whether the result belongs to earlier settings.")

    def __init_subclass__(cls) -> None:
        settings = {name: member for name, member in vars(cls).items() if isinstance(member, Setting)}
        words = {name: vars(cls)[name] for name in ("NAME", "WORDS", "MORE") if name in vars(cls)}
        if settings or words:
            controls = tuple(dict.fromkeys([*cls.REPORT.CONTROLS, *settings]))
            cls.REPORT = type(cls.__name__, (cls.REPORT,), {**settings, **words, "CONTROLS": controls})
        for name in cls.REPORT.declared():
            setattr(cls, name, trait := SettingTrait())
            trait.class_init(cls, name)

    def __init__(self, lang: str | None = None, query: Mapping[str, str] | None = None, **settings: object) -> None:
        page = environment.query()
        asked, link = dict(parse_qsl(page or "")).get("lang", "").lower(), (page or "") if query is None else query
        class_code = dict(parse_qsl(link) if isinstance(link, str) else link).get("class")
        self.lang = Audience(checked_language(lang or (asked if asked in LANGUAGES else "en")), class_code or None)
        self._host = environment.host()
        site: Site = "book" if environment.root() else "none" if page is None else "voila"
        self.report = self.REPORT(self.lang, self._host.workers, site)
        self._runner = Runner(self._hear_result)
        self._controls: dict[str, w.Widget] = {}
        self._refusal: BadInput | None = None
        self._folded: list[str] = []
        self._stopped = self._has_arrived = False
        self._change(self.report, settings)
        self.report.start = self.report.settings()
        self.report.open_link(link)

        self._channel = Channel(self._answer)
        address = self._host.public_url and f"{self._host.public_url}dashboards/{self.report.NAME}"
        in_book = self.report.page_address(f"dashboards/{self.report.NAME}") * (self.report.NAME in REPORTS)
        self._channel.setup = {"lang": self.lang, "root": environment.root(), "address": address}
        self._channel.setup |= {"book_page": in_book.partition("?")[0], "has_link": page is not None}
        self._masthead, self._rows = w.HTML().add_class("kt-masthead"), _box("kt-controls", [])
        self._fold = w.Accordion([_box("kt-column", [])])
        self._controls[NOTICE] = notice = ControlView(channel_id=self._channel.model_id, name=NOTICE)
        columns = _box("kt-columns", [self._rows, ResultsView(channel_id=self._channel.model_id)])
        super().__init__([self._masthead, notice, columns], _dom_classes=["kt-dashboard", "kt-surface"])
        self.arrange(*self.report.CONTROLS, more=self.report.FOLDED)
        self.run()

    def answers(self) -> results.Answers:
        """Ever sharper results, on a background thread. A changed setting ends the run at its next `yield`."""
        return self.report.answers()

    def settings(self) -> dict[str, Any]:
        return self.report.settings()

    def change(self, **settings: object) -> None:
        """Change several settings, for one new answer. If one is refused, none changes."""
        self._apply(lambda report: self._change(report, settings))

    def reset(self) -> None:
        self.change(**self.report.start)

    def wait(self, timeout: float | None = None) -> Result | None:
        """The result once the work is done; None if the settings were refused, in which case `error` says why."""
        self._runner.wait(timeout)
        return self.result

    @property
    def frame(self) -> "pd.DataFrame":
        """The figures for the present settings, once they are worked out. `BadInput` if there are none."""
        if not (result := self.wait()):
            raise self._refusal or BadInput("dashboard.no_result")
        return result.frame

    def control(self, name: str) -> w.Widget:
        """The widget that is linked to a setting."""
        if name not in self._controls:
            control = stock_control(self.report, name) or ControlView(channel_id=self._channel.model_id, name=name)
            self._controls[name] = control
            if setting := self.report.declared().get(name):
                control.description = setting.label.text(self.lang)
                traitlets.link((self, name), (control, "value"))
            self._show_form()
        return self._controls[name]

    def arrange(self, *controls: str | w.Widget, more: Sequence[str | w.Widget] = ()) -> None:
        """Choose the controls: settings by name, and any widgets of your own. Those in `more` go in a fold."""
        self._fold.children[0].children = list(map(self._row, more))
        self._rows.children = [*map(self._row, controls), *([self._fold] if more else [])]
        self._folded = [name for name in more if isinstance(name, str)]
        self._show_form()

    def run(self) -> None:
        with self._runner.lock:
            self._stopped, self._refusal = False, None
            self._runner.start(lambda: self.answers())
            self._publish(stale=True, running=True, error="")

    def stop(self) -> None:
        """Keep the estimate so far, unless that is still the answer to earlier settings."""
        with self._runner.lock:
            if self.running:
                self._runner.stop()
                self._stopped = True
                self._publish(**({"result": None, "verdict": ""} if self.stale else {}), stale=False, running=False)

    def close(self) -> None:
        if hasattr(self, "_channel"):
            self._runner.stop()
            self._channel.close()
        if self.comm:
            super().close()

    def query(self) -> str:
        """The end of a link that repeats this result."""
        return self.report.query(self.result.fragment if self.result and not self.stale else "")

    def summary(self) -> str:
        """The settings in words."""
        return self.report.summary()

    def download(self, *, raw: bool = False) -> None:
        """Have the browser save the figures, with the settings in the file and in its name."""
        with self._runner.lock:
            report, result = self.report, None if self.stale else self.result

        def save() -> results.Answers:
            if result:
                self._channel.send({"file": json_forms.download(report, result, raw=raw)})
            return ()

        # Raw data takes a simulation, which must not hold up the kernel.
        Runner(self._tell).start(save)

    def _change(self, report: Report, settings: Mapping[str, object]) -> None:
        try:
            report.change(**settings)
        except BadInput as refusal:
            raise BadSetting(refusal.sentence) from None

    def _apply(self, change: Callable[[Report], object]) -> None:
        """Make a change to a copy of the report. If any setting differs then, run again and notify its observers."""
        with self._runner.lock:
            before, report = self.settings(), self.report.copy()
            change(report)
            self.report = report
            if report.settings() != before:
                self.run()
        for name, old in before.items():
            if (new := getattr(self, name)) != old:
                self.notify_change(traitlets.Bunch(name=name, old=old, new=new, owner=self, type="change"))
        self._show_form()

    def _row(self, control: str | w.Widget) -> w.Widget:
        if not isinstance(control, str):
            return control
        widget, setting = self.control(control), self.report.declared().get(control)
        about = setting.about(self.lang) if setting and not isinstance(widget, ControlView) else ""
        return _box("kt-explained", [widget, w.HTML(escape(about)).add_class("kt-about")]) if about else widget

    def _tell(self, news: object) -> None:
        if isinstance(news, BadInput):
            self.report.notice = Text(news.text(self.lang), "bad")
            self._show_form()

    def _show_form(self) -> None:
        report, lang = self.report, self.lang
        drawn = [name for name, control in self._controls.items() if isinstance(control, ControlView)]
        self._channel.form = {
            name: json_forms.blocks(report.control(name) if name else [report.notice]) for name in drawn
        }
        for name, control in self._controls.items():
            control.disabled = name in report.unused()
        self._fold.titles = (report.fold_title(self._folded),)
        if any(name in self._folded for name in report.awaited()):
            self._fold.selected_index = 0
        title, intro = (escape(say(f"{report.WORDS}.{key}", lang)) for key in ("title", "intro"))
        # The site has a language switch of its own. Plain Voilà has none.
        other = next(code for code in LANGUAGES if code != lang)
        address = escape(self.query().replace(f"lang={lang}", f"lang={other}", 1))
        switch = f'<a href="{address}" lang="{other}">{say("dashboard.language", other)}</a>' * (report.site == "voila")
        self._masthead.value = f'<h1>{title}</h1>{switch}<p class="kt-text" data-tone="plain">{intro}</p>'

    def _hear_result(self, news: results.Result | BadInput | None) -> None:
        if isinstance(news, results.Result):
            self._publish(result=Result.of(news), verdict=news.verdict, stale=False)
        elif news:
            self._refusal = news
            self._publish(result=None, verdict="", error=news.text(self.lang), stale=False, running=False)
        else:
            self._publish(running=False)

    def _publish(self, **traits: object) -> None:
        try:
            # Together, so that an observer of one sees the others as they belong to it.
            with self.hold_trait_notifications():
                for name, value in traits.items():
                    self.set_trait(name, value)
        finally:
            shown = self.result or (Result(self.error, tone="bad") if self.error else None)
            status = {name: getattr(self, name) for name in ("running", "stale")} | {"stopped": self._stopped}
            with self._channel.hold_sync():
                if "result" in traits:
                    self._channel.view = json_forms.result(self.report, shown) if shown else {}
                self._channel.status = status | {"progress": shown.progress if shown else 0, "query": self.query()}

    def _answer(self, request: Json) -> Json:
        """What the browser asks. Any other action only shows that the kernel still answers."""
        try:
            match request:
                case {"action": "arrive"}:
                    self._arrive(request)
                case {"action": "edit", "values": values}:
                    self._apply(lambda report: report.edit(wire.read(values, dict[str, str])))
                case {"action": "press", "label": label} if self.result:
                    next(_functions(self.result.parts, label), lambda: None)()
                case {"action": "reset" | "run" | "stop" | "download" as method}:
                    getattr(self, method)()
                case {"action": "download_raw"}:
                    self.download(raw=True)
                case {"action": "table", "request": asked}:
                    return table.present(asked, self._host)
                case {"action": "plotly"}:
                    return {"script": (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")}
        except BadInput as refusal:
            return {"error": refusal.text(self.lang)}
        return {}

    def _arrive(self, request: Json) -> None:
        """Only the browser knows the fragment of the link, and the group that it keeps."""
        fragment, group = wire.read(request.get("fragment", ""), str), request.get("group")
        if fragment and not self._has_arrived:
            self._apply(lambda report: report.open_link("", fragment))
            with self._runner.lock:
                self._publish(**{"result": None, "verdict": ""} if self.stale else {})
        if group:
            kept = wire.read(group, KeptGroup)
            self._apply(lambda report: report.meet_group(kept.code, kept.name))
        self._has_arrived = True
        # A page that was still connecting has missed what was sent meanwhile.
        self._channel.send_state()

    def __repr__(self) -> str:
        settings = ", ".join(f"{key}={text!r}" for key, text in self.report.parameters({}).items())
        return f"{type(self).__name__}({settings})"


def _box(style: str, children: Sequence[w.Widget]) -> w.VBox:
    return w.VBox(children, _dom_classes=[style])


def _functions(parts: Iterable[object], label: object) -> Iterator[Callable[[], object]]:
    """The functions behind the shortcuts with this label."""
    for part in parts:
        yield from (one.press for one in getattr(part, "shortcuts", ()) if one.label == label and callable(one.press))
        yield from _functions(getattr(part, "blocks", ()), label)
