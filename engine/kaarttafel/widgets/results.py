"""A report's result for a notebook, with its figures as a pandas frame and its charts as Plotly figures."""

from dataclasses import fields
from functools import cached_property
from typing import TYPE_CHECKING, Self

from kaarttafel.reports import results
from kaarttafel.reports.results import Figures, Shortcut, Shortcuts, Term
from kaarttafel.table.blocks import Tile, Tiles
from kaarttafel.widgets.charts import Chart

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["Figures", "Result", "Shortcut", "Shortcuts", "Term", "Tile", "Tiles"]


class Result(results.Result):
    @classmethod
    def of(cls, result: results.Result) -> Self:
        return cls(**{field.name: getattr(result, field.name) for field in fields(result)})

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """Pandas loads only when this is first read, so the kernels of a class do without it."""
        import pandas as pd

        rows = [[cell.name if isinstance(cell, Term) else cell for cell in row] for row in self.figures.rows]
        frame = pd.DataFrame(rows, columns=list(self.figures.columns))
        frame.attrs.update(self.figures.attrs)
        return frame

    @property
    def charts(self) -> list[Chart]:
        return [Chart(**vars(chart)) for chart in super().charts]
