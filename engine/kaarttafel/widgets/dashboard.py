"""A dashboard: settings and a result, all of them traits, and the controls and charts that show them."""

import re
import threading
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import parse_qsl, urlencode

import ipywidgets as w
import traitlets

from kaarttafel.table import wire
from kaarttafel.table.blocks import Text
from kaarttafel.widgets import stock, visit
from kaarttafel.widgets.desk import Desk
from kaarttafel.widgets.opening import Change, Opening
from kaarttafel.widgets.results import Answers, Result
from kaarttafel.widgets.runner import Runner
from kaarttafel.widgets.settings import Setting
from kaarttafel.widgets.table import checked_language
from kaarttafel.words import BadInput, Series, quoted, say

if TYPE_CHECKING:
    import pandas as pd

# How long a served page waits for a chart to open with. The browser is loading Plotly meanwhile.
OPENING_SECONDS = 1.0
LONGEST_FILE_NAME = 180


@dataclass(frozen=True)
class BrowserGroup:
    code: str
    name: str = ""


@dataclass(frozen=True)
class Message:
    """From the toolbar, which looks stale until it hears its `turn` back. Only it can see the link's `fragment`."""

    turn: str
    group: BrowserGroup | None = None
    changes: tuple[Change, ...] = ()
    fragment: str = ""


