"""The routes behind the book's tables. They keep nothing: a table's state travels with each request."""

import asyncio
import json
import logging
from concurrent.futures import Executor

from tornado.ioloop import IOLoop
from tornado.web import stream_request_body

from kaarttafel import documents
from kaarttafel.site.server.pages import Page
from kaarttafel.site.server.pool import Pool, WorkerLost
from kaarttafel.table.host import Host
from kaarttafel.table.lessons import all_lessons
from kaarttafel.table.presenter import SCREENS, present
from kaarttafel.widgets import environment
from kaarttafel.widgets.qr import qr_rows
from kaarttafel.words import BadInput, say

# Reading and replaying more than this can take a second, during which the GIL would slow every lesson.
LARGE_BYTES = 200_000

_log = logging.getLogger(__name__)


def warm_up() -> None:
    """Load the screens and the lessons now, so that the first tap is as quick as the rest."""
    for lesson in {lesson.game: name for name, lesson in all_lessons().items()}.values():
        present({"screen": "lesson", "setup": {"id": lesson}})
    for screen in SCREENS:
        present({"screen": screen})


@stream_request_body
class TableRoute(Page):
    """Answers in threads, since a table may have to wait for a worker while others need not.

    Large requests take turns in a process `aside`.
    """

    LIMIT = documents.MAX_REQUEST

    def initialize(self, host: Host, threads: Executor, aside: Pool) -> None:
        self.host, self.threads, self.aside, self.body = host, threads, aside, bytearray()

    def prepare(self) -> None:
        self.set_header("Content-Type", "application/json")
        self.request.connection.set_max_body_size(self.LIMIT)  # type: ignore[union-attr]
        size = self.request.headers.get("Content-Length", "")
        if size.isdecimal() and int(size[:20]) > self.LIMIT:
            self.set_status(413)
            limit = self.LIMIT // 1_000_000
            self.finish({"error": say("documents.too_large", self.language(), limit=limit)})

    def data_received(self, chunk: bytes) -> None:
        self.body += chunk

    async def post(self) -> None:
        text, lang = self.body.decode(errors="replace"), self.language()
        if len(text) < LARGE_BYTES:
            status, answer = await IOLoop.current().run_in_executor(self.threads, _answer, lang, text, self.host)
        else:
            try:
                asked = self.aside.submit(self.request.remote_ip, lang, json.dumps(text))
                status, answer = json.loads(await asyncio.shield(asyncio.wrap_future(asked)))
            except WorkerLost:
                status, answer = 503, json.dumps({"error": say("table.bad_request", lang), "failed": True})
        self.set_status(status)
        self.write(answer)


def answer_aside(lang: str, text: str) -> tuple[int, str]:
    return _answer(lang, text, environment.host())


def _answer(lang: str, text: str, host: Host) -> tuple[int, str]:
    try:
        status, answer = 200, present(documents.read_json(text, documents.MAX_REQUEST), host)
    except BadInput as refusal:
        status, answer = 400, {"error": refusal.text(lang)}
    except Exception:
        _log.exception("A table could not answer")
        status, answer = 500, {"error": say("table.bad_request", lang), "failed": True}
    return status, json.dumps(answer, separators=(",", ":"))


class ShareRoute(Page):
    """A path of the site as other devices reach it, with its QR code; nothing if they cannot."""

    def initialize(self, host: Host) -> None:
        self._public_url = host.public_url

    def get(self) -> None:
        address = self._public_url + self.get_query_argument("path", "")[: documents.MAX_LINK]
        self.write({"address": address, "qr": qr_rows(address)} if self._public_url else {})
