"""The moves of 31 and their notation."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from kaarttafel.thirty_one import state
from kaarttafel.words import LANGUAGES, BadInput, quoted, say

Kind = Literal["bet", "draw", "stand", "hide", "hide_sorted", "buy", "deal", "stop"]
# How many numbers follow each word.
_NUMBERS: dict[Kind, int] = {"bet": 1, "draw": 0, "stand": 0, "hide": 1, "buy": 2, "deal": 0, "stop": 0}
_NOTATION = re.compile(
    r"\s*([^\W\d]+)[\s:=]*(?:(-?\d{1,9})(?:[\s,]+(-?\d{1,9}))?)?(?:[\s,]+(sorted|gesorteerd))?[\s.!]*"
)
_LONGEST = 60


class Move(NamedTuple):
    """`bet 5`, `draw`, `stand`, `hide 1`, `hide 1 sorted`, `buy 2 50`, `deal` or `stop`.

    `number` is the chips of a bet or a buy-in, or which of the dealer's cards stays face down, counting from 1.
    `seat` is who buys in.
    """

    kind: Kind
    number: int = 0
    seat: int = 0

    def __str__(self) -> str:
        match self.kind:
            case "bet" | "hide":
                return f"{self.kind} {self.number}"
            case "hide_sorted":
                return f"hide {self.number} sorted"
            case "buy":
                return f"buy {self.seat} {self.number}"
        return self.kind


DRAW, STAND, DEAL, STOP = Move("draw"), Move("stand"), Move("deal"), Move("stop")


def move_number(move: Move) -> int:
    """A move within a hand, as the rulebook takes it."""
    if move.kind in ("draw", "stand"):
        return state.DRAW if move.kind == "draw" else state.STAND
    return move.number if move.kind == "bet" else move.number - 1 + state.SORTED * (move.kind == "hide_sorted")


def numbered_move(number: int) -> Move:
    """The reverse of `move_number`, for all moves but bets."""
    if number in (state.DRAW, state.STAND):
        return DRAW if number == state.DRAW else STAND
    return Move("hide_sorted" if number >= state.SORTED else "hide", number % state.SORTED + 1)


def read_move(move: Move | str) -> Move:
    """Parse a move in the notation, or as people type it: in any letter case, and in Dutch. A `Move` is kept."""
    if not isinstance(move, str):
        return move
    if len(move) > _LONGEST:
        raise BadInput("game31.not_a_move", typed=quoted(move))
    return _read(move)


@lru_cache(maxsize=1024)
def _read(text: str) -> Move:
    if found := _NOTATION.fullmatch(text.casefold()):
        numbers = [int(number) for number in found.groups()[1:3] if number]
        for kind, count in _NUMBERS.items():
            words = [word for lang in LANGUAGES for word in say(f"game31.typed.{kind}", lang).split()]
            if found[1] in words and len(numbers) == count and (kind == "hide" or not found[4]):
                return Move("hide_sorted" if found[4] else kind, *reversed(numbers))
    raise BadInput("game31.not_a_move", typed=quoted(text))
