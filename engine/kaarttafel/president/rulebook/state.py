"""What the rulebook reads and writes."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from kaarttafel.cards.chance import Dice

MAX_PLAYERS = 16
MAX_CARDS = 108
NOBODY = -1

# The positions of worded values in their declaration.
EQUAL_SKIPS = 2
PRESIDENT_LEADS = 1


class CoreRules(NamedTuple):
    """The options that move cards. `Rules.core` fills it."""

    players: int
    decks: int
    jokers: int
    wild_jokers: int
    equal: int
    two_clears: int
    revolution: int
    eight_cuts: int
    straights: int
    suit_lock: int
    bomb: int
    red_twos: int
    big_sets: int
    pass_once: int
    no_finish_on_two: int
    president_falls: int
    call_last_card: int
    exchange: int
    vice_exchange: int
    three_card_exchange: int
    uprising: int
    reseat: int
    wild_twos: int
    more_cards: int
    return_lowest: int
    first_lead: int


class Play(NamedTuple):
    """Cards, and how they are read: a set of `rank`, or a straight from `rank` up. A pass has no cards."""

    cards: int
    twins: int
    jokers: int
    size: int
    rank: int
    straight: int


PASS = Play(0, 0, 0, 0, 0, 0)


class Verdict(IntEnum):
    """In the order in which they are tried."""

    LEGAL = 0
    ROUND_OVER = 1
    MUST_LEAD = 2
    NOT_HELD = 3
    NOT_A_COMBINATION = 4
    WRONG_SHAPE = 5
    TOO_LOW = 6
    WRONG_SUIT = 7


# What a move brought about, as bits. `EFFECTS` names them in the same order.
TAKEN_BACK = 1 << 0
REVOLUTION = 1 << 1
BOMB = 1 << 2
TWO_CLEARS = 1 << 3
EIGHT_CUTS = 1 << 4
SUIT_LOCK = 1 << 5
WENT_OUT = 1 << 6
FOUL_FINISH = 1 << 7
PRESIDENT_FELL = 1 << 8
SKIP = 1 << 9
LOCKED_OUT = 1 << 10
TRICK_OVER = 1 << 11
ROUND_OVER = 1 << 12
EFFECTS = (
    "taken_back",
    "revolution",
    "bomb",
    "two_clears",
    "eight_cuts",
    "suit_lock",
    "went_out",
    "foul_finish",
    "president_fell",
    "skip",
    "locked_out",
    "trick_over",
    "round_over",
)


def integers(count: int) -> list[int]:
    """Declare a field that is a list here and an array in a NumPy record."""
    return field(default_factory=lambda: [0] * count)


@dataclass(kw_only=True, slots=True)
class Table(Dice):
    """One match in progress. Every field is an integer, or a list of them."""

    # By seat. `place` counts from 1, and is 0 while a seat is still in the round.
    held: list[int] = integers(MAX_PLAYERS)
    twins: list[int] = integers(MAX_PLAYERS)
    jokers: list[int] = integers(MAX_PLAYERS)
    size: list[int] = integers(MAX_PLAYERS)
    place: list[int] = integers(MAX_PLAYERS)
    player_at: list[int] = integers(MAX_PLAYERS)

    # The round. `ranking` lists the seats by their place in the round before; `playing` is a mask of seats.
    round: int = 0
    ranking: list[int] = integers(MAX_PLAYERS)
    dealer: int = 0
    president: int = NOBODY
    playing: int = 0
    turn: int = NOBODY
    moves: int = 0
    reversed: int = 0
    best_free_place: int = 0
    worst_free_place: int = 0
    played: int = 0
    played_twins: int = 0
    played_jokers: int = 0

    # The trick. `waiting` masks the seats that have yet to answer the pile; a pile of size 0 asks for a lead.
    owner: int = NOBODY
    waiting: int = 0
    locked_out: int = 0
    skipped: int = NOBODY
    pile_size: int = 0
    pile_rank: int = 0
    pile_straight: int = 0
    pile_strength: int = 0
    pile_suits: int = 0
    locked_suits: int = 0
