"""The routes behind the book's tables. They keep nothing: a table's state travels with each request."""

import json
import logging
import re
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, replace

from tornado.web import stream_request_body

from kaarttafel import documents
from kaarttafel.core.jobs import Busy
from kaarttafel.reports.presenter import refusal_line
from kaarttafel.site.server.lanes import Lane
from kaarttafel.site.server.pages import Page
from kaarttafel.site.server.pool import Pool, PoolWorkers, WorkerLost
from kaarttafel.site.server.visitors import Quota, visitor_of
from kaarttafel.table.host import Host
from kaarttafel.table.lessons import all_lessons
from kaarttafel.table.presenter import SCREENS, present
from kaarttafel.widgets import environment
from kaarttafel.widgets.qr import qr_rows
from kaarttafel.words import BadInput, say

# Reading and replaying more than this can take a second, during which the GIL would slow every lesson.
LARGE_BYTES = 200_000
RETRY_SECONDS = 4
_LESSON = re.compile(r'"screen": ?"lesson"')

_log = logging.getLogger(__name__)


def warm_up() -> None:
    """Load the screens and the lessons now, so that the first tap is as quick as the rest."""
    for lesson in {lesson.game: name for name, lesson in all_lessons().items()}.values():
        present({"screen": "lesson", "setup": {"id": lesson}})
    for screen in SCREENS:
        present({"screen": screen})


@dataclass(frozen=True)
class Services:
    """What a route computes with. `uploads` counts the bytes of the large requests, which go to the process `aside`."""

    host: Host
    pool: Pool
    lane: Lane
    aside: Pool
    uploads: Quota


@stream_request_body
class TableRoute(Page):
    """Answers in threads, since a table may have to wait for a worker while others need not.

    A page that closes its connection takes back what it has asked of the workers.
    """

    LIMIT = documents.MAX_REQUEST

    def initialize(self, services: Services) -> None:
        self.services, self.visitor = services, visitor_of(self)
        self.workers, self.aside = (PoolWorkers(pool, self.visitor) for pool in (services.pool, services.aside))
        self.host = replace(services.host, workers=self.workers)
        self._body: bytearray | None = bytearray()
        self._counted = 0
        self._is_answering = False

    def prepare(self) -> None:
        self.set_header("Content-Type", "application/json")
        self.request.connection.set_max_body_size(self.LIMIT)  # type: ignore[union-attr]
        size = self.request.headers.get("Content-Length", "")
        if size.isdecimal() and int(size[:20]) > self.LIMIT:
            self.set_status(413)
            limit = self.LIMIT // 1_000_000
            self.finish({"error": say("documents.too_large", self.language(), limit=limit)})

    def data_received(self, chunk: bytes) -> None:
        """A body for which there is no room is still read to its end: a browser hears no answer before that."""
        if self._body is not None:
            self._body += chunk
            if len(self._body) < LARGE_BYTES:
                return
            if self.services.uploads.take(self.visitor.address, len(self._body) - self._counted):
                self._counted = len(self._body)
            else:
                self._drop_body()

    async def post(self) -> None:
        self._is_answering = True
        try:
            if self._body is None:
                raise Busy("site.busy.requests")
            with self.services.lane.place_for(self.visitor):
                await self.answer(self.language(), self._body.decode(errors="replace"))
        except Busy as refusal:
            self.set_status(429)
            self.set_header("Retry-After", RETRY_SECONDS)
            # With `failed`, a table knows that its game is not at fault.
            self.finish({**refusal_line(refusal, self.language()), "failed": True})
        finally:
            self.workers.close()
            self._drop_body()

    async def answer(self, lang: str, text: str) -> None:
        def work() -> tuple[int, str]:
            try:
                return self.aside.send(lang, text) if len(text) >= LARGE_BYTES else _answer(lang, text, self.host)
            except (WorkerLost, CancelledError):
                return 503, json.dumps({"error": say("table.bad_request", lang), "failed": True})

        # Lessons do not queue behind the other tables of their school.
        status, answer = await self.services.lane.run((self.visitor.address, bool(_LESSON.search(text))), work)
        self.set_status(status)
        self.write(answer)

    def on_connection_close(self) -> None:
        super().on_connection_close()
        self.workers.close()
        self.aside.close()
        if not self._is_answering:
            self._drop_body()

    def on_finish(self) -> None:
        """Also after a method other than POST."""
        self._drop_body()

    def _drop_body(self) -> None:
        self.services.uploads.give_back(self.visitor.address, self._counted)
        self._body, self._counted = None, 0


def answer_aside(lang: str, text: str) -> tuple[int, str]:
    return _answer(lang, text, environment.host())


def _answer(lang: str, text: str, host: Host) -> tuple[int, str]:
    try:
        status, answer = 200, present(documents.read_json(text, documents.MAX_REQUEST), host)
    except BadInput as refusal:
        status, answer = 400, {"error": refusal.text(lang)}
    except CancelledError:
        raise
    except Exception:
        _log.exception("A table could not answer")
        status, answer = 500, {"error": say("table.bad_request", lang), "failed": True}
    return status, json.dumps(answer, separators=(",", ":"))


class ShareRoute(Page):
    """A path of the site as other devices reach it, with its QR code; nothing if they cannot."""

    def initialize(self, services: Services) -> None:
        self._public_url, self._lane = services.host.public_url, services.lane

    async def get(self) -> None:
        address = self._public_url + self.get_query_argument("path", "")[: documents.MAX_LINK]
        visitor, shared = visitor_of(self), {}
        with suppress(Busy), self._lane.place_for(visitor):
            if self._public_url:
                shared = {"address": address, "qr": await self._lane.run(visitor.address, lambda: qr_rows(address))}
        self.write(shared)
