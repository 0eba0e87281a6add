"""The moves of a game of 31, with checkpoints (`marks`) so that a tap need not replay the whole game."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, Self

from kaarttafel import documents
from kaarttafel.core.wire import AtMost, Json
from kaarttafel.thirty_one import Game, Move
from kaarttafel.thirty_one.moves import DEAL, read_move
from kaarttafel.thirty_one.records import MAX_MOVES, read_record
from kaarttafel.words import BadInput

# The least number of moves between marks. A replay starts at least this far back, so that the log on screen reaches
# into the previous hand.
SPACING = 120


class Step(NamedTuple):
    """`move` led to `game`. The first step of a replay has none."""

    move: Move | None
    game: Game


@dataclass(frozen=True)
class MoveLog:
    """`start` is a record without moves. Each mark is the record of a later hand's opening, with its move index `at`.

    Both stay unparsed JSON until a tap needs them.
    """

    start: Json
    moves: Annotated[tuple[str, ...], AtMost(MAX_MOVES)] = ()
    marks: Annotated[tuple[Json, ...], AtMost(MAX_MOVES // SPACING)] = ()

    def __post_init__(self) -> None:
        for mark in self.marks:
            documents.whole_field(mark, "at", range(len(self.moves) + 1))

    @classmethod
    def of(cls, game: Game) -> Self:
        record = game.record()
        moves = record.pop("moves")
        return cls(record).extended(read_record(record), map(read_move, moves))[0]

    def steps(self, until: int | None = None, *, whole: bool = False) -> list[Step]:
        """Replay up to move `until`, starting from a recent mark, or from the beginning if `whole`."""
        until = len(self.moves) if until is None else until
        earlier = [] if whole else [mark for mark in self.marks if mark["at"] <= until - SPACING]
        opening, since = (earlier[-1], earlier[-1]["at"]) if earlier else (self.start, 0)
        moves = [read_move(text) for text in self.moves[since:until]]
        # One deck more than these moves need, for a deal that follows them.
        passed = self.moves[:since].count(str(DEAL))
        decks = documents.field(self.start, "shuffles", list, [])[passed : passed + moves.count(DEAL) + 1]
        steps = [Step(None, read_record(opening | {"shuffles": self.start.get("shuffles") if whole else decks}))]
        for move in moves:
            steps.append(Step(move, steps[-1].game.play(move)))
        return steps

    def game(self, until: int | None = None) -> Game:
        return self.steps(until)[-1].game

    def extended(self, game: Game, moves: Iterable[Move]) -> tuple[Self, Game]:
        """The log and the game after these moves. `game` must be the position at the end of this log."""
        made, marks = list(self.moves), list(self.marks)
        for move in moves:
            if len(made) >= MAX_MOVES:
                raise BadInput("play31.too_long", limit=MAX_MOVES)
            game = game.play(move)
            made.append(str(move))
            if move == DEAL and len(made) >= (marks[-1]["at"] if marks else 0) + SPACING:
                # The decks of later hands are in `start` already.
                alone = Game.from_opening(game.rules, game.history[-1].opening, game.shuffles._replace(recorded=()))
                marks.append(alone.record() | {"at": len(made)})
        return replace(self, moves=tuple(made), marks=tuple(marks)), game

    def cut(self, length: int) -> Self:
        return replace(self, moves=self.moves[:length], marks=tuple(m for m in self.marks if m["at"] <= length))
