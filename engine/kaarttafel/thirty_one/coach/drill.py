"""Close decisions to practise on, found by playing real hands."""

from collections.abc import Iterator
from typing import Literal

from kaarttafel.cards import chance
from kaarttafel.thirty_one import coach
from kaarttafel.thirty_one.best_play.solution import stored_solution
from kaarttafel.thirty_one.bots import Best, Bot, Steady
from kaarttafel.thirty_one.coach.dealer import NOTICEABLE, DealerAdvice, advise_dealer
from kaarttafel.thirty_one.exact_odds.dealer import BEST, Dealer, Solutions
from kaarttafel.thirty_one.exact_odds.win_chance import TIE
from kaarttafel.thirty_one.game import Game
from kaarttafel.thirty_one.hands import value_of
from kaarttafel.thirty_one.moves import DRAW
from kaarttafel.thirty_one.position import Phase
from kaarttafel.thirty_one.rules import Rules
from kaarttafel.words import BadInput

# Standing and drawing differ by at most this much per chip bet.
CLOSE = 0.15
# Against a higher stopping point the player has nothing to decide, and a lower one is too easy to beat.
STOPPING_POINTS = range(22, 30)
_DEALS = 64
# Smaller hands are seldom close, and take longest to work out.
_FEWEST_PIPS = 16
# Below this total the dealer's choice to draw is obvious.
_LOWEST_TOTAL = 23


def _deals(rules: Rules, seed: int, number: int) -> Iterator[Game]:
    for deal in range(number * _DEALS, (number + 1) * _DEALS):
        yield Game.start(rules.replace(players=2), seed=seed, match=deal, dealer=0)


def _wanted_answer(seed: int, number: int, ways: int) -> int:
    """Pick the right answer before the question, so that always giving the same answer is no better than guessing."""
    return chance.below(chance.Dice(seed=seed, match=number, stream=chance.WORD), ways)


def close_decision(
    rules: Rules, dealer_stands: int | Literal["best"], seed: int, number: int, solutions: Solutions = stored_solution
) -> Game:
    """Question `number` of a seed: seat 1 is to move against a dealer who plays best, or who stands on that total and
    hides the first card. If no deal offers a close decision with the chosen answer, the closest one found is used.
    """
    if dealer_stands != BEST and dealer_stands not in STOPPING_POINTS:
        raise BadInput("game31.drill_dealer", low=STOPPING_POINTS[0], high=STOPPING_POINTS[-1])
    answer, best = ("stand", "draw")[_wanted_answer(seed, number, 2)], dealer_stands == BEST
    dealer = (
        Best(seed=seed ^ number, solutions=solutions) if dealer_stands == BEST else Steady(dealer_stands=dealer_stands)
    )
    found: list[tuple[float, Game]] = []
    for deal in _deals(rules, seed, number):
        for game in _decisions(deal, dealer, dealer_stands):
            if best and not solutions(rules, game.hands[1][0]):
                return game
            odds = coach.advise(game.view(1), dealer_stands, solutions)
            gap = abs(odds.stand - odds.draw) if odds and odds.stand is not None and odds.draw is not None else 0
            if odds and gap > (NOTICEABLE if best else TIE):
                if gap <= CLOSE and odds.advice == answer:
                    return game
                found.append((gap, game))
    return min(found, key=lambda pair: pair[0])[1]


def _decisions(game: Game, dealer: Bot, dealer_stands: Dealer) -> Iterator[Game]:
    """Each position of this hand in which the player has a real choice, if they keep drawing."""
    while game.phase in (Phase.BETTING, Phase.DEALER):
        game = game.play(dealer(game.view(game.turn)))
    while game.phase is Phase.PLAYERS:
        if sum(map(value_of, game.hands[1])) >= _FEWEST_PIPS and not coach.draws_freely(game.view(1), dealer_stands):
            yield game
        game = game.play(DRAW)


def dealers_decision(rules: Rules, seed: int, number: int, solutions: Solutions = stored_solution) -> Game:
    """Question `number` of a seed for the dealer, in seat 0. One in three is a close draw, and in the others it matters
    which card stays hidden. While the rules are not solved, it is the first hand with a real choice.
    """
    should_draw, found = not _wanted_answer(seed, number, 3), []
    for game in _deals(rules, seed, number):
        game = game.play(game.options()[0])
        while game.phase is Phase.DEALER:
            seen = game.view(0)
            if seen.must_hide and seen.total >= _LOWEST_TOTAL:
                found.append(game)
                advice = advise_dealer(seen, solutions)
                if advice is None or _is_good_question(advice, should_draw):
                    return game
                if "draw" not in advice.shares:
                    break
            game = game.play(DRAW)
    return found[0]


def _is_good_question(advice: DealerAdvice, should_draw: bool) -> bool:
    costs = [advice.cost(choice) for choice in advice.values if choice != "draw"]
    return 0 < min(costs) <= CLOSE if should_draw else "draw" not in advice.shares and max(costs) > 0
