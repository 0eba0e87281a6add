"""Charts from plain Plotly figure dicts, for dashboards and for the chapters of the book."""

import html
import json
import os
from typing import Any

from kaarttafel.table import assets
from kaarttafel.table.view import Json
from kaarttafel.widgets.kit.board import CHART_STYLE, Board
from kaarttafel.widgets.table import STATIC, checked_language

# Blue, orange, green, purple, gold and grey after Okabe and Ito: apart for colour-blind eyes, on light and on dark.
COLOURS = ("#2b83c4", "#dd6b10", "#009e73", "#c56ba0", "#b88a00", "#808a90")
SEQUENTIAL = [[0, "#f1f6fb"], [0.5, "#6aaed6"], [1, "#0b3d7a"]]
DIVERGING = [[0, "#b3500a"], [0.25, "#f3b573"], [0.5, "#f5f5f2"], [0.75, "#86bbdf"], [1, "#14599c"]]
HEIGHT = 340
# The build of the book sets this for the kernels that execute its chapters.
BUILDING = "KAARTTAFEL_BUILDING"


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
    """A chart as the value of a notebook's cell: HTML in the book, and a widget anywhere else."""

    def __init__(self, figure: Json, alt: str, lang: str = "en") -> None:
        self.block = chart(figure, alt)
        self.lang = checked_language(lang)

    def html(self) -> str:
        """For a page that has Plotly at `_static/plotly.min.js` under its `data-content_root`."""
        block = html.escape(json.dumps(self.block, separators=(",", ":")))
        return (
            f'<div lang="{self.lang}" data-chart="{block}">{html.escape(self.block["alt"])}</div>'
            f'<style>{CHART_STYLE}</style><script type="module">{assets.joined(STATIC / "book_chart.js")}</script>'
        )

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if BUILDING in os.environ:
            return {"text/html": self.html(), "text/plain": self.block["alt"]}
        board = Board(self.lang)
        board.show([self.block])
        return board._repr_mimebundle_(**options)