class Dashboard(w.VBox):  # type: ignore[misc]
    """Keywords are the settings to start from. Under Voilà the page's link goes on top, or `query` in its place.

    A subclass declares `Setting`s and yields its `answers`. Its title and intro are in the catalog under `WORDS`,
    and `MORE` is the key of the title of its fold.
    """

    NAME: ClassVar[str]
    WORDS: ClassVar[str]
    MORE: ClassVar[str] = "dashboard.more"

    result = traitlets.Instance(Result, allow_none=True, read_only=True, help="The newest estimate or answer.")
    verdict = traitlets.Unicode(read_only=True, help="The result in one sentence.")
    error = traitlets.Unicode(read_only=True, help="Why these settings have no result.")
    running = traitlets.Bool(read_only=True, help="Whether a sharper result is on its way.")
    stale = traitlets.Bool(read_only=True, help="Whether the result belongs to earlier settings.")

    def __init__(self, lang: str | None = None, query: Mapping[str, str] | None = None, **settings: object) -> None:
        self.lang = checked_language(lang or visit.language())
        self.classroom = visit.class_code(query)
        self._runner = Runner(self._report)
        self._controls: dict[str, w.Widget] = {}
        self._notice: Text | None = None
        self._refusal: BadInput | None = None
        self._opening: Opening | None = None
        self._has_chart = threading.Event()
        self._changing, self._stopped, self._untouched = True, False, False
        # Under Voilà the page comes later, and would miss what is sent while it connects.
        self._watched = not visit.linked()
        super().__init__()
        self._set(settings)
        self._start = self.settings()
        self._open_link(query)
        self._desk = Desk(self)
        self._desk.toolbar.on_msg(self._hear)
        self.children = self._desk.children
        self.add_class("kt-dashboard").add_class("kt-surface")
        self.arrange(*self.declared())
        self.observe(self._changed, list(self.declared()))
        self._changing = False
        self.run()

    def answers(self) -> Answers:
        """Ever better results, on a background thread that is dropped at its next `yield` when a setting changes."""
        raise NotImplementedError

    @classmethod
    def declared(cls) -> dict[str, Setting[Any]]:
        members = (member for parent in reversed(cls.__mro__) for member in vars(parent).items())
        return {name: member for name, member in members if isinstance(member, Setting)}

    def settings(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in self.declared()}

    def change(self, **settings: object) -> None:
        """Change several settings, for one new answer. If one is refused, none changes."""
        with self._together():
            self._set(settings)

    def reset(self) -> None:
        self.change(**self._start)

    def wait(self, timeout: float | None = None) -> Result | None:
        """The result once the work is done; None if the settings were refused, in which case `error` says why."""
        self._runner.wait(timeout)
        return self.result

    @property
    def frame(self) -> "pd.DataFrame":
        """The figures for the present settings, once they are worked out. `BadInput` if there are none."""
        result = self.wait()
        if not result:
            raise self._refusal or BadInput("dashboard.no_result")
        return result.frame

    def control(self, name: str) -> w.Widget:
        """The widget that is linked to a setting."""
        if name not in self._controls:
            self._controls[name] = self._setting(name).control(self)
            traitlets.link((self, name), (self._controls[name], "value"))
        return self._controls[name]

    def arrange(self, *controls: str | w.Widget, more: Sequence[str | w.Widget] = ()) -> None:
        """Choose the controls: settings by name, and any widgets of your own. Those in `more` go in a fold."""
        rows = [self._row(control) for control in controls]
        self._folded = [name for name in more if isinstance(name, str) and name in self._start]
        self._desk.arrange(rows, [self._row(control) for control in more])
        self._show()

    def folded_changes(self) -> int:
        """How many of the settings in the fold are not as they started."""
        return sum(getattr(self, name) != self._start[name] for name in self._folded)

    def run(self) -> None:
        with self._runner.lock:
            self._stopped, self._refusal = False, None
            self._runner.start(lambda: self.answers())
            self._publish(stale=True, running=True, error="")
            for name, control in self._controls.items():
                if control.has_trait("disabled"):
                    control.disabled = name in self.unused()
        self._show()

    def stop(self) -> None:
        """Keep the estimate so far, unless that is still the answer to earlier settings."""
        with self._runner.lock:
            if self.running:
                self._runner.stop()
                self._stopped = True
                self._publish(**({"result": None, "verdict": ""} if self.stale else {}), stale=False, running=False)
                self._show()

    def close(self) -> None:
        if hasattr(self, "_runner"):
            self._runner.stop()
        super().close()

    def query(self, lang: str | None = None) -> str:
        """The end of a link that repeats this result."""
        return "?" + urlencode(visit.carried(lang or self.lang, self.classroom) | self._parameters(self._start))

    def summary(self) -> str:
        """The settings in words."""
        used = {name: setting for name, setting in self.declared().items() if name not in self.unused()}
        told = {setting.label: setting.words(getattr(self, name), self) for name, setting in used.items()}
        return " · ".join(f"{label.text(self.lang)}: {words}" for label, words in told.items() if words)

    def download(self, *, raw: bool = False) -> None:
        """Have the browser save the figures, with the settings in the file and in its name."""
        with self._runner.lock:
            result, summary = self.result, self.summary()
            if not result or self.stale:
                return
            data = result.raw_data if raw else None
            named = (f"{key}={text}" for key, text in self._parameters({}).items() if text)
            name = "_".join(["kaarttafel", self.NAME, *([data.name] if data else []), *named])
        name = re.sub(r"[^\w=.-]+", "-", name.replace("?", "x"))[:LONGEST_FILE_NAME]

        def save(news: Result | BadInput | None) -> None:
            if isinstance(news, Result):
                text = news.csv(self.lang, say("dashboard.settings", self.lang), summary)
                self._desk.toolbar.save({"name": f"{name}.csv", "text": text})
            elif news:
                self.refuse(news)

        if data:
            Runner(save).start(lambda: [Result("", figures=data.figures())])
        else:
            save(result)

    def follow_link(self, link: Mapping[str, str]) -> list[BadInput]:
        """Apply what can be used of a link, and give the refusals of the rest. Single options of the rules go last."""
        declared, refusals = self.declared(), []
        for key in sorted(link, key=lambda key: declared[key].turn(link[key]) if key in declared else 3):
            for name in [key] if key in declared else declared:
                try:
                    if (value := declared[name].claim(key, link[key], getattr(self, name))) is not None:
                        setattr(self, name, value)
                except BadInput as refusal:
                    refusals.append(refusal)
        return refusals

    def is_untouched(self) -> bool:
        """Whether neither the link nor the reader has set anything."""
        return self._untouched

    def unused(self) -> Collection[str]:
        """The settings that have no say under the others. Their controls are off, and paper does not name them."""
        return ()

    def meet(self, group: BrowserGroup) -> None:
        """Hear of the group that this browser keeps."""

    def yielding(self) -> str:
        """The code of the rules that would give way to a kept group's; empty if none would."""
        return ""

    def tell(self, notice: Text) -> None:
        """Put a line above the dashboard, until a setting changes."""
        self._notice = notice

    def refuse(self, refusal: BadInput) -> None:
        """Say why something could not be done. The result stays."""
        self.tell(Text(refusal.text(self.lang), "bad"))
        self._show()

    def _setting(self, name: str) -> Setting[Any]:
        if name not in self.declared():
            raise BadInput("dashboard.no_setting", typed=quoted(name), names=Series(self.declared(), "or"))
        return self.declared()[name]

    def _row(self, control: str | w.Widget) -> w.Widget:
        if not isinstance(control, str):
            return control
        setting = self.declared().get(control)
        return stock.explained(self.control(control), setting.about(self.lang) if setting else "")

    def _set(self, settings: Mapping[str, object]) -> None:
        for name, value in settings.items():
            self._setting(name).validate(self, value)
        for name in sorted(settings, key=lambda name: self._setting(name).turn(settings[name])):
            setattr(self, name, settings[name])

    def _parameters(self, start: Mapping[str, object]) -> dict[str, str]:
        parts = (setting.parameters(getattr(self, name), start.get(name)) for name, setting in self.declared().items())
        return {key: text for part in parts for key, text in part.items()}

    def _open_link(self, query: Mapping[str, str] | None) -> None:
        try:
            link = {key.lower(): text for key, text in (visit.query() if query is None else query).items()}
            self._untouched = link.keys() <= {"lang", "class"}
            refusals = self.follow_link(link)
        except BadInput as refusal:
            refusals = [refusal]
        self._tell_of_link(refusals)

    def _open_fragment(self, fragment: str) -> None:
        """What was worked out without it answers nothing that the reader asked."""
        with self._together():
            refusals = self.follow_link(dict(parse_qsl(fragment)))
        if self.stale:
            self._publish(result=None, verdict="")
        self._tell_of_link(refusals)

    def _tell_of_link(self, refusals: Sequence[BadInput]) -> None:
        if refusals:
            self.tell(Text(say("dashboard.bad_link", self.lang, cause=refusals[0].sentence), "bad"))

    @contextmanager
    def _together(self) -> Iterator[None]:
        with self._runner.lock:
            before, outer, self._changing = self.settings(), self._changing, True
            try:
                yield
            finally:
                self._changing = outer
            if self.settings() != before:
                self._changed()

    def _changed(self, _change: object = None) -> None:
        if not self._changing:
            self._notice, self._untouched = None, False
            self.run()

    def _publish(self, **traits: object) -> None:
        # Together, so that an observer of one sees the others as they belong to it.
        with self.hold_trait_notifications():
            for name, value in traits.items():
                self.set_trait(name, value)

    def _report(self, news: Result | BadInput | None) -> None:
        try:
            if isinstance(news, Result):
                self._publish(result=news, verdict=news.verdict, stale=False)
            elif news:
                self._refusal = news
                self._publish(result=None, verdict="", error=news.text(self.lang), stale=False, running=False)
            else:
                self._publish(running=False)
        finally:
            self._show()
            if not isinstance(news, Result) or news.charts:
                self._has_chart.set()

    def _show(self) -> None:
        with self._runner.lock:
            if self._watched:
                self._desk.show(self._notice, stopped=self._stopped)
                if not self.stale:
                    self._desk.lay(self.result.example if self.result else None)

    def _hear(self, _widget: object, content: object, _buffers: object) -> None:
        message = wire.read(content, Message)
        with self._runner.lock:
            if message.fragment and not self._watched:
                self._open_fragment(message.fragment)
            if message.group:
                self.meet(message.group)
            if self._opening:
                for change in message.changes:
                    self._opening.replay(change)
            self._watched = True
            self._desk.show(self._notice, stopped=self._stopped)
            self._desk.toolbar.send({"turn": message.turn})
            self._show()

    def _repr_mimebundle_(self, **options: object) -> dict[str, object]:
        bundle: dict[str, object] = super()._repr_mimebundle_(**options)
        if not self._watched:
            is_ready = self._has_chart.wait(OPENING_SECONDS)
            with self._runner.lock:
                self._desk.show(self._notice, stopped=False)
                if visit.served():
                    self._opening = Opening(self)
                    bundle["text/html"] = self._opening.html + ("" if is_ready else visit.EARLY)
        return bundle

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={text!r}' for key, text in self._parameters({}).items())})"
