"""Advice for the dealer, from the solution: draw or stop, and which card to hide."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from kaarttafel.thirty_one.best_play.solution import stored_solution
from kaarttafel.thirty_one.exact_odds.dealer import Solutions
from kaarttafel.thirty_one.hands import kind_of
from kaarttafel.thirty_one.moves import DRAW, STAND, Move
from kaarttafel.thirty_one.position import Phase
from kaarttafel.thirty_one.seat_view import View

# The solution keeps values to the nearest 0.02, so a smaller gap than this may be rounding alone.
NOTICEABLE = 0.03


@dataclass(frozen=True)
class DealerAdvice:
    """A choice is `draw`, `show` (stop on a special 14), or the kind of card to hide.

    With several players, their solutions are averaged, weighted by bet. That is a heuristic, not proven best play.
    """

    shares: Mapping[str, float]
    """How often best play makes each choice, the most frequent first. It leaves out those that it never makes."""
    values: Mapping[str, float]
    """What each choice is worth to the dealer per chip bet, against players who play best."""

    @property
    def best(self) -> str:
        return next(iter(self.shares))

    def cost(self, choice: str) -> float:
        """What this choice loses per chip bet; 0 if best play makes it too, or the loss is too small to tell."""
        gap = self.values[self.best] - self.values[choice]
        return gap if gap >= NOTICEABLE and choice not in self.shares else 0.0


def advise_dealer(view: View, solutions: Solutions = stored_solution) -> DealerAdvice | None:
    """None unless this is the dealer's own view in their turn, the rules are solved, and a card is left to draw."""
    if view.phase is not Phase.DEALER or view.seat != view.dealer or not view.cards_left:
        return None
    staked: Counter[str] = Counter()
    for hand, bet in zip(view.hands, view.bets, strict=True):
        staked.update({kind_of(hand[0]): bet} if bet else {})
    # Request every solution before checking any, so that a host that solves on demand starts them all.
    solved = [(solutions(view.rules, first), chips / staked.total()) for first, chips in staked.items()]
    shares: dict[str, float] = {}
    values: dict[str, float] = {}
    for solution, weight in solved:
        if solution is None:
            return None
        cards = view.hands[view.dealer]
        for sums, found in ((shares, solution.dealer(cards)), (values, solution.dealer_values(cards))):
            sums |= {choice: sums.get(choice, 0) + weight * amount for choice, amount in found.items()}
    return DealerAdvice(dict(sorted(shares.items(), key=lambda item: -item[1])), values) if shares else None


def move_for(choice: str, view: View) -> Move:
    """The dealer's move that makes this choice, with the open cards sorted."""
    if choice in ("draw", "show"):
        return DRAW if choice == "draw" else STAND
    return Move("hide_sorted", [kind_of(card) for card in view.hands[view.dealer]].index(choice) + 1)


def choice_of(move: Move, view: View) -> str:
    """The choice that a legal move of the dealer makes."""
    if move in (DRAW, STAND):
        return "draw" if move == DRAW else "show"
    return kind_of(view.hands[view.dealer][move.number - 1])
