"""The state of the scorebook: a shelf of stored evenings, of which one may be open."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Self

from kaarttafel.core import wire
from kaarttafel.core.wire import AtMost, Json, passing
from kaarttafel.president.rulebook.state import MAX_PLAYERS
from kaarttafel.president.scorebook import copies
from kaarttafel.president.scorebook.evening import Evening, code_of
from kaarttafel.table.blocks import File
from kaarttafel.table.president import scorebook_links
from kaarttafel.table.president.group import Group
from kaarttafel.words import BadInput, Sentence

# An evening of this many rounds still fits in a link.
MOST_ROUNDS, MOST_NAMES, MOST_EVENINGS = 300, 40, 200
# A backup may fill the shelf beyond its limit, so that restoring one is not refused.
ROOM = 2 * MOST_EVENINGS
Players = Annotated[tuple[int, ...], AtMost(MAX_PLAYERS)]


@dataclass(frozen=True)
class Copy:
    """An evening stored as its link token and unpacked only on demand, so that a full shelf does not slow down a tap.

    Edits are counted in its revision under the name `writer`. In the class experiment, `assigned` is the rule code that
    overrides the group's. `is_saved` means that the evening has been written to, or read from, a file.
    """

    token: str
    label: str
    rounds: int
    at_table: Players
    assigned: str = ""
    writer: Annotated[str, AtMost(copies.WRITER_LETTERS)] = ""
    is_saved: bool = False

    @classmethod
    def of(cls, evening: Evening, writer: str = "") -> Self:
        playing = sorted(evening.rounds[-1].order) if evening.rounds else range(len(evening.names))
        return cls("", "", 0, tuple(playing), writer=writer).holding(evening)

    @cached_property
    def evening(self) -> Evening:
        return scorebook_links.unpack_one(self.token)

    def holding(self, evening: Evening) -> Self:
        if len(evening.rounds) > MOST_ROUNDS or len(evening.names) > MOST_NAMES:
            raise BadInput("scorebook.too_long", rounds=MOST_ROUNDS, names=MOST_NAMES)
        label = evening.title or ", ".join(evening.names[:4]) + ", …" * (len(evening.names) > 4)
        return replace(self, token=scorebook_links.pack(evening), label=label, rounds=len(evening.rounds))

    def changed(self, evening: Evening) -> Self:
        return self if evening == self.evening else self.holding(copies.revised(evening, self.writer))


@dataclass(frozen=True)
class Book:
    """`shelf` is keyed by serial number, and `open` is one of its keys. Keys are stable, which keeps undo diffs small.

    `tapped` has the players who are out so far, in the next round or in the round with index `correcting`. `doubts` has
    pairs of keys that may be one evening. `offered` has the entries of a backup that await permission to overwrite.
    """

    group: Group = field(default_factory=Group)
    shelf: Annotated[dict[str, Copy], AtMost(ROOM + 1)] = field(default_factory=dict)
    open: str = ""
    tapped: Players = ()
    correcting: int | None = None
    doubts: Annotated[tuple[tuple[str, ...], ...], AtMost(ROOM)] = ()
    offered: Json = field(default_factory=dict)
    news: Sentence | None = passing(None)
    sharing: bool = passing(False)
    download: File | None = passing(None)
    writes: Json | None = passing(None)

    def __post_init__(self) -> None:
        keys = [*(key for pair in self.doubts for key in pair), *filter(None, [self.open])]
        is_sound = all(key.isdecimal() and len(key) < 10 for key in self.shelf) and self.shelf.keys() >= {*keys}
        if not is_sound or any(len(set(pair)) != 2 or len(pair) != 2 for pair in self.doubts):
            raise BadInput("table.bad_request")
        if (evening := self.evening) is None:
            return
        if not 2 <= len(self.at_table) <= MAX_PLAYERS:
            raise BadInput("scorebook.table_size", most=MAX_PLAYERS)
        is_sound = self.correcting in (None, *range(len(evening.rounds))) and all(
            len(set(players)) == len(players) and set(players) <= set(range(len(evening.names)))
            for players in (self.at_table, self.tapped)
        )
        if not is_sound or not set(self.tapped) < set(self.to_tap):
            raise BadInput("table.bad_request")

    @property
    def evening(self) -> Evening | None:
        return self.shelf[self.open].evening if self.open else None

    @property
    def at_table(self) -> tuple[int, ...]:
        return self.shelf[self.open].at_table if self.open else ()

    @property
    def assigned(self) -> str:
        return self.shelf[self.open].assigned if self.open else ""

    @property
    def to_tap(self) -> list[int]:
        if self.evening is None or self.correcting is None:
            return sorted(self.at_table)
        return sorted(self.evening.rounds[self.correcting].order)

    @property
    def code(self) -> str:
        """The rule code for the next round."""
        return self.assigned or code_of(self.group.rules)

    @property
    def played(self) -> dict[str, Copy]:
        """The evenings with a round, the oldest first."""
        return {key: self.shelf[key] for key in sorted(self.shelf, key=int) if self.shelf[key].rounds}

    def with_evening(self, evening: Evening, at_table: tuple[int, ...] | None = None) -> Self:
        """A copy with the open evening replaced. Passing `at_table` also discards a half-entered round."""
        copy = self.shelf[self.open].changed(evening)
        if at_table is None:
            return replace(self, shelf=self.shelf | {self.open: copy})
        shelf = self.shelf | {self.open: replace(copy, at_table=at_table)}
        return replace(self, shelf=shelf, tapped=(), correcting=None)

    def added(self, copy: Copy, most: int = MOST_EVENINGS) -> Self:
        """Add this copy and open it. A full shelf refuses it, and never drops an older evening."""
        if len(self.played) >= most:
            raise BadInput("scorebook.shelf_full", most=MOST_EVENINGS)
        key = str(max(map(int, self.shelf), default=0) + 1)
        return replace(self, shelf=self.shelf | {key: copy}).opened(key)

    def opened(self, key: str) -> Self:
        """Open this evening, or none for an empty key. The evening that closes is dropped if it has no rounds."""
        if key == self.open:
            return self
        book = self.without(self.open) if self.open and not self.shelf[self.open].rounds else self
        return replace(book, open=key, tapped=(), correcting=None)

    def without(self, key: str) -> Self:
        book = replace(self, open="", tapped=(), correcting=None) if key == self.open else self
        shelf = {other: copy for other, copy in self.shelf.items() if other != key}
        return replace(book, shelf=shelf, doubts=tuple(pair for pair in self.doubts if key not in pair))

    def saved(self, *keys: str) -> Self:
        return replace(self, shelf=self.shelf | {key: replace(self.shelf[key], is_saved=True) for key in keys})


def to_format_2(kept: Json) -> Json:
    """In format 1 the open evening stood apart from a list of the others, the latest first. None had an id."""
    shelf = wire.read(kept.get("shelf") or [], list[Json], "shelf")[::-1]
    if kept.get("evening") is not None:
        own = {name: kept.get(name) for name in ("at_table", "assigned")}
        shelf.append(wire.write(Copy.of(wire.read(kept["evening"], Evening, "evening"))) | own)
    numbered = {str(number): copy for number, copy in enumerate(shelf, 1)}
    return kept | {"shelf": numbered, "open": "" if kept.get("evening") is None else str(len(shelf))}
