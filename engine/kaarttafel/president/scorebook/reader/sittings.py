"""Grouping a sheet's rounds into sittings: the rounds of one table on one evening, in the order of play."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from kaarttafel.president.scorebook.reader.dates import Moment, moment
from kaarttafel.president.scorebook.reader.draft import Entry


@dataclass
class Sitting:
    """`is_reversed` says that the sheet has the latest round on top."""

    entries: list[Entry] = field(default_factory=list)
    is_reversed: bool = False

    @property
    def title(self) -> str:
        context = self.entries[0].context
        day = re.sub(r"[ ,T]*\d\d?:\d\d.*", "", context.get("date", "")).strip("[")
        return " ".join(filter(None, (day, context.get("evening"), context.get("table"))))


def _when(entry: Entry) -> Moment:
    return moment(entry.context.get("date", ""))


def round_numbers(entry: Entry) -> tuple[int, ...]:
    """The round's numbers: several if the sheet has several counters, such as `game` and `round`."""
    return tuple(int(digits) for digits in re.findall(r"\d{1,9}", entry.context.get("round", "")))


def sittings(entries: Sequence[Entry]) -> list[Sitting]:
    """Group the entries. The rows of different tables or dates may be interleaved."""
    is_reversed = _runs_backwards(entries)
    found: list[Sitting] = []
    latest: dict[tuple[object, ...], Sitting] = {}
    for entry in reversed(entries) if is_reversed else entries:
        when = _when(entry)
        place = entry.part, entry.context.get("evening", "").casefold(), entry.context.get("table", "").casefold()
        sitting = next(_continued(entry, latest.get(place), latest.get((*place, when.day))), None)
        if sitting is None:
            found.append(sitting := Sitting(is_reversed=is_reversed))
        sitting.entries.append(entry)
        latest[place] = latest[*place, when.day] = sitting
    return found


def _continued(entry: Entry, *candidates: Sitting | None) -> Iterator[Sitting]:
    for sitting in filter(None, candidates):
        last = sitting.entries[-1]
        now, before = round_numbers(entry)[-1:], round_numbers(last)[-1:]
        starts_again = now and before and now <= (1,) and now < before
        if not starts_again and _when(entry).follows(_when(last)):
            yield sitting


def _runs_backwards(entries: Sequence[Entry]) -> bool:
    """Whether the latest round is on top, judged by the round numbers or else by the times."""
    same = [(a, b) for a, b in pairwise(entries) if a.part == b.part and _when(b).follows(_when(a))]
    numbers = [(round_numbers(a), round_numbers(b)) for a, b in same if a.context.get("round")]
    steps = [b[-1] - a[-1] for a, b in numbers if a and b and a != b]
    if steps:
        return steps.count(-1) > steps.count(1) and steps[0] == -1
    steps = [min(_when(b).since(_when(a)), key=abs, default=0) for a, b in same]
    return bool(steps) and max(steps) <= 0 and sum(step < 0 for step in steps) > 1
