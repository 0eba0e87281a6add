"""A device's web socket to its room. Its first message is a `Hello`, and each later one a `Message`."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from tornado.ioloop import PeriodicCallback
from tornado.websocket import WebSocketClosedError

from kaarttafel import documents
from kaarttafel.core import wire
from kaarttafel.core.wire import AtMost
from kaarttafel.site.server.lanes import Lane
from kaarttafel.site.server.pages import Page
from kaarttafel.site.server.rooms.hub import Hub, hashed, key_in
from kaarttafel.site.server.rooms.live import LiveRoom, Message, Services, Tab
from kaarttafel.site.server.rooms.store import STORE_ERRORS, Store
from kaarttafel.site.server.turns import Visitor
from kaarttafel.site.server.visitors import Allowance, OwnSocket, address_of
from kaarttafel.table.host import Host
from kaarttafel.table.room_door import PAGE, NewRoom, read_invitation
from kaarttafel.table.screen import Context
from kaarttafel.words import Audience, BadInput, Sentence

LONGEST_MESSAGE = 200_000
SHORTEST_SECRET = 20
BEAT_SECONDS = 10
# For each tab: at once, and then per second. More must wait.
MESSAGES = (40, 10)
# A device that leaves this many frames unread is cut off. It gets the whole view when it comes back.
MOST_UNSENT = 50
QUICK_THREADS = 4
GONE = ("rooms.refused.no_such_room", "rooms.refused.deleted")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Hello:
    """The device's `secret`, a name for its `tab`, and the `room` that it wants, or else a `new` one."""

    secret: Annotated[str, AtMost(100)]
    tab: Annotated[str, AtMost(100)]
    lang: Literal["en", "nl"] = "en"
    room: Annotated[str, AtMost(100)] = ""
    new: NewRoom | None = None
    class_code: Annotated[str, AtMost(documents.MAX_NAME)] | None = None


class RoomSocket(OwnSocket):
    """Tornado hands over the next message only when this one has been dealt with."""

    ping_interval = ping_timeout = BEAT_SECONDS
    max_message_size = LONGEST_MESSAGE

    def initialize(self, hub: Hub, host_for: Callable[[Visitor], Host]) -> None:
        self._hub, self._host_for, self._lang = hub, host_for, "en"
        self._seated: tuple[LiveRoom, Tab] | None = None
        self._allowance, self._unsent, self._is_closed = Allowance(*MESSAGES), 0, False
        self._beat = PeriodicCallback(self._keep_alive, 1000 * BEAT_SECONDS)

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        self._beat.start()

    def _keep_alive(self) -> None:
        """A page cannot see pings, so it gets an empty frame. A socket that has asked for no room is closed."""
        self._send("{}") if self._seated else self.close()

    async def on_message(self, text: str | bytes) -> None:
        while not self._allowance.take(None):
            await asyncio.sleep(1 / MESSAGES[1])
        number = None
        try:
            sent = documents.read_json(text, LONGEST_MESSAGE)
            if self._seated:
                message = wire.read(sent, Message, "message")
                number = message.number
                await self._seated[0].hear(self._seated[1], message)
            elif not self._is_closed:
                await self._greet(wire.read(sent, Hello, "hello"))
        except BadInput as refusal:
            self._refuse(refusal.sentence, number)
        except STORE_ERRORS as error:
            _log.error("The rooms could not be read or stored: %s", error)
            self._refuse(Sentence("rooms.refused.not_stored"), number)
        except Exception:
            _log.exception("A room could not answer")
            self._refuse(Sentence("table.bad_request"), number)

    async def _greet(self, hello: Hello) -> None:
        self._lang, address = hello.lang, address_of(self)
        if len(hello.secret) < SHORTEST_SECRET:
            raise BadInput("table.bad_request")
        visitor = Visitor(address, hashed(hello.secret))
        host = self._host_for(visitor)
        if hello.new:
            context = Context(Audience(hello.lang, hello.class_code), host=host)
            live = await self._hub.open(hello.new, hello.secret, context, address)
        else:
            live = await self._hub.find(read_invitation(hello.room), hello.secret, address)
        key = key_in(live.room.code, hello.secret)
        tab = Tab(key, hashed(key, hello.tab)[:12], hello.lang, visitor, host, self._send, self._end)
        self._seated = live, tab
        live.connect(tab)
        if self._is_closed:
            self.on_close()

    def _refuse(self, sentence: Sentence, number: int | None) -> None:
        if self._seated:
            self._send(json.dumps({"re": number, "error": sentence.text(self._lang)}))
        else:
            self._end(sentence)

    def _end(self, sentence: Sentence) -> None:
        self._send(json.dumps({"ended": sentence.text(self._lang), "is_gone": sentence.key in GONE}))
        self.close()

    def _send(self, frame: str) -> None:
        if self._unsent >= MOST_UNSENT:
            self.close()
            return
        with suppress(WebSocketClosedError):
            self.write_message(frame).add_done_callback(self._was_sent)
            self._unsent += 1

    def _was_sent(self, writing: "asyncio.Future[None]") -> None:
        self._unsent -= 1
        # A write to a device that has just gone is no news.
        writing.cancelled() or writing.exception()

    def on_close(self) -> None:
        self._is_closed = True
        self._beat.stop()
        if self._seated:
            (live, tab), self._seated = self._seated, None
            live.disconnect(tab)


class ShortAddress(Page):
    """`/room`, which is short enough to read out."""

    def get(self) -> None:
        self.set_header("Vary", "Accept-Language")
        self.go_to(f"/{self.language()}/{PAGE}.html")


@asynccontextmanager
async def room_routes(folder: Path, host_for: Callable[[Visitor], Host], lane: Lane) -> AsyncIterator[list[Any]]:
    """The routes of the rooms that are kept in `folder`."""
    store = Store(folder)
    with ThreadPoolExecutor(QUICK_THREADS) as quick:
        hub = Hub(Services(store, quick, lane))
        try:
            yield [("/api/room", RoomSocket, {"hub": hub, "host_for": host_for}), ("/(?i:room|kamer)/?", ShortAddress)]
        finally:
            await hub.close()
    store.close()
