"""How a seat's bot plays, as integers, and the room in which bots work out their moves."""

from dataclasses import dataclass, field

from kaarttafel.thirty_one.exact_odds.win_chance import Search
from kaarttafel.thirty_one.state import VALUES, TableState, zeros

STEADY, CAREFUL, BEST, REMEMBERS = range(4)
BETTINGS = ("lowest", "good_card", "doubling", "highest", "best")
LOWEST, GOOD_CARD, DOUBLING, HIGHEST, BEST_BET = range(len(BETTINGS))


@dataclass(kw_only=True, slots=True)
class Style:
    kind: int = STEADY
    stands_on: int = 0
    dealer_stands: int = 0
    people: int = 0
    """A bit for each seat that follows no rule when it deals."""
    last_cards: int = 0
    """How many of the cards that went under in earlier hands it remembers."""
    aces: bool = False
    """Whether it also remembers where the aces are."""


@dataclass(kw_only=True, slots=True)
class Work:
    """Compiled code cannot allocate. A bot plays a hand ahead on `after_bet`, `after_draws` and `after_stop`."""

    search: Search = field(default_factory=Search)
    choices: list[int] = zeros(VALUES)
    after_bet: TableState = field(default_factory=TableState)
    after_draws: TableState = field(default_factory=TableState)
    after_stop: TableState = field(default_factory=TableState)
