"""The rooms in SQLite. A write is on the disk when it returns. Any thread may call it."""

import json
import sqlite3
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from kaarttafel.rooms.kinds import read_room, write_room
from kaarttafel.rooms.room import IDLE_DAYS, Room
from kaarttafel.words import BadInput

FILE = "rooms.sqlite3"
MOST_ROOMS = 5000
# A school has one address, and every pupil may open a few.
ROOMS_PER_ADDRESS = 500
DAY = 24 * 60 * 60
# What a full, locked or missing disk raises.
STORE_ERRORS = (sqlite3.Error, OSError)
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS rooms (
    code TEXT PRIMARY KEY,
    opener TEXT NOT NULL,
    used_at REAL NOT NULL,
    revision INTEGER NOT NULL,
    confirmed TEXT NOT NULL,
    room TEXT NOT NULL
);
"""


@dataclass(frozen=True)
class Stored:
    """`revision` counts the writes. `confirmed` has, for each tab, the number of its last message that was applied."""

    room: Room
    revision: int = 0
    confirmed: dict[str, int] = field(default_factory=dict)


class Overtaken(Exception):
    """The room was changed or deleted since it was read, as by a second server with the same folder."""


class Store:
    """The file is made with the first room."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self._path, self._clock = folder / FILE, clock
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    def _run(self, query: str, *values: object) -> list[tuple[object, ...]]:
        with self._lock:
            if self._connection is None:
                self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._path.touch(mode=0o600)
                connection = sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)
                connection.executescript(_SCHEMA)
                self._connection = connection
            return self._connection.execute(query, values).fetchall()

    @property
    def _oldest_kept(self) -> float:
        return self._clock() - IDLE_DAYS * DAY

    def load(self, code: str) -> Stored | None:
        query = "SELECT room, revision, confirmed FROM rooms WHERE code = ? AND used_at > ?"
        for room, revision, confirmed in self._run(query, code, self._oldest_kept) if self._path.exists() else ():
            return Stored(read_room(json.loads(str(room))), int(str(revision)), json.loads(str(confirmed)))
        return None

    def add(self, room: Room, opener: str) -> bool:
        """False if the code is taken. `opener` stands for a network address."""
        ((rooms, own),) = self._run("SELECT count(*), total(opener = ?) FROM rooms", opener)
        if float(str(own)) >= ROOMS_PER_ADDRESS or int(str(rooms)) >= MOST_ROOMS:
            raise BadInput("rooms.refused.too_many_rooms", days=IDLE_DAYS)
        query = "INSERT OR IGNORE INTO rooms VALUES (?, ?, ?, 0, '{}', ?) RETURNING code"
        return bool(self._run(query, room.code, opener, self._clock(), json.dumps(write_room(room))))

    def add_to(self, code: str, table: Room) -> None:
        """A table of the class with this code. Its code begins with that, so both are kept and deleted together."""
        for (opener,) in self._run("SELECT opener FROM rooms WHERE code = ?", code):
            self.add(table, str(opener))

    def save(self, stored: Stored) -> None:
        """Write the revision after the one in the file."""
        room, confirmed = json.dumps(write_room(stored.room)), json.dumps(stored.confirmed)
        query = "UPDATE rooms SET room = ?, confirmed = ?, used_at = ?, revision = revision + 1"
        values = room, confirmed, self._clock(), stored.room.code, stored.revision - 1
        if not self._run(f"{query} WHERE code = ? AND revision = ? RETURNING code", *values):
            raise Overtaken

    def touch(self, code: str) -> None:
        """A visit counts as use. To spare the disk, it does so once an hour."""
        now = self._clock()
        self._run("UPDATE rooms SET used_at = ? WHERE code GLOB ? AND used_at < ?", now, f"{code}*", now - DAY / 24)

    def delete(self, code: str) -> None:
        self._erase("code GLOB ?", f"{code}*")

    def expire(self) -> None:
        if self._path.exists():
            self._erase("used_at <= ?", self._oldest_kept)

    def _erase(self, condition: str, value: object) -> None:
        """The write-ahead log is emptied too, since it holds earlier revisions."""
        if self._run(f"DELETE FROM rooms WHERE {condition} RETURNING code", value):
            self._run("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
                self._connection = None
