"""The kinds of settings. Each knows its fields, its words and its form in a link."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, ClassVar, Literal, TypeVar

from kaarttafel import documents
from kaarttafel.cards.reading import MAX_TEXT
from kaarttafel.core.options import Option, RuleSet, as_typed, plain
from kaarttafel.reports.report import Report, Setting, counted
from kaarttafel.reports.results import Edit
from kaarttafel.table.blocks import HIDDEN, Blocks, Button, Buttons, Field, Fold, cards
from kaarttafel.table.option_field import option_field
from kaarttafel.thirty_one import situation
from kaarttafel.words import LANGUAGES, BadInput, Sentence, Series, quoted, read_whole, say

T = TypeVar("T")
R = TypeVar("R", bound=RuleSet)
RANKS = "A23456789TJQK"


def one_field(setting: Setting[Any], kind: Any, value: str | bool, report: Report, **more: Any) -> Blocks:
    label, about, is_used = (
        setting.label.text(report.lang),
        setting.about(report.lang),
        setting.name not in report.unused(),
    )
    return [Field(kind, setting.name, label, value, about=about, enabled=is_used, sends=Edit, **more)]


class Private(Setting[T]):
    """A setting that stays out of queries, file names and summaries."""

    def linked(self, value: T, key: str, text: str, report: Report) -> T | None:
        return None

    def parameters(self, value: T, start: T | None) -> dict[str, str]:
        return {}

    def words(self, value: T, lang: str) -> str:
        return ""


class PrivateText(Private[str]):
    def read(self, typed: object, report: Report) -> str:
        # One letter past the limit is enough for the text to be refused.
        return str(typed)[: documents.MAX_BYTES + 1]


class Number(Setting[int]):
    """A whole number to type, such as a seed."""

    KIND: ClassVar[Literal["number", "slider"]] = "number"

    def __init__(self, usual: int, among: range, label: str, *, about: str = "") -> None:
        super().__init__(usual, label, about=about)
        self.among = among

    def read(self, typed: object, report: Report) -> int:
        low, high = self.among[0], self.among[-1]
        # A linked `FloatSlider` gives 5.0.
        value = int(typed) if isinstance(typed, float) and typed.is_integer() else read_whole(str(typed))
        if value is None or not low <= value <= high:
            raise BadInput("dashboard.not_a_whole_number", label=self.label, typed=quoted(typed), low=low, high=high)
        if value not in self.among:
            nearest = self.among[round((value - low) / self.among.step)]
            raise BadInput("dashboard.between_steps", label=self.label, typed=quoted(typed), nearest=nearest)
        return value

    def control(self, value: int, report: Report) -> Blocks:
        among = self.among
        return one_field(self, self.KIND, str(value), report, limits=(among[0], among[-1]), step=among.step)


class Slider(Number):
    KIND = "slider"


class Choice(Setting[T]):
    """One of the keys of `choices`."""

    def __init__(self, usual: T, choices: Mapping[T, Sentence], label: str, *, about: str = "") -> None:
        super().__init__(usual, label, about=about)
        self.choices = choices

    def read(self, typed: object, report: Report) -> T:
        text = as_typed(typed)
        # `plain` drops punctuation, and so would take -26 for 26.
        for value, words in self.choices.items() if not text.lstrip().startswith("-") else ():
            if plain(text) in map(plain, (as_typed(value), *map(words.text, LANGUAGES))):
                return value
        choices = Series(map(as_typed, self.choices), "or")
        raise BadInput("dashboard.not_a_choice", label=self.label, typed=quoted(text), choices=choices)

    def control(self, value: T, report: Report) -> Blocks:
        choices = {as_typed(each): words.text(report.lang) for each, words in self.choices.items()}
        return one_field(self, "choice", as_typed(value), report, choices=choices)

    def words(self, value: T, lang: str) -> str:
        return self.choices[value].text(lang)


class Switch(Setting[bool]):
    def read(self, typed: object, report: Report) -> bool:
        return bool(Option("", self.name, False, (False, True), "").read(typed))

    def control(self, value: bool, report: Report) -> Blocks:
        return one_field(self, "switch", value, report)

    def words(self, value: bool, lang: str) -> str:
        return say("common.yes" if value else "common.no", lang)


class Cards(Setting[str]):
    """Ranks as they are typed or picked. With `hidden`, a `?` stands for a card that lies face down.

    Text that is no hand is kept, since the reader may be halfway through a word. The answer then says what is wrong.
    """

    def __init__(self, usual: str, label: str, *, about: str = "", hidden: bool = False) -> None:
        super().__init__(usual, label, about=about)
        self._hidden = hidden

    def read(self, typed: object, report: Report) -> str:
        text = " ".join(map(str, typed)) if isinstance(typed, list | tuple) else str(typed)
        # One letter past the limit is enough for the text to be refused.
        return text[: MAX_TEXT + 1]

    def linked(self, value: str, key: str, text: str, report: Report) -> str | None:
        if key != self.name:
            return None
        situation.read(text, hidden=self._hidden)
        return text

    def control(self, value: str, report: Report) -> Blocks:
        return one_field(self, "cards", value, report, deck=cards(RANKS + HIDDEN * self._hidden, report.lang))


class RulesSetting(Setting[R]):
    """Rules like `usual`, with a field for each option in `offered`. A link names an option by its own name."""

    def __init__(self, usual: R, offered: Collection[str], label: str) -> None:
        super().__init__(usual, label)
        self.offered = [name for name in usual.options() if name in offered]

    def read(self, typed: object, report: Report) -> R:
        if isinstance(typed, type(self.usual)):
            return typed
        return self.usual.replace(**self.usual.read_settings(typed))

    def edited(self, value: R, part: str, typed: str, report: Report) -> R:
        return value.replace(**{part: typed})

    def linked(self, value: R, key: str, text: str, report: Report) -> R | None:
        try:
            name = value.find_option(key).name
        except BadInput:
            return None
        return value.replace(**{name: text}) if self.is_linkable(name) else None

    def is_linkable(self, option: str) -> bool:
        return option in self.offered

    def parameters(self, value: R, start: R | None) -> dict[str, str]:
        return {name: as_typed(getattr(value, name)) for name in self.changed(value, start)}

    def written(self, value: R) -> object:
        return self.usual.changes_to(value)

    def words(self, value: R, lang: str) -> str:
        options = [value.options()[name] for name in self.changed(value)]
        return ", ".join(f"{it.title.text(lang)} = {it.label(getattr(value, it.name)).text(lang)}" for it in options)

    def changed(self, value: R, start: R | None = None) -> list[str]:
        """The offered options that differ from `start`, or else from the usual rules."""
        return [name for name in (start or self.usual).changes_to(value) if name in self.offered]

    def control(self, value: R, report: Report) -> Blocks:
        lang, prefix, removers = report.lang, f"{self.name}.", []
        fields = [
            option_field(value.options()[name], getattr(value, name), lang, prefix=prefix) for name in self.offered
        ]
        for name in self.changed(value):
            back = Edit({prefix + name: as_typed(getattr(self.usual, name))})
            removers.append(Button(back, say("rule_form.drop", lang, rule=value.in_words(name))))
        return self.folded(value, [replace(field, sends=Edit) for field in fields], removers, report)

    def folded(self, value: R, form: Blocks, removers: list[Button], report: Report) -> Blocks:
        """The form in a fold, and under it a button to remove each changed rule."""
        title = counted(self.label.text(report.lang), len(self.changed(value)), report.lang)
        fold = Fold(self.name, title, form, open=self.name in report.awaited())
        return [fold, Buttons(removers, small=True) if removers else None]
