"""The charts of many evenings."""

import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import astuple, replace

from kaarttafel.analysis.thirty_one.evening import results, wording
from kaarttafel.analysis.thirty_one.evening.plan import Moment
from kaarttafel.analysis.thirty_one.evening.results import Evening
from kaarttafel.core.intervals import Difference, Estimate, Interval
from kaarttafel.reports.charts import (
    BLUE,
    MOST_WIDE_BARS,
    ORANGE,
    Axes,
    Chart,
    Marks,
    Plotly,
    bars,
    translucent,
    wrapped,
)
from kaarttafel.reports.thirty_one.bar_charts import AGAINST_YOU, FOR_YOU, NEUTRAL, chance_bars
from kaarttafel.words import Amount, Sentence, number, percent, say

SINGLE_EVENINGS = 6


def interval(estimate: Interval, lang: str, *, as_share: bool = False) -> str:
    low, high = (percent(end, lang) if as_share else number(end, lang, 1) for end in estimate[1:])
    return say("evening.interval", lang, low=low, high=high)


def _band(hands: list[int], low: list[float], high: list[float], colour: str, name: str) -> Plotly:
    outline = {"x": hands + hands[::-1], "y": high + low[::-1], "mode": "lines", "line": {"width": 0}}
    return outline | {"fill": "toself", "fillcolor": translucent(colour), "name": name, "hoverinfo": "skip"}


def _line(hands: list[int], values: list[float], colour: str, name: str) -> Plotly:
    look = {"mode": "lines", "line": {"color": colour, "width": 3}, "hovertemplate": "%{x}: %{y:.1f}<extra></extra>"}
    return {"x": hands, "y": values, "name": name, **look}


def _layout(measure: str, lang: str) -> Plotly:
    across = {"title": {"text": say("evening.hands_played", lang)}}
    return {"xaxis": across, "yaxis": {"title": {"text": measure}, "rangemode": "tozero"}}


def chips(start: int, moments: Sequence[Moment], played: Sequence[Evening], lang: str) -> Chart:
    hands, last = [moment.hands for moment in moments], moments[-1]
    single = {"mode": "lines", "line": {"color": NEUTRAL, "width": 1}, "name": say("evening.single", lang)}
    data = [
        _band(hands, [m.tenth for m in moments], [m.ninetieth for m in moments], FOR_YOU, say("evening.most", lang)),
        *(
            single | {"x": hands, "y": list(evening.chips), "showlegend": at == 0, "hoverinfo": "skip"}
            for at, evening in enumerate(played[:SINGLE_EVENINGS])
        ),
        _line(hands, [moment.chips.value for moment in moments], FOR_YOU, say("evening.average", lang)),
    ]
    low, high = number(last.tenth, lang), number(last.ninetieth, lang)
    title = say("evening.chips_finding", lang, start=Amount(start), low=low, high=high)
    alt = say("evening.chips_alt", lang, mean=number(last.chips.value, lang, 1))
    return Chart(title, alt, data, _layout(say("evening.your_chips", lang), lang), 360)


