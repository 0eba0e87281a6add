"""The rules of a game as a setting, and a control for them that is made from the declaration of the options."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Generic, TypeVar

import ipywidgets as w
import traitlets

from kaarttafel.options import Option, RuleSet, Value, as_typed
from kaarttafel.table.blocks import Field
from kaarttafel.table.option_field import option_field
from kaarttafel.widgets import stock
from kaarttafel.widgets.settings import Setting
from kaarttafel.words import BadInput, say

if TYPE_CHECKING:
    from kaarttafel.widgets.dashboard import Dashboard

R = TypeVar("R", bound=RuleSet)


class RulesSetting(Setting[R]):
    """Rules like `usual`, of which the options in `offered` can be changed. In a link each goes by its own name."""

    def __init__(self, usual: R, offered: Collection[str], label: str) -> None:
        super().__init__(usual, label)
        self.usual, self.offered = usual, [name for name in usual.options() if name in offered]

    def read(self, typed: object) -> R:
        if isinstance(typed, type(self.usual)):
            return typed
        return self.usual.replace(**self.usual.read_settings(typed))

    def claim(self, key: str, text: str, now: R) -> R | None:
        try:
            name = now.find_option(key).name
        except BadInput:
            return None
        return now.replace(**{name: text}) if self.is_read(name) else None

    def is_read(self, name: str) -> bool:
        """Whether a link can set this option."""
        return name in self.offered

    def parameters(self, value: R, start: R | None) -> dict[str, str]:
        return {name: as_typed(now) for name, now in _changes(start or self.usual, value, self.offered).items()}

    def words(self, value: R, board: "Dashboard") -> str:
        options = value.options()
        return ", ".join(
            f"{options[name].title.text(board.lang)} = {options[name].label(now).text(board.lang)}"
            for name, now in _changes(self.usual, value, self.offered).items()
        )

    def control(self, board: "Dashboard") -> w.ValueWidget:
        editor = RulesEditor(self.label.text(board.lang), board.lang, self.usual, self.offered)
        editor.lay_out(editor.rows(self.offered))
        return editor


def _changes(before: RuleSet, after: RuleSet, names: Collection[str]) -> dict[str, Value]:
    return {name: getattr(after, name) for name in names if getattr(after, name) != getattr(before, name)}


class RulesEditor(w.VBox, w.ValueWidget, Generic[R]):  # type: ignore[misc]
    """A fold of stock controls, whose `value` is the rules. Under it stands what differs from `usual`, to remove.

    The control for an option is made when it is first shown.
    """

    value: R = traitlets.Instance(RuleSet)  # type: ignore[assignment]

    def __init__(self, label: str, lang: str, usual: R, offered: Sequence[str]) -> None:
        self._label, self._lang, self._usual, self._offered = label, lang, usual, offered
        self._controls: dict[str, w.ValueWidget] = {}
        self._rows: dict[str, w.Widget] = {}
        self._removers: dict[str, w.Button] = {}
        self._inside, self._changed, self._refusal = stock.box("kt-column"), stock.box("kt-row"), stock.html("kt-alert")
        self._fold = stock.folds([label], [self._inside])
        super().__init__([self._fold, self._changed, self._refusal], value=usual)
        self.add_class("kt-rules")

    def lay_out(self, children: Sequence[w.Widget]) -> None:
        self._inside.children = children

    def field(self, option: Option, value: Value) -> Field:
        return option_field(option, value, self._lang)

    def in_words(self, name: str) -> str:
        """An option as it is set now."""
        field, value = self._field(name), self.value.options()[name].label(getattr(self.value, name))
        return field.label if field.value is True else f"{field.label}: {value.text(self._lang)}"

    def rows(self, names: Collection[str]) -> list[w.Widget]:
        for name in names:
            if name not in self._rows:
                field = self._field(name)
                self._controls[name] = stock.of_field(field)
                self._controls[name].observe(partial(self._hear, name), "value")
                self._rows[name] = stock.explained(self._controls[name], field.about)
        return [self._rows[name] for name in names]

    def attempt(self, rules: Callable[[], R]) -> None:
        """Take these rules, or say why they cannot be and put the controls back."""
        try:
            self.value = rules()
            self._follow()
        except BadInput as refusal:
            self._follow()
            self._refusal.value = escape(refusal.text(self._lang))

    def _field(self, name: str) -> Field:
        return self.field(self.value.options()[name], getattr(self.value, name))

    def _hear(self, name: str, change: Mapping[str, object]) -> None:
        if self.value.options()[name].read(change["new"]) != getattr(self.value, name):
            self._set(name, change["new"])

    def _set(self, name: str, value: object) -> None:
        self.attempt(lambda: self.value.replace(**{name: value}))

    @traitlets.observe("value")
    def _follow(self, _change: object = None) -> None:
        self._refusal.value = ""
        for name, control in self._controls.items():
            # Its words can depend on the other rules: with 32 cards it is the ace that clears, not the 2.
            field = self._field(name)
            control.value, control.description = type(control.value)(field.value), field.label
            self._rows[name].children[1].value = escape(field.about)
        changed = _changes(self._usual, self.value, self._offered)
        counted = say("dashboard.changed", self._lang, label=self._label, count=len(changed))
        self._fold.titles = (counted if changed else self._label,)
        self._changed.children = list(map(self._remover, changed))

    def _remover(self, name: str) -> w.Button:
        if name not in self._removers:
            self._removers[name] = stock.button("", partial(self._set, name, getattr(self._usual, name)))
        words = self.in_words(name)
        self._removers[name].description = f"✕ {words}"
        self._removers[name].tooltip = say("dashboard.remove", self._lang, what=words)
        return self._removers[name]
