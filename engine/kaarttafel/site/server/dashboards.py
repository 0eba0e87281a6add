"""A dashboard's page: Voilà's own handler, with the frame of the site in front and a preheated kernel behind."""

import asyncio
import itertools
import logging
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any
from urllib.parse import parse_qsl

from tornado.web import HTTPError
from voila.tornado.handler import TornadoVoilaHandler

from kaarttafel.core.jobs import Busy
from kaarttafel.reports import REPORTS, named
from kaarttafel.site import frame, reports
from kaarttafel.site.server.kernels import Kernel, Kernels, run_quietly
from kaarttafel.site.server.lanes import Lane
from kaarttafel.site.server.pages import Page
from kaarttafel.site.server.visitors import OwnSocket, Quota, address_of, visitor_of
from kaarttafel.table.president import scorebook_links
from kaarttafel.widgets import environment
from kaarttafel.words import LANGUAGES, say

RETRY_SECONDS = 5
PAGE_SECONDS = 600
OPENINGS_KEPT = 64
# The notebook waits this long: on a teacher's laptop, the browser needs the same cores to draw the opening view.
HEAD_START_SECONDS = 1

_log = logging.getLogger(__name__)


@lru_cache(OPENINGS_KEPT)
def opening(name: str, lang: str, query: str, root: str) -> str:
    """The report as the book shows it, from stored figures. It works by itself until Voilà has started."""
    class_code = dict(parse_qsl(query)).get("class")
    request = {"report": name, "lang": lang, "class_code": class_code, "query": query}
    return reports.html(request, root=root, titled=True, has_link=True)


def warm_up(root: str) -> None:
    """Load the reports and their stored figures now, so that the first visitor does not wait for that."""
    for name, lang in itertools.product(REPORTS, LANGUAGES):
        opening(name, lang, "", root)


class OneKernel:
    """What Voilà's handler asks of a kernel manager, answered with the kernel that one page was promised.

    Voilà's own preheating keeps kernels for each notebook apart, and runs the notebook before it knows the link.
    """

    def __init__(self, promised: "asyncio.Task[Kernel]", variables: dict[str, str]) -> None:
        self._promised, self._variables = promised, variables

    async def start_kernel(self, **_how: object) -> str:
        kernel = await asyncio.shield(self._promised)
        await run_quietly(kernel, f"import os; os.environ.update({self._variables!r})")
        kernel.client.stop_channels()
        return kernel.name

    def get_kernel(self, _name: str) -> Any:
        return self._promised.result().manager


class Dashboard(Page, TornadoVoilaHandler):  # type: ignore[misc]
    """The frame and the opening view go out at once. Voilà runs the notebook, and writes the rest by
    `theme/dashboard/index.html.j2`. Past the cap on kernels, the visitor gets the page of the book instead.
    """

    kernel_manager: OneKernel | None = None

    def initialize(self, kernels: Kernels, lane: Lane, **voila: object) -> None:
        super().initialize(template_paths=[str(frame.THEME / "dashboard")], **voila)
        self._kernels, self._lane = kernels, lane
        self._abandoned = False

    def on_connection_close(self) -> None:
        self._abandoned = True

    async def get(self, name: str) -> None:
        if not self.contents_manager.file_exists(f"{name}.ipynb"):
            raise HTTPError(404)
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Accel-Buffering", "no")
        page = f"{self.language()}/dashboards/{name}.html" if name in REPORTS else ""
        address, first = address_of(self), None
        with suppress(Busy):
            first = await self._opening(name) if self._kernels.has_room(address) else None
        if first is None or not self._kernels.has_room(address):
            self._turn_away(page)
            return
        promised = self._kernels.take(address)
        self.kernel_manager = OneKernel(promised, {"QUERY_STRING": self._query(), environment.VISITOR: address})
        title = say(f"{named(name).WORDS}.title", self.language()) if page else ""
        paths = {"root": self.root, "path": self.root + self.request.path[1:], "page": page and self.root + page}
        self.write(frame.render("dashboard.html", self.language(), opening=first, title=title, **paths))
        self.flush()
        await asyncio.sleep(HEAD_START_SECONDS if first else 0)
        try:
            async with asyncio.timeout(PAGE_SECONDS):
                await super().get(f"{name}.ipynb")  # type: ignore[misc]
        except Exception:
            _log.warning("The dashboard %s could not start", name, exc_info=True)
            self._abandoned = True
            self.write("<script>dashboard.stopped();</script>")
        if promised.done() and not promised.cancelled() and not promised.exception():
            if self._abandoned:
                self._kernels.release(promised.result().name)
            else:
                self._kernels.await_claim(promised.result())

    def _turn_away(self, page: str) -> None:
        if page:
            self.go_to(page)
        else:
            self.set_status(503)
            self.set_header("Retry-After", RETRY_SECONDS)
            self.notice("dashboard.full_title", "dashboard.full", retry=RETRY_SECONDS)

    async def _opening(self, name: str) -> str:
        """A notebook that has no report has no opening view."""
        query = "&".join(part for part in self.request.query.split("&") if not part.startswith("lang="))
        # An evening's link holds names, which the server must not keep.
        make = opening.__wrapped__ if scorebook_links.PARAMETER in query.lower() else opening
        if name not in REPORTS:
            return ""
        with self._lane.place_for(visitor_of(self)):
            return await self._lane.run(address_of(self), partial(make, name, self.language(), query, self.root))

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


class Channels(OwnSocket):
    """To go before Jupyter's own handler. Each socket costs the server several more, so a kernel has only a few."""

    async def get(self, kernel_id: str) -> None:
        channels: Quota = self.settings["channels"]
        if not channels.take(kernel_id):
            raise HTTPError(429)
        try:
            await super().get(kernel_id)
        finally:
            channels.give_back(kernel_id)


class Leaving(Page):
    """Where Voilà's front end says that its page is closing."""

    def initialize(self, kernels: Kernels) -> None:
        self._kernels = kernels

    def post(self, name: str) -> None:
        self._kernels.release(name)
        self.set_status(204)
