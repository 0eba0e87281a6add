"""What a game must offer for its lessons. Each game has a module `boards/GAME.py` with `set_up(lesson, switched)`."""

import importlib
from dataclasses import dataclass
from typing import Protocol, Self, cast

from kaarttafel.table.lessons.lesson import Lesson
from kaarttafel.table.view import Json


@dataclass(frozen=True)
class Scene:
    """A position, drawn. The lesson puts its goal above, its status below the felt, and its own buttons after."""

    felt: Json
    hand: Json | None
    buttons: Json
    status: str
    log: list[str]
    extras: tuple[Json, ...] = ()


class Board(Protocol):
    """A lesson's game in one position. It is immutable, and the other seats always answer the same way."""

    @property
    def learners_turn(self) -> bool: ...

    @property
    def over(self) -> bool:
        """Whether nobody can move any more."""

    def outcome(self) -> bool | None:
        """Whether `lesson.win` is met (True), missed for good (False), or still open."""

    def options(self) -> list[str]:
        """Every move that the learner may make."""

    def spelled(self, move: str) -> str:
        """A move as `options` would write it here, so that equal moves compare equal."""

    def play(self, move: str) -> Self:
        """The next position. `BadInput` refuses the move."""

    def bot_move(self) -> str:
        """The next move that is not the learner's."""

    def advice(self, lang: str) -> tuple[str, str]:
        """A sound move and why, for positions in which the lesson knows no better."""

    def moves_meant(self, action: Json) -> list[str]:
        """The move that a button means; several if the learner must choose between them; none for another button."""

    def question(self, moves: list[str], lang: str) -> tuple[str, Json]:
        """The words and the buttons that ask which of several moves is meant."""

    def move_words(self, move: str, lang: str) -> str: ...

    def fill_in(self, words: str, lang: str) -> str:
        """A text of the lesson, with any figures that the game computes put in."""

    def switch_label(self, lang: str) -> str:
        """The name of the rule that `lesson.switch` turns off."""

    def scene(self, lang: str, *, active: bool, hinted: str, classroom: bool) -> Scene:
        """`active` lets the learner move, and `hinted` is a move to point out, or empty."""


def set_up(lesson: Lesson, switched: bool = False) -> Board:
    """A lesson's first position; if `switched`, under the rules of `lesson.switch`."""
    module = importlib.import_module(f"kaarttafel.table.lessons.boards.{lesson.game.replace('-', '_')}")
    return cast(Board, module.set_up(lesson, switched))
