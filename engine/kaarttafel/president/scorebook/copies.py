"""Telling copies of one evening apart: which is newer, whether both have changed, and what only looks like a copy.

A revision is a version vector, such as `kqzrt12 bwnpd3`: each copy that was changed has a name of its own, and counts
its changes. One revision is newer than another if it has all of the other's changes.
"""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Literal

from kaarttafel.president.scorebook.evening import Evening, person
from kaarttafel.words import Sentence

Relation = Literal["same", "newer", "older", "both changed"]
ID_LETTERS, WRITER_LETTERS = 12, 6
# Without vowels no name is a word, and a spreadsheet takes none for a number or a date.
_LETTERS = "bcdfghjklmnpqrstvwxz"
# So many rounds, or this share of them, are alike in two evenings only seldom by chance.
FEWEST_ALIKE, SHARE_ALIKE = 3, 0.6
MOST_COMPARED = 20
_NO_ROUND = Sentence("scores.tables.no_round")


def spell(number: int, letters: int) -> str:
    return "".join(_LETTERS[number // len(_LETTERS) ** at % len(_LETTERS)] for at in range(letters))


def fingerprint(content: bytes, letters: int = ID_LETTERS) -> str:
    return spell(int.from_bytes(hashlib.sha256(content).digest()), letters)


def _changes(revision: str) -> dict[str, int]:
    return {writer: int(count) for writer, count in re.findall(r"([a-z]+)(\d+)", revision)}


def revised(evening: Evening, writer: str, *earlier: Evening) -> Evening:
    """With one more change by this writer, and newer than each of `earlier` too."""
    counts: dict[str, int] = {}
    for one in (evening, *earlier):
        counts |= {name: max(count, counts.get(name, 0)) for name, count in _changes(one.revision).items()}
    counts[writer] = counts.get(writer, 0) + 1
    return replace(evening, revision=" ".join(f"{name}{count}" for name, count in counts.items()))


def relation(own: Evening, other: Evening) -> Relation:
    """Of the first to the second, for two copies with one id. A file that was edited by hand keeps its revision."""
    mine, theirs = _changes(own.revision), _changes(other.revision)
    is_ahead = any(count > theirs.get(writer, 0) for writer, count in mine.items())
    is_behind = any(count > mine.get(writer, 0) for writer, count in theirs.items())
    if is_ahead != is_behind:
        return "newer" if is_ahead else "older"
    rounds = [(one.results(), [result.rules for result in one.rounds]) for one in (own, other)]
    # A spreadsheet may have made a date of the title.
    is_alike = not is_ahead or (own.title, own.scoring) == (other.title, other.scoring)
    return "same" if is_alike and rounds[0] == rounds[1] else "both changed"


def difference(first: Evening, second: Evening) -> Sentence | None:
    """The first round in which the two have other places."""
    pairs = enumerate(zip_longest(first.results(), second.results()))
    if (at := next((at for at, (own, its) in pairs if own != its), None)) is None:
        return None
    own, its = (one.order_text(at) if at < len(one.rounds) else _NO_ROUND for one in (first, second))
    return Sentence("scores.tables.difference", round=at + 1, first=own, second=its)


def overlap(own: Evening, other: Evening) -> bool | None:
    """Whether the two were played at the same time; None if that was not noted."""
    if not (own.played and other.played):
        return None
    return own.played[0] < other.played[1] and other.played[0] < own.played[1]


def likely_doubles(evenings: Sequence[Evening]) -> Iterator[tuple[int, int]]:
    """Pairs of positions, the earlier first, of evenings that no id ties together and that yet look like one."""
    results = [evening.results() for evening in evenings]
    seen: dict[object, list[int]] = {}
    for later, own in enumerate(results):
        # A copy in which one round is corrected still has one of the first two.
        for earlier in sorted({at for result in own[:2] for at in seen.get(result, [])[-MOST_COMPARED:]}):
            if _look_alike(evenings[earlier], evenings[later], results[earlier], own):
                yield earlier, later
        for result in set(own[:2]):
            seen.setdefault(result, []).append(later)


def _look_alike(first: Evening, second: Evening, own: Sequence[object], its: Sequence[object]) -> bool:
    shortest = min(len(own), len(its))
    if first.id and second.id and (first.id == second.id or overlap(first, second) is False or shortest < FEWEST_ALIKE):
        return False
    from_start = sum(a == b for a, b in zip(own, its, strict=False))
    if from_start == shortest:
        return True
    # After a round that was struck off, the rest is alike from the end.
    from_end = sum(a == b for a, b in zip(own[::-1], its[::-1], strict=False)) if len(own) != len(its) else 0
    alike = max(from_start, min(shortest, from_start + from_end))
    if first.title and person(first.title) == person(second.title):
        return 2 * alike >= shortest
    return shortest >= FEWEST_ALIKE and len(first.names) > 2 and alike >= SHARE_ALIKE * shortest
