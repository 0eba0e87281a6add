"""Charts from plain Plotly figure dicts, for dashboards and for the chapters of the book."""

import json

from kaarttafel.table.view import Json
from kaarttafel.widgets.table import checked_language

# Blue, orange, green, purple, gold and grey after Okabe and Ito: apart for colour-blind eyes, on light and on dark.
COLOURS = ("#2b83c4", "#dd6b10", "#009e73", "#c56ba0", "#b88a00", "#808a90")
SEQUENTIAL = [[0, "#f1f6fb"], [0.5, "#6aaed6"], [1, "#0b3d7a"]]
DIVERGING = [[0, "#b3500a"], [0.25, "#f3b573"], [0.5, "#f5f5f2"], [0.75, "#86bbdf"], [1, "#14599c"]]
HEIGHT = 340
PLOTLY = "application/vnd.plotly.v1+json"


def translucent(colour: str, opacity: float = 0.2) -> str:
    """One of `COLOURS`, thinned for a band around a line."""
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return f"rgba({red},{green},{blue},{opacity})"


def chart(figure: Json, alt: str) -> Json:
    """The block for `{"data": [...], "layout": {...}}`. Its title states the finding; `alt` tells what is drawn."""
    # Arrays and frames become lists, and a missing number becomes a gap in the line.
    figure = json.loads(json.dumps(figure, default=lambda array: array.tolist()), parse_constant=lambda _: None)
    layout = {"height": HEIGHT, "colorway": list(COLOURS), **figure.get("layout", {})}
    title = layout.pop("title", "")
    for name, axis in layout.items():
        # Plotly silently drops an axis title that is not in a dict of its own.
        if name.startswith(("xaxis", "yaxis")) and isinstance(axis.get("title"), str):
            axis["title"] = {"text": axis["title"]}
    data = [{"colorscale": SEQUENTIAL} | trace if trace.get("type") == "heatmap" else trace for trace in figure["data"]]
    return {
        "type": "chart",
        "title": title if isinstance(title, str) else title.get("text", ""),
        "alt": alt,
        "figure": {"data": data, "layout": layout},
    }


class Chart:
    """A chart as the value of a notebook's cell. The book and Jupyter both draw Plotly's own kind of output."""

    def __init__(self, figure: Json, alt: str, lang: str = "en") -> None:
        self._block = chart(figure, alt)
        self._lang = checked_language(lang)

    def _repr_mimebundle_(self, **_options: object) -> Json:
        figure, alt = self._block["figure"], self._block["alt"]
        extra = {"title": {"text": self._block["title"]}, "meta": {"alt": alt}}
        layout = figure["layout"] | extra | {"separators": ",." if self._lang == "nl" else ".,"}
        return {PLOTLY: figure | {"layout": layout, "config": {"displayModeBar": False}}, "text/plain": alt}
