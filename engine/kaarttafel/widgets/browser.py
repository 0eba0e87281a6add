"""The widgets that the table's renderer draws, and the channel over which they talk to the kernel."""

from collections.abc import Callable
from pathlib import Path

import anywidget
import ipywidgets as w
from traitlets import Bool, Dict, Unicode

from kaarttafel.core.wire import Json
from kaarttafel.table import assets

STATIC = Path(__file__).parent / "static"


class Channel(w.Widget):  # type: ignore[misc]
    """A stock model that carries an anywidget's data and requests. `answer` replies to each request.

    An anywidget whose script takes over two seconds to load, as on a slow phone, drops all its later messages. A
    stock model does not. So an anywidget here syncs nothing after it is made, apart from the id of its channel.
    """

    setup = Dict().tag(sync=True)
    form = Dict().tag(sync=True)
    view = Dict().tag(sync=True)
    status = Dict().tag(sync=True)

    def __init__(self, answer: Callable[[Json], Json]) -> None:
        super().__init__()
        self.on_msg(lambda _, message, __: self.send({"id": message["id"], "answer": answer(message["request"])}))


class Drawn(anywidget.AnyWidget):
    channel_id = Unicode().tag(sync=True)


class ResultsView(Drawn):
    """A dashboard's verdict, progress, results, tools and example table. It also brings the dashboard's styles."""

    _esm = assets.joined(STATIC / "results_widget.js")
    _css = assets.style(STATIC.parents[1] / "reports/static/report.css", STATIC / "controls.css")


class ControlView(Drawn, w.ValueWidget):  # type: ignore[misc]
    """The table's fields for the control `name`, such as the rule form. Only the kernel has its `value`."""

    _esm = assets.joined(STATIC / "control_widget.js")
    name = Unicode().tag(sync=True)
    description = Unicode()
    disabled = Bool()
