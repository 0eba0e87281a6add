"""A report: its settings, how links and forms change them, and the results that they give."""

import copy
from collections.abc import Collection, Mapping
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar, overload
from urllib.parse import parse_qsl, urlencode

from kaarttafel import documents
from kaarttafel.core.jobs import A, Job, Q, Workers
from kaarttafel.core.options import as_typed
from kaarttafel.core.steps import Progress
from kaarttafel.reports.results import Answers
from kaarttafel.table.blocks import Blocks, Text
from kaarttafel.words import BadInput, Sentence, Series, quoted, say

T = TypeVar("T")
# What a result can link to: the pages of the book, the other notebooks under plain Voilà, or nothing.
Site = Literal["book", "voila", "none"]


class NotStored(BadInput):
    """An answer has to be computed, and the host has no workers."""


class NoWorkers(Workers):
    def ask(self, job: Job[Q, A], question: Q, progress: Progress = None) -> A:
        raise NotStored("dashboard.not_stored")


class Setting(Generic[T]):
    """A class attribute of a report. On an instance it reads as its value. `label` and `about` are catalog keys."""

    name: str

    def __init__(self, usual: T, label: str, *, about: str = "") -> None:
        self.usual, self.label, self._about = usual, Sentence(label), about

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, report: None, owner: type) -> Self: ...
    @overload
    def __get__(self, report: object, owner: type) -> T: ...
    def __get__(self, report: object, owner: type) -> T | Self:
        return self if report is None else self.usual

    def read(self, typed: object, report: "Report") -> T:
        """The value, from itself or from the text that a person types for it."""
        raise NotImplementedError

    def control(self, value: T, report: "Report") -> Blocks:
        """The fields that edit it. Each is named `NAME`, or `NAME.PART` if it edits a part."""
        return []

    def edited(self, value: T, part: str, typed: str, report: "Report") -> T:
        """The value after one of its fields has changed."""
        return self.read(typed, report)

    def linked(self, value: T, key: str, text: str, report: "Report") -> T | None:
        """The value after one parameter of a link, or None if that is about another setting."""
        return self.read(text, report) if key == self.name else None

    def parameters(self, value: T, start: T | None) -> dict[str, str]:
        """The link parameters that turn the value `start` into this one."""
        return {} if value == start else {self.name: as_typed(value)}

    def written(self, value: T) -> object:
        """The value as JSON that `read` takes back."""
        return as_typed(value)

    def words(self, value: T, lang: str) -> str:
        """The value for print and spreadsheets. Empty leaves it out."""
        return str(value)

    def about(self, lang: str) -> str:
        return self._about and say(self._about, lang)

    def priority(self, typed: object) -> int:
        """Settings that are given together apply from the lowest priority up, so that the most specific one wins."""
        return 1


