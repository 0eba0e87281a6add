"""Estimates as the marks of a chart, always with their intervals."""

from collections.abc import Sequence

from kaarttafel.analysis.president.statistics import wording
from kaarttafel.core.intervals import Difference, Estimate
from kaarttafel.reports.charts import Marks


def marks(
    measure: str,
    labels: Sequence[object],
    found: Sequence[Estimate | Difference],
    lang: str,
    colour: str | Sequence[str],
    name: str = "",
) -> Marks:
    middles = [one.difference if isinstance(one, Difference) else one.value for one in found]
    texts = [
        wording.figure(measure, middle, lang, signed=isinstance(one, Difference))
        for middle, one in zip(middles, found, strict=True)
    ]
    return Marks(
        labels,
        [wording.scaled(measure, middle) for middle in middles],
        texts,
        name=name,
        colour=colour,
        low=[wording.scaled(measure, one.low) for one in found],
        high=[wording.scaled(measure, one.high) for one in found],
        hover=[f"{text} ({wording.interval(measure, one, lang)})" for text, one in zip(texts, found, strict=True)],
    )
