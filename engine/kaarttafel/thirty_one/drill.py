"""Close decisions to practise on, found by playing real hands."""

from collections.abc import Iterator

from kaarttafel.cards import chance
from kaarttafel.thirty_one import coach
from kaarttafel.thirty_one.bots import Steady
from kaarttafel.thirty_one.chances import TIE
from kaarttafel.thirty_one.game import Game
from kaarttafel.thirty_one.hands import value_of
from kaarttafel.thirty_one.moves import DRAW
from kaarttafel.thirty_one.position import Phase
from kaarttafel.thirty_one.rules import Rules
from kaarttafel.words import BadInput

# Standing and drawing differ by at most this much per chip bet.
CLOSE = 0.15
# A dealer who stands on more leaves nothing to decide, and one who stands on less is no match.
STOPPING_POINTS = range(22, 30)
_DEALS = 64
# Smaller hands are seldom close, and take longest to work out.
_FEWEST_PIPS = 16


def close_decision(rules: Rules, dealer_stands: int, seed: int, number: int) -> Game:
    """Question `number` of a seed: seat 1 is to move against a dealer who stands on that total and hides the first.

    The answer is chosen first, so that always drawing scores no better than a coin. If no deal offers a close decision
    with that answer, the closest one found stands in.
    """
    if dealer_stands not in STOPPING_POINTS:
        raise BadInput("game31.drill_dealer", low=STOPPING_POINTS[0], high=STOPPING_POINTS[-1])
    answer = ("stand", "draw")[chance.below(chance.Dice(seed=seed, match=number, stream=chance.WORD), 2)]
    found: list[tuple[float, Game]] = []
    for deal in range(number * _DEALS, (number + 1) * _DEALS):
        for game in _decisions(Game.start(rules.replace(players=2), seed=seed, match=deal, dealer=0), dealer_stands):
            odds = coach.advise(game.view(1), dealer_stands)
            if odds and odds.stand is not None and odds.draw is not None and (gap := abs(odds.stand - odds.draw)) > TIE:
                if gap <= CLOSE and odds.advice == answer:
                    return game
                found.append((gap, game))
    return min(found, key=lambda pair: pair[0])[1]


def _decisions(game: Game, dealer_stands: int) -> Iterator[Game]:
    """The player's positions in this hand, if they were never to stand."""
    dealer = Steady(dealer_stands=dealer_stands)
    while game.phase in (Phase.BETTING, Phase.DEALER):
        game = game.play(dealer(game.view(game.turn)))
    while game.phase is Phase.PLAYERS:
        if sum(map(value_of, game.hands[1])) >= _FEWEST_PIPS and not coach.draws_freely(game.view(1), dealer_stands):
            yield game
        game = game.play(DRAW)
