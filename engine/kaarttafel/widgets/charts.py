"""The charts of `reports.charts` for a notebook: they show themselves as a cell's result, and give a Plotly figure."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import TYPE_CHECKING, ParamSpec

from kaarttafel.reports import charts
from kaarttafel.reports.charts import Axes, Cells, Marks, Plotly, wrapped

if TYPE_CHECKING:
    import plotly.graph_objects as go

__all__ = ["Axes", "Cells", "Chart", "Marks", "bars", "dots", "heat_map"]

P = ParamSpec("P")
PLOTLY_MIME = "application/vnd.plotly.v1+json"


class Chart(charts.Chart):
    @property
    def figure(self) -> "go.Figure":
        """The chart as a Plotly figure, to change or to save."""
        import plotly.graph_objects as go

        return go.Figure(self._titled())

    def _titled(self) -> Plotly:
        # The book takes the title out as a caption. Jupyter leaves it in, and does not wrap it.
        subtitle = {"text": wrapped(self.basis, 130), "font": {"size": 11}}
        place = {"automargin": True, "yref": "container", "y": 0.95, "x": 0.02, "font": {"size": 15}}
        title = {"text": wrapped(self.title, 90), "subtitle": subtitle, **place}
        layout = {**self.layout, "title": title, "height": self.height, "meta": {"alt": self.alt}, "template": {}}
        return {"data": list(self.traces), "layout": layout}

    def _repr_mimebundle_(self, **_options: object) -> Mapping[str, object]:
        return {PLOTLY_MIME: {**self._titled(), "config": {"displayModeBar": False}}, "text/plain": self.title}


def _for_notebooks(draw: Callable[P, charts.Chart]) -> Callable[P, Chart]:
    return wraps(draw)(lambda *given, **named: Chart(**vars(draw(*given, **named))))


bars, dots, heat_map = _for_notebooks(charts.bars), _for_notebooks(charts.dots), _for_notebooks(charts.heat_map)
