"""The charts of chapters and dashboards. They are plain Plotly figures, made without importing Plotly.

Fonts and backgrounds are left to `static/plot.js`, which draws them in the colours of the page.
"""

import math
import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

# Attributes of a trace or a layout, under Plotly's own names.
Plotly = Mapping[str, object]
Scale = Sequence[tuple[float, str]]

# After Okabe and Ito: colour-blind readers can tell them apart, on a light and on a dark page.
COLOURS = BLUE, ORANGE, GREEN, PURPLE, GOLD, GREY = "#2b83c4", "#dd6b10", "#009e73", "#c56ba0", "#b88a00", "#808a90"
# Lines also differ in their symbols, for whoever cannot tell the colours.
SYMBOLS = ("circle", "square", "diamond", "triangle-up")
# The scales stay light from end to end, so that one dark ink can be read in every cell.
CELL_INK = "#14191b"
SEQUENTIAL: Scale = ((0, "#f4f8fc"), (1, "#55a0d8"))
DIVERGING: Scale = ((0, "#e8883a"), (0.5, "#f5f5f2"), (1, "#55a0d8"))
# With more bars than this, a phone needs smaller figures on them.
MOST_WIDE_BARS = 8
# With more points than this, their dots would run together.
MOST_DOTS = 25
MOST_EVEN_STEPS = 100


@dataclass(frozen=True)
class Chart:
    """`title` states the finding, `basis` what it rests on, and `alt` tells a screen reader what is drawn."""

    title: str
    alt: str
    traces: Sequence[Plotly] = field(repr=False)
    layout: Plotly = field(repr=False)
    height: int = 320
    basis: str = ""


@dataclass(frozen=True)
class Marks:
    """One series: for each label a value and its text, and perhaps an interval and a longer text to hover."""

    labels: Sequence[object]
    values: Sequence[float | None]
    texts: Sequence[str]
    _: KW_ONLY
    name: str = ""
    colour: str | Sequence[str] = ""
    low: Sequence[float | None] = ()
    high: Sequence[float | None] = ()
    hover: Sequence[str] = ()


@dataclass(frozen=True)
class Axes:
    """What the labels and the values are called. `mark` is a value that gets a dotted line, such as pure luck.

    `most` fixes where the axis of the values ends.
    """

    labels: str
    values: str
    _: KW_ONLY
    percent: bool = False
    sideways: bool = False
    mark: float | None = None
    most: float | None = None

    @property
    def letters(self) -> tuple[str, str]:
        """The axis of the labels, and that of the values."""
        return ("y", "x") if self.sideways else ("x", "y")


def bars(title: str, axes: Axes, *series: Marks, labelled: bool = True) -> Chart:
    """Without a colour, a single series is blue above zero and orange below."""
    count, traces = sum(len(marks.values) for marks in series), []
    for place, marks in enumerate(series):
        signs = [ORANGE if (value or 0) < 0 else BLUE for value in marks.values]
        colour = marks.colour or (COLOURS[place % len(COLOURS)] if len(series) > 1 else signs)
        # A figure above a bar would collide with the whisker of its interval.
        inside = {"textposition": "auto", "insidetextanchor": "start", "insidetextfont": {"color": "#fff"}}
        beyond = ["inside" if axes.most and (value or 0) > axes.most / 2 else "outside" for value in marks.values]
        label = {"textposition": "none"} if not labelled else inside if marks.low else {"textposition": beyond}
        font = {"textfont": {"size": 10}} if count > MOST_WIDE_BARS else {}
        shape = {"type": "bar", "orientation": "h" if axes.sideways else "v", "marker": {"color": colour}}
        fit = {"textangle": 0, "cliponaxis": False, "constraintext": "none"}
        traces.append({**_trace(marks, axes), **shape, **label, **font, **fit})
    values = [0, *(value or 0 for marks in series for value in marks.values)]
    room = (max(values) - min(values) or 1) * (0.4 if axes.sideways else 0.14)
    ends = [min(values) - room * (min(values) < 0), max(values) + room * (max(values) > 0 or min(values) == 0)]
    extent = {"range": [ends[0], axes.most or ends[1]]} if labelled and not series[0].low else {}
    return _chart(title, axes, series, traces, extent)


