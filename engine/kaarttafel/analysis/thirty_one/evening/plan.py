"""An evening as seen from seat 0: how you and the others play, and how your chips go."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import NamedTuple

from kaarttafel.analysis.thirty_one.evening.results import MOMENTS, Evening
from kaarttafel.analysis.thirty_one.evening.side import Player, Side
from kaarttafel.core.intervals import Interval, mean, share
from kaarttafel.core.own_bots import OwnBot
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.exact_odds.dealer import STANDS_ON
from kaarttafel.words import BadInput

BETTINGS = ("lowest", "good_card", "doubling", "highest")
HANDS = range(MOMENTS, 10 * MOMENTS + 1, MOMENTS)
EVENINGS = 400
USUAL_RULES = Rules(chips=20)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """How the evening is played. `stands_on=None` follows the exact odds; the others stand where the dealer does."""

    rules: Rules = USUAL_RULES
    hands: int = 60
    betting: str = "good_card"
    others_betting: str = "good_card"
    stands_on: int | None = STANDS_ON
    dealer_stands: int = STANDS_ON
    seed: int = 1

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, Integral) and not isinstance(value, bool):
                object.__setattr__(self, name, int(value))
        if type(self.hands) is not int or self.hands not in HANDS:
            raise BadInput("evening.hands_out_of_range", step=MOMENTS, most=HANDS[-1])
        if self.rules.buy_in:
            raise BadInput("evening.no_buy_in")
        self.side()

    def side(self, strategy: OwnBot | None = None) -> Side:
        """A `strategy` makes all your moves."""
        stands_on, dealer = STANDS_ON if self.stands_on is None else self.stands_on, self.dealer_stands
        you = Player("careful" if self.stands_on is None else "steady", self.betting, stands_on, dealer, strategy)
        other = Player("steady", self.others_betting, dealer, dealer)
        return Side(self.rules, (you, *[other] * (self.rules.players - 1)), self.hands, self.seed)


class Moment(NamedTuple):
    """All the evenings, after one number of hands."""

    hands: int
    chips: Interval
    tenth: float
    median: float
    ninetieth: float
    broke: Interval


def summary(all_hands: int, played: Sequence[Evening]) -> list[Moment]:
    moments, after = [], range(0, all_hands + 1, all_hands // MOMENTS)
    for hands, chips in zip(after, zip(*(evening.chips for evening in played), strict=True), strict=True):
        tenths = statistics.quantiles(chips, n=10, method="inclusive")
        moments.append(Moment(hands, mean(chips), tenths[0], tenths[4], tenths[8], share(chips.count(0), len(chips))))
    return moments


COLUMNS = ["hands", "mean", "mean_low", "mean_high", "tenth", "median", "ninetieth", "broke", "broke_low", "broke_high"]


def as_row(moment: Moment) -> list[float]:
    """In the order of `COLUMNS`."""
    return [moment.hands, *moment.chips, moment.tenth, moment.median, moment.ninetieth, *moment.broke]
