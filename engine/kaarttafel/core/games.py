"""What both games have in common: how a position is played, how a move is refused, and how a record is replayed."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, Self, TypeVar

from kaarttafel import documents
from kaarttafel.cards.chance import SEEDS
from kaarttafel.core.options import RuleSet, plain
from kaarttafel.words import BadInput, Sentence, Series, quoted

PRESIDENT, THIRTY_ONE = "president", "thirty-one"
_NAMES = dict.fromkeys(("president", "presidenten", "klootzakken"), PRESIDENT)
_NAMES |= dict.fromkeys(("thirty_one", "31"), THIRTY_ONE)


class IllegalMove(BadInput):
    """A move that the rules refuse. `reason` is a fixed word such as `too_low`; `text(lang)` explains."""

    def __init__(self, reason: str, sentence: Sentence) -> None:
        super().__init__(sentence)
        self.reason = reason
        self.args = (reason, sentence)

    def __str__(self) -> str:
        return self.text()


class Playable(Protocol):
    """A frozen position of either game: a `Round`, a `Match` or a `Game` of 31."""

    @property
    def rules(self) -> RuleSet: ...

    @property
    def turn(self) -> int | None:
        """The seat to move, if the move is one seat's."""

    @property
    def over(self) -> bool: ...

    def options(self) -> list[str]:
        """Every legal move, in the game's notation."""

    def refusal(self, move: str) -> IllegalMove | None:
        """What `play` would raise."""

    def play(self, move: str) -> Self:
        """The next position, or `IllegalMove`."""

    def view(self, seat: int | None = None) -> object:
        """All that this seat may know; without a seat, an onlooker."""

    def record(self) -> Mapping[str, object]:
        """As JSON, with every card dealt."""


P = TypeVar("P", bound=Playable)


class IllegalRecord(IllegalMove):
    """A well-formed record in which a move breaks the rules. Rounds and moves count from 1."""

    def __init__(self, refusal: IllegalMove, move: int, round_number: int | None = None) -> None:
        where = "replay.move" if round_number is None else "replay.round_and_move"
        super().__init__(refusal.reason, Sentence(where, round=round_number, move=move, cause=refusal.sentence))
        self.refusal, self.move, self.round_number = self.args = refusal, move, round_number

    def answer(self, lang: str) -> dict[str, object]:
        """What `replay` says of it."""
        where = {} if self.round_number is None else {"round": self.round_number}
        return {"legal": False, **where, "move": self.move, "reason": self.reason, "message": self.refusal.text(lang)}


def play_through(game: P, moves: Iterable[object], round_number: int | None = None) -> P:
    """The position after a record's moves, or `IllegalRecord`."""
    for number, move in enumerate(moves, 1):
        try:
            game = game.play(str(move))
        except IllegalMove as refusal:
            raise IllegalRecord(refusal, number, round_number) from None
    return game


def check_seed(seed: int | None) -> int:
    """The seed, or a fresh one for None."""
    if seed is None:
        return secrets.randbelow(SEEDS.stop)
    if not isinstance(seed, int) or seed not in SEEDS:
        raise BadInput("documents.out_of_range", key="seed", value=seed, low=0, high=SEEDS[-1])
    return seed


def game_in(record: object, expected: Sequence[str] = (PRESIDENT, THIRTY_ONE)) -> str:
    """Which of these games a record is of, by any of its names."""
    typed = documents.game_of(record)
    if (game := _NAMES.get(plain(typed), "")) not in expected:
        raise BadInput("documents.unknown_game", typed=quoted(typed), expected=Series(map(quoted, expected), "or"))
    return game


def opened(record: Any, game: str, keys: Sequence[str]) -> Mapping[str, Any]:
    """Check that a record is of this game, and give it with its keys in their standard spelling."""
    game_in(record, [game])
    return documents.with_keys(record, keys)