def broke(moments: Sequence[Moment], lang: str) -> Chart:
    hands, half = [moment.hands for moment in moments], moments[len(moments) // 2]
    value, low, high = ([100 * moment.broke[part] for moment in moments] for part in range(3))
    data = [
        _band(hands, low, high, AGAINST_YOU, say("evening.band", lang)),
        _line(hands, value, AGAINST_YOU, say("evening.broke", lang)),
    ]
    title = say(
        "evening.broke_finding",
        lang,
        half=half.hands,
        early=percent(half.broke.value, lang),
        hands=hands[-1],
        late=percent(moments[-1].broke.value, lang),
    )
    return Chart(title, say("evening.broke_alt", lang), data, _layout(say("boards31.chance_axis", lang), lang))


def memory(known_after: Sequence[int], lang: str) -> Chart:
    counts = Counter(known_after)
    title = say("evening.memory_finding", lang, count=statistics.median_low(known_after), latest=max(counts))
    chances = {str(hands): counts[hands] / len(known_after) for hands in range(min(counts), max(counts) + 1)}
    return chance_bars(title, chances, say("evening.hands_played", lang), lang)


def _estimates(title: str, measure: str, axes: Axes, found: Mapping[str, Estimate], lang: str, *colours: str) -> Chart:
    cells, scale = [wording.estimate_cells(measure, one, lang) for one in found.values()], wording.scale(measure)
    value, low, high = (
        [None if end is None else scale * end for end in ends]
        for ends in zip(*map(astuple, found.values()), strict=True)
    )
    hover = [f"{figure} ({ends})" for figure, ends in cells]
    marks = Marks(list(found), value, [figure for figure, _ in cells], low=low, high=high, hover=hover, colour=colours)
    return bars(title, replace(axes, percent=scale == 100), marks, labelled=len(found) <= MOST_WIDE_BARS)


def both_sides(measure: str, found: Sequence[Estimate], difference: Difference, lang: str) -> Chart:
    verdict = difference.verdict()
    about = Sentence(f"evening.measures.{measure.partition('.')[0]}.about")
    title = say(f"evening.sides_finding.{verdict if verdict in ('higher', 'lower') else 'unclear'}", lang, about=about)
    named = dict(zip((say("debate.a", lang), say("evening.other_rules", lang)), found, strict=True))
    return _estimates(title, measure, Axes("", wrapped(wording.label(measure, lang), 32)), named, lang, BLUE, ORANGE)


def place_name(place: int, lang: str) -> str:
    return say("evening.place" if place else "evening.the_dealer", lang, place=place)


def seat_name(seat: int, lang: str) -> str:
    return say("evening.to_your_right" if seat else "evening.you", lang, seat=seat)


def by_place(found: Sequence[Estimate], lang: str) -> Chart:
    dealer = found[0]
    side = "dealer" if (dealer.low or 0) > 0 else "players" if (dealer.high or 0) < 0 else "unclear"
    named = {str(place or place_name(0, lang)): one for place, one in enumerate(found)}
    axes = Axes(say("evening.place_axis", lang), say("evening.per_hundred", lang))
    return _estimates(say(f"evening.places_finding.{side}", lang), "place", axes, named, lang)


def by_seat(found: Sequence[Estimate], by_turn: Sequence[Estimate], lang: str) -> Chart:
    """On the scale of the results by turn, so that chance does not look like a large difference."""
    ends = [one.value or 0 for one in found]
    low, high = (wording.figure("seat", end, lang) for end in (min(ends), max(ends)))
    named = {str(seat or seat_name(0, lang)): one for seat, one in enumerate(found)}
    axes = Axes(say("evening.seat_axis", lang), say("evening.per_hundred", lang))
    chart = _estimates(say("evening.seats_finding", lang, low=low, high=high), "seat", axes, named, lang)
    reach = 1.1 * max(abs(end or 0) for one in (*found, *by_turn) for end in astuple(one))
    scale = {"title": {"text": axes.values}, "range": [-reach, reach]}
    unlabelled = [{**trace, "textposition": "none"} for trace in chart.traces]
    return replace(chart, traces=unlabelled, layout={**chart.layout, "yaxis": scale}, height=240)


def who_goes_broke(played: Sequence[Evening], lang: str) -> Chart:
    found = {name: results.estimate(name, played) for name in ("seat_broke.0", "others_broke", "first_dealer_broke")}
    you, others, first = (percent(one.value or 0, lang) for one in found.values())
    named = {wrapped(say(f"evening.who.{name.partition('.')[0]}", lang), 12): one for name, one in found.items()}
    title = say("evening.who_finding", lang, you=you, others=others, first=first)
    return _estimates(title, "broke", Axes("", say("evening.broke", lang)), named, lang, *[AGAINST_YOU] * len(named))
