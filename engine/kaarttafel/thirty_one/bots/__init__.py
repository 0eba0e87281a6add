"""Bots for 31. A bot is any function from the view of the seat in turn to a `Move` or its text.

The built-in ones hand that view to the plain functions of this package, which a simulation compiles.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Any, ClassVar, Literal

from kaarttafel.cards import chance
from kaarttafel.core.games import check_seed
from kaarttafel.core.own_bots import OwnBot, ask_bot
from kaarttafel.thirty_one import state
from kaarttafel.thirty_one.best_play import lookup
from kaarttafel.thirty_one.best_play.solution import stored_solution
from kaarttafel.thirty_one.bots import best, lineup, steady, style
from kaarttafel.thirty_one.bots.style import Style, Work
from kaarttafel.thirty_one.exact_odds.dealer import STANDS_ON, Solutions, check_stopping_point
from kaarttafel.thirty_one.exact_odds.win_chance import new_search
from kaarttafel.thirty_one.game import Game
from kaarttafel.thirty_one.hands import KINDS, value_of
from kaarttafel.thirty_one.moves import DEAL, DRAW, STAND, Move, numbered_move, read_move
from kaarttafel.thirty_one.position import Phase
from kaarttafel.thirty_one.rules import Rules
from kaarttafel.thirty_one.seat_view import View, table_of
from kaarttafel.thirty_one.state import core_of
from kaarttafel.words import BadInput, quoted

Bot = Callable[[View], Move | str]
Betting = Callable[[View], int]


def lowest_bet(view: View) -> int:
    return view.rules.min_bet


def high_on_a_good_card(view: View) -> int:
    value = 0 if view.turn is None else value_of(view.hands[view.turn][0])
    return steady.wanted_bet(core_of(view.rules), style.GOOD_CARD, value, 0)


def best_bet(view: View) -> int:
    """The most on a first card that is ahead in best play. A bot uses its own `solutions` for this, and its memory."""
    return best.wanted_bet(core_of(view.rules), table_of(view), _Rows(stored_solution, view.rules))


def good_first_cards(rules: Rules) -> str:
    """A rule of thumb: an ace, and a 4 where any card worth 10 makes it a special 14."""
    return "".join(kind for kind in KINDS if steady.is_good_card(core_of(rules), value_of(kind)))


class _Rows(dict[int, lookup.Row]):
    """Asks only for the solutions that a move needs, since a host may solve each on demand."""

    def __init__(self, solutions: Solutions, rules: Rules) -> None:
        self._solutions, self._rules = solutions, rules

    def __missing__(self, value: int) -> lookup.Row:
        solution = self._solutions(self._rules, KINDS[value - 1])
        self[value] = solution.row if solution else lookup.UNSOLVED
        return self[value]


@dataclass(frozen=True, kw_only=True)
class Steady:
    """Draws up to a fixed total. As dealer it hides the first card, as the exact odds assume.

    `betting` says how much it would like to bet; it makes the nearest bet that is allowed.
    With `best_bet`, its `solutions` tell which first cards are ahead.
    """

    KIND: ClassVar[int] = style.STEADY

    stands_on: int = STANDS_ON
    dealer_stands: int = STANDS_ON
    betting: Betting = lowest_bet
    solutions: Solutions = field(default=stored_solution, repr=False)
    _dice: chance.Dice = field(default_factory=chance.Dice, init=False, repr=False, compare=False)
    _work: dict[Rules, Work] = field(default_factory=dict, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        check_stopping_point(self.stands_on, "player")
        check_stopping_point(self.dealer_stands)

    def __call__(self, view: View) -> Move:
        if view.phase is Phase.BETTING:
            wanted = lineup.best_bet(*self._arguments(view)) if self.betting is best_bet else self.betting(view)
            return Move("bet", steady.allowed_bet(core_of(view.rules), table_of(view), wanted))
        if view.phase is Phase.PLAYERS:
            return DRAW if self.wants_card(view, view.scores[view.turn or 0] or 0) else STAND
        return numbered_move(lineup.move(*self._arguments(view)))

    def wants_card(self, view: View, score: int) -> bool:
        return lineup.move(*self._arguments(view)) == state.DRAW

    def style(self) -> Style:
        return Style(kind=self.KIND, stands_on=self.stands_on, dealer_stands=self.dealer_stands)

    def _styles(self, view: View) -> list[Style]:
        return [self.style()] * view.rules.players

    def _arguments(self, view: View) -> tuple[Any, ...]:
        rules = view.rules
        if rules not in self._work:
            self._work.clear()
            self._work[rules] = Work(search=new_search(rules.scoring))
        rows = _Rows(self.solutions, rules)
        return core_of(rules), table_of(view), self._styles(view), rows, self._work[rules], self._dice


@dataclass(frozen=True, kw_only=True)
class Careful(Steady):
    """Follows the coach. It assumes that other bots deal as it does, and that the seats in `people` follow no rule."""

    KIND = style.CAREFUL

    people: tuple[int, ...] = ()

    def style(self) -> Style:
        return replace(
            super().style(), people=sum(1 << seat for seat in range(state.MAX_PLAYERS) if seat in self.people)
        )


@dataclass(frozen=True, kw_only=True)
class Best(Careful):
    """The equilibrium strategy for either role, which is randomised. As dealer it sorts its open cards.

    It cannot be exploited when there is one player and a fresh deck. Under rules for which `solutions` has nothing, it
    plays as `Careful` does, and bets by the rule of thumb. Without a `seed`, it takes a fresh one.
    """

    KIND = style.BEST

    betting: Betting = best_bet
    seed: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        # Use the last random stream: a game with the same seed shuffles from the first ones.
        self._dice.seed, self._dice.stream = check_seed(self.seed), chance.WORD


@dataclass(frozen=True, kw_only=True)
class Remembers(Best):
    """Best play, with a memory of the cards that it has seen go under the deck.

    `memory` is `all`, `aces` for where the aces are, or a number for just so many of the last cards. To play a hand
    ahead it must know the `others`: a bot for each seat, its own left aside. Without them it expects best play.
    """

    KIND = style.REMEMBERS

    memory: Literal["all", "aces"] | int = "all"
    others: Sequence[Bot] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        is_count = isinstance(self.memory, Integral) and not isinstance(self.memory, bool) and int(self.memory) >= 0
        if not is_count and self.memory not in ("all", "aces"):
            raise BadInput("game31.unknown_memory", typed=quoted(self.memory))

    def style(self) -> Style:
        last = state.MAX_DECK if self.memory == "all" else 0 if self.memory == "aces" else int(self.memory)
        return replace(super().style(), last_cards=min(last, state.MAX_DECK), aces=self.memory == "aces")

    def _styles(self, view: View) -> list[Style]:
        known = {seat: bot.style() for seat, bot in enumerate(self.others) if isinstance(bot, Steady)}
        known[view.turn or 0] = self.style()
        expected = replace(self.style(), kind=style.BEST)
        return [known.get(seat, expected) for seat in range(view.rules.players)]


def move_by(bot: OwnBot, game: Game) -> Move:
    """The bot's move for the seat in turn. A fault of a user's bot is a `BotError`, with a record of this position."""
    if isinstance(bot, Steady) and type(bot) in (Steady, Careful, Best, Remembers):
        return bot(game.view(game.turn))
    return read_move(ask_bot(bot, game))


def play_hands(game: Game, bots: Sequence[Bot]) -> Iterator[Game]:
    """Let one bot for each seat play on, and give the game each time that a hand is settled.

    It goes on until one seat holds all the chips. Where the rules allow it, a seat that has run out buys in.
    """
    while True:
        while (seat := game.turn) is not None:
            game = game.play(move_by(bots[seat], game))
        yield game
        if game.over:
            return
        for move in rebuys(game.view()):
            game = game.play(move)
        game = game.play(DEAL)


def rebuys(view: View) -> list[Move]:
    """A bot that has run out buys the starting number of chips again, if it may."""
    broke = [seat for seat, chips in enumerate(view.chips) if steady.buys_in(core_of(view.rules), chips)]
    return [Move("buy", view.rules.chips, seat) for seat in broke]
