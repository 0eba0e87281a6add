"""Jumping in, in a room. After a play, everybody gets the same time to claim it, and the rule says who has the choice.

Who is asked, and for how long, follows from the cards that all have seen. So a wait never tells who could jump.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from kaarttafel.president import Round
from kaarttafel.table.blocks import BOT_PAUSE_MS

# The host's choices. With 0 the table waits until everybody has answered.
SECONDS = (3, 6, 0)


@dataclass(frozen=True)
class Window:
    """The seats that are `asked`, those that have answered, and of those the ones that claim the jump."""

    asked: tuple[int, ...]
    answers: tuple[int, ...] = ()
    claims: tuple[int, ...] = ()

    def answered(self, seat: int, *, claims: bool) -> Self:
        if seat in self.answers:
            return self
        return replace(self, answers=(*self.answers, seat), claims=(*self.claims, *[seat] * claims))

    def unanswered(self, people: Sequence[int]) -> list[int]:
        return [seat for seat in self.asked if seat in people and seat not in self.answers]

    def pause(self, people: Sequence[int], seconds: int) -> int | None:
        """The milliseconds until the window closes, or None while that waits for an answer."""
        if self.unanswered(people):
            return 1000 * seconds or None
        return 0 if self.answers else BOT_PAUSE_MS


def opened_by(game: Round) -> Window | None:
    """The window after the last move, if that was a play on which anyone might jump in."""
    seats = game.possible_jumpers() if game.steps and game.steps[-1].lies else []
    return Window(tuple(seats)) if seats else None
