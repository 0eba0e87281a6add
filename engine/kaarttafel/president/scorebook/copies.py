"""Comparing copies of an evening: which is newer, whether they conflict, and which unrelated ones look like copies.

A revision is a version vector, such as `kqzrt12 bwnpd3`: each copy that was edited has a random writer name, and counts
its edits under that name. One revision is newer than another if it includes all of the other's edits.
"""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Literal, TypeVar

from kaarttafel.president.scorebook.evening import Evening, person
from kaarttafel.words import Sentence

Key = TypeVar("Key")
Relation = Literal["same", "newer", "older", "both changed"]
ID_LETTERS, WRITER_LETTERS = 12, 6
# Without vowels, an id never spells a word, and a spreadsheet never mistakes it for a number or a date.
LETTERS = "bcdfghjklmnpqrstvwxz"
# Two different evenings seldom have this many rounds, and this share of them, in common by chance.
FEWEST_ALIKE, SHARE_ALIKE = 3, 0.6
MOST_COMPARED = 20


def spell(number: int, letters: int) -> str:
    """Encode a number as a fixed number of consonants."""
    return "".join(LETTERS[number // len(LETTERS) ** at % len(LETTERS)] for at in range(letters))


def fingerprint(content: bytes, letters: int = ID_LETTERS) -> str:
    return spell(int.from_bytes(hashlib.sha256(content).digest()), letters)


def _changes(revision: str) -> dict[str, int]:
    return {writer: int(count) for writer, count in re.findall(r"([a-z]+)(\d+)", revision)}


def revised(evening: Evening, writer: str, *earlier: Evening) -> Evening:
    """The evening with one more edit by this writer. Its revision also supersedes those of `earlier`."""
    counts: dict[str, int] = {}
    for one in (evening, *earlier):
        counts |= {name: max(count, counts.get(name, 0)) for name, count in _changes(one.revision).items()}
    counts[writer] = counts.get(writer, 0) + 1
    return replace(evening, revision=" ".join(f"{name}{count}" for name, count in counts.items()))


def relation(own: Evening, other: Evening) -> Relation:
    """How `own` relates to another copy with the same id.

    The rounds are compared too, because editing a file by hand does not change its revision.
    """
    mine, theirs = _changes(own.revision), _changes(other.revision)
    is_ahead = any(count > theirs.get(writer, 0) for writer, count in mine.items())
    is_behind = any(count > mine.get(writer, 0) for writer, count in theirs.items())
    if is_ahead != is_behind:
        return "newer" if is_ahead else "older"
    rounds = [(one.results(), [result.rules for result in one.rounds]) for one in (own, other)]
    # Titles are ignored between equal revisions, because a spreadsheet may have turned one into a date.
    is_alike = not is_ahead or (own.title, own.scoring) == (other.title, other.scoring)
    return "same" if is_alike and rounds[0] == rounds[1] else "both changed"


def compare_with(copy: Evening, known: Mapping[Key, Evening]) -> tuple[list[Key], list[Key]]:
    """Among the known copies of one evening: those that make this copy redundant, and those that it supersedes."""
    relations = {key: relation(copy, other) for key, other in known.items()}
    covering = [key for key in known if relations[key] in ("same", "older")]
    return covering, [key for key in known if relations[key] == "newer"]


def difference(first: Evening, second: Evening) -> Sentence | None:
    """A sentence about the first round in which the two evenings differ, or None if no round does."""
    pairs = enumerate(zip_longest(first.results(), second.results()))
    if (at := next((at for at, (own, its) in pairs if own != its), None)) is None:
        return None
    if at in (len(first.rounds), len(second.rounds)):
        return Sentence("scores.tables.goes_on", round=at)
    return Sentence("scores.tables.difference", round=at + 1, first=first.order_text(at), second=second.order_text(at))


def overlap(own: Evening, other: Evening) -> bool | None:
    """Whether the two were played at the same time; None if that was not noted."""
    if not (own.played and other.played):
        return None
    return own.played[0] < other.played[1] and other.played[0] < own.played[1]


def likely_doubles(evenings: Sequence[Evening]) -> Iterator[tuple[int, int]]:
    """Index pairs (earlier, later) of evenings that look like one evening, although they share no id."""
    results = [evening.results() for evening in evenings]
    seen: dict[object, list[int]] = {}
    for later, own in enumerate(results):
        # Index by the first two rounds: a copy with one corrected round still matches one of them.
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
    # If one copy has lost a round, the rounds after it match when counted from the end.
    from_end = sum(a == b for a, b in zip(own[::-1], its[::-1], strict=False)) if len(own) != len(its) else 0
    alike = max(from_start, min(shortest, from_start + from_end))
    if first.title and person(first.title) == person(second.title):
        return 2 * alike >= shortest
    return shortest >= FEWEST_ALIKE and len(first.names) > 2 and alike >= SHARE_ALIKE * shortest
