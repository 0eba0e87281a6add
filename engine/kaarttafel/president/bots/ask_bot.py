"""Asking a bot for its move in a `Round`."""

from dataclasses import dataclass

from kaarttafel.core.jobs import Job, Workers
from kaarttafel.president.bots.lineup import BOTS
from kaarttafel.president.bots.searcher import PLAYOUTS
from kaarttafel.president.bots.seat_state import think
from kaarttafel.president.round import Round
from kaarttafel.words import BadInput, Series, quoted

__all__ = ["BOTS", "bot_jump", "bot_move"]

PLAYOUT_LIMITS = range(100_001)


@dataclass(frozen=True)
class Turn:
    """A round's record, which ends where `searcher` is to move, or may jump in from the seat `jumper`."""

    game: dict[str, object]
    dice: tuple[int, int, int]
    playouts: int
    jumper: int | None = None


MOVE = Job("searcher.move", Turn, str)


def bot_move(
    game: Round,
    bot: str = "lowest",
    *,
    seed: int = 0,
    match: int = 0,
    number: int = 0,
    workers: Workers | None = None,
    playouts: int | None = None,
) -> str:
    """The move of a bot in the seat whose turn it is, the same as it makes in round `number` of a simulated match.

    `searcher` plays as in the simulator when `workers` run it compiled. Otherwise it looks for forced wins only, unless
    you give it `playouts` and the time.
    """
    return _ask(game, None, bot, (seed, match, number), workers, playouts)


def bot_jump(
    game: Round,
    seat: int,
    bot: str = "careful",
    *,
    seed: int = 0,
    match: int = 0,
    number: int = 0,
    workers: Workers | None = None,
    playouts: int | None = None,
) -> str | None:
    """The move with which a bot in this seat jumps in now, or None. Before each move, ask `Round.jumpers` in order."""
    if seat not in game.jumpers():
        return None
    move = _ask(game, seat, bot, (seed, match, number), workers, playouts)
    if seat == game.turn:
        return move if "jump_in" in game.play(move).steps[-1].effects else None
    return None if move == "pass" else f"{seat}: {move}"


def _ask(
    game: Round, jumper: int | None, bot: str, dice: tuple[int, int, int], workers: Workers | None, playouts: int | None
) -> str:
    if bot not in BOTS:
        raise BadInput("president.unknown_bot", typed=quoted(bot), bots=Series(BOTS, "or"))
    if game.turn is None:
        raise BadInput("president_refusals.round_over")
    if playouts is not None and (not isinstance(playouts, int) or playouts not in PLAYOUT_LIMITS):
        raise BadInput("documents.out_of_range", key="playouts", value=playouts, low=0, high=PLAYOUT_LIMITS[-1])
    if bot == "searcher" and workers and workers.is_ready(MOVE):
        return workers.ask(MOVE, Turn(game.record(), dice, PLAYOUTS if playouts is None else playouts, jumper))
    return think(game, bot, dice, playouts or 0, jumper=jumper)
