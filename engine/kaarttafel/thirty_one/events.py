"""What happens in a game of 31, as records for a log. Scores are those of `scoring`."""

from dataclasses import dataclass
from typing import Literal

# Both are in the order of their numbers in `state`.
Cause = Literal["bust", "thirty_one", "dealer_bust", "dealer_thirty_one", "higher", "equal", "lower"]
Passing = Literal["bust", "two_hands", "no_chips"]


@dataclass(frozen=True, slots=True)
class Event:
    """`seat` is who it happened to; for something that concerns the whole table, the dealer."""

    seat: int


@dataclass(frozen=True, slots=True)
class DealPassed(Event):
    cause: Passing


@dataclass(frozen=True, slots=True)
class HandBegan(Event):
    number: int
    shuffled: bool


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    card: str


@dataclass(frozen=True, slots=True)
class Bet(Event):
    """`capped` says that the dealer's chips allowed no higher bet."""

    chips: int
    capped: bool


@dataclass(frozen=True, slots=True)
class SatOut(Event):
    """The player cannot bet, because the earlier bets already match all of the dealer's chips."""


@dataclass(frozen=True, slots=True)
class DealerDrew(Event):
    """It names no card, so that every event can be shown to every seat."""


@dataclass(frozen=True, slots=True)
class DealerHid(Event):
    """`cards` are in drawing order, with `?` for the one that stays face down."""

    cards: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class DealerSorted(DealerHid):
    """`cards` are `?` and then the open cards from low to high, so their order tells nothing."""


@dataclass(frozen=True, slots=True)
class DealerShowed(Event):
    """The dealer shows every card, on a bust, 31 or a special 14."""

    cards: tuple[str, ...]
    score: int


@dataclass(frozen=True, slots=True)
class Drew(Event):
    card: str
    score: int


@dataclass(frozen=True, slots=True)
class Stood(Event):
    score: int


@dataclass(frozen=True, slots=True)
class DeckEmpty(Event):
    """The player asked for a card, but the deck is empty, so they stand."""


@dataclass(frozen=True, slots=True)
class Turned(Event):
    card: str
    score: int


@dataclass(frozen=True, slots=True)
class Settled(Event):
    """`chips` is what the player gains: negative for a lost bet."""

    chips: int
    cause: Cause
    score: int
    dealer_score: int | None


@dataclass(frozen=True, slots=True)
class RanOut(Event):
    """The seat has no chips left."""


@dataclass(frozen=True, slots=True)
class BoughtIn(Event):
    chips: int


@dataclass(frozen=True, slots=True)
class GameEnded(Event):
    """Either `seat` holds all the chips, or the players `stopped`."""

    stopped: bool
