"""The parts of a result as widgets. A sharper estimate reuses them, so that focus and open folds stay as they are."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from html import escape
from itertools import groupby
from typing import TypeVar

import ipywidgets as w

from kaarttafel.table.blocks import Block, Field, Fold, Hand, Panel
from kaarttafel.widgets import stock
from kaarttafel.widgets.charts import Chart
from kaarttafel.widgets.markup import markup
from kaarttafel.widgets.results import Input, Part, Shortcut, Shortcuts
from kaarttafel.widgets.views import CardsView, ChartView
from kaarttafel.words import BadInput

W = TypeVar("W")


def _has_cards(part: Part | None) -> bool:
    return isinstance(part, Hand) or (isinstance(part, Panel) and any(map(_has_cards, part.blocks)))


def _kind(part: Part) -> type:
    if _has_cards(part):
        return Hand
    return type(part) if isinstance(part, Chart | Shortcuts | Fold | Input) else str


class Report:
    """`box` holds the widgets. `refuse` hears of an input that could not be used."""

    def __init__(self, lang: str, refuse: Callable[[BadInput], None]) -> None:
        self.box = stock.box("kt-report")
        self._lang, self._refuse = lang, refuse
        self._inputs: dict[w.ValueWidget, Callable[[str], object]] = {}
        self._made: dict[tuple[str, int], w.Widget] = {}
        self._used: Counter[str] = Counter()
        self._presses: dict[w.Button, Callable[[], None]] = {}

    def show(self, parts: Iterable[Part | None]) -> None:
        self._used.clear()
        self.box.children = list(self._widgets(parts))

    def _reused(self, kind: str, make: Callable[[], W]) -> W:
        self._used[kind] += 1
        key = kind, self._used[kind]
        if key not in self._made:
            self._made[key] = make()
        widget: W = self._made[key]
        return widget

    def _widgets(self, parts: Iterable[Part | None]) -> Iterator[w.Widget]:
        for kind, neighbours in groupby(filter(None, parts), _kind):
            if kind is str:
                yield self._html("kt-prose", markup(neighbours))
            elif kind is Hand:
                cards = self._reused("cards", lambda: CardsView(lang=self._lang))
                cards.show([part for part in neighbours if isinstance(part, Block)])
                yield cards
            elif kind is Input:
                fields = self._reused("fields", lambda: stock.box("kt-fields"))
                fields.children = [self._input(part) for part in neighbours if isinstance(part, Input)]
                yield fields
            else:
                yield from map(self._widget, neighbours)

    def _widget(self, part: Part) -> w.Widget:
        if isinstance(part, Chart):
            view = self._reused("chart", lambda: ChartView(self._lang))
            view.show(part)
            return view
        if isinstance(part, Fold):
            fold = self._reused(f"fold {part.name}", lambda: stock.folds([""], [stock.box("kt-column")]))
            fold.titles, fold.children[0].children = (part.label,), list(self._widgets(part.blocks))
            return fold
        assert isinstance(part, Shortcuts)
        return self._shortcuts(part.shortcuts)

    def _html(self, style: str, text: str) -> w.HTML:
        widget = self._reused(style, lambda: stock.html(style))
        widget.value = text
        return widget

    def _shortcuts(self, shortcuts: Sequence[Shortcut]) -> w.Widget:
        style = "kt-noted" if any(shortcut.note for shortcut in shortcuts) else "kt-row"
        row, children = self._reused(style, lambda: stock.box(style)), []
        for shortcut in shortcuts:
            # A button keeps its meaning, since a press may still be on its way when the result changes.
            button = self._reused(f"button {shortcut.label}", partial(self._button, shortcut.label))
            self._presses[button] = shortcut.press
            if shortcut.removes:
                button.add_class("kt-remove")
            children += [button, self._html("kt-remark", escape(shortcut.note))] if style == "kt-noted" else [button]
        row.children = children
        return row

    def _input(self, part: Input) -> w.Widget:
        """While a control is set to the result's value, nobody listens to it."""
        field = part.field
        control = self._reused(f"input {field.name} {field.label} {[*field.choices]}", partial(self._control, field))
        self._inputs.pop(control, None)
        if field.choices and (options := stock.options_of(field)) != list(control.options):
            control.options = options
        control.value = field.value
        self._inputs[control] = part.change
        return control

    def _control(self, field: Field) -> w.ValueWidget:
        def hear(change: Mapping[str, str]) -> None:
            try:
                self._inputs.get(control, str)(change["new"])
            except BadInput as refusal:
                self._refuse(refusal)

        control = stock.of_field(field)
        control.observe(hear, "value")
        return control

    def _button(self, label: str) -> w.Button:
        button: w.Button = stock.button(label, lambda: self._presses[button]())
        return button
