"""The moves of a game at the table, with marks so that no tap has to replay all of them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from kaarttafel import documents
from kaarttafel.table.view import Json
from kaarttafel.thirty_one import Game, Move, write_record
from kaarttafel.thirty_one.moves import DEAL, read_move
from kaarttafel.thirty_one.records import MAX_MOVES, read_record
from kaarttafel.words import BadInput

# Moves from one mark to the next. Play resumes at least as far back, so the log reaches into the previous hand.
SPACING = 120


class Step(NamedTuple):
    """`move` led to `game`. The first step of a replay has none."""

    move: Move | None
    game: Game


def _opening(game: Game) -> Json:
    """The decks of later hands are in the tape's `start` already."""
    alone = Game.from_opening(game.rules, game.history[-1].opening, game.shuffles._replace(gives=()))
    return write_record(alone)


@dataclass
class Tape:
    """`start` is a record without moves. A mark is the record of a later hand's opening, `at` so many moves."""

    start: Json
    moves: list[str] = field(default_factory=list)
    marks: list[Json] = field(default_factory=list)

    @classmethod
    def of(cls, game: Game) -> Self:
        record = write_record(game)
        moves = record.pop("moves")
        tape = cls(record)
        tape.add(read_record(record), map(read_move, moves))
        return tape

    @classmethod
    def read(cls, state: Json) -> Self:
        moves = documents.list_field(state, "moves", str, MAX_MOVES)
        marks = documents.list_field(state, "marks", dict, MAX_MOVES // SPACING)
        for mark in marks:
            documents.whole_field(mark, "at", range(len(moves) + 1))
        return cls(documents.field(state, "start", dict), list(moves), list(marks))

    def steps(self, until: int | None = None, *, whole: bool = False) -> list[Step]:
        """The last stretch of play up to a move; with `whole`, all of it."""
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

    def add(self, game: Game, moves: Iterable[Move]) -> list[Step]:
        """Play these moves on the game at the end of the tape."""
        steps = []
        for move in moves:
            if len(self.moves) >= MAX_MOVES:
                raise BadInput("play31.too_long", limit=MAX_MOVES)
            game = game.play(move)
            steps.append(Step(move, game))
            self.moves.append(str(move))
            if move == DEAL and len(self.moves) >= (self.marks[-1]["at"] if self.marks else 0) + SPACING:
                self.marks.append(_opening(game) | {"at": len(self.moves)})
        return steps

    def cut(self, length: int) -> None:
        self.moves = self.moves[:length]
        self.marks = [mark for mark in self.marks if mark["at"] <= length]
