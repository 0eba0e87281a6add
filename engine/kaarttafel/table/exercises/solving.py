"""Which first moves reach an exercise's goal."""

from dataclasses import dataclass
from time import monotonic

from kaarttafel.table.lessons.attempt import SECONDS, Attempt, for_seconds
from kaarttafel.words import BadInput, Sentence, Series, say

MOST_NAMED = 8


@dataclass(frozen=True)
class Solution:
    """Every first move is in one of the three lists. `not_proved` has those that the search did not decide in time."""

    winning_moves: tuple[str, ...]
    losing_moves: tuple[str, ...]
    not_proved: tuple[str, ...]

    @property
    def solvable(self) -> bool | None:
        """None if that is not proved either way."""
        return True if self.winning_moves else None if self.not_proved else False

    @property
    def every_move_wins(self) -> bool:
        return not self.losing_moves and not self.not_proved


def solve(attempt: Attempt, seconds: float = SECONDS) -> Solution:
    """First every move gets an equal share of the time, so that one hard move cannot hide an easy win."""
    end, found = monotonic() + seconds, dict.fromkeys(attempt.board.options())
    for share in (seconds / len(found), seconds):
        for move in [move for move, wins in found.items() if wins is None]:
            found[move] = attempt.wins_after(move, for_seconds(min(share, end - monotonic())))
    return Solution(*(tuple(move for move in found if found[move] is verdict) for verdict in (True, False, None)))


def winning_line(attempt: Attempt, first: str) -> list[str]:
    """The learner's moves, from a winning first move to the goal."""
    attempt = attempt.play(first).answered()
    while attempt.outcome is not True:
        if attempt.outcome is False or (move := attempt.winning_move()) is None:
            raise BadInput("exercises.no_line")
        attempt = attempt.play(move).answered()
    return list(attempt.own)


def named(attempt: Attempt, moves: tuple[str, ...], lang: str, last: str = "or") -> str:
    words = [attempt.board.move_words(move, lang) for move in moves[:MOST_NAMED]]
    more = [Sentence("exercises.more_moves", count=len(moves) - MOST_NAMED)] * (len(moves) > MOST_NAMED)
    return Series([*words, *more], last).text(lang)


def verdict(attempt: Attempt, solution: Solution, lang: str) -> str:
    if solution.every_move_wins:
        return say("exercises.verdict.every_move", lang, count=len(solution.winning_moves))
    if not solution.winning_moves:
        return say(f"exercises.verdict.{'not_proved' if solution.not_proved else 'impossible'}", lang)
    told = say("exercises.verdict.wins", lang, moves=named(attempt, solution.winning_moves, lang))
    if solution.not_proved:
        return f"{told} {say('exercises.verdict.partly', lang, moves=named(attempt, solution.not_proved, lang, 'and'))}"
    return told
