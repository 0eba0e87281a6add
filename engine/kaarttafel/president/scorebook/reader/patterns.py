"""Recognising patterns in the marks of rounds: valid places, the same points in each round, or running totals."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from kaarttafel.president.scorebook.reader.cells import Mark
from kaarttafel.president.scoring import TITLES

Key = TypeVar("Key", bound=Hashable)


def ranked(values: Sequence[float]) -> list[int]:
    """The rank of each value, with 1 for the lowest. Equal values share a rank."""
    order = sorted(values)
    return [order.index(value) + 1 for value in values]


def as_places(marks: Sequence[Mark]) -> list[float]:
    size = len(marks)
    by_title = dict(zip(TITLES, (1, 2, (size + 1) / 2, size - 1, size), strict=True))
    return [by_title[value] if isinstance(value, str) else value for value in marks]


@lru_cache(maxsize=4096)
def why_not_places(marks: tuple[Mark, ...]) -> tuple[str, list[int]] | None:
    """None for valid places; otherwise a key under `sheets.faults`, with the indices of the offending marks.

    Only citizens may share a place. After them, the count may continue as 3, 3, 5 or as 3, 3, 4.
    """
    meant, size = as_places(marks), len(marks)
    places = ranked(meant)
    if 1 not in meant:
        return "no_president", []
    for place in sorted(set(places)):
        sharing = [at for at in range(size) if places[at] == place]
        are_citizens = all(marks[at] == "citizen" for at in sharing) or 3 <= place <= size - 1 - len(sharing)
        if len(sharing) > 1 and (place == 1 or not are_citizens):
            return "presidents" if place == 1 else "shared", sharing
    if "beggar" not in marks and isinstance(marks[places.index(max(places))], str):
        return "no_beggar", []
    gaps = [
        [at for at in range(size) if isinstance(marks[at], float) and marks[at] != counted[at]]
        for counted in (places, [sorted(set(places)).index(place) + 1 for place in places])
    ]
    return ("gap", gaps[0][:1]) if all(gaps) else None


def are_places(marks: Iterable[Mark]) -> bool:
    """Whether the marks are valid places of one round, where a 0 means sitting out."""
    taken = sorted((value for value in marks if value), key=lambda value: (isinstance(value, str), value))
    return (
        len(taken) >= 2
        and all(isinstance(one, float) or one in TITLES for one in taken)
        and not why_not_places(tuple(taken))
    )


def share_of_places(rows: Sequence[Mapping[Key, Mark]]) -> float:
    return sum(are_places(row.values()) for row in rows) / len(rows) if rows else 0


def multiset(row: Mapping[Key, Mark]) -> tuple[str, ...]:
    """The marks that a round hands out, whoever gets them."""
    return tuple(sorted(map(str, row.values())))


def share_alike(rows: Sequence[Mapping[Key, Mark]]) -> float:
    """The share of rounds with the most common set of marks for their table size. A set must occur at least twice."""
    patterns = Counter(map(multiset, rows))
    usual: dict[int, int] = {}
    for pattern, times in patterns.most_common():
        if times > 1 and len(set(pattern)) > 1:
            usual.setdefault(len(pattern), times)
    return sum(usual.values()) / len(rows) if rows else 0


def regularity(rows: Sequence[Mapping[Key, Mark]]) -> float:
    """How much these rows look like rounds, from 0 to 1: valid places, or the same points in each round."""
    return max(share_of_places(rows), share_alike(rows))


def gains(totals: Iterable[Mapping[Key, float]]) -> Iterator[dict[Key, float]]:
    """The differences between consecutive running totals."""
    last: dict[Key, float] = {}
    for row in totals:
        yield {key: round(total - last.get(key, 0), 6) for key, total in row.items()}
        last |= row


def has_titles(rows: Iterable[Mapping[Key, Mark]]) -> bool:
    return any(isinstance(value, str) for row in rows for value in row.values())


def numbers_in(row: Mapping[Key, Mark]) -> dict[Key, float]:
    return {key: value for key, value in row.items() if isinstance(value, float)}
