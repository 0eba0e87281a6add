"""A room that devices are connected to. Changes are made one at a time, stored, and only then shown and confirmed."""

import asyncio
import json
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from kaarttafel.core import wire
from kaarttafel.core.wire import Json
from kaarttafel.rooms import kinds
from kaarttafel.rooms.room import Due, Private, Room, Visit
from kaarttafel.site.server.lanes import Lane
from kaarttafel.site.server.rooms.store import STORE_ERRORS, Overtaken, Store, Stored
from kaarttafel.site.server.turns import Visitor
from kaarttafel.table.host import Host
from kaarttafel.table.screen import Context
from kaarttafel.words import Audience, BadInput, Sentence

T = TypeVar("T")
# A reload takes less, so the others do not see it.
AWAY_SECONDS = 3.0
RETRY_SECONDS = 4.0
REMEMBERED_TABS = 200

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Tab:
    """One connection. `key` stands for its device in this room, and `name` for the tab, also after it reconnects.

    `answered` is the number of a message that the next frame confirms, and `shown` the frame that was sent last.
    """

    key: str
    name: str
    lang: str
    visitor: Visitor
    host: Host
    send: Callable[[str], None]
    end: Callable[[Sentence], None]
    private: Private = field(default_factory=Private)
    answered: int | None = None
    shown: str = ""


@dataclass(frozen=True)
class Message:
    """An action, the room's `step` at which it was made, and its `number` among the messages of its tab."""

    number: int
    action: Json
    step: int = -1


@dataclass(frozen=True)
class Services:
    """`quick` threads apply moves and make views. Hints and reviews take their turn in the `lane` of all tables."""

    store: Store
    quick: Executor
    lane: Lane


