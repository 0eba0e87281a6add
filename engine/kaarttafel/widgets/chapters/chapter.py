"""Charts from tidy frames, in the language of a chapter."""

from dataclasses import replace
from html import escape
from typing import Literal

import pandas as pd

from kaarttafel.cards import card_symbol
from kaarttafel.reports.charts import BLUE, DIVERGING, GREEN, GREY, Axes, Cells, Marks
from kaarttafel.widgets import charts
from kaarttafel.widgets.chapters import captions
from kaarttafel.widgets.chapters.deck import deck_picture
from kaarttafel.widgets.charts import Chart
from kaarttafel.widgets.table import checked_language
from kaarttafel.words import Series, brief_digits, brief_percent, number, percent, say

Unit = Literal["percent", "per_hundred", "number", "change"]
# A bot has one colour all through the book.
COLOUR_OF = {"lowest": GREY, "careful": BLUE, "searcher": GREEN, "without": GREY, "with": BLUE}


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
    ) -> Chart:
        axes = self._axes(frame, x, y, unit, mark)
        return self._based(charts.bars(title, axes, *self._series(frame, x, y, by, unit)), frame)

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
    ) -> Chart:
        axes = self._axes(frame, x, y, unit, mark)
        return self._based(charts.dots(title, axes, *self._series(frame, x, y, by, unit), joined=joined), frame)

    def grid(self, frame: pd.DataFrame, x: str, y: str, z: str = "value", *, title: str, text: str = "") -> Chart:
        """A heat map of shares; or of gains and losses, if the column `text` says what to write in the cells."""
        written = frame[text].map(self._name) if text else frame[z].map(lambda share: brief_percent(share, self.lang))
        table = frame.assign(written=written).pivot(index=y, columns=x, values=[z, "written"])
        rows, columns = ([self._name(name) for name in names] for names in (table.index, table[z].columns))
        values = [[None if pd.isna(value) else float(value) for value in row] for row in table[z].to_numpy()]
        cells = Cells(rows, columns, values, table["written"].fillna("").to_numpy().tolist())
        across, down = (captions.column_name(frame, name, self.lang) for name in (x, y))
        if text:
            chart = charts.heat_map(title, down, across, cells, scale=DIVERGING, ends=(-1, 1))
        else:
            chart = charts.heat_map(title, down, across, cells)
        return replace(chart, basis=captions.basis(frame, self.lang))

    def deck(self, left: pd.DataFrame, marked: pd.DataFrame, *, title: str) -> Picture:
        """The cards that are `left`, with those of `marked` filled in. `title` may hold `{count}` and `{total}`."""
        title = title.format(count=len(marked), total=len(left))
        cards = Series(card_symbol(card) for card in marked["card"]).text(self.lang)
        picture = deck_picture(set(left["card"]), set(marked["card"]), f"{title}: {cards}", self.lang)
        caption = f'<p class="finding">{escape(title)}</p><p class="basis">{captions.basis(left, self.lang)}</p>'
        return Picture(f'<div class="chart">{caption}{picture}</div>', title)

    def _name(self, value: object) -> str:
        return captions.value_name(value, self.lang)

    def _written(self, value: float, unit: Unit, *, in_full: bool = False) -> str:
        if unit == "percent":
            return (percent if in_full else brief_percent)(value, self.lang)
        if unit == "per_hundred":
            return number(100 * value, self.lang, 1 if in_full else brief_digits(100 * value), signed=True)
        return number(value, self.lang, 2 if unit == "change" else 1, signed=unit == "change")

    def _axes(self, frame: pd.DataFrame, x: str, y: str, unit: Unit, mark: float | None) -> Axes:
        across, up = (captions.column_name(frame, name, self.lang) for name in (x, y))
        return Axes(across, up, percent=unit == "percent", mark=mark and mark * _scale(unit))

    def _series(self, frame: pd.DataFrame, x: str, y: str, by: str, unit: Unit) -> list[Marks]:
        groups = frame.groupby(by, sort=False) if by else [("", frame)]
        return [self._marks(rows, x, y, name, unit) for name, rows in groups]

    def _marks(self, rows: pd.DataFrame, x: str, y: str, name: object, unit: Unit) -> Marks:
        hover = [self._written(value, unit, in_full=True) for value in rows[y]]
        low, high = ((_scale(unit) * rows[end]).tolist() if end in rows else [] for end in ("low", "high"))
        for row, ends in enumerate(zip(rows["low"], rows["high"], strict=True)) if low else ():
            start, end = (self._written(end, unit, in_full=True) for end in ends)
            hover[row] += f" ({say('simulation.interval', self.lang, low=start, high=end)})"
        return Marks(
            [self._name(value) for value in rows[x]],
            (_scale(unit) * rows[y]).tolist(),
            [self._written(value, unit) for value in rows[y]],
            name=self._name(name),
            colour=COLOUR_OF.get(str(name), ""),
            low=low,
            high=high,
            hover=hover,
        )

    def _based(self, chart: Chart, frame: pd.DataFrame) -> Chart:
        whiskers = f" {say('chapters.whiskers', self.lang)}" * ("low" in frame)
        return replace(chart, basis=captions.basis(frame, self.lang) + whiskers)


def _scale(unit: Unit) -> int:
    return 100 if unit in ("percent", "per_hundred") else 1
