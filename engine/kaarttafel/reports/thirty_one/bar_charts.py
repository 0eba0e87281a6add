"""The bar charts that the reports about 31 share."""

from collections.abc import Mapping, Sequence

from kaarttafel.reports.charts import BLUE, GREY, MOST_WIDE_BARS, ORANGE, Axes, Chart, Marks, bars
from kaarttafel.words import brief, number, percent, say

FOR_YOU, AGAINST_YOU, NEUTRAL = BLUE, ORANGE, GREY


def per_hundred(value: float, lang: str, digits: int = 1) -> str:
    """A value per chip as chips per 100 bet."""
    return number(100 * value, lang, digits, signed=True)


def chip_bars(title: str, axes: Axes, values: Mapping[str, float], lang: str, digits: int = 1) -> Chart:
    """Values per chip, by name, as chips per 100 bet."""
    texts = [per_hundred(value, lang, digits) for value in values.values()]
    return bars(title, axes, Marks(list(values), [100 * value for value in values.values()], texts))


def chance_bars(title: str, chances: Mapping[str, float], names: str, lang: str, colours: Sequence[str] = ()) -> Chart:
    """Narrow bars leave the percent sign to their axis."""
    values, in_full = [100 * chance for chance in chances.values()], [percent(one, lang) for one in chances.values()]
    texts = [brief(value, lang) for value in values] if len(chances) > MOST_WIDE_BARS else in_full
    series = Marks(list(chances), values, texts, colour=colours, hover=in_full)
    return bars(title, Axes(names, say("boards31.chance_axis", lang)), series)
