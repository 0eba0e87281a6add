"""The state of the puzzle screen: the reader's level, the current puzzle, and the misses that they saved."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from kaarttafel.cards.chance import SEEDS
from kaarttafel.core.wire import AtMost, passing
from kaarttafel.president.advice import Advice
from kaarttafel.president.puzzles import LEVELS, is_lost
from kaarttafel.table.actions import Action
from kaarttafel.table.president.group import Group
from kaarttafel.table.president.kept_puzzles import KeptPuzzle

MOST_KEPT = 30
# Two clean solutions climb a level and one miss drops it, so the reader settles where two in three succeed.
STEPS_A_LEVEL = 2
SKILLS = range(STEPS_A_LEVEL * len(LEVELS))


class Seek(Action):
    """Bots play one more deal, in search of a puzzle."""


class OpenKept(Action):
    number: Annotated[int, range(MOST_KEPT)]


class Forget(Action):
    """Remove the current miss from the saved ones."""


@dataclass(frozen=True)
class State:
    """While `puzzle` is None the screen searches for one: `tried` counts the deals, and `nearest` is the best so far.

    `deals` counts all deals ever, so that none is repeated. A puzzle is `rated` once, at the first slip, hint or
    solution.
    """

    group: Group = field(default_factory=Group)
    skill: Annotated[int, SKILLS] = 0
    solved: Annotated[int, SEEDS] = 0
    deals: Annotated[int, SEEDS] = 0
    tried: Annotated[int, SEEDS] = 0
    nearest: KeptPuzzle | None = None
    puzzle: KeptPuzzle | None = None
    moves: Annotated[tuple[str, ...], AtMost(1000)] = ()
    verdict: Literal["open", "solved", "slipped"] = "open"
    rated: bool = False
    kept: Annotated[tuple[KeptPuzzle, ...], AtMost(MOST_KEPT)] = ()
    hint: str = passing("")
    readings: tuple[str, ...] = passing(())
    advice: Advice | None = passing(None)

    @property
    def level(self) -> int:
        return LEVELS[self.skill // STEPS_A_LEVEL]

    def with_puzzle(self, puzzle: KeptPuzzle | None) -> Self:
        return replace(self, puzzle=puzzle, moves=(), verdict="open", rated=False, tried=0, nearest=None)

    def rating(self, *, clean: bool) -> Self:
        """Adjust the reader's skill, once per puzzle. A saved miss has no level, so it changes nothing."""
        if self.rated or not (self.puzzle and self.puzzle.level):
            return self
        skill = min(self.skill + 1, SKILLS[-1]) if clean else max(self.skill - STEPS_A_LEVEL, 0)
        return replace(self, skill=skill, solved=self.solved + clean, rated=True)

    def after(self, puzzle: KeptPuzzle, move: str) -> Self:
        """Make a move. The puzzle is solved when the reader goes out, and slips once the target is out of reach."""
        moved = replace(self, moves=(*self.moves, move))
        game = puzzle.after(moved.moves)
        if is_lost(game, puzzle.seat, puzzle.place):
            return replace(moved, verdict="slipped").rating(clean=False)
        return replace(moved, verdict="solved").rating(clean=True) if game.places[puzzle.seat] else moved
