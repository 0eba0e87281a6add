"""What can be asked of the solver. Nothing heavy is loaded until an answer has to be worked out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from kaarttafel.analysis import stored
from kaarttafel.analysis.jobs import Job
from kaarttafel.analysis.steps import Steps, finish
from kaarttafel.analysis.workers import Workers
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.hands import KINDS, kind_of
from kaarttafel.thirty_one.solution import JOB, Solution, solved_for

Freedom = Literal["seeing", "choosing", "sorting", "mixing"]


@dataclass(frozen=True)
class FirstCard:
    rules: Rules
    first: str


@dataclass(frozen=True)
class Game:
    """The whole game, perhaps `without` one of the dealer's freedoms."""

    rules: Rules
    without: Freedom | None = None


@dataclass(frozen=True)
class Bracket:
    """The player's value per chip bet is between `low` and `high`."""

    low: float
    high: float

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2


@dataclass(frozen=True)
class RuleOfThumb:
    """Under the default rules: stand on `stands`, or on `stands_soft` with an ace that counts 11, and on any 14.

    A dealer hides a card at random and sorts the rest, but may go for such an ace first, or keep the tens open.
    A player may draw on until 31 against a 14 that is shown.
    """

    side: Literal["dealer", "player"]
    stands: int
    stands_soft: int
    hides_an_eleven: bool = False
    shows_tens: bool = False
    chases_fourteen: bool = False


TOPIC = "best_play"
SOLVE = Job(JOB, FirstCard, Solution)
BRACKET = Job("best_play.bracket", Game, Bracket)
FOLLOW = Job("best_play.follow", RuleOfThumb, Bracket)


def solutions_of(rules: Rules, workers: Workers, firsts: Sequence[str] = KINDS) -> Steps[list[Solution]]:
    return stored.answers(TOPIC, SOLVE, [FirstCard(solved_for(rules), first) for first in firsts], workers)


def solution(rules: Rules, first: str) -> Solution:
    """For a player with this first card, solved now if need be. Odds, bots and the coach take this function."""
    return _solution(solved_for(rules), kind_of(first))


@lru_cache(maxsize=2 * len(KINDS))
def _solution(rules: Rules, first: str) -> Solution:
    return finish(solutions_of(rules, Workers(), first))[0]
