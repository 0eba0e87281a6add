"""Plotly figures from tidy frames, in the language of a chapter."""

import textwrap
from collections.abc import Iterator
from html import escape
from typing import Any, Literal

import pandas as pd
import plotly.graph_objects as go

from kaarttafel.cards import card_symbol
from kaarttafel.widgets.chapters import captions
from kaarttafel.widgets.chapters.deck import deck_picture
from kaarttafel.widgets.kit.charts import COLOURS, DIVERGING, SEQUENTIAL
from kaarttafel.widgets.table import checked_language
from kaarttafel.words import Series, number, percent, say

Unit = Literal["percent", "per_hundred", "number", "change"]
BLUE, ORANGE, GREEN, _, _, GREY = COLOURS
# A bot has one colour all through the book. Lines also differ in their marks, for whoever cannot tell the colours.
COLOUR_OF = {"lowest": GREY, "careful": BLUE, "searcher": GREEN, "without": GREY, "with": BLUE}
MARKS = ("circle", "square", "diamond", "triangle-up")
# With more bars than this, a phone needs smaller figures in them.
MOST_WIDE_BARS = 8


class Picture:
    """HTML as the value of a notebook's cell."""

    def __init__(self, html: str, words: str) -> None:
        self._html, self._words = html, words

    def _repr_html_(self) -> str:
        return self._html

    def __repr__(self) -> str:
        return self._words


