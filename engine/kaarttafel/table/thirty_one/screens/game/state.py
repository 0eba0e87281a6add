"""The state of the table of 31, and the actions that only this table has."""

from dataclasses import dataclass
from typing import Annotated, Literal

from kaarttafel.core.wire import passing
from kaarttafel.table.actions import Action
from kaarttafel.table.thirty_one.screens.game.move_log import MoveLog
from kaarttafel.thirty_one.exact_odds.dealer import STANDS_ON, read_bot_dealer

FirstDealer = Literal["by_lot", "you", "a_bot"]
Memory = Literal["nothing", "aces", "all"]
Pace = Literal["calm", "normal", "quick"]


@dataclass(frozen=True, kw_only=True)
class Wishes:
    """The reader's preferences besides the rules. With `sort`, their open cards are sorted when they deal."""

    first_dealer: FirstDealer = "by_lot"
    dealer_stands: int | str = STANDS_ON
    coach: bool = True
    pace: Pace = "normal"
    sort: bool = False
    memory: Memory = "nothing"

    @property
    def dealer(self) -> int | Literal["best"]:
        """How the bots deal, unless they have a `memory`."""
        return read_bot_dealer(self.dealer_stands)


@dataclass(frozen=True, kw_only=True)
class State:
    """The reader plays seat `you`. `games` counts the new games, and selects each one's deal.

    During a replay, `at` is the move that is shown and `looking_from` the seat. For a game that came from a file,
    `opened` is the number of moves that the file had.
    """

    log: MoveLog
    wishes: Wishes
    you: Annotated[int, range(16)] = 0
    games: Annotated[int, range(2**31)] = 0
    setting_up: bool = False
    at: Annotated[int, range(10**6)] | None = None
    looking_from: Annotated[int, range(16)] | None = None
    opened: int | None = None
    asked: Literal["", "hint", "download"] = passing("")
    fault: str = passing("")


class Skip(Action):
    """The bots play on until the reader is asked again."""


class SetUp(Action): ...


class Close(Action): ...


class NewGame(Action): ...


class Wish(Action):
    """The coach or the pace has changed."""


class GoTo(Action): ...


class Seat(Action): ...


class ToEnd(Action): ...