class LiveRoom:
    """For the event loop's thread. It calls `on_idle` when the last device has gone."""

    def __init__(self, stored: Stored, services: Services, on_idle: Callable[["LiveRoom"], None]) -> None:
        self.stored, self._services, self._on_idle = stored, services, on_idle
        self.tabs: list[Tab] = []
        self._leaving: dict[str, asyncio.TimerHandle] = {}
        self._last_gone: dict[str, Tab] = {}
        self._changing = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._due: Due | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._is_behind = self._is_showing = False

    @property
    def room(self) -> Room:
        return self.stored.room

    @property
    def _audience(self) -> list[Tab]:
        """The tabs that are shown this room."""
        return self.tabs

    def _outdated(self) -> list[Tab]:
        """Those of the audience whose view is made anew now."""
        return self._audience

    def connect(self, tab: Tab) -> None:
        """A tab that comes back, as when a phone wakes, still has its hint or its review."""
        for earlier in (self._last_gone.pop(tab.key, None), *self.tabs):
            if earlier and earlier.name == tab.name:
                tab.private = earlier.private
        self.tabs.append(tab)
        if leaving := self._leaving.pop(tab.key, None):
            leaving.cancel()
        self._refresh()

    def disconnect(self, tab: Tab) -> None:
        self.tabs.remove(tab)
        if self.room.member_with(tab.key):
            self._last_gone[tab.key] = tab
        if all(other.key != tab.key for other in self.tabs):
            self._leaving[tab.key] = asyncio.get_running_loop().call_later(AWAY_SECONDS, self._has_left, tab.key)

    def _has_left(self, key: str) -> None:
        del self._leaving[key]
        self._refresh()
        if not self.tabs and not self._leaving:
            self._on_idle(self)

    def _visit(self, tab: Tab | None = None) -> Visit:
        present = frozenset([*self._leaving, *(other.key for other in self.tabs)])
        lang, host = (tab.lang, tab.host) if tab else ("en", Host())
        visit = Visit(Context(Audience(lang, self.room.class_code), host=host), present=present)
        return replace(visit, key=tab.key, private=tab.private) if tab else visit

    async def hear(self, tab: Tab, message: Message) -> None:
        """Apply a message once. `BadInput` refuses it; otherwise a frame confirms it."""
        if isinstance(self.room.intended(message.action), self.room.slow):
            lane = self._services.lane
            with lane.place_for(tab.visitor):
                private = await lane.run((tab.visitor.address, "room"), self._answering(tab, message))
            assert isinstance(private, Private)
            tab.private = private
        else:
            async with self._changing:
                if message.number > self.stored.confirmed.get(tab.name, -1):
                    await self._apply(tab, message)
        tab.answered = message.number
        self._refresh()

    def _answering(self, tab: Tab, message: Message) -> Callable[[], Room | Private]:
        return partial(self.room.answer, message.action, message.step, self._visit(tab))

    async def _apply(self, tab: Tab, message: Message) -> None:
        after = await in_thread(self._services.quick, self._answering(tab, message))
        if isinstance(after, Room):
            others = [pair for pair in self.stored.confirmed.items() if pair[0] != tab.name][-REMEMBERED_TABS:]
            await self._keep(after, dict([*others, (tab.name, message.number)]))
        tab.private = after if isinstance(after, Private) else Private()

    async def _keep(self, room: Room, confirmed: dict[str, int]) -> None:
        store, quick, after = (
            self._services.store,
            self._services.quick,
            Stored(room, self.stored.revision + 1, confirmed),
        )
        try:
            await (in_thread(quick, store.delete, room.code) if room.is_closed else in_thread(quick, store.save, after))
        except Overtaken:
            newer = await in_thread(quick, store.load, room.code)
            self.stored = newer or Stored(replace(self.room, is_closed=True))
            self._refresh()
            raise BadInput("rooms.refused.stale") from None
        except STORE_ERRORS as error:
            _log.error("A room could not be stored: %s", error)
            raise BadInput("rooms.refused.not_stored") from None
        self.stored = after

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _refresh(self) -> None:
        """Show the room as it is now, and see to what is due. Bots wait while no member is there."""
        room = self.room
        if room.is_closed:
            for tab in list(self.tabs):
                tab.end(Sentence("rooms.refused.deleted"))
        due = room.due() if not room.is_closed and any(room.member_with(tab.key) for tab in self.tabs) else None
        if due != self._due:
            self._wait(due, due.pause / 1000 if due else 0)
        self._is_behind = True
        if not self._is_showing:
            self._is_showing = True
            self._start(self._show())

    def _wait(self, due: Due | None, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._due = due
        self._timer = due and asyncio.get_running_loop().call_later(seconds, lambda: self._start(self._advance(due)))

    async def _advance(self, due: Due | None) -> None:
        async with self._changing:
            if due != self._due:
                return
            try:
                await self._keep(
                    await in_thread(self._services.quick, self.room.advanced, self._visit()), self.stored.confirmed
                )
            except Exception as error:
                if not isinstance(error, BadInput):
                    _log.exception("A room could not go on")
                self._wait(self._due, RETRY_SECONDS)
            else:
                self._refresh()

    async def _show(self) -> None:
        """Changes that come while the views are being made are shown together, in the next frames."""
        try:
            while self._is_behind and not self.room.is_closed:
                self._is_behind, room = False, self.room
                asked = [(tab, self._visit(tab), tab.answered) for tab in self._outdated()]
                frames = await in_thread(self._services.quick, _frames, room, [visit for _, visit, _ in asked])
                audience = set(self._audience)
                for (tab, visit, answered), frame in zip(asked, frames, strict=True):
                    if tab in audience:
                        _deliver(tab, frame, visit, answered)
        finally:
            self._is_showing = False

    async def close(self) -> None:
        self._wait(None, 0)
        for leaving in self._leaving.values():
            leaving.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


def _deliver(tab: Tab, frame: str, visit: Visit, answered: int | None) -> None:
    """An unchanged view is not sent, so that no device can tell that another has done something in secret."""
    if answered is not None:
        tab.send(f'{{"re":{answered},{frame[1:]}')
    elif frame != tab.shown:
        tab.send(frame)
    tab.shown, tab.answered = frame, None if tab.answered == answered else tab.answered
    if tab.private is visit.private and tab.private.download:
        tab.private = replace(tab.private, download=None)


def _frames(room: Room, visits: list[Visit]) -> list[str]:
    return [json.dumps(frame_for(room, visit), separators=(",", ":")) for visit in visits]


def frame_for(room: Room, visit: Visit) -> Json:
    try:
        frame = {"step": room.step, "view": wire.write(kinds.view(room, visit))}
    except Exception:
        _log.exception("A room could not be shown")
        return {"error": Sentence("table.bad_request").text(visit.context.lang)}
    if (member := room.member_with(visit.key)) and member.claims is None:
        label = kinds.label(room, visit.context.lang)
        frame |= {"is_wanted": room.waits_for(member), "invitation": room.invitation, "label": label}
        frame |= {"teaches": True} if room.teaches(member) else {}
    return frame


async def in_thread(threads: Executor, work: Callable[..., T], *arguments: object) -> T:
    return await asyncio.get_running_loop().run_in_executor(threads, work, *arguments)
