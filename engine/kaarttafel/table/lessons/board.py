"""What a game must offer for its lessons."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol, Self

from kaarttafel.table.actions import Action
from kaarttafel.table.blocks import Block, Blocks, Felt, Hand
from kaarttafel.table.lessons.lesson import Win


@dataclass(frozen=True)
class Scene:
    """A position, drawn. The lesson puts its goal above, its status below the felt, and its own buttons after."""

    felt: Felt
    hand: Hand
    controls: Blocks
    status: str
    log: list[str]
    extras: Blocks = ()


class Board(Protocol):
    """A lesson's game in one position. It is immutable, and the other seats always answer the same way."""

    @property
    def learners_turn(self) -> bool: ...

    @property
    def over(self) -> bool:
        """Whether nobody can move any more."""

    @property
    def layout(self) -> object:
        """Who has moved and where the cards are. It is equal for as long as two games go the same way."""

    def checks(self, win: Win) -> Iterator[bool | None]:
        """For each of the game's own demands in `win`: met, missed for good, or (None) still open."""

    def options(self) -> list[str]:
        """Every move that the learner may make."""

    def spelled(self, move: str) -> str:
        """A move as `options` would write it here, so that equal moves compare equal."""

    def play(self, move: str) -> Self:
        """The next position. `BadInput` refuses the move."""

    def bot_move(self) -> str:
        """The next move that is not the learner's."""

    def let_go(self) -> Self:
        """The position once the learner has declined any chance to move out of turn."""
        return self

    def last_play(self, lang: str, classroom: bool) -> str:
        """The move that led here, as the status tells it. A deal is no play."""

    def other_result(self, ruled: Self, lang: str) -> str:
        """What the move that led here comes to with the rule, if it is made there too but counts otherwise."""
        return ""

    def advice(self, lang: str) -> tuple[str, str]:
        """A sound move and why, for positions in which the lesson knows no better."""

    def moves_meant(self, action: Action) -> list[str]:
        """The move that a button means, or several if the learner must choose between them."""

    def question(self, moves: list[str], lang: str) -> tuple[str, Block]:
        """The words and the buttons that ask which of several moves is meant. Only a joker raises that question."""
        raise NotImplementedError

    def move_words(self, move: str, lang: str) -> str:
        """A move that can be made in this position. Once it is made, its cards may lie elsewhere."""

    def fill_in(self, words: str, lang: str) -> str:
        """A text of the lesson, with any figures that the game computes put in."""
        return words

    def switch_label(self, lang: str) -> str:
        """The name of the rule that the lesson's `switch` turns off."""

    def scene(self, lang: str, *, active: bool, hinted: str, classroom: bool) -> Scene:
        """`active` lets the learner move, and `hinted` is a move to point out, or empty."""
