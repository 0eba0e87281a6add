"""Bots for 31. A bot is any function from the view of the seat in turn to a move."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from kaarttafel.thirty_one import coach, scoring
from kaarttafel.thirty_one.dealer import STANDS_ON, check_stopping_point
from kaarttafel.thirty_one.game import Game
from kaarttafel.thirty_one.hands import kind_of
from kaarttafel.thirty_one.moves import DEAL, DRAW, STAND, Move
from kaarttafel.thirty_one.position import Phase
from kaarttafel.thirty_one.rules import Rules
from kaarttafel.thirty_one.seat_view import View

Bot = Callable[[View], Move]
Betting = Callable[[View], int]


def lowest_bet(view: View) -> int:
    return view.rules.min_bet


def high_on_a_good_card(view: View) -> int:
    good = view.turn is not None and kind_of(view.hands[view.turn][0]) in good_first_cards(view.rules)
    return view.rules.max_bet if good else view.rules.min_bet


def good_first_cards(rules: Rules) -> str:
    """A rule of thumb: an ace, and a 4 where any card worth 10 makes it a special 14."""
    return "A4" if rules.fourteen == "special" else "A"


@dataclass(frozen=True, kw_only=True)
class Steady:
    """Draws up to a fixed total. As dealer it is the dealer of the odds, who hides the first card.

    `betting` says how much it would like to bet; it makes the nearest bet that is allowed.
    """

    stands_on: int = STANDS_ON
    dealer_stands: int = STANDS_ON
    betting: Betting = lowest_bet

    def __post_init__(self) -> None:
        check_stopping_point(self.stands_on, "player")
        check_stopping_point(self.dealer_stands)

    def __call__(self, view: View) -> Move:
        if view.phase is Phase.BETTING:
            return Move("bet", min(max(self.betting(view), view.allowed_bets[0]), view.allowed_bets[-1]))
        score = view.scores[view.dealer if view.turn is None else view.turn]
        if score is None:
            return DRAW
        if view.phase is Phase.PLAYERS:
            return DRAW if self.wants_card(view, score) else STAND
        if view.cards_left and not scoring.stops(score, self.dealer_stands):
            return DRAW
        return STAND if scoring.must_show(score) else Move("hide", 1)

    def wants_card(self, view: View, score: int) -> bool:
        return not scoring.stops(score, self.stands_on)


@dataclass(frozen=True, kw_only=True)
class Careful(Steady):
    """Follows the coach. It takes the other bots to deal as it does, and the seats in `people` to follow no rule."""

    people: tuple[int, ...] = ()

    def wants_card(self, view: View, score: int) -> bool:
        assumed = None if view.dealer in self.people else self.dealer_stands
        if coach.draws_freely(view, assumed):
            return True
        found = coach.advise(view, assumed)
        return found is not None and found.advice == "draw"


def play_hands(game: Game, bots: Sequence[Bot]) -> Iterator[Game]:
    """Let one bot for each seat play on, and give the game each time that a hand is settled.

    It goes on until one seat holds all the chips. Where the rules allow it, a seat that has run out buys in.
    """
    while True:
        while (seat := game.turn) is not None:
            game = game.play(bots[seat](game.view(seat)))
        yield game
        if game.over:
            return
        for move in rebuys(game.view()):
            game = game.play(move)
        game = game.play(DEAL)


def rebuys(view: View) -> list[Move]:
    """A bot that has run out buys the starting number of chips again, if it may."""
    broke = [seat for seat, chips in enumerate(view.chips) if not chips and view.rules.buy_in]
    return [Move("buy", view.rules.chips, seat) for seat in broke]
