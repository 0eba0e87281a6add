"""The interface that a game implements for its lessons."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol, Self

from kaarttafel.table.actions import Action
from kaarttafel.table.blocks import Block, Blocks, Felt, Hand
from kaarttafel.table.drafts import Draft
from kaarttafel.table.lessons.lesson import Win

# What can sit in the other seats besides a bot: the best defence against the goal, or the learner again.
BEST, NOBODY = "best", "nobody"
# A search takes an item for each step, and gives up when there are none left.
Budget = Iterator[object]


@dataclass(frozen=True)
class Scene:
    """The blocks of a position. The screen adds the goal above them, the status under the felt, and its own buttons."""

    felt: Felt
    hand: Hand
    controls: Blocks
    status: str
    log: list[str]
    extras: Blocks = ()


class Board(Protocol):
    """A lesson's game in one position. It is immutable, and a bot always answers the same way."""

    @property
    def defends(self) -> bool:
        """Whether the other seats play `BEST`."""

    @property
    def is_ending(self) -> bool:
        """Whether so little is left that a search is likely to finish."""
        return True

    @property
    def learners_turn(self) -> bool: ...

    @property
    def over(self) -> bool:
        """Whether nobody can move any more."""

    @property
    def layout(self) -> object:
        """A snapshot of the moves and the cards, which compares equal as long as two games have not diverged."""

    def checks(self, win: Win) -> Iterator[bool | None]:
        """For each game-specific condition in `win`: True if met, False if it no longer can be, None if still open."""

    def options(self) -> list[str]:
        """Every move that the learner may make."""

    def spelled(self, move: str) -> str:
        """A move as `options` would write it here, so that equal moves compare equal."""

    def play(self, move: str) -> Self:
        """The next position. `BadInput` refuses the move."""

    def bot_move(self) -> str:
        """The next move that is not the learner's."""

    def replies(self) -> list[str]:
        """Every move that the other seat in turn may make."""

    def exact_search(self, win: Win) -> Callable[[Budget], bool | None] | None:
        """A faster way to decide this goal against the best defence, if the game has one."""
        return None

    def draft(self, seed: int) -> Draft:
        """The position for the editor, with other cards in place of those that the learner cannot see."""

    def let_go(self) -> Self:
        """The position once the learner has declined any chance to move out of turn."""
        return self

    def last_play(self, lang: str) -> str:
        """The last move, in the words of the status. Empty after a deal."""

    def other_result(self, ruled: Self, lang: str) -> str:
        """A sentence on how the last move's result differs on `ruled`, the same game with the rule on; or empty."""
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

    def scene(self, lang: str, *, active: bool, hinted: str) -> Scene:
        """`active` lets the learner move, and `hinted` is a move to point out, or empty."""
