"""Opening rooms and finding them, within what one address may ask. For the event loop's thread."""

import asyncio
import hashlib
import logging
import secrets

from kaarttafel.president.scorebook.copies import spell
from kaarttafel.rooms import kinds
from kaarttafel.rooms.classroom.room import ClassRoom
from kaarttafel.rooms.room import IDLE_DAYS, Visit
from kaarttafel.site.server.rooms.live import LiveRoom, Services, in_thread
from kaarttafel.site.server.rooms.live_class import LiveClass
from kaarttafel.site.server.rooms.store import STORE_ERRORS, Stored
from kaarttafel.site.server.visitors import Allowance
from kaarttafel.table.room_door import CODE_LETTERS, INVITATION_LETTERS, NewRoom
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput

# At once, and then per second. A class may mistype, and open a room for each pupil.
WRONG_CODES = (60, 1 / 10)
NEW_ROOMS = (60, 1 / 30)
MOST_TABS = 200
EXPIRY_SECONDS = 60 * 60


def hashed(*parts: str) -> str:
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:32]


def key_in(code: str, secret: str) -> str:
    """What a room knows a device by. Neither the secret nor the device's other rooms follow from it."""
    return hashed(code[:CODE_LETTERS], secret)


class Hub:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._live: dict[str, LiveRoom] = {}
        self._wrong_codes, self._new_rooms = Allowance(*WRONG_CODES), Allowance(*NEW_ROOMS)
        self._expiry = asyncio.create_task(self._expire())

    async def open(self, new: NewRoom, secret: str, context: Context, address: str) -> LiveRoom:
        if not self._new_rooms.take(address):
            raise BadInput("rooms.refused.too_quick")
        store, quick = self._services.store, self._services.quick
        while True:
            invitation = spell(secrets.randbits(128), INVITATION_LETTERS).upper()
            room = await in_thread(quick, kinds.opened, new, invitation, Visit(context, key_in(invitation, secret)))
            # Six digits of the hash tell visitors apart, and are too few to give an address back.
            if await in_thread(quick, store.add, room, hashed(address)[:6]):
                return self._brought_to_life(Stored(room))

    async def find(self, typed: str, secret: str, address: str) -> LiveRoom:
        """After too many wrong codes from an address, only its members and whole invitations get in for a while."""
        code, store, quick = typed[:CODE_LETTERS], self._services.store, self._services.quick
        stored = self._live[code].stored if code in self._live else await in_thread(quick, store.load, code)
        room = stored.room if stored and not stored.room.is_closed else None
        is_member = bool(room and room.member_with(key_in(code, secret)))
        is_invited = bool(room and secrets.compare_digest(typed, room.invitation))
        if not (is_member or is_invited or self._wrong_codes.has_room(address)):
            raise BadInput("rooms.refused.too_many_guesses")
        if not (stored and room and (is_member or is_invited or typed == code)):
            self._wrong_codes.take(address)
            raise BadInput("rooms.refused.no_such_room", days=IDLE_DAYS)
        if is_member:
            quick.submit(store.touch, code)
        live = self._live.get(code) or self._brought_to_life(stored)
        if sum(not is_member or tab.key == key_in(code, secret) for tab in live.tabs) >= MOST_TABS:
            raise BadInput("rooms.refused.full")
        return live

    def _brought_to_life(self, stored: Stored) -> LiveRoom:
        kind = LiveClass if isinstance(stored.room, ClassRoom) else LiveRoom
        self._live[stored.room.code] = kind(stored, self._services, self._forget)
        return self._live[stored.room.code]

    def _forget(self, live: LiveRoom) -> None:
        if self._live.get(live.room.code) is live:
            del self._live[live.room.code]

    async def _expire(self) -> None:
        """A member who is connected keeps a room in use."""
        store, quick = self._services.store, self._services.quick
        while True:
            try:
                for live in list(self._live.values()):
                    if any(live.room.member_with(tab.key) for tab in live.tabs):
                        await in_thread(quick, store.touch, live.room.code)
                await in_thread(quick, store.expire)
            except STORE_ERRORS as error:
                logging.getLogger(__name__).error("Old rooms could not be deleted: %s", error)
            await asyncio.sleep(EXPIRY_SECONDS)

    async def close(self) -> None:
        self._expiry.cancel()
        for live in list(self._live.values()):
            await live.close()
