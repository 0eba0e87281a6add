"""A finished round of a room, and the names under which it counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from kaarttafel.documents import MAX_NAME
from kaarttafel.president.scorebook.evening import person
from kaarttafel.table.president.titles import bot_name
from kaarttafel.words import say

# This leaves room for a number and "(bot)".
LONGEST_BEFORE_BOT = MAX_NAME - 10


@dataclass(frozen=True)
class Played:
    """`seats` is as in `TableRoom`, a bot's name is empty, and `record` is packed as in a link.

    In the seats of `sat_out` a bot made every move for a person, so the round is not theirs.
    """

    seats: tuple[int, ...]
    names: tuple[str, ...]
    record: str
    number: int
    places: tuple[int, ...] = ()
    rule_code: str = ""
    evening: int = 0
    sat_out: tuple[int, ...] = ()

    def was_played_by(self, member: int) -> bool:
        return member in self.seats and self.seats.index(member) not in self.sat_out

    def shown_names(self, lang: str, people: Sequence[str] = ()) -> tuple[str, ...]:
        return shown_names(self.seats, self.names, lang, [*self.names, *people], self.sat_out)


def shown_names(
    seats: Sequence[int], names: Sequence[str], lang: str, people: Sequence[str], sat_out: Sequence[int] = ()
) -> tuple[str, ...]:
    """The names with those of the bots filled in. A bot that is called as one of the `people` says that it is one."""
    taken = set(map(person, people))

    def of_bot(name: str) -> str:
        short = name[:LONGEST_BEFORE_BOT].strip()
        marked = (say("rooms.bot_name", lang, name=f"{short} {nth}" if nth > 1 else short) for nth in count(1))
        while person(name) in taken:
            name = next(marked)
        taken.add(person(name))
        return name

    return tuple(
        name if name and seat not in sat_out else of_bot(name or bot_name(~sitter, lang))
        for seat, (sitter, name) in enumerate(zip(seats, names, strict=True))
    )
