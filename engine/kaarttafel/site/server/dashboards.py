"""A dashboard's page: Voilà's own handler, with the frame of the site in front and a preheated kernel behind."""

import asyncio
import itertools
import logging
from concurrent.futures import Executor
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

from tornado.ioloop import IOLoop
from tornado.web import HTTPError
from voila.tornado.handler import TornadoVoilaHandler

from kaarttafel.reports import REPORTS, named
from kaarttafel.site import frame, reports
from kaarttafel.site.server.kernels import Kernel, Kernels, run_quietly
from kaarttafel.site.server.pages import Page
from kaarttafel.site.server.visitors import OwnSocket
from kaarttafel.table.president import scorebook_links
from kaarttafel.words import LANGUAGES, say

RETRY_SECONDS = 5
PAGE_SECONDS = 600
OPENINGS_KEPT = 64
# The notebook waits this long: on a teacher's laptop, the browser needs the same cores to draw the opening view.
HEAD_START_SECONDS = 1

_log = logging.getLogger(__name__)


@lru_cache(OPENINGS_KEPT)
def opening(name: str, lang: str, query: str) -> str:
    """The report as the book shows it, from stored figures. It works by itself until Voilà has started."""
    class_code = dict(parse_qsl(query)).get("class")
    request = {"report": name, "lang": lang, "class_code": class_code, "query": query}
    return reports.html(request, root="/", titled=True, has_link=True)


def warm_up() -> None:
    """Load the reports and their stored figures now, so that the first visitor does not wait for that."""
    for name, lang in itertools.product(REPORTS, LANGUAGES):
        opening(name, lang, "")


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
    """The frame and the opening view go out at once. Voilà runs the notebook, and writes the rest by
    `theme/dashboard/index.html.j2`. Past the cap on kernels, the visitor gets the page of the book instead.
    """

    kernel_manager: OneKernel | None = None

    def initialize(self, kernels: Kernels, threads: Executor, **voila: object) -> None:
        super().initialize(template_paths=[str(frame.THEME / "dashboard")], **voila)
        self._kernels, self._threads = kernels, threads
        self._abandoned = False

    def on_connection_close(self) -> None:
        self._abandoned = True

    async def get(self, name: str) -> None:
        if not self.contents_manager.file_exists(f"{name}.ipynb"):
            raise HTTPError(404)
        self.set_header("Cache-Control", "no-store")
        page = f"/{self.language()}/dashboards/{name}.html" if name in REPORTS else ""
        first = await self._opening(name)
        if self._kernels.is_full() and page:
            self.go_to(page)
            return
        if self._kernels.is_full():
            self.set_status(503)
            self.set_header("Retry-After", RETRY_SECONDS)
            self.notice("dashboard.full_title", "dashboard.full", retry=RETRY_SECONDS)
            return
        promised = self._kernels.take()
        self.kernel_manager = OneKernel(promised, self._query())
        title = say(f"{named(name).WORDS}.title", self.language()) if page else ""
        self.write(
            frame.render(
                "dashboard.html", self.language(), path=self.request.path, opening=first, page=page, title=title
            )
        )
        self.flush()
        await asyncio.sleep(HEAD_START_SECONDS if first else 0)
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

    async def _opening(self, name: str) -> str:
        """A notebook that has no report has no opening view."""
        query = "&".join(part for part in self.request.query.split("&") if not part.startswith("lang="))
        # An evening's link holds names, which the server must not keep.
        make = opening.__wrapped__ if scorebook_links.PARAMETER in query.lower() else opening
        if name not in REPORTS:
            return ""
        return await IOLoop.current().run_in_executor(self._threads, make, name, self.language(), query)

    def _query(self) -> str:
        if "lang" in self.request.query_arguments:
            return str(self.request.query)
        return f"lang={self.language()}&{self.request.query}".rstrip("&")


class Presence(OwnSocket):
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
