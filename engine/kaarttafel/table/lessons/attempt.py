"""One try at a lesson: is it solved, can it still be, and where did it go wrong?"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from time import monotonic

from kaarttafel.table.lessons.board import Board, Budget
from kaarttafel.table.lessons.calling import CallingBoard
from kaarttafel.table.lessons.lesson import Lesson, Remark, Text, Win
from kaarttafel.table.lessons.president import PresidentBoard
from kaarttafel.table.lessons.thirty_one import ThirtyOneBoard

# The number of moves that one tap may search. The tests check that no position of a lesson needs more.
SEARCH_LIMIT = 60
# Nobody has checked a reader's own hand, so there a tap searches by the clock: an ending for longer than a whole deal.
SECONDS, SECONDS_FOR_A_DEAL = 0.8, 0.2
# The search recurses, so it gives up on a line of more moves than this.
LONGEST_LINE = 200


def for_seconds(seconds: float) -> Budget:
    end = monotonic() + seconds
    return iter(lambda: monotonic() < end, False)


@dataclass(frozen=True, eq=False)
class Attempt:
    """`own` has the learner's moves, and `before` is the attempt before the last of them.

    `ahead` has the remaining moves of each written solution that the learner is still following. The lesson's texts
    apply only while it is not empty. `switched` means that the lesson's rule is switched off.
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

    @property
    def is_free(self) -> bool:
        """Whether the hand is played without a goal."""
        return self.switched or not (self.lesson.win or self.lesson.solution)

    @property
    def first(self) -> "Attempt":
        """The attempt before the learner's first move, once that has been made."""
        return self.before.first if self.before else self

    @cached_property
    def outcome(self) -> bool | None:
        """Solved, failed, or None while open or free. Without `win`, the goal is to follow a written solution."""
        if self.is_free or not self.own:
            return None
        if self.lesson.win:
            return self._meets(self.lesson.win)
        return (() in self.ahead or None) if self.ahead else False

    def _meets(self, win: Win) -> bool | None:
        board, checks = self.board, list(self.board.checks(win))
        if win.finish:
            checks.append(board.over or None)
        if win.any_of:
            checks.append(self.own[0] in map(self.first.board.spelled, win.any_of))
        if all(checks):
            return True
        out_of_turns = board.learners_turn and 0 < win.within <= len(self.own)
        return False if False in checks or board.over or out_of_turns else None

    def answered(self) -> "Attempt":
        """The attempt after the other seats have moved, up to the learner's next turn or an outcome."""
        attempt = self
        while attempt.waits_for_bot:
            attempt = attempt.play(attempt.reply())
        return attempt

    def reply(self) -> str:
        """The next move of another seat. The best defence is the bot's move, unless only another stops the learner."""
        usual = self.board.bot_move()
        if not self.board.defends or self.is_free:
            return usual
        budget = self._budget()
        return next((move for move in (usual, *self.board.replies()) if self.wins_after(move, budget) is False), usual)

    def wins_after(self, move: str, budget: Budget) -> bool | None:
        """Whether the goal can be reached after this move of any seat; None if the budget runs out first."""
        if next(budget, None) is None or len(self.moves) > LONGEST_LINE:
            return None
        return self.play(move)._can_win(budget)

    def _can_win(self, budget: Budget) -> bool | None:
        board, is_own = self.board, self.board.learners_turn
        if self.outcome is not None or board.over:
            return bool(self.outcome)
        if not is_own and not board.defends:
            return self.answered()._can_win(budget)
        if board.defends and self.lesson.win and (search := board.exact_search(self.lesson.win)):
            return search(budget)
        verdict: bool | None = not is_own
        for move in board.options() if is_own else board.replies():
            if (found := self.wins_after(move, budget)) is is_own:
                return is_own
            verdict = None if found is None else verdict
        return verdict

    def _budget(self) -> Budget:
        if self.lesson.solution and not self.board.defends:
            return iter(range(SEARCH_LIMIT))
        return for_seconds(SECONDS if self.board.is_ending else SECONDS_FOR_A_DEAL)

    @cached_property
    def can_win(self) -> bool | None:
        """Whether the goal can still be reached; None if the search of one tap cannot decide that."""
        return True if self.ahead else self._can_win(self._budget())

    @cached_property
    def lost(self) -> bool:
        """Whether the goal is out of reach. Judged after the others' answer, so the learner sees what went wrong."""
        if self.outcome is not None or self.is_free or self.lesson.demonstration or not self.own:
            return self.outcome is False
        return self.board.learners_turn and self.can_win is False

    @property
    def waits_for_learner(self) -> bool:
        return self.board.learners_turn and self.outcome is None and not self.lost

    @property
    def waits_for_bot(self) -> bool:
        return self.outcome is None and not self.board.learners_turn and not self.board.over

    def hints(self) -> list[Remark]:
        """The written hints that hold in this position."""
        holds = self.ahead or not self.lesson.solution
        return [hint for hint in self.lesson.hints if holds and len(self.own) + 1 in hint.at]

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
        """The lesson's text for this win: only for a written solution, if it has one and is no demonstration."""
        return self.lesson.success if self.ahead or self.lesson.demonstration or not self.lesson.solution else None

    def winning_move(self) -> str | None:
        if self.ahead:
            return self.board.spelled(self.ahead[0][0])
        if self.is_free or self.lesson.demonstration or self.lesson.win == Win():
            return None
        budget = self._budget()
        return next((move for move in self.board.options() if self.wins_after(move, budget)), None)


@lru_cache(maxsize=2048)
def _after(attempt: Attempt, move: str) -> Attempt:
    return attempt.play(move)


@lru_cache(maxsize=256)
def _first(lesson: Lesson, switched: bool) -> Attempt:
    of_thirty_one = CallingBoard if lesson.win and lesson.win.call else ThirtyOneBoard
    board = PresidentBoard if lesson.game == "president" else of_thirty_one
    written = (lesson.solution, *lesson.also) if lesson.solution and not switched else ()
    return Attempt(lesson, board.set_up(lesson, switched), switched, written)


def attempt_at(lesson: Lesson, moves: Iterable[str], switched: bool = False) -> Attempt:
    """The attempt after these moves. Attempts are cached, since a whole class makes the same few moves."""
    attempt = _first(lesson, switched)
    for move in moves:
        attempt = _after(attempt, move)
    return attempt