class Report:
    """A subclass declares `Setting`s and yields its `answers`.

    `WORDS` is the catalog table with its `title` and `intro`. `CONTROLS` are shown in that order, and `FOLDED` in a
    fold whose title has the key `MORE`. `OPENING` holds the settings of a bare link, if not the usual ones.

    The methods that change settings do so in place. A host calls them on a `copy`, so that a refusal changes nothing
    and a run that is under way keeps its own settings.
    """

    NAME: ClassVar[str]
    WORDS: ClassVar[str]
    MORE: ClassVar[str] = "dashboard.more"
    CONTROLS: ClassVar[tuple[str, ...]] = ()
    FOLDED: ClassVar[tuple[str, ...]] = ()
    OPENING: ClassVar[Mapping[str, object]] = {}

    def __init__(self, lang: str = "en", workers: Workers | None = None, site: Site = "book", /, **start: Any) -> None:
        self.lang, self.workers, self.site = lang, workers or NoWorkers(), site
        # Text in a form that is no setting, such as a search box, by the name of its field.
        self.drafts: Mapping[str, str] = {}
        self.kept_group: tuple[str, str] | None = None
        self.notice: Text | None = None
        self.change(**start)
        self.start, self.is_bare = self.settings(), False

    def answers(self) -> Answers:
        """Ever sharper results. A host that no longer wants them closes the generator at its next `yield`."""
        raise NotImplementedError

    def unused(self) -> Collection[str]:
        """The settings that have no effect under the others. Their controls are disabled, and print omits them."""
        return ()

    def awaited(self) -> Collection[str]:
        """The settings that the reader must change to get an answer. The folds around them open."""
        return ()

    def after_change(self, name: str, before: Any) -> None:
        """Override this to keep other settings in step with the one that has changed."""

    def meet_group(self, code: str, name: str) -> None:
        """Override this to use the rules of the group that the reader's browser keeps."""

    @classmethod
    def declared(cls) -> dict[str, Setting[Any]]:
        members = (member for parent in reversed(cls.__mro__) for member in vars(parent).items())
        return {name: member for name, member in members if isinstance(member, Setting)}

    @classmethod
    def setting(cls, name: str) -> Setting[Any]:
        if not isinstance(found := getattr(cls, name, None), Setting):
            raise BadInput("dashboard.no_setting", typed=quoted(name), names=Series(cls.declared(), "or"))
        return found

    def settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.declared()}

    def copy(self) -> Self:
        return copy.copy(self)

    def control(self, name: str) -> Blocks:
        return self.setting(name).control(getattr(self, name), self)

    def change(self, **settings: object) -> None:
        for name in sorted(settings, key=lambda name: self.setting(name).priority(settings[name])):
            self._store(name, self.setting(name).read(settings[name], self))

    def edit(self, fields: Mapping[str, str]) -> None:
        """Apply what a reader has entered or pressed, by the names of the fields."""
        for field, typed in fields.items():
            name, _, part = field.partition(".")
            self._store(name, self.setting(name).edited(getattr(self, name), part, typed, self))

    def follow_link(self, link: Mapping[str, str]) -> list[BadInput]:
        """Apply the usable parameters of a link, and give the refusals of the others. Single rule options go last."""
        declared = self.declared()
        keys = sorted(link, key=lambda key: declared[key].priority(link[key]) if key in declared else 3)
        refused = [key for key in keys if self._follow(key, link[key])]
        # Once more, since one may need a later one, as in `min_bet=10&max_bet=20`.
        return [refusal for key in refused for refusal in self._follow(key, link[key])]

    def _follow(self, key: str, text: str) -> list[BadInput]:
        declared, refusals = self.declared(), []
        for name in [key] if key in declared else declared:
            try:
                if (value := declared[name].linked(getattr(self, name), key, text, self)) is not None:
                    self._store(name, value)
            except BadInput as refusal:
                refusals.append(refusal)
        return refusals

    def open_link(self, query: str | Mapping[str, str], fragment: str = "") -> None:
        """Follow the link that a reader arrives by. If a part of it is refused, `notice` says so."""
        refusals = []
        if isinstance(query, str) and len(query) > documents.MAX_LINK:
            query, refusals = "", [BadInput("documents.link_too_long", limit=documents.MAX_LINK)]
        pairs = parse_qsl(query, keep_blank_values=True) if isinstance(query, str) else query.items()
        link = {key.lower(): text for key, text in (*pairs, *parse_qsl(fragment))}
        refusals += self.follow_link(link)
        self.is_bare = link.keys() <= {"lang", "class"}
        if refusals:
            self.notice = Text(say("dashboard.bad_link", self.lang, cause=refusals[0].sentence), "bad")

    def parameters(self, start: Mapping[str, object]) -> dict[str, str]:
        parts = (setting.parameters(getattr(self, name), start.get(name)) for name, setting in self.declared().items())
        return {key: text for part in parts for key, text in part.items()}

    def query(self, fragment: str = "") -> str:
        """The end of a link that repeats these settings."""
        return f"?{self._encoded({'lang': self.lang, **self.parameters(self.start)})}{fragment and '#'}{fragment}"

    def page_address(self, page: str, **parameters: str) -> str:
        """The address of a page of the book from the root of the site. It is empty where there is no book."""
        return f"{self.lang}/{page}.html?{self._encoded(parameters)}".rstrip("?") if self.site == "book" else ""

    def report_address(self, name: str, **parameters: str) -> str:
        if self.site == "voila":
            return f"{name}.ipynb?{self._encoded({'lang': self.lang, **parameters})}"
        return self.page_address(f"dashboards/{name}", **parameters)

    def summary(self) -> str:
        """The settings in words."""
        told = []
        for name, setting in self.declared().items():
            if name not in self.unused() and (words := setting.words(getattr(self, name), self.lang)):
                label = setting.label.text(self.lang)
                told.append(f"{label} {words}" if label.endswith("?") else f"{label}: {words}")
        return " · ".join(told)

    def fold_title(self, folded: Collection[str]) -> str:
        """It counts the settings in the fold that have changed."""
        count = sum(getattr(self, name) != self.start[name] for name in folded if name in self.start)
        return counted(say(self.MORE, self.lang), count, self.lang)

    def _store(self, name: str, value: object) -> None:
        if (before := getattr(self, name)) != value:
            setattr(self, name, value)
            self.notice, self.is_bare = None, False
            self.after_change(name, before)

    def _encoded(self, parameters: Mapping[str, str]) -> str:
        class_code = getattr(self.lang, "class_code", None)
        return urlencode({**parameters, "class": class_code} if class_code else parameters)


def counted(label: str, changes: int, lang: str) -> str:
    return say("dashboard.changed", lang, label=label, count=changes) if changes else label
