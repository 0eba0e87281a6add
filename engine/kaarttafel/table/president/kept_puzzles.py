"""The form in which a puzzle is stored in the browser or shared in a link."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Self
from urllib.parse import urlencode

from kaarttafel import documents
from kaarttafel.core import wire
from kaarttafel.core.wire import AtMost
from kaarttafel.president import Round, read_round
from kaarttafel.president.puzzles import Puzzle
from kaarttafel.table.blocks import Link
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput, say

PAGE = "president/puzzles"


@dataclass(frozen=True)
class KeptPuzzle:
    """`packed` is the round's record up to the puzzle's position, as a link token.

    A miss (a mistake saved from a review) has no `place` or `level`: the other hands stay hidden, and it asks one move.
    """

    packed: Annotated[str, AtMost(documents.MAX_LINK)]
    best: Annotated[str, AtMost(documents.MAX_NAME * 2)]
    place: Annotated[int, range(17)] = 0
    level: Annotated[int, range(6)] = 0

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        return cls(documents.pack_link(puzzle.game.record()), puzzle.best, puzzle.place, puzzle.level)

    @classmethod
    def from_link(cls, query: dict[str, str]) -> Self:
        miss = wire.read({"packed": query["puzzle"], "best": query.get("best")}, cls)
        if refusal := miss.after().refusal(miss.best):
            raise refusal
        return miss

    @property
    def seat(self) -> int:
        return self.after().turn or 0

    def after(self, moves: tuple[str, ...] = ()) -> Round:
        return _position(self.packed, moves)


@lru_cache(maxsize=512)
def _position(packed: str, moves: tuple[str, ...]) -> Round:
    if moves:
        return _position(packed, moves[:-1]).play(moves[-1])
    game = read_round(documents.unpack_link(packed))
    if game.over:
        raise BadInput("president_refusals.round_over")
    return game


def keep_as_puzzle(game: Round, best: str, context: Context) -> Link:
    """A link that adds this position, and the better move that was missed, to the reader's puzzles."""
    query = urlencode({"puzzle": documents.pack_link(game.record()), "best": best})
    return Link(say("puzzles.keep", context.lang), f"{context.lang}/{PAGE}.html?{query}#endless")
