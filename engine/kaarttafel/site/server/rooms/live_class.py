"""A class that devices are connected to. Each table is a live room of its own, so a move touches only that table.

A pupil's socket stays with the class, which hands their tab to their table and takes it back. Who sits where goes from
the class to its tables, and finished rounds go the other way. Both are brought up to date from what is stored, so it
does not matter between which two writes a server is killed.
"""

import asyncio
import logging
from collections.abc import Callable

from kaarttafel.rooms.classroom.room import ClassRoom
from kaarttafel.rooms.classroom.table import ClassTable, table_code
from kaarttafel.rooms.room import Private, Room
from kaarttafel.site.server.rooms.live import RETRY_SECONDS, LiveRoom, Message, Services, Tab, in_thread
from kaarttafel.site.server.rooms.store import STORE_ERRORS, Stored
from kaarttafel.words import BadInput

_log = logging.getLogger(__name__)


class LiveTable(LiveRoom):
    def __init__(self, stored: Stored, services: Services, on_round: Callable[[], None]) -> None:
        super().__init__(stored, services, lambda _: None)
        self._on_round = on_round

    @property
    def room(self) -> ClassTable:
        assert isinstance(self.stored.room, ClassTable)
        return self.stored.room

    async def _keep(self, room: Room, confirmed: dict[str, int]) -> None:
        rounds = len(self.room.played)
        await super()._keep(room, confirmed)
        if len(self.room.played) > rounds:
            self._on_round()

    async def follow(self, whole: ClassRoom) -> None:
        async with self._changing:
            if (seated := whole.seated(self.room)) != self.room:
                await self._keep(seated, self.stored.confirmed)
                self._refresh()


class LiveClass(LiveRoom):
    def __init__(self, stored: Stored, services: Services, on_idle: Callable[[LiveRoom], None]) -> None:
        super().__init__(stored, services, on_idle)
        self._tables: dict[str, LiveTable] = {}
        self._seats: dict[Tab, LiveTable] = {}
        self._asked_at: dict[Tab, tuple[object, ...]] = {}
        self._catch_up_soon()

    @property
    def room(self) -> ClassRoom:
        assert isinstance(self.stored.room, ClassRoom)
        return self.stored.room

    @property
    def _audience(self) -> list[Tab]:
        return [tab for tab in self.tabs if tab not in self._seats and not self.room.table_of(tab.key)]

    def _outdated(self) -> list[Tab]:
        """While a question is open, one pupil's answer changes nothing on the phones of the others."""
        room, before, question = self.room, self._asked_at, self.room.question
        self._asked_at = {
            tab: (room.step, pupil, question.given_by(pupil.number))
            for tab in self.tabs
            if question and question.stage == "open" and (pupil := room.member_with(tab.key)) and pupil.plays
        }
        same = {tab for tab, now in self._asked_at.items() if before.get(tab) == now and tab.answered is None}
        return [tab for tab in self._audience if tab not in same]

    def disconnect(self, tab: Tab) -> None:
        if table := self._seats.pop(tab, None):
            table.disconnect(tab)
        super().disconnect(tab)

    async def hear(self, tab: Tab, message: Message) -> None:
        if tab not in self._seats and self.room.table_of(tab.key):
            await self._catch_up()
        if (table := self._seats.get(tab)) and not self.room.decides(message.action):
            await table.hear(tab, message)
        else:
            await super().hear(tab, message)
        # The tab may have been handed over meanwhile, and its message is confirmed by whoever has it now.
        if (now := self._seats.get(tab)) is not table or self.room.decides(message.action):
            (now or self)._refresh()

    async def _keep(self, room: Room, confirmed: dict[str, int]) -> None:
        """Tables are made first, so that a class never has one that the store refused."""
        assert isinstance(room, ClassRoom)
        await self._open_tables(room)
        await super()._keep(self._with_rounds(room), confirmed)
        try:
            await self._bring_tables_along()
        except (BadInput, *STORE_ERRORS):
            self._catch_up_soon(RETRY_SECONDS)

    def _with_rounds(self, room: ClassRoom) -> ClassRoom:
        for table in self._tables.values():
            room = room.with_rounds(table.room)
        return room

    async def _open_tables(self, room: ClassRoom) -> None:
        store, quick = self._services.store, self._services.quick
        for table in (table for table in room.open_tables if table.name not in self._tables and not room.is_closed):
            if not (stored := await in_thread(quick, store.load, table_code(room.invitation, table.name))):
                stored = Stored(await in_thread(quick, room.new_table, table, self._visit()))
                await in_thread(quick, store.add_to, room.code, stored.room)
            self._tables[table.name] = LiveTable(stored, self._services, self._catch_up_soon)

    async def _bring_tables_along(self) -> None:
        wanted = set() if self.room.is_closed else {table.name for table in self.room.open_tables}
        self._seat_tabs()
        for name, table in list(self._tables.items()):
            if name in wanted:
                await table.follow(self.room)
            else:
                await table.close()
                await in_thread(self._services.quick, self._services.store.delete, table.room.code)
                del self._tables[name]

    async def _catch_up(self) -> None:
        async with self._changing:
            await self._open_tables(self.room)
            if self._with_rounds(self.room) != self.room:
                await self._keep(self.room, self.stored.confirmed)
            else:
                await self._bring_tables_along()
            self._refresh()

    def _catch_up_soon(self, seconds: float = 0) -> None:
        async def catch_up() -> None:
            await asyncio.sleep(seconds)
            try:
                await self._catch_up()
            except (BadInput, *STORE_ERRORS) as error:
                _log.error("A class and its tables could not be stored: %s", error)
                if self.tabs:
                    self._catch_up_soon(RETRY_SECONDS)

        self._start(catch_up())

    def _seat_tabs(self) -> None:
        """A tab goes to its table once that knows its pupil."""
        for tab in self.tabs:
            seating = None if self.room.is_closed else self.room.table_of(tab.key)
            table = self._tables.get(seating.name) if seating else None
            table = table if table and table.room.member_with(tab.key) else None
            if table is not self._seats.get(tab):
                if before := self._seats.pop(tab, None):
                    before.disconnect(tab)
                tab.private = Private()
                if table:
                    self._seats[tab] = table
                    table.connect(tab)

    def _refresh(self) -> None:
        self._seat_tabs()
        super()._refresh()

    async def close(self) -> None:
        await super().close()
        for table in self._tables.values():
            await table.close()
