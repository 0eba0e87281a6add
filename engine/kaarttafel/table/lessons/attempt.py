"""One try at a lesson: is it solved, can it still be, and where did it go wrong?"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from kaarttafel.table.lessons.board import Board
from kaarttafel.table.lessons.lesson import Lesson, Remark, Text, Win
from kaarttafel.table.lessons.president import PresidentBoard
from kaarttafel.table.lessons.thirty_one import ThirtyOneBoard

# Keeps a tap quick. The tests see to it that no position of a lesson needs more.
SEARCH_LIMIT = 60


@dataclass(frozen=True, eq=False)
class Attempt:
    """`own` holds the learner's moves, and `before` the attempt as it stood before the last of them.

    `ahead` has the rest of each written line that the learner is still on. The lesson's texts hold only there.
    """

    lesson: Lesson
    board: Board
    switched: bool
    ahead: tuple[tuple[str, ...], ...]
    moves: tuple[str, ...] = ()
    own: tuple[str, ...] = ()
    before: "Attempt | None" = None

    def play(self, move: str) -> "Attempt":
        after = replace(self, board=self.board.play(move), moves=(*self.moves, move))
        if not self.board.learners_turn:
            return after
        spelled = self.board.spelled(move)
        ahead = tuple(line[1:] for line in self.ahead if line and self.board.spelled(line[0]) == spelled)
        return replace(after, ahead=ahead, own=(*self.own, spelled), before=self)

    @cached_property
    def outcome(self) -> bool | None:
        """Without `win`, the goal is to make the solution's moves. With the rule switched off there is no goal."""
        if self.switched or not self.own:
            return None
        if self.lesson.win:
            return self._meets(self.lesson.win)
        return (() in self.ahead or None) if self.ahead else False

    def _meets(self, win: Win) -> bool | None:
        board, checks = self.board, list(self.board.checks(win))
        if win.finish:
            checks.append(board.over or None)
        if win.any_of and self.before:
            checks.append(self.own[-1] in map(self.before.board.spelled, win.any_of))
        if all(checks):
            return True
        out_of_turns = board.learners_turn and 0 < win.within <= len(self.own)
        return False if False in checks or board.over or out_of_turns else None

    def answered(self) -> "Attempt":
        """The attempt once the other seats have moved, up to the learner's turn or an outcome."""
        attempt = self
        while attempt.waits_for_bot:
            attempt = attempt.play(attempt.board.bot_move())
        return attempt

    def _can_win(self, budget: Iterator[int]) -> bool | None:
        if self.outcome is not None:
            return self.outcome
        verdict: bool | None = False
        for move in self.board.options():
            if next(budget, None) is None:
                return None
            found = self.play(move).answered()._can_win(budget)
            if found:
                return True
            verdict = None if found is None else verdict
        return verdict

    def can_win(self, limit: int = SEARCH_LIMIT) -> bool | None:
        """Whether some line from here meets the goal; None if `limit` tried moves do not tell."""
        if self.ahead:
            return True
        return self.answered()._can_win(iter(range(limit)))

    @cached_property
    def lost(self) -> bool:
        """A lost attempt is called once the other seats have answered, so that the learner sees what came of it."""
        if self.outcome is not None or self.switched or self.lesson.demonstration:
            return self.outcome is False
        return self.board.learners_turn and self.can_win() is False

    @property
    def waits_for_learner(self) -> bool:
        return self.board.learners_turn and self.outcome is None and not self.lost

    @property
    def waits_for_bot(self) -> bool:
        return self.outcome is None and not self.board.learners_turn and not self.board.over

    def hints(self) -> list[Remark]:
        """The written hints that hold in this position."""
        return [hint for hint in self.lesson.hints if self.ahead and len(self.own) + 1 in hint.at]

    def mistake(self) -> Remark | None:
        """The lesson's explanation of the learner's last move, if it has one for the position in which it was made."""
        if not self.before or not self.before.ahead:
            return None
        for mistake in self.lesson.mistakes:
            named = not mistake.moves or self.own[-1] in map(self.before.board.spelled, mistake.moves)
            if named and len(self.own) in mistake.at:
                return mistake
        return None

    def praise(self) -> Text | None:
        """What the lesson says of this win. A demonstration says the same of every line."""
        return self.lesson.success if self.ahead or self.lesson.demonstration else None

    def winning_move(self) -> str | None:
        if self.ahead:
            return self.board.spelled(self.ahead[0][0])
        if self.switched or self.lesson.demonstration:
            return None
        budget = iter(range(SEARCH_LIMIT))
        return next((move for move in self.board.options() if self.play(move).answered()._can_win(budget)), None)


@lru_cache(maxsize=2048)
def _after(attempt: Attempt, move: str) -> Attempt:
    return attempt.play(move)


@lru_cache(maxsize=256)
def _first(lesson: Lesson, switched: bool) -> Attempt:
    board = PresidentBoard if lesson.game == "president" else ThirtyOneBoard
    return Attempt(
        lesson, board.set_up(lesson, switched), switched, () if switched else (lesson.solution, *lesson.also)
    )


def attempt_at(lesson: Lesson, moves: Iterable[str], switched: bool = False) -> Attempt:
    """The attempt after these moves. A class makes the same few moves, so each is worked out once."""
    attempt = _first(lesson, switched)
    for move in moves:
        attempt = _after(attempt, move)
    return attempt
