"""Advice on standing or drawing, from a seat's view alone."""

from collections.abc import Iterator
from typing import NamedTuple

from kaarttafel.thirty_one import scoring
from kaarttafel.thirty_one.chances import TIE, Odds, odds
from kaarttafel.thirty_one.dealer import STANDS_ON, possible_hands
from kaarttafel.thirty_one.hands import KINDS, deck_without, score_of
from kaarttafel.thirty_one.moves import DRAW, Move
from kaarttafel.thirty_one.position import Phase
from kaarttafel.thirty_one.seat_view import View
from kaarttafel.words import BadInput


class Mistake(NamedTuple):
    """`cost` is the expected loss per chip bet, against the better move."""

    cost: float
    odds: Odds


def _assumptions(dealer_stands: int | None) -> Iterator[int | None]:
    """A dealer whose cards do not fit the assumed rule is taken to follow none."""
    yield dealer_stands
    if dealer_stands is not None:
        yield None


def advise(view: View, dealer_stands: int | None = STANDS_ON) -> Odds | None:
    """The odds of the player in turn, counting every card seen in this hand as gone.

    `Odds.against` names the dealer that they assume. There are none when no player has a card to ask for.
    """
    seat = view.turn
    if seat is None or view.phase is not Phase.PLAYERS or not view.cards_left:
        return None
    # Even the dealer's own view is read as the players see it.
    dealer = view.dealer_as_seen
    for assumed in _assumptions(dealer_stands):
        try:
            return odds(view.hands[seat], dealer, rules=view.rules, dealer_stands=assumed, gone=view.gone(seat))
        except BadInput:
            continue
    return None


def draws_freely(view: View, dealer_stands: int | None = STANDS_ON) -> bool:
    """Whether standing is sure to lose and no card can bust the hand.

    That settles the small hands, for which the full odds take longest.
    """
    if view.turn is None or not view.cards_left:
        return False
    hand, counting = view.hands[view.turn], view.rules.scoring
    if any(score_of([*hand, kind], counting) == scoring.BUST for kind in (KINDS[0], KINDS[-1])):
        return False
    unseen = deck_without((), view.rules.deck_count)
    for assumed in _assumptions(dealer_stands):
        try:
            lowest = min(possible_hands(view.dealer_as_seen, unseen, view.rules, assumed).values())
        except BadInput:
            continue
        return not scoring.beats(score_of(hand, counting), lowest)
    return False


def review(view: View, move: Move, dealer_stands: int | None = STANDS_ON) -> Mistake | None:
    """What this move costs the player in turn, if the other move is better."""
    if view.phase is not Phase.PLAYERS or (move == DRAW and draws_freely(view, dealer_stands)):
        return None
    found = advise(view, dealer_stands)
    if found is None or found.stand is None or found.draw is None:
        return None
    cost = found.stand - found.draw if move == DRAW else found.draw - found.stand
    return Mistake(cost, found) if cost > TIE else None