def dots(title: str, axes: Axes, *series: Marks, joined: bool = True) -> Chart:
    traces = []
    for place, marks in enumerate(series):
        colour = marks.colour or COLOURS[place % len(COLOURS)]
        marker = {"color": colour, "size": 8, "symbol": SYMBOLS[place % len(SYMBOLS)]}
        shape = {"type": "scatter", "mode": "lines+markers" if joined else "markers", "marker": marker}
        traces.append({**_trace(marks, axes), **shape})
    return _chart(title, axes, series, traces, {})


@dataclass(frozen=True)
class Level:
    """A level line with its name beside it. The goal is where a running figure should settle."""

    value: float
    name: str
    is_goal: bool = False


def running_line(
    title: str, axes: Axes, marks: Marks, levels: Sequence[Level], *, rounds: range, ends: tuple[float, float]
) -> Chart:
    """A figure after each number of `rounds`. The axes are fixed, so that they stand still while the line grows.

    Many rounds get a logarithmic axis, which leaves room for the early swings.
    """
    shape = {"type": "scatter", "mode": "lines+markers" if len(rounds) <= MOST_DOTS else "lines"}
    trace = {**_trace(marks, axes), **shape, "x": list(marks.labels), "marker": {"color": BLUE}}
    first, last = rounds[0], rounds[-1]
    along: dict[str, object] = {"range": [0, 1.03 * last]}
    if len(rounds) > MOST_EVEN_STEPS:
        along = {"type": "log", "range": [math.log10(first), math.log10(1.3 * last)], "dtick": 1}
    across = {"xref": "paper", "x0": 0, "x1": 1}
    shapes, names = [], []
    for level in levels:
        line = {"color": ORANGE if level.is_goal else GREY, "dash": "dash" if level.is_goal else "dot", "width": 2}
        shapes.append({"type": "line", **across, "y0": level.value, "y1": level.value, "line": line})
        # Of two levels, the names point away from each other.
        is_lowest = level.value < max(other.value for other in levels)
        place = {"xref": "paper", "x": 1, "xanchor": "right", "y": level.value, "yshift": -14 if is_lowest else 16}
        names.append({"text": level.name, "showarrow": False, **place})
    spare = (ends[1] - ends[0]) / 20
    layout = {
        "xaxis": {"title": {"text": axes.labels}, "showgrid": False, "tickformat": ",d", "tickangle": 0, **along},
        "yaxis": {"range": [ends[0] - spare, ends[1] + spare], "ticksuffix": "%" * axes.percent},
        "shapes": shapes,
        "annotations": names,
    }
    latest = [f"{axes.labels} {marks.labels[-1]}: {marks.texts[-1]}"] if marks.labels else []
    return Chart(title, ". ".join([title, *latest, *(level.name for level in levels)]), [trace], layout)


@dataclass(frozen=True)
class Cells:
    """The rows of a heat map: for each cell a value, its text, and perhaps a longer text to hover."""

    rows: Sequence[str]
    columns: Sequence[str]
    values: Sequence[Sequence[float | None]]
    texts: Sequence[Sequence[str]]
    hover: Sequence[Sequence[str]] = ()


