"""The table as an ipywidget, Plotly figures, and the dashboards."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kaarttafel.widgets.table import Table

__all__ = ["Table"]


def __getattr__(name: str) -> object:
    # The server and the command use modules of this package too, and should not wait for ipywidgets to load.
    if name == "Table":
        from kaarttafel.widgets.table import Table

        return Table
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
