"""A dashboard's page: Voilà's own handler, with the frame of the site in front and a preheated kernel behind."""

import asyncio
import logging
from collections.abc import AsyncIterator
from typing import Any

from tornado.web import HTTPError
from tornado.websocket import WebSocketHandler
from voila.tornado.handler import TornadoVoilaHandler

from kaarttafel.site import frame
from kaarttafel.site.server.kernels import Kernel, Kernels, run_quietly
from kaarttafel.site.server.pages import Page
from kaarttafel.table.president import evenings
from kaarttafel.widgets import visit

RETRY_SECONDS = 5
PAGE_SECONDS = 600
OPENING = '<main id="opening">'
OPENINGS_KEPT = 32

_log = logging.getLogger(__name__)
# The opening views of the latest links. A class that follows one link need not wait for thirty kernels to see it.
_openings: dict[tuple[str, str], str] = {}


class OneKernel:
    """What Voilà's handler asks of a kernel manager, answered with the kernel that one page was promised.

    Voilà's own preheating keeps kernels for each notebook apart, and runs the notebook before it knows the link.
    """

    def __init__(self, promised: "asyncio.Task[Kernel]", query: str) -> None:
        self._promised, self._query = promised, query

    async def start_kernel(self, **_how: object) -> str:
        kernel = await asyncio.shield(self._promised)
        await run_quietly(kernel, f"import os; os.environ['QUERY_STRING'] = {self._query!r}")
        kernel.client.stop_channels()
        return kernel.name

    def get_kernel(self, _name: str) -> Any:
        return self._promised.result().manager


class Dashboard(Page, TornadoVoilaHandler):  # type: ignore[misc]
    """The frame goes out at once. Voilà runs the notebook, and writes the rest by `theme/dashboard/index.html.j2`."""

    kernel_manager: OneKernel | None = None

    def initialize(self, kernels: Kernels, **voila: object) -> None:
        super().initialize(template_paths=[str(frame.THEME / "dashboard")], **voila)
        self._kernels = kernels
        self._abandoned = False

    def on_connection_close(self) -> None:
        self._abandoned = True

    async def get(self, name: str) -> None:
        if not self.contents_manager.file_exists(f"{name}.ipynb"):
            raise HTTPError(404)
        self.set_header("Cache-Control", "no-store")
        if self._kernels.is_full():
            self.set_status(503)
            self.set_header("Retry-After", RETRY_SECONDS)
            self.notice("dashboard.full_title", "dashboard.full", retry=RETRY_SECONDS)
            return
        promised = self._kernels.take()
        self.kernel_manager = OneKernel(promised, self._query())
        self.write(frame.render("dashboard.html", self.language(), path=self.request.path))
        self._link = name, self._query()
        self._opening = _openings.get(self._link, "")
        self.write(self._opening)
        self.flush()
        try:
            async with asyncio.timeout(PAGE_SECONDS):
                await super().get(f"{name}.ipynb")  # type: ignore[misc]
        except Exception as error:
            _log.warning("The dashboard %s could not start: %s", name, error)
            self._abandoned = True
            self.write("<script>dashboard.stopped();</script>")
        if promised.done() and not promised.cancelled() and not promised.exception():
            if self._abandoned:
                self._kernels.release(promised.result().name)
            else:
                self._kernels.await_claim(promised.result())

    async def get_generator(self, path: str) -> AsyncIterator[str]:
        async for piece in super().get_generator(path):
            if piece.startswith(OPENING):
                self._keep(piece)
                if self._opening:
                    continue
            yield piece

    def _keep(self, opening: str) -> None:
        # An evening's link holds names, which the server must not keep.
        if visit.EARLY not in opening and evenings.PARAMETER not in self.request.query_arguments:
            _openings.pop(self._link, None)
            _openings[self._link] = opening
            if len(_openings) > OPENINGS_KEPT:
                del _openings[next(iter(_openings))]

    def _query(self) -> str:
        if "lang" in self.request.query_arguments:
            return str(self.request.query)
        return f"lang={self.language()}&{self.request.query}".rstrip("&")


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
