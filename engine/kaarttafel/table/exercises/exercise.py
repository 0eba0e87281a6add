"""An exercise is a record with a question and a goal. It is played as the `Lesson` that it turns into."""

import hashlib
import json
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

from kaarttafel import documents, president, thirty_one
from kaarttafel.core import wire
from kaarttafel.core.games import PRESIDENT, game_in
from kaarttafel.core.wire import Json
from kaarttafel.president import Round
from kaarttafel.table.exercises import goals, solving
from kaarttafel.table.exercises.solving import Solution
from kaarttafel.table.lessons import Lesson, find_lesson
from kaarttafel.table.lessons.attempt import SECONDS, Attempt, attempt_at
from kaarttafel.table.lessons.lesson import Remark, Text, Win
from kaarttafel.thirty_one import Game
from kaarttafel.thirty_one.records import KEYS as KEYS_OF_31
from kaarttafel.words import LANGUAGES, BadInput, Series, quoted

LONGEST = {"question": 300, "hint": 200, "explanation": 600}
MOST_MOVES = 1000
_OWN_KEYS = (*LONGEST, "win", "against", "open")


@dataclass(frozen=True, repr=False)
class Exercise:
    """Make one with `of`, `read` or `from_book`. `written` is its record, as JSON in a standard form."""

    written: str

    @classmethod
    def of(
        cls,
        game: Round | Game,
        question: str = "",
        *,
        win: Json | None = None,
        against: str | None = None,
        explanation: str = "",
        hint: str = "",
        open: bool = False,
    ) -> Self:
        """The reader gets the seat whose turn it is. Without `win`, any first move is an answer."""
        words = {"question": question, "explanation": explanation, "hint": hint}
        return cls.read(game.record() | words | {"win": win, "against": against, "open": open})

    @classmethod
    def read(cls, record: object) -> Self:
        """`BadInput` if the record is no exercise, and `IllegalMove` if one of its moves is illegal."""
        if isinstance(record, dict) and record.keys() == {"lesson"}:
            return cls.from_book(documents.field(record, "lesson", str))
        return cls(_standard(json.dumps(record)))

    @classmethod
    def from_book(cls, lesson: str) -> Self:
        return cls(json.dumps({"lesson": find_lesson(lesson).id}))

    def record(self) -> Json:
        return dict(json.loads(self.written))

    @property
    def lesson(self) -> Lesson:
        return _lesson(self.written)

    @property
    def attempt(self) -> Attempt:
        """At the reader's first turn."""
        return attempt_at(self.lesson, []).answered()

    @property
    def has_goal(self) -> bool:
        return self.lesson.win != Win()

    @cached_property
    def key(self) -> str:
        """A short name for the position and its goal, which stays when only the words change."""
        rest = {name: part for name, part in self.record().items() if name not in LONGEST}
        return hashlib.sha256(json.dumps(rest, sort_keys=True).encode()).hexdigest()[:8]

    def solve(self, seconds: float = SECONDS) -> Solution:
        return solving.solve(self.attempt, seconds)

    def toml(self, name: str = "my-hand") -> str:
        """As a lesson for `book/lessons/`, with the author's words in both languages. It must be solvable."""
        lesson, solution = self.lesson, self.solve()
        if not solution.winning_moves or not self.has_goal:
            raise BadInput("exercises.no_line")
        table = {
            "game": lesson.game,
            "position": lesson.position,
            "win": {key: value for key, value in wire.write(lesson.win or Win()).items() if value},
            "solution": solving.winning_line(self.attempt, solution.winning_moves[0]),
            "demonstration": solution.every_move_wins,
            "goal": wire.write(lesson.goal),
            "hints": [{lang: hint.text(lang) for lang in LANGUAGES} for hint in lesson.hints],
            "success": wire.write(lesson.success),
        }
        lines = [f"{key} = {_toml(value)}" for key, value in table.items() if value or key == "hints"]
        return "\n".join([f"[{_toml_key(name)}]", *lines, ""])

    def __repr__(self) -> str:
        return f"<Exercise: {self.lesson.goal.en}>"


def game_of(record: Json) -> Round | Game:
    return president.read_match(record).round if game_in(record) == PRESIDENT else thirty_one.read_record(record)


@lru_cache(maxsize=256)
def _standard(written: str) -> str:
    record = json.loads(written)
    kind = game_in(record)
    record = documents.with_keys(record, (*(president.records.KEYS if kind == PRESIDENT else KEYS_OF_31), *_OWN_KEYS))
    documents.list_field(record, "moves", str, MOST_MOVES, [])
    game = game_of(record)
    if game.turn is None:
        raise BadInput("exercises.faults.over")
    if isinstance(game, Round):
        position = game.record()
    elif record.get("hands") and len(game.history) == 1:
        position = {key: record[key] for key in KEYS_OF_31 if record.get(key) is not None}
        position |= {"game": kind, "rules": game.rules.settings()}
    else:
        position = game.record(this_hand=True)
    opponents = goals.OPPONENTS[kind]
    if (against := documents.field(record, "against", str, "").lower() or opponents[0]) not in opponents:
        raise BadInput("table.not_one_of", key="against", typed=quoted(against), values=Series(opponents, "or"))
    own = {key: documents.clean_text(documents.field(record, key, str, ""), limit) for key, limit in LONGEST.items()}
    asked = own | {
        "win": goals.read_win(documents.field(record, "win", dict, {}), game),
        "against": against,
        "open": documents.field(record, "open", bool, False),
    }
    return json.dumps(position | {key: value for key, value in asked.items() if value})


@lru_cache(maxsize=256)
def _lesson(written: str) -> Lesson:
    """Cached, because attempts are kept by the identity of their lesson."""
    record = json.loads(written)
    if "lesson" in record:
        return find_lesson(record["lesson"])
    game, win = game_of(record), wire.read(record.get("win", {}), Win)
    position = {key: part for key, part in record.items() if key not in ("format", "game", *_OWN_KEYS)}
    position |= {"seat": game.turn, "bots": record["against"], "open": record.get("open", False)}
    if isinstance(game, Game):
        # A lesson has other defaults for these than a record.
        position |= {"dealer": game.dealer, "rest": record.get("rest", "deck" not in record), "stakes": True}
    if win.round or win.dealer:
        position["rounds"] = win.round or 2
    question, hint, explanation = (record.get(key, "") for key in LONGEST)
    terms = (goals.terms(game, win, record["against"], lang, is_open=position["open"]) for lang in LANGUAGES)
    goal = (f"{question} {told}".strip() for told in terms)
    return Lesson(
        id="",
        game=record["game"],
        position=position,
        win=win,
        goal=Text(*goal),
        success=Text(explanation, explanation),
        hints=(Remark(hint, hint),) if hint else (),
        solution=(),
    )


def _toml(value: object) -> str:
    """JSON's texts, numbers and switches are TOML's too. The standard library only reads TOML."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_toml_key(key)} = {_toml(part)}" for key, part in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def _toml_key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _toml(key)
