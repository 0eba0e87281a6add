"""Stock ipywidgets with the classes that `static/dashboard.css` styles."""

from collections.abc import Callable, Iterable
from html import escape

import ipywidgets as w

from kaarttafel.table.blocks import Field

_layouts: list[w.Layout] = []


def _shared_layout() -> w.Layout:
    """A layout is a widget too, which a browser must fetch. The parts of a dashboard need none of their own."""
    if not _layouts or _layouts[-1].comm is None:
        _layouts[:] = [w.Layout()]
    return _layouts[-1]


def box(style: str, children: Iterable[w.Widget] = ()) -> w.VBox:
    return w.VBox(list(children), layout=_shared_layout()).add_class(style)


def html(style: str, markup: str = "") -> w.HTML:
    return w.HTML(markup, layout=_shared_layout()).add_class(style)


def button(label: str, press: Callable[[], object]) -> w.Button:
    made = w.Button(description=label, layout=_shared_layout())
    made.on_click(lambda _: press())
    return made


def folds(titles: Iterable[str], children: Iterable[w.Widget]) -> w.Accordion:
    return w.Accordion(list(children), titles=tuple(titles), layout=_shared_layout())


def explained(control: w.Widget, about: str) -> w.Widget:
    return box("kt-explained", [control, html("kt-about", escape(about))]) if about else control


def mark(widget: w.DOMWidget, style: str, on: bool) -> None:
    (widget.add_class if on else widget.remove_class)(style)


def of_field(field: Field) -> w.ValueWidget:
    """The stock control for a switch, a list, a text box or a number box of the table."""
    if field.kind == "switch":
        return w.Checkbox(field.value, description=field.label, indent=False)
    if field.kind == "text":
        return w.Text(field.value, description=field.label, continuous_update=False)
    if field.limits:
        low, high = field.limits
        return w.BoundedIntText(int(field.value), min=low, max=high, description=field.label)
    return w.Dropdown(options=options_of(field), value=field.value, description=field.label)


def options_of(field: Field) -> list[tuple[str, str]]:
    return [(words, value) for value, words in field.choices.items()]
