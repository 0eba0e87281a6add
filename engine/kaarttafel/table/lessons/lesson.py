"""Reading lessons."""

import tomllib
from dataclasses import dataclass, fields
from functools import cache

from kaarttafel import folders
from kaarttafel.documents import field, list_field
from kaarttafel.options import nearest
from kaarttafel.table.view import Json
from kaarttafel.words import LANGUAGES, BadInput, Sentence, quoted

Text = dict[str, str]
LONGEST_LIST = 200


@dataclass(frozen=True)
class Mistake:
    """Why a legal move is wrong. Without `moves` it explains any move; without `at`, at any of the learner's turns."""

    words: Text
    moves: tuple[str, ...]
    at: int | None


@dataclass(frozen=True, eq=False)
class Lesson:
    """`position` and `win` are for the game's board to read."""

    id: str
    game: str
    position: Json
    win: Json
    goal: Text
    success: Text
    hints: tuple[Text, ...]
    solution: tuple[str, ...]
    mistakes: tuple[Mistake, ...]
    switch: Json
    without: Text | None
    demonstration: bool
    puzzle: int


def _text(table: Json) -> Text:
    return {lang: field(table, lang, str).strip() for lang in LANGUAGES}


def _mistake(table: Json) -> Mistake:
    moves = list_field(table, "moves", str, LONGEST_LIST, [])
    return Mistake(_text(table), tuple(moves), field(table, "at", int, None))


def read_lesson(name: str, table: Json) -> Lesson:
    try:
        for key in table.keys() - {declared.name for declared in fields(Lesson)}:
            raise BadInput("lesson.unknown_key", typed=quoted(key))
        switch = field(table, "switch", dict, {})
        return Lesson(
            id=name,
            game=field(table, "game", str),
            position=field(table, "position", dict),
            win=field(table, "win", dict, {}),
            goal=_text(field(table, "goal", dict)),
            success=_text(field(table, "success", dict)),
            hints=tuple(map(_text, list_field(table, "hints", dict, LONGEST_LIST))),
            solution=tuple(list_field(table, "solution", str, LONGEST_LIST)),
            mistakes=tuple(map(_mistake, list_field(table, "mistakes", dict, LONGEST_LIST, []))),
            switch=switch,
            without=_text(field(table, "without", dict)) if switch else None,
            demonstration=field(table, "demonstration", bool, False),
            puzzle=field(table, "puzzle", int, 0),
        )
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


def find_lesson(name: str) -> Lesson:
    lessons = all_lessons()
    if name not in lessons:
        raise BadInput("lesson.unknown", typed=quoted(name), nearest=nearest(name, lessons))
    return lessons[name]
