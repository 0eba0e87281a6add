"""Advice on the bet, from what the first card is worth to one player with a fresh deck who then plays best."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kaarttafel.thirty_one.best_play.solution import solved_for, stored_solution
from kaarttafel.thirty_one.exact_odds.dealer import BEST, STANDS_ON, Dealer, Solutions
from kaarttafel.thirty_one.hands import KINDS, full_deck, kind_of
from kaarttafel.thirty_one.position import Phase
from kaarttafel.thirty_one.rules import Rules
from kaarttafel.thirty_one.seat_view import View

STORED = Path(__file__).with_name("first_cards.json")
# A first card that is worth less than this per chip, either way, is a close call.
_CLOSE = 0.01
# One card fewer in a single deck seldom moves the value of a first card by more than this.
_PER_CARD_GONE = 0.01


@dataclass(frozen=True)
class BetAdvice:
    """`bet` is the highest allowed bet if the first card's `value` per chip is above 0, and else the lowest."""

    bet: int
    value: float
    against: Dealer
    """The dealer that `value` is for: the one at the table if that is known, and else the best one."""
    is_floor: bool
    """Whether the dealer at the table is not that one, so that the card may be worth more."""
    is_close: bool
    """Whether the value is next to nothing, or so small that the other players' first cards could change its sign."""

    def cost(self, bet: int) -> float:
        """The chips that this bet loses on average, or at least with a floor; 0 unless it is surely worse."""
        is_unsure = self.is_close or (self.is_floor and self.value <= 0)
        return 0.0 if is_unsure else (self.bet - bet) * self.value


def advise_bet(
    view: View, dealer_stands: Dealer = STANDS_ON, solutions: Solutions = stored_solution
) -> BetAdvice | None:
    """The bet for the seat in turn. None if nobody has to bet, or first cards have no known value under these rules."""
    if view.phase is not Phase.BETTING or view.turn is None:
        return None
    first, against = kind_of(view.hands[view.turn][0]), dealer_stands
    if values := _stored().get((solved_for(view.rules), dealer_stands)):
        value = values[first]
    elif solution := solutions(view.rules, first):
        value, against = solution.low, BEST
    else:
        return None
    others = sum(map(len, view.hands)) - 1
    return BetAdvice(
        bet=view.allowed_bets[-1 if value > 0 else 0],
        value=value,
        against=against,
        is_floor=against != dealer_stands,
        is_close=abs(value) < _CLOSE + _PER_CARD_GONE * others / view.rules.deck_count,
    )


@cache
def _stored() -> dict[tuple[Rules, Dealer], dict[str, float]]:
    """The value of each first card against dealers who stand on a total and hide their first card."""
    deck, found = full_deck(1), {}
    for figure in json.loads(STORED.read_bytes())["figures"]:
        asked, wins = figure["arguments"], figure["answer"]["wins"]
        values = {kind: 2 * wins[str(at)] * sum(deck) / deck[at] - 1 for at, kind in enumerate(KINDS)}
        found[Rules.read(asked["rules"]), asked["dealer_stands"]] = values
    return found
