"""Setting up a position in the middle of a hand, by stacking the deck and playing, so that the rules validate it."""

from collections.abc import Sequence

from kaarttafel.core.games import IllegalMove
from kaarttafel.thirty_one.game import Game
from kaarttafel.thirty_one.moves import DRAW, STAND, Move
from kaarttafel.thirty_one.position import Phase
from kaarttafel.words import BadInput

Hands = Sequence[Sequence[str]]


def cards_in_order(hands: Hands, dealer: int, chips: Sequence[int]) -> list[str]:
    """The cards of these hands, in the order in which they left the deck."""
    players = [*range(dealer + 1, len(hands)), *range(dealer)]
    for seat in players:
        if bool(hands[seat]) != bool(chips[seat]):
            raise BadInput("game31.record.first_card", seat=seat)
    first = [card for seat in players for card in hands[seat][:1]]
    return [*first, *hands[dealer], *(card for seat in players for card in hands[seat][1:])]


def reach(game: Game, hands: Hands, bets: Sequence[int] | None, hidden: int | None, turn: int | None) -> Game:
    """Play a freshly dealt hand until these cards are out and it is this seat's turn.

    Without a `turn`, play stops as soon as all these cards are out, but a dealer who has cards always ends their turn.
    """
    try:
        while move := _next_move(game, hands, bets, hidden, turn):
            game = game.play(move)
    except IllegalMove as refused:
        raise BadInput("game31.record.impossible", cause=refused.sentence) from None
    for seat, cards in enumerate(hands):
        if tuple(cards) != game.hands[seat]:
            raise BadInput("game31.record.unreachable", seat=seat)
        if bets and bets[seat] != game.view().bets[seat]:
            raise BadInput("game31.record.no_bet", seat=seat)
    if turn not in (None, game.turn):
        raise BadInput("game31.record.no_turn", seat=turn)
    return game


def _next_move(
    game: Game, hands: Hands, bets: Sequence[int] | None, hidden: int | None, turn: int | None
) -> Move | str | None:
    seat = game.turn
    if seat is None:
        return None
    if game.phase is Phase.BETTING:
        if bets and bets[seat]:
            return Move("bet", bets[seat])
        return game.options()[0] if hands[game.dealer] or turn not in (None, seat) else None
    if len(game.hands[seat]) < len(hands[seat]):
        return DRAW
    if seat == turn or not hands[seat]:
        return None
    if game.phase is Phase.DEALER:
        return STAND if hidden is None and not game.refusal(STAND) else Move("hide", hidden or 1)
    more_to_come = any(len(out) < len(cards) for out, cards in zip(game.hands, hands, strict=True))
    return STAND if more_to_come or turn is not None else None
