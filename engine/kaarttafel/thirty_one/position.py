"""The full state of a table of 31 at one moment, with its cards as text and its events as records."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Self, get_args

from kaarttafel.thirty_one import events, rulebook, state
from kaarttafel.thirty_one.hands import HIDDEN
from kaarttafel.thirty_one.rules import Rules
from kaarttafel.thirty_one.state import CARD_NAMES, CARDS, MAX_HAND, NO_CARD, CoreRules, TableState, core_of

Cards = tuple[str, ...]


class Phase(StrEnum):
    BETTING = "betting"
    DEALER = "dealer"
    PLAYERS = "players"
    SETTLED = "settled"
    OVER = "over"


PHASES = tuple(Phase)


class Opening(NamedTuple):
    """The table just before a hand is dealt.

    `dealt` counts the hands in a row that this dealer has had before it, and `seen` the cards at the bottom of the deck
    that everyone has seen go under.
    """

    number: int
    dealer: int
    dealt: int
    chips: tuple[int, ...]
    bought: tuple[int, ...]
    deck: Cards
    seen: int = 0


def _names(cards: Iterable[int]) -> Cards:
    return tuple(map(CARD_NAMES.__getitem__, cards))


def lay_deck(table: TableState, deck: Cards, seen: int) -> None:
    table.deck[: len(deck)] = map(CARDS.__getitem__, deck)
    table.bottom, table.seen_from = len(deck), len(deck) - seen


@dataclass
class Position:
    """It is never changed once it is made. `log` holds the events of this hand."""

    rules: Rules
    core: CoreRules
    opening: Opening
    table: TableState
    log: tuple[events.Event, ...] = ()

    @classmethod
    def dealt(cls, rules: Rules, opening: Opening, before: Iterable[tuple[int, int, int]] = ()) -> Self:
        table, happened = TableState(number=opening.number, dealer=opening.dealer, dealt=opening.dealt), list(before)
        table.chips[: rules.players], table.bought[: rules.players] = opening.chips, opening.bought
        lay_deck(table, opening.deck, opening.seen)
        rulebook.begin_hand(core_of(rules), table, happened)
        return cls(rules, core_of(rules), opening, table).after(table, happened)

    def after(self, table: TableState, happened: Iterable[tuple[int, int, int]]) -> Self:
        """The position that the rulebook has made of a copy of this one's table."""
        later = type(self)(self.rules, self.core, self.opening, table)
        later.log = (*self.log, *(later._event(*each) for each in happened))
        return later

    @property
    def phase(self) -> Phase:
        return PHASES[self.table.phase]

    @property
    def turn(self) -> int | None:
        return None if self.table.phase >= state.SETTLED else self.table.turn

    @property
    def dealer(self) -> int:
        return self.table.dealer

    @property
    def hidden(self) -> int | None:
        return None if self.table.hidden == NO_CARD else self.table.hidden

    @property
    def deck(self) -> Cards:
        return _names(self.table.deck[self.table.top : self.table.bottom])

    @property
    def spent(self) -> Cards:
        """The cards that went under during this hand, and have not been drawn again."""
        return _names(self.table.deck[max(self.table.top, self.table.spent_from) : self.table.bottom])

    @cached_property
    def hands(self) -> tuple[Cards, ...]:
        return tuple(map(self.hand, range(self.rules.players)))

    def hand(self, seat: int) -> Cards:
        return _names(self.table.cards[seat * MAX_HAND : seat * MAX_HAND + self.table.sizes[seat]])

    def by_seat(self, numbers: list[int]) -> tuple[int, ...]:
        return tuple(numbers[: self.rules.players])

    @property
    def gains(self) -> tuple[int | None, ...]:
        """What each seat has won, once that is settled."""
        gains: list[int | None] = [gain or None for gain in self.by_seat(self.table.gains)]
        gains[self.dealer] = self.table.gains[self.dealer] if self.turn is None else None
        return tuple(gains)

    @property
    def allowed_bets(self) -> range:
        if self.table.phase != state.BETTING:
            return range(0)
        least, most = rulebook.bet_limits(self.core, self.table)
        return range(least, most + 1)

    @property
    def dealer_as_seen(self) -> Cards:
        """The dealer's cards as the players see them."""
        cards, drawing = self.hand(self.dealer), self.table.phase == state.DEALING
        return tuple(HIDDEN if drawing or at == self.table.hidden else card for at, card in enumerate(cards))

    def _event(self, event: int, seat: int, detail: int) -> events.Event:
        table = self.table
        score = table.scores[seat]
        match event:
            case state.DEALER_DREW:
                return events.DealerDrew(seat)
            case state.DREW:
                return events.Drew(seat, self.hand(seat)[-1], score)
            case state.DEALT:
                return events.Dealt(seat, self.hand(seat)[0])
            case state.BET:
                return events.Bet(seat, table.bets[seat], bool(detail))
            case state.BET_SETTLED:
                against = None if detail in (state.OWN_BUST, state.OWN_THIRTY_ONE) else table.scores[table.dealer]
                return events.Settled(seat, table.gains[seat], get_args(events.Cause)[detail], score, against)
            case state.STOOD:
                return events.Stood(seat, score)
            case state.HAND_BEGAN:
                return events.HandBegan(seat, table.number, bool(detail))
            case state.DEALER_HID:
                return (events.DealerSorted if table.is_sorted else events.DealerHid)(seat, self.dealer_as_seen)
            case state.DEALER_SHOWED:
                return events.DealerShowed(seat, self.hand(seat), score)
            case state.TURNED:
                return events.Turned(seat, self.hand(seat)[detail], score)
            case state.DEAL_PASSED:
                return events.DealPassed(seat, get_args(events.Passing)[detail - state.AFTER_BUST])
            case state.BOUGHT_IN:
                return events.BoughtIn(seat, detail)
            case state.GAME_ENDED:
                return events.GameEnded(seat, bool(detail))
        bare = {state.SAT_OUT: events.SatOut, state.DECK_EMPTY: events.DeckEmpty, state.RAN_OUT: events.RanOut}
        return bare[event](seat)
