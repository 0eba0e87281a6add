"""What the rulebook reads and writes."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from kaarttafel.cards.chance import Dice
from kaarttafel.president.declaration import MAX_PLAYERS as MAX_PLAYERS
from kaarttafel.president.declaration import Declaration
from kaarttafel.president.rulebook.core import CoreRules as CoreRules

MAX_CARDS = 108
NOBODY = -1

EQUAL_SKIPS = Declaration.options()["equal"].number("skips")
PRESIDENT_LEADS = Declaration.options()["first_lead"].number("president")
DEALER_OPENS = Declaration.options()["opener"].number("dealer")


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
    """Why a move is allowed or refused. A verdict that is due to one house rule has that rule's name."""

    # Allowed as a move of the usual kind.
    PASS, LEAD, HIGHER, LOWER, JOKERS, EQUAL, LOWER_RANK, COUNT_BEATS_RANK = range(8)
    # Allowed whatever lies on the table. `lowest` makes no use of those from `CLUB_THREE` on.
    BOMB, TWO_CLEARS, SPADE_THREE, CLEAR_RANK, JOKER_CLEARS = range(20, 25)
    CLUB_THREE, JUMP_IN = range(30, 32)
    # Refused, in the order in which they are tried.
    ROUND_OVER, MUST_LEAD, MUST_PLAY, NOT_HELD = range(40, 44)
    NO_COMBINATION, NO_STRAIGHTS, JOKER_NOT_WILD, SET_TOO_BIG = range(50, 54)
    OUT_OF_TURN, MUST_OPEN, WRONG_SHAPE, TOO_LOW, TOO_HIGH, WRONG_SUIT = range(60, 66)


# What a move can bring about, by bit; and for each, the house rule whose use it shows, if any.
EFFECTS: list[str] = []
RULE_OF_EFFECT: dict[str, str] = {}


def _effect(name: str, rule: str = "") -> int:
    """An effect with the name of an option belongs to that option. It is narrated, and the simulator counts it."""
    EFFECTS.append(name)
    RULE_OF_EFFECT[name] = name if name in Declaration.options() else rule
    return 1 << len(EFFECTS) - 1


TAKEN_BACK = _effect("taken_back")
COUNT_BEATS_RANK = _effect("count_beats_rank")
STRAIGHT_REVOLUTION = _effect("straight_revolution")
REVOLUTION = _effect("revolution")
BOMB = _effect("bomb")
TWO_CLEARS = _effect("two_clears")
CLEAR_RANK = _effect("clear_rank")
JOKER_CLEARS = _effect("joker_clears")
EIGHT_CUTS = _effect("eight_cuts")
CUT_RANK = _effect("cut_rank")
FOUR_CLEARS = _effect("four_clears")
JUMP_IN = _effect("jump_in")
SPADE_THREE = _effect("spade_three")
CLUB_THREE = _effect("club_three")
SUIT_LOCK = _effect("suit_lock")
FLIP_RANK = _effect("flip_rank")
SKIP_RANK = _effect("skip_rank")
LOWER_RANK = _effect("lower_rank")
WENT_OUT = _effect("went_out")
FOUL_FINISH = _effect("foul_finish", "no_finish_on_two")
PRESIDENT_FELL = _effect("president_fell", "president_falls")
SKIP = _effect("skip")
LOCKED_OUT = _effect("locked_out", "pass_once")
OUT_CLEARS = _effect("out_clears")
ONE_LAP = _effect("one_lap")
FLIP_ENDS = _effect("flip_ends")
TRICK_OVER = _effect("trick_over")
ROUND_OVER = _effect("round_over")


def integers(count: int) -> list[int]:
    """Declare a field that is a list here and an array in a NumPy record."""
    return field(default_factory=lambda: [0] * count)


@dataclass(kw_only=True, slots=True)
class TableState(Dice):
    """One match in progress. Every field is an integer, or a list of them."""

    # By seat. `place` counts from 1, and is 0 while a seat is still in the round.
    held: list[int] = integers(MAX_PLAYERS)
    twins: list[int] = integers(MAX_PLAYERS)
    jokers: list[int] = integers(MAX_PLAYERS)
    size: list[int] = integers(MAX_PLAYERS)
    place: list[int] = integers(MAX_PLAYERS)
    player_at: list[int] = integers(MAX_PLAYERS)

    # The round. `ranking` lists the seats by their place in the round before; `playing` is a mask of seats;
    # `reversed` is the order that holds now; `opening` masks the card that the first play must hold.
    round: int = 0
    ranking: list[int] = integers(MAX_PLAYERS)
    dealer: int = 0
    president: int = NOBODY
    playing: int = 0
    turn: int = NOBODY
    moves: int = 0
    reversed: int = 0
    opening: int = 0
    best_free_place: int = 0
    worst_free_place: int = 0
    played: int = 0
    played_twins: int = 0
    played_jokers: int = 0

    # The trick. `waiting` masks the seats that have yet to answer the pile; a pile of size 0 asks for a lead.
    # `locked_out` masks those who get no more turns. `flipped` is the part of `reversed` that ends with the trick.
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
    flipped: int = 0
    # How many natural cards of the pile's rank have been played in a row, under a rule that asks.
    row: int = 0
    # While `turn` is a seat that may act out of turn, whose turn it really is; and the seats that have said no.
    interrupted: int = NOBODY
    declined: int = 0
    # What may go on the pile, as `order` and `plays` work it out when it is laid.
    following_strengths: int = 0
    following_ranks: int = 0
    clearing_cards: int = 0

    def copy(self) -> "TableState":
        twin = object.__new__(TableState)
        for name in self.__dataclass_fields__:
            value = getattr(self, name)
            setattr(twin, name, value[:] if type(value) is list else value)
        return twin
