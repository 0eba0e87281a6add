"""Reading lessons."""

import tomllib
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Literal

from kaarttafel.core import folders, wire
from kaarttafel.core.options import Value, nearest
from kaarttafel.words import BadInput, Sentence, quoted


@dataclass(frozen=True)
class Text:
    en: str
    nl: str

    def text(self, lang: str) -> str:
        return self.nl if lang == "nl" else self.en


@dataclass(frozen=True)
class Remark(Text):
    """A hint or the explanation of a mistake. It applies only on a written solution, `at` these turns of the learner.

    A mistake explains its `moves`, or any losing move if it lists none.
    """

    at: tuple[int, ...] = (1,)
    moves: tuple[str, ...] = ()


@dataclass(frozen=True)
class Win:
    """The conditions that must all hold to solve a lesson. `Attempt` checks the first three, a `Board` the rest."""

    any_of: tuple[str, ...] = ()
    finish: bool = False
    within: int = 0
    place: int = 0
    trick: bool = False
    effect: str = ""
    round: int = 0
    gain: int = 0
    score: str = ""
    dealer: bool = False
    best_move: bool = False
    call: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Lesson:
    """`position` is a record of the game, with a few more keys for its board.

    The lesson's texts were written for its `solution`, and hold on the winning lines in `also` too. A reader's own
    exercise has no `solution`: its hints hold at the first turn, and its `success` for every win. Without `win` either,
    it is free play.
    """

    id: str
    game: Literal["president", "thirty-one"]
    position: wire.Json
    win: Win | None = None
    goal: Text
    success: Text
    hints: tuple[Remark, ...]
    solution: tuple[str, ...]
    also: tuple[tuple[str, ...], ...] = ()
    mistakes: tuple[Remark, ...] = ()
    switch: wire.Json = field(default_factory=dict)
    without: Text | None = None
    demonstration: bool = False
    puzzle: int = 0


def read_lesson(name: str, table: wire.Json) -> Lesson:
    try:
        for keys, kind in ((table, Lesson), (table.get("win", ()), Win)):
            for key in set(keys) - {declared.name for declared in fields(kind)}:
                raise BadInput("lesson.unknown_key", typed=quoted(key))
        if "switch" in table and "without" not in table:
            raise BadInput("documents.missing", key="without")
        return wire.read(table | {"id": name}, Lesson)
    except BadInput as error:
        raise BadInput("lesson.broken", name=name, cause=error.sentence) from None


@cache
def all_lessons() -> dict[str, Lesson]:
    lessons: dict[str, Lesson] = {}
    for path in sorted((folders.sources() / "book" / "lessons").glob("*.toml")):
        for name, table in tomllib.loads(path.read_text(encoding="utf-8")).items():
            if name in lessons:
                raise BadInput("lesson.broken", name=name, cause=Sentence("lesson.twice"))
            lessons[name] = read_lesson(name, table)
    return lessons


def rule_lessons(option: str) -> dict[str, Value]:
    """The lessons that switch this option of Presidenten, each with the value that it teaches."""
    found = (lesson for lesson in all_lessons().values() if lesson.game == "president" and option in lesson.switch)
    return {lesson.id: wire.read(lesson.position.get("rules", {}), wire.Json).get(option) for lesson in found}


def find_lesson(name: str) -> Lesson:
    lessons = all_lessons()
    if name not in lessons:
        raise BadInput("lesson.unknown", typed=quoted(name), nearest=nearest(name, lessons))
    return lessons[name]