class Chapter:
    """Each chart takes a frame and a title that states the finding, and adds what the figures rest on.

    The columns `low` and `high` become intervals. `by` names a column with a series for each of its values, and `mark`
    is a value at which a dotted line is drawn.
    """

    def __init__(self, lang: str = "en") -> None:
        self.lang = checked_language(lang)

    def bars(
        self,
        frame: pd.DataFrame,
        x: str,
        y: str = "value",
        *,
        title: str,
        by: str = "",
        unit: Unit = "percent",
        mark: float | None = None,
    ) -> go.Figure:
        traces, font = [], {"color": "#fff", "size": 13 if len(frame) <= MOST_WIDE_BARS else 10}
        for trace, rows in self._traces(frame, x, y, by, unit):
            colour = trace.pop("colour")
            colours = colour if by else [BLUE if value >= 0 else ORANGE for value in rows[y]]
            # A figure above a bar would collide with the whisker of its interval.
            place = {"textposition": "inside", "insidetextanchor": "start", "textfont": font}
            label = place if "low" in rows else {"textposition": "outside", "cliponaxis": False}
            traces.append(go.Bar(**trace, **label, marker={"color": colours}, constraintext="none", textangle=0))
        return self._chart(frame, traces, title, (x, y), unit, mark)

    def lines(
        self,
        frame: pd.DataFrame,
        x: str,
        y: str = "value",
        *,
        title: str,
        by: str = "",
        unit: Unit = "percent",
        mark: float | None = None,
        joined: bool = True,
    ) -> go.Figure:
        traces = []
        for place, (trace, rows) in enumerate(self._traces(frame, x, y, by, unit)):
            colour = trace.pop("colour")
            marker = {"color": colour, "size": 8, "symbol": MARKS[place % len(MARKS)]}
            if "low" in rows:
                trace["error_y"]["color"] = colour
            traces.append(go.Scatter(**trace, mode="lines+markers" if joined else "markers", marker=marker))
        return self._chart(frame, traces, title, (x, y), unit, mark)

    def grid(self, frame: pd.DataFrame, x: str, y: str, z: str = "value", *, title: str, text: str = "") -> go.Figure:
        """A heat map of shares; or of gains and losses, if the column `text` says what to write in the cells."""
        written = frame[text].map(self._name) if text else frame[z].map(lambda share: percent(share, self.lang, 0))
        table = frame.assign(written=written).pivot(index=y, columns=x, values=[z, "written"])
        rows, columns = ([self._name(name) for name in names] for names in (table.index, table[z].columns))
        cells = table["written"].fillna("").to_numpy().tolist()
        scale: dict[str, Any] = {"colorscale": SEQUENTIAL, "zmin": 0}
        if text:
            scale = {"colorscale": DIVERGING, "zmin": -2, "zmax": 2, "textfont": {"color": "#14191b"}}
        values = table[z].astype(float).clip(-1, 1).to_numpy().tolist()
        trace = go.Heatmap(x=columns, y=rows, z=values, text=cells, texttemplate="%{text}", **scale)
        trace.update(showscale=False, hoverinfo="skip", xgap=2, ygap=2)
        across, down = (captions.column_name(frame, name, self.lang) for name in (x, y))
        lines = (f"{down} {row}: {', '.join(line)}." for row, line in zip(rows, cells, strict=True))
        figure = self._figure([trace], title, captions.basis(frame, self.lang), [across, *columns, *lines])
        axis = {"type": "category", "showgrid": False, "dtick": 1}
        figure.update_layout(height=max(340, 100 + 26 * len(rows)))
        figure.update_layout(xaxis=axis | {"title": across}, yaxis=axis | {"title": down, "autorange": "reversed"})
        return figure

    def deck(self, left: pd.DataFrame, marked: pd.DataFrame, *, title: str) -> Picture:
        """The cards that are `left`, with those of `marked` filled in. `title` may hold `{count}` and `{total}`."""
        title = title.format(count=len(marked), total=len(left))
        cards = Series(card_symbol(card) for card in marked["card"]).text(self.lang)
        picture = deck_picture(set(left["card"]), set(marked["card"]), f"{title}: {cards}", self.lang)
        caption = f'<p class="finding">{escape(title)}</p><p class="basis">{captions.basis(left, self.lang)}</p>'
        return Picture(f'<div class="chart">{caption}{picture}</div>', title)

    def _name(self, value: object) -> str:
        return captions.value_name(value, self.lang)

    def _written(self, value: float, unit: Unit, digits: int = 0) -> str:
        if unit == "percent":
            return percent(value, self.lang, digits)
        if unit == "per_hundred":
            return number(100 * value, self.lang, digits, signed=True)
        return number(value, self.lang, 2 if unit == "change" else 1, signed=unit == "change")

    def _traces(
        self, frame: pd.DataFrame, x: str, y: str, by: str, unit: Unit
    ) -> Iterator[tuple[dict[str, Any], pd.DataFrame]]:
        scale = _scale(unit)
        for place, (name, rows) in enumerate(frame.groupby(by, sort=False) if by else [("", frame)]):
            trace: dict[str, Any] = {
                "x": [self._name(value) for value in rows[x]],
                "y": (scale * rows[y]).tolist(),
                "text": [self._written(value, unit) for value in rows[y]],
                "hovertext": [self._written(value, unit, 1) for value in rows[y]],
                "hoverinfo": "text",
                "name": self._name(name),
                "showlegend": bool(by),
                "colour": COLOUR_OF.get(str(name), COLOURS[place % len(COLOURS)]),
            }
            if "low" in rows:
                above, below = (scale * (rows["high"] - rows[y])).tolist(), (scale * (rows[y] - rows["low"])).tolist()
                trace["error_y"] = {"array": above, "arrayminus": below, "width": 3, "thickness": 1.5}
                for row, ends in enumerate(zip(rows["low"], rows["high"], strict=True)):
                    low, high = (self._written(end, unit, 1) for end in ends)
                    trace["hovertext"][row] += f" ({say('simulation.interval', self.lang, low=low, high=high)})"
            yield trace, rows

    def _chart(
        self, frame: pd.DataFrame, traces: list[Any], title: str, axes: tuple[str, str], unit: Unit, mark: float | None
    ) -> go.Figure:
        across, up = (captions.column_name(frame, name, self.lang) for name in axes)
        told = [f"{up}, {across}."]
        for trace in traces:
            figures = "; ".join(f"{name}: {text}" for name, text in zip(trace.x, trace.hovertext, strict=True))
            told.append(f"{trace.name} {figures}.".replace("<br>", " ").strip())
        whiskers = f" {say('chapters.whiskers', self.lang)}" * ("low" in frame)
        figure = self._figure(traces, title, captions.basis(frame, self.lang) + whiskers, told)
        order = [self._name(value) for value in frame[axes[0]].unique()]
        figure.update_layout(
            height=340,
            xaxis={"type": "category", "categoryarray": order, "title": across, "showgrid": False, "tickangle": 0},
            yaxis={"title": up, "ticksuffix": "%" * (unit == "percent"), "rangemode": "tozero"},
        )
        if mark is not None:
            level = dict.fromkeys(("y0", "y1"), mark * _scale(unit))
            figure.add_shape(type="line", xref="paper", x0=0, x1=1, line={"dash": "dot", "width": 1.5}, **level)
        return figure

    def _figure(self, traces: list[Any], title: str, basis: str, told: list[str]) -> go.Figure:
        # The book takes the title out as a caption. Jupyter leaves it in, and does not wrap it.
        subtitle = {"text": _wrapped(basis, 130), "font": {"size": 11}}
        heading: dict[str, Any] = {"text": _wrapped(title, 90), "subtitle": subtitle}
        heading |= {"automargin": True, "yref": "container", "y": 0.95, "x": 0.02, "font": {"size": 15}}
        separators = ",." if self.lang == "nl" else ".,"
        layout = {"title": heading, "meta": {"alt": " ".join(told)}, "separators": separators, "template": {}}
        return go.Figure(traces, layout)


def _scale(unit: Unit) -> int:
    return 100 if unit in ("percent", "per_hundred") else 1


def _wrapped(text: str, width: int) -> str:
    return "<br>".join(textwrap.wrap(text, width, break_on_hyphens=False))
