"""What the rulebook reads and writes: integers, and lists of a fixed length, so that it can be compiled."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from kaarttafel.cards import DECK
from kaarttafel.thirty_one.hands import HIDDEN, full_deck, value_of
from kaarttafel.thirty_one.rules import Rules
from kaarttafel.thirty_one.scoring import Scoring

MAX_PLAYERS = int(Rules.options()["players"].values[-1] or 0)
# Two decks hold no 19 cards that stay under 31.
MAX_HAND = 20
MAX_DECK = 2 * len(DECK)
# Card values run from 1, the ace, to 10. A list by value has 0 for a card that is not known.
VALUES = 11

# A card's lowest bits are its value. Cards sort as their names do, which is the order from which a shuffle starts.
VALUE_BITS, UNKNOWN = 15, 0
CARDS = {name: number << 4 | value_of(name) for number, name in enumerate(sorted(DECK))} | {HIDDEN: UNKNOWN}
CARD_NAMES = {card: name for name, card in CARDS.items()}

BETTING, DEALING, PLAYING, SETTLED, OVER = range(5)
NO_CARD = -1
# A move is one of these, or the chips of a bet, or the index of the card that the dealer hides, perhaps plus `SORTED`.
DRAW, STAND, SORTED = -1, -2, MAX_HAND

# What can happen, why a bet is settled, and why the deal passes. `events` has the records for them.
DEAL_PASSED, HAND_BEGAN, DEALT, BET, SAT_OUT, DEALER_DREW, DEALER_HID, DEALER_SHOWED = range(8)
DREW, STOOD, DECK_EMPTY, TURNED, BET_SETTLED, RAN_OUT, BOUGHT_IN, GAME_ENDED = range(8, 16)
OWN_BUST, OWN_THIRTY_ONE, DEALER_BUST, DEALER_THIRTY_ONE, HIGHER, EQUAL, LOWER = range(7)
STAYS, AFTER_BUST, AFTER_TWO_HANDS, WITHOUT_CHIPS = range(4)
# What happened, to which seat, and one detail. A simulation passes None.
Log = list[tuple[int, int, int]] | None


def zeros(count: int, zero: float = 0) -> Any:
    """A field that holds a list of this fixed length."""
    return field(default_factory=lambda: [zero] * count)


@dataclass(frozen=True, kw_only=True, slots=True)
class CoreRules:
    """`Rules` as the rulebook reads them. `supply` counts the cards of each value in the pack."""

    players: int = 0
    shuffles_every_hand: bool = False
    passes_after_two: bool = False
    chips: int = 0
    min_bet: int = 0
    max_bet: int = 0
    buy_in: bool = False
    scoring: Scoring = field(default=Scoring(False, False, False, False, False))
    supply: list[int] = zeros(VALUES)


@lru_cache(maxsize=256)
def core_of(rules: Rules) -> CoreRules:
    return CoreRules(
        **{name: getattr(rules, name) for name in ("players", "chips", "min_bet", "max_bet", "buy_in", "scoring")},
        shuffles_every_hand=rules.shuffle == "every_hand",
        passes_after_two=rules.deal_passes == "bust_or_two_hands",
        supply=[0, *full_deck(rules.deck_count)],
    )


@dataclass(kw_only=True)
class TableState:
    """One hand of 31. Seats are numbered anticlockwise, so the next seat is the one to the right."""

    number: int = 1
    dealer: int = 0
    dealt: int = 0
    """The hands in a row that this dealer has had before this one."""
    phase: int = BETTING
    turn: int = 0
    hidden: int = NO_CARD
    """The index of the dealer's card that lies face down."""
    is_sorted: bool = False
    passing: int = STAYS

    deck: list[int] = zeros(MAX_DECK + MAX_PLAYERS * MAX_HAND)
    """The deck as this hand began, then the cards that went under it. Those from `top` to `bottom` are left."""
    top: int = 0
    bottom: int = 0
    seen_from: int = 0
    """Everyone has seen the cards from here on go under the deck."""
    spent_from: int = 0
    """Those from here on went under in this hand."""
    dealer_from: int = 0
    """Where the dealer's first card lay."""

    cards: list[int] = zeros(MAX_PLAYERS * MAX_HAND)
    """`MAX_HAND` places for each seat. Cards that go under the deck stay listed."""
    sizes: list[int] = zeros(MAX_PLAYERS)
    scores: list[int] = zeros(MAX_PLAYERS)
    chips: list[int] = zeros(MAX_PLAYERS)
    """A bet stays among its player's chips until it is settled."""
    bought: list[int] = zeros(MAX_PLAYERS)
    bets: list[int] = zeros(MAX_PLAYERS)
    gains: list[int] = zeros(MAX_PLAYERS)

    def copy(self) -> "TableState":
        twin = object.__new__(TableState)
        twin.__dict__ = {name: part[:] if type(part) is list else part for name, part in self.__dict__.items()}
        return twin
