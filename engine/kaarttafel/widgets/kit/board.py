"""The widget that draws a dashboard's blocks and charts."""

from importlib.resources import files

import anywidget
import traitlets

from kaarttafel.table import assets
from kaarttafel.table.view import Json
from kaarttafel.widgets import visit
from kaarttafel.widgets.table import STATIC


class Board(anywidget.AnyWidget):
    _esm = assets.joined(STATIC / "board_widget.js")
    _css = assets.style() + (STATIC / "board.css").read_text(encoding="utf-8")
    page = traitlets.Dict().tag(sync=True)

    def __init__(self, lang: str) -> None:
        self._lasting = {"lang": lang, "root": visit.root(), "plotly": visit.plotly_url()}
        super().__init__()
        self.show([])
        self.on_msg(self._lend_plotly)

    def show(self, blocks: list[Json], status: str = "", tone: str = "plain", **details: object) -> None:
        self.page = self._lasting | {"blocks": blocks, "status": {"text": status, "tone": tone}} | details

    def _lend_plotly(self, _widget: object, message: Json, _buffers: object) -> None:
        if message.get("type") == "plotly":
            self.send({"plotly": True}, [(files("plotly") / "package_data" / "plotly.min.js").read_bytes()])

    def __repr__(self) -> str:
        return "Board()"
