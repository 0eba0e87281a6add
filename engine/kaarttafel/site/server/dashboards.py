"""A dashboard's page: Voilà's executor and front end, in the frame of the site.

Voilà's own page compiles its templates anew for each visitor, in the process that also answers the lessons.
"""

import logging
from functools import cache
from typing import Any

import nbformat
from tornado.iostream import StreamClosedError
from tornado.web import HTTPError
from tornado.websocket import WebSocketHandler
from voila.execute import VoilaExecutor

from kaarttafel.folders import sources
from kaarttafel.site import frame
from kaarttafel.site.server.kernels import Kernel, Kernels, run_quietly
from kaarttafel.site.server.pages import Page

RETRY_SECONDS = 5
CELL_SECONDS = 600
# The template goes out in two parts: the frame at once, and the rest when the notebook has run.
CUT = "<!-- the notebook runs -->"

_log = logging.getLogger(__name__)


@cache
def _notebook_texts() -> dict[str, str]:
    return {path.stem: path.read_text(encoding="utf-8") for path in (sources() / "notebooks").glob("*.ipynb")}


class Dashboard(Page):
    def initialize(self, kernels: Kernels, page_config: dict[str, Any]) -> None:
        self._kernels = kernels
        self._page_config = page_config
        self._abandoned = False

    def on_connection_close(self) -> None:
        self._abandoned = True

    async def get(self, name: str) -> None:
        if name not in _notebook_texts():
            raise HTTPError(404)
        self.set_header("Cache-Control", "no-store")
        if self._kernels.is_full():
            self.set_status(503)
            self.set_header("Retry-After", RETRY_SECONDS)
            self.notice("dashboard.full_title", "dashboard.full", retry=RETRY_SECONDS)
            return
        promised = self._kernels.take()
        self.write(self._page().partition(CUT)[0])
        self.flush()
        kernel = None
        try:
            kernel = await promised
            outputs = [] if self._abandoned else await self._run(name, kernel)
            config = frame.script_json({**self._page_config, "kernelId": kernel.name})
            await self.finish(self._page(kernel=kernel.name, config=config, outputs=outputs).partition(CUT)[2])
        except StreamClosedError:
            self._abandoned = True
        except Exception as error:
            _log.warning("The dashboard %s could not start: %s", name, error)
            self._abandoned = True
            self.finish(self._page().partition(CUT)[2])
        if kernel and self._abandoned:
            self._kernels.release(kernel.name)
        elif kernel:
            self._kernels.await_claim(kernel)

    def _page(self, **values: object) -> str:
        return frame.render("dashboard.html", self.language(), path=self.request.path, **values)

    async def _run(self, name: str, kernel: Kernel) -> list[str]:
        query = self.request.query
        if "lang" not in self.request.query_arguments:
            query = f"lang={self.language()}&{query}".rstrip("&")
        await run_quietly(kernel, f"import os; os.environ['QUERY_STRING'] = {query!r}")
        notebook = nbformat.reads(_notebook_texts()[name], as_version=4)  # type: ignore[no-untyped-call]
        executor = VoilaExecutor(notebook, km=kernel.manager, timeout=CELL_SECONDS, store_widget_state=False)
        executor.kc = kernel.client
        for place, cell in enumerate(notebook.cells):
            await executor.async_execute_cell(cell, place, store_history=False)
        kernel.client.stop_channels()
        shown = [output for cell in notebook.cells for output in cell.get("outputs", []) if "data" in output]
        return [frame.script_json({**output, "trusted": True}) for output in shown]


class Presence(WebSocketHandler):
    """Open for as long as both the page and its kernel live. Whichever goes first, the other learns of it."""

    def initialize(self, kernels: Kernels) -> None:
        self._kernels = kernels
        self._claimed = ""

    def open(self, *path: str, **named: str) -> None:
        if self._kernels.claim(path[0], self.close):
            self._claimed = path[0]
        else:
            self.close()

    def on_message(self, message: str | bytes) -> None:
        """The page has nothing to say."""

    def on_close(self) -> None:
        self._kernels.release(self._claimed)


class Leaving(Page):
    """Where Voilà's front end says that its page is closing."""

    def initialize(self, kernels: Kernels) -> None:
        self._kernels = kernels

    def post(self, name: str) -> None:
        self._kernels.release(name)
        self.set_status(204)