def heat_map(
    title: str,
    down: str,
    across: str,
    cells: Cells,
    *,
    scale: Scale = SEQUENTIAL,
    ends: tuple[float, float | None] = (0, None),
    written: bool = True,
) -> Chart:
    """`ends` are the values at the ends of the scale. Cells that are not `written` in get a bar of colours."""
    trace = {
        "type": "heatmap",
        "x": list(cells.columns),
        "y": list(cells.rows),
        "z": cells.values,
        "text": cells.texts,
        "texttemplate": "%{text}" * written,
        "textfont": {"color": CELL_INK},
        "hovertext": cells.hover or cells.texts,
        "hoverinfo": "text",
        "hoverongaps": False,
        "colorscale": scale,
        "zmin": ends[0],
        "zmax": max(value or 0 for row in cells.values for value in row) if ends[1] is None else ends[1],
        "showscale": not written,
        "xgap": 1.5,
        "ygap": 1.5,
    }
    axis = {"type": "category", "showgrid": False, "dtick": 1}
    small = {"tickfont": {"size": 10}} if len(cells.columns) > 12 else {}
    layout = {
        "xaxis": {**axis, **small, "title": {"text": across}, "side": "top", "tickangle": 0},
        "yaxis": {**axis, "title": {"text": down}, "autorange": "reversed"},
    }
    lines = (f"{down} {row}: {', '.join(texts)}." for row, texts in zip(cells.rows, cells.texts, strict=True))
    alt = _unmarked(" ".join([f"{across}: {', '.join(cells.columns)}.", *lines]))
    return Chart(title, alt, [trace], layout, max(320, 80 + 21 * len(cells.rows)))


def translucent(colour: str, opacity: float = 0.2) -> str:
    """One of `COLOURS`, thinned for a band around a line."""
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return f"rgba({red},{green},{blue},{opacity})"


def wrapped(text: str, width: int = 18) -> str:
    """A label in short lines, so that a phone keeps room for the chart."""
    return "<br>".join(textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False))


def _unmarked(text: str) -> str:
    return re.sub("</?b>", "", text).replace("<br>", " ")


def _trace(marks: Marks, axes: Axes) -> Plotly:
    def reach(ends: Sequence[float | None]) -> list[float | None]:
        pairs = zip(ends, marks.values, strict=True)
        return [None if end is None or value is None else abs(end - value) for end, value in pairs]

    along, across = axes.letters
    whiskers = {"array": reach(marks.high), "arrayminus": reach(marks.low), "width": 3} if marks.low else None
    return {
        along: list(map(str, marks.labels)),
        across: list(marks.values),
        **({f"error_{across}": whiskers} if whiskers else {}),
        "text": list(marks.texts),
        "hovertext": list(marks.hover or marks.texts),
        "hoverinfo": "text",
        "name": marks.name,
        "showlegend": bool(marks.name),
    }


def _chart(title: str, axes: Axes, series: Sequence[Marks], traces: Sequence[Plotly], extent: Plotly) -> Chart:
    along, across = axes.letters
    labels = list(dict.fromkeys(str(label) for marks in series for label in marks.labels))
    order = {"type": "category", "categoryarray": labels, "autorange": "reversed" if axes.sideways else True}
    unit = {"ticksuffix": "%" * axes.percent, "rangemode": "tozero"}
    layout: dict[str, object] = {
        f"{along}axis": {**order, "title": {"text": axes.labels}, "showgrid": False, "tickangle": 0},
        f"{across}axis": {**unit, "title": {"text": axes.values}, **extent},
    }
    if axes.mark is not None:
        ends = {f"{across}0": axes.mark, f"{across}1": axes.mark, f"{along}0": 0, f"{along}1": 1}
        layout["shapes"] = [{"type": "line", f"{along}ref": "paper", **ends, "line": {"dash": "dot", "width": 1.5}}]
    told = [f"{', '.join(filter(None, [axes.values, axes.labels]))}."]
    for marks in series:
        figures = (f"{label}: {text}" for label, text in zip(marks.labels, marks.hover or marks.texts, strict=True))
        told.append(f"{marks.name} {'; '.join(figures)}.".strip())
    row = 16 + 15 * max(2, *(1 + label.count("<br>") for label in labels))
    height = 70 + 30 * (len(series) > 1) + row * len(labels) if axes.sideways else 320
    return Chart(title, _unmarked(" ".join(told)), traces, layout, height)
