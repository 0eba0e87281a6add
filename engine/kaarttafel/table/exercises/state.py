"""All that the page for own hands keeps: the author's sets, the sets being solved, and the answers handed in."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Annotated, Literal, Self, TypeVar

from kaarttafel.core import wire
from kaarttafel.core.games import PRESIDENT, THIRTY_ONE
from kaarttafel.core.wire import AtMost, Json, passing
from kaarttafel.table.answers.hand_in import HandIn
from kaarttafel.table.blocks import File
from kaarttafel.table.drafts import Draft, Fault, Seat
from kaarttafel.table.exercises.exercise import LONGEST, Exercise
from kaarttafel.table.exercises.sets import MOST_HANDS
from kaarttafel.table.exercises.solving import Solution
from kaarttafel.table.lessons.play import Progress
from kaarttafel.table.president import drafts as president
from kaarttafel.table.president.group import Group
from kaarttafel.table.thirty_one import drafts as thirty_one
from kaarttafel.words import BadInput

MOST_SETS = 20
MOST_HAND_INS = 400
MOST_SOLUTIONS = 2 * MOST_HANDS
# Each game's module has `record_of`, `dealt_up` and `pack_of`.
GAMES = {PRESIDENT: president, THIRTY_ONE: thirty_one}
Stage = Literal["edit", "try", "set", "print", "answers", "solve", "hand_in"]
Mode = Literal["reader", "bots", "open", "all"]
Index = Annotated[int, range(MOST_HAND_INS)]
T = TypeVar("T")


def exercise_of(draft: Draft) -> Exercise:
    """`BadInput` says why the draft is none yet."""
    return _exercise(json.dumps(wire.write(draft)))


@lru_cache(maxsize=256)
def _exercise(written: str) -> Exercise:
    draft = wire.read(json.loads(written), Draft)
    for name, most in LONGEST.items():
        if len(words := getattr(draft, name)) > most:
            raise Fault(name, f"exercises.faults.long_{name}", count=len(words), most=most)
    asked = {name: getattr(draft, name) for name in ("question", "hint", "explanation", "win", "against", "open")}
    return Exercise.read(GAMES[draft.game].record_of(draft) | asked)


def replaced(items: tuple[T, ...], at: int, *new: T) -> tuple[T, ...]:
    """With any number of items in place of the one at this index, or at the end if there is none."""
    return (*items[:at], *new, *items[at + 1 :])


@dataclass(frozen=True)
class Entry:
    """A hand of a set: a `draft`, or else the `given` record of a book's hand or of one that no draft can express."""

    draft: Draft | None = None
    given: Json | None = None

    def exercise(self) -> Exercise:
        return exercise_of(self.draft) if self.draft else Exercise.read(self.given)

    def finished(self) -> Exercise | None:
        try:
            return self.exercise()
        except BadInput:
            return None


@dataclass(frozen=True)
class OwnSet:
    title: str = ""
    entries: Annotated[tuple[Entry, ...], AtMost(MOST_HANDS)] = ()

    def finished(self) -> list[Exercise]:
        return list(filter(None, map(Entry.finished, self.entries)))


@dataclass(frozen=True)
class Trial:
    """How the author tries the hand. `rule` is a setting that differs from the hand's, such as `bomb=true`."""

    mode: Mode = "bots"
    seat: Seat = 0
    rule: str = ""
    progress: Progress = field(default_factory=Progress)
    wants_advice: bool = passing(False)


@dataclass(frozen=True)
class Work:
    """A set that the reader is solving, with their progress in each hand. `at` is the hand in view."""

    given: Json
    hand_in: HandIn
    progress: Annotated[tuple[Progress, ...], AtMost(MOST_HANDS)]
    at: Index = 0

    @property
    def key(self) -> str:
        return hashlib.sha256(json.dumps(self.given).encode()).hexdigest()[:8]


@dataclass(frozen=True)
class State:
    """The editor shows hand `at_hand` of set `at_set`, and the reader solves the first of `works`.

    `solutions` go by the key of their exercise. `at_task` picks the hand-ins in view, and `named` shows their names.
    `at_work` is the key of the work that a tab wants first. `news` lasts until the reader does something.
    """

    group: Group = field(default_factory=Group)
    stage: Stage = "edit"
    sets: Annotated[tuple[OwnSet, ...], AtMost(MOST_SETS)] = ()
    at_set: Index = 0
    at_hand: Index = 0
    trial: Trial = field(default_factory=Trial)
    solutions: Annotated[dict[str, Solution], AtMost(MOST_SOLUTIONS)] = field(default_factory=dict)
    with_answers: bool = True
    works: Annotated[tuple[Work, ...], AtMost(MOST_SETS)] = ()
    at_work: str = ""
    hand_ins: Annotated[tuple[HandIn, ...], AtMost(MOST_HAND_INS)] = ()
    at_task: Index = 0
    named: bool = False
    news: str = ""
    download: File | None = passing(None)
    wants_qr: bool = passing(False)

    @property
    def own_set(self) -> OwnSet:
        return self.sets[self.at_set] if self.at_set < len(self.sets) else OwnSet()

    def with_set(self, own: OwnSet) -> Self:
        return replace(self, sets=replaced(self.sets, self.at_set, own), at_set=min(self.at_set, len(self.sets)))

    def with_new_set(self, own: OwnSet) -> Self:
        """It takes the place of the set in view only if that is empty."""
        if self.own_set != OwnSet() and len(self.sets) >= MOST_SETS:
            raise BadInput("exercises.too_many_sets", most=MOST_SETS)
        at = self.at_set if self.own_set == OwnSet() else len(self.sets)
        return replace(self, at_set=at, at_hand=0).with_set(own)

    def with_entry(self, entry: Entry) -> Self:
        """Add a hand at the end of the set, and put it in view."""
        entries = self.own_set.entries
        if len(entries) >= MOST_HANDS:
            raise BadInput("exercises.set_size", most=MOST_HANDS)
        return replace(self.with_set(replace(self.own_set, entries=(*entries, entry))), at_hand=len(entries))

    @property
    def draft(self) -> Draft | None:
        """None until something has been entered in a new hand."""
        return next((entry.draft for entry in self.own_set.entries[self.at_hand :][:1]), None)

    def with_draft(self, draft: Draft) -> Self:
        if self.draft is None:
            return self.with_entry(Entry(draft))
        return self.with_set(replace(self.own_set, entries=replaced(self.own_set.entries, self.at_hand, Entry(draft))))

    def with_solution(self, exercise: Exercise, solution: Solution) -> Self:
        others = [(key, found) for key, found in self.solutions.items() if key != exercise.key]
        return replace(self, solutions=dict([*others, (exercise.key, solution)][-MOST_SOLUTIONS:]))
