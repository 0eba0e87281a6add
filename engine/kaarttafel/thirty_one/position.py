"""All that there is to know about a table of 31 at one moment."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

from kaarttafel.thirty_one.events import Event, Passing
from kaarttafel.thirty_one.rules import Rules
from kaarttafel.thirty_one.scoring import Scoring

Cards = tuple[str, ...]


class Phase(StrEnum):
    BETTING = "betting"
    DEALER = "dealer"
    PLAYERS = "players"
    SETTLED = "settled"
    OVER = "over"


class Opening(NamedTuple):
    """The table just before a hand is dealt. `dealt` counts the hands in a row that this dealer has had before it."""

    number: int
    dealer: int
    dealt: int
    chips: tuple[int, ...]
    bought: tuple[int, ...]
    deck: Cards


@dataclass(kw_only=True)
class Position:
    """Every field holds an immutable value, so that a shallow copy is a position of its own.

    A bet stays among its player's `chips` until it is settled; `gains` then says what it brought. `hands` keeps
    showing cards that have gone under the deck: those of this hand are `spent`, for as long as they are in it.
    """

    rules: Rules
    scoring: Scoring
    opening: Opening
    phase: Phase
    turn: int
    chips: tuple[int, ...]
    bought: tuple[int, ...]
    deck: Cards
    hands: tuple[Cards, ...]
    scores: tuple[int, ...]
    bets: tuple[int, ...]
    gains: tuple[int | None, ...]
    hidden: int | None = None
    spent: Cards = ()
    passing: Passing | None = None
    log: tuple[Event, ...] = ()

    @property
    def dealer(self) -> int:
        return self.opening.dealer

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin

    def note(self, event: Event) -> None:
        self.log += (event,)
