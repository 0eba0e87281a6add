"""The route behind the reports in the book. It keeps nothing, and streams its answer as lines of JSON."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Generator
from concurrent.futures import CancelledError

from tornado.iostream import StreamClosedError

from kaarttafel import documents
from kaarttafel.reports.presenter import present
from kaarttafel.site.server.pool import WorkerLost
from kaarttafel.site.server.tables import LARGE_BYTES, TableRoute
from kaarttafel.table.host import Host
from kaarttafel.widgets import environment
from kaarttafel.words import BadInput, say

# An empty line at this interval tells the page that the connection still works.
HEARTBEAT_SECONDS = 5

_log = logging.getLogger(__name__)


class ReportRoute(TableRoute):
    """A page stops a run by closing its connection. A large request is answered whole, by the process `aside`."""

    # The files of `games` in base64, with one more on its way in and a pasted table.
    LIMIT = 4 * documents.MAX_REQUEST

    async def answer(self, lang: str, text: str) -> None:
        self.set_header("Content-Type", "application/x-ndjson")
        self.set_header("X-Accel-Buffering", "no")
        lines = _lines(lang, text, self.host) if len(text) < LARGE_BYTES else self._lines_aside(lang, text)
        while line := await self._waiting(self.services.lane.run(self.visitor.address, lambda: next(lines, ""))):
            if not await self._send(line):
                lines.close()

    def _lines_aside(self, lang: str, text: str) -> Generator[str, None, None]:
        try:
            yield self.aside.send(lang, text)
        except (WorkerLost, CancelledError):
            yield _failure(lang)

    async def _waiting(self, work: Awaitable[str]) -> str:
        line = asyncio.ensure_future(work)
        while not (await asyncio.wait([line], timeout=HEARTBEAT_SECONDS))[0]:
            await self._send("\n")
        return line.result()

    async def _send(self, line: str) -> bool:
        try:
            self.write(line)
            await self.flush()
        except StreamClosedError:
            return False
        return True


def answer_aside(lang: str, text: str) -> str:
    return "".join(_lines(lang, text, environment.host()))


def _lines(lang: str, text: str, host: Host) -> Generator[str, None, None]:
    try:
        for line in present(documents.read_json(text, ReportRoute.LIMIT), host):
            yield json.dumps(line, separators=(",", ":"), allow_nan=False) + "\n"
    except BadInput as refusal:
        yield json.dumps({"error": refusal.text(lang)}) + "\n"
    except (WorkerLost, CancelledError):
        yield _failure(lang)
    except Exception:
        _log.exception("A report could not answer")
        yield _failure(lang)


def _failure(lang: str) -> str:
    return json.dumps({"error": say("dashboard.failed", lang)}) + "\n"
