"""Estimates as Plotly traces, always with their intervals."""

import textwrap
from collections.abc import Sequence

from kaarttafel.analysis.president import wording
from kaarttafel.analysis.president.estimates import Difference, Estimate
from kaarttafel.table.view import Json

Found = Estimate | Difference


def _middle(found: Found) -> float | None:
    return found.difference if isinstance(found, Difference) else found.value


def _trace(name: str, labels: Sequence[object], found: Sequence[Found], lang: str, along: str) -> Json:
    def reach(end: float | None, middle: float | None) -> float | None:
        return None if end is None or middle is None else wording.scaled(name, abs(end - middle))

    figures = [wording.figure(name, _middle(one), lang, signed=isinstance(one, Difference)) for one in found]
    return {
        "y" if along == "x" else "x": list(labels),
        along: [wording.scaled(name, _middle(one)) for one in found],
        f"error_{along}": {
            "array": [reach(one.high, _middle(one)) for one in found],
            "arrayminus": [reach(one.low, _middle(one)) for one in found],
            "width": 3,
        },
        "text": figures,
        "hovertext": [
            f"{text} ({wording.interval(name, one, lang)})" for text, one in zip(figures, found, strict=True)
        ],
        "hoverinfo": "text",
    }


def bars(
    name: str,
    labels: Sequence[object],
    found: Sequence[Found],
    lang: str,
    colour: object,
    legend: str = "",
    *,
    along: str = "y",
) -> Json:
    """Bars for the measure `name`, which run along the x or the y axis. The figure stands at the foot of each."""
    return _trace(name, labels, found, lang, along) | {
        "type": "bar",
        "orientation": "h" if along == "x" else "v",
        "name": legend,
        "showlegend": bool(legend),
        "marker": {"color": colour},
        "textposition": "auto",
        "insidetextanchor": "start",
        "insidetextfont": {"color": "#fff"},
        "textangle": 0,
        "cliponaxis": False,
    }


def dots(
    name: str,
    labels: Sequence[object],
    found: Sequence[Found],
    lang: str,
    colour: str,
    legend: str = "",
    *,
    along: str = "y",
) -> Json:
    """Dots, joined by a line if they run along the y axis."""
    return _trace(name, labels, found, lang, along) | {
        "type": "scatter",
        "mode": "lines+markers" if along == "y" else "markers",
        "name": legend,
        "showlegend": bool(legend),
        "marker": {"color": colour, "size": 8},
    }


def chance_line(share: float, *, along: str = "y") -> Json:
    """The dotted line at what luck alone would give."""
    across = "x" if along == "y" else "y"
    ends = {f"{along}0": 100 * share, f"{along}1": 100 * share, f"{across}0": 0, f"{across}1": 1}
    return {"type": "line", f"{across}ref": "paper", **ends, "line": {"dash": "dot", "width": 1.5}}


def told(traces: Sequence[Json], *, along: str = "y") -> str:
    """The figures of these traces as a chart's text alternative."""
    lines = []
    for trace in traces:
        labels = (str(label).replace("<br>", " ") for label in trace["x" if along == "y" else "y"])
        figures = "; ".join(f"{label}: {text}" for label, text in zip(labels, trace["text"], strict=True))
        lines.append(f"{trace['name']} – {figures}." if trace["name"] else f"{figures}.")
    return " ".join(lines)


def wrapped(text: str, width: int = 18) -> str:
    """A label of an axis in short lines, so that a phone keeps room for the chart."""
    return "<br>".join(textwrap.wrap(text, width, break_long_words=False))
