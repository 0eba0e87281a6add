"""The questions and jobs of the solver. This module loads no compiled code."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from kaarttafel.analysis import stored
from kaarttafel.core.jobs import Job, Workers
from kaarttafel.core.steps import Steps
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.best_play.solution import SOLVE, FirstCard, Solution, solved_for
from kaarttafel.thirty_one.hands import KINDS

Freedom = Literal["seeing", "choosing", "sorting", "mixing"]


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
BRACKET = Job("best_play.bracket", Game, Bracket)
FOLLOW = Job("best_play.follow", RuleOfThumb, Bracket)


def solutions_of(rules: Rules, workers: Workers, firsts: Sequence[str] = KINDS) -> Steps[list[Solution]]:
    return stored.answers(TOPIC, SOLVE, [FirstCard(solved_for(rules), first) for first in firsts], workers)
