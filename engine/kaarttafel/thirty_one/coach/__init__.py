"""Advice for the seat in turn, from its view alone."""

from collections.abc import Iterator
from typing import NamedTuple

from kaarttafel.thirty_one import scoring
from kaarttafel.thirty_one.best_play.solution import stored_solution
from kaarttafel.thirty_one.bots import best
from kaarttafel.thirty_one.coach.betting import BetAdvice, advise_bet
from kaarttafel.thirty_one.coach.dealer import DealerAdvice, advise_dealer
from kaarttafel.thirty_one.exact_odds.chances import Odds, odds
from kaarttafel.thirty_one.exact_odds.dealer import BEST, STANDS_ON, Dealer, Solutions, possible_hands
from kaarttafel.thirty_one.exact_odds.win_chance import TIE, new_search
from kaarttafel.thirty_one.hands import KINDS, deck_without, score_of
from kaarttafel.thirty_one.moves import DRAW, Move, read_move
from kaarttafel.thirty_one.position import Phase
from kaarttafel.thirty_one.seat_view import View, table_of
from kaarttafel.thirty_one.state import core_of
from kaarttafel.words import BadInput

__all__ = [
    "BetAdvice",
    "DealerAdvice",
    "Mistake",
    "advise",
    "advise_bet",
    "advise_dealer",
    "draw_share",
    "draws_freely",
    "review",
]
# Where best play mixes, both moves have the same value up to the solver's precision.
_SOLVER_TOLERANCE = 0.005


class Mistake(NamedTuple):
    """`cost` is the expected loss per chip bet, against the better move."""

    cost: float
    odds: Odds


def _assumptions(view: View, dealer_stands: Dealer) -> Iterator[Dealer]:
    """The dealer models to try: the given one, and then a person. Sorted cards rule out a fixed stopping point."""
    if dealer_stands == BEST or (dealer_stands is not None and not view.dealer_sorted):
        yield dealer_stands
    yield None


def advise(view: View, dealer_stands: Dealer = STANDS_ON, solutions: Solutions = stored_solution) -> Odds | None:
    """The odds of the player in turn, counting every card seen in this hand as gone.

    `Odds.against` names the dealer that they assume. None if it is no player's turn, or the deck is empty.
    """
    seat = view.turn
    if seat is None or view.phase is not Phase.PLAYERS or not view.cards_left:
        return None
    # Even the dealer's own view is read as the players see it.
    dealer, gone = view.dealer_as_seen, view.gone(seat)
    for assumed in _assumptions(view, dealer_stands):
        try:
            return odds(
                view.hands[seat], dealer, rules=view.rules, dealer_stands=assumed, gone=gone, solutions=solutions
            )
        except BadInput:
            continue
    return None


def draw_share(view: View, solutions: Solutions = stored_solution) -> float | None:
    """How often the best-playing player in turn draws; None if these rules are not solved."""
    if view.turn is None or view.phase is not Phase.PLAYERS:
        return None
    solution = solutions(view.rules, view.hands[view.turn][0])
    if solution is None:
        return None
    return best.draw_share(core_of(view.rules), table_of(view), solution.row, new_search(view.rules.scoring))


def draws_freely(view: View, dealer_stands: Dealer = STANDS_ON) -> bool:
    """Whether standing is sure to lose and no card can bust the hand.

    This is a shortcut for small hands, whose full odds take longest to compute.
    """
    if view.turn is None or not view.cards_left:
        return False
    hand, counting = view.hands[view.turn], view.rules.scoring
    if any(score_of([*hand, kind], counting) == scoring.BUST for kind in (KINDS[0], KINDS[-1])):
        return False
    unseen = deck_without((), view.rules.deck_count)
    for assumed in _assumptions(view, dealer_stands):
        try:
            lowest = min(
                possible_hands(view.dealer_as_seen, unseen, view.rules, None if assumed == BEST else assumed).values()
            )
        except BadInput:
            continue
        return not scoring.beats(score_of(hand, counting), lowest)
    return False


def review(
    view: View, move: Move | str, dealer_stands: Dealer = STANDS_ON, solutions: Solutions = stored_solution
) -> Mistake | None:
    """What this move costs the player in turn, if the other move is better."""
    draws = read_move(move) == DRAW
    if view.phase is not Phase.PLAYERS or (draws and draws_freely(view, dealer_stands)):
        return None
    found = advise(view, dealer_stands, solutions)
    if found is None or found.stand is None or found.draw is None:
        return None
    cost = found.stand - found.draw if draws else found.draw - found.stand
    return Mistake(cost, found) if cost > (_SOLVER_TOLERANCE if dealer_stands == BEST else TIE) else None
