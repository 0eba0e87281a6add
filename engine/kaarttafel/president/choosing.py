"""Asking a bot for its move in a `Round`."""

from collections.abc import Callable
from typing import Any

from kaarttafel.president.advice import explain
from kaarttafel.president.bots.lineup import BOTS
from kaarttafel.president.bots.searcher import PLAYOUTS
from kaarttafel.president.round import Round
from kaarttafel.president.thinking import think
from kaarttafel.words import BadInput, Sentence, Series, quoted

__all__ = ["BOTS", "advise", "bot_move"]

Lend = Callable[[str, dict[str, Any]], Any]
PLAYOUT_LIMITS = range(100_001)


def bot_move(
    game: Round,
    bot: str = "lowest",
    *,
    seed: int = 0,
    match: int = 0,
    number: int = 0,
    lend: Lend | None = None,
    playouts: int | None = None,
) -> str:
    """The move of a bot in the seat whose turn it is, the same as it makes in round `number` of a simulated match.

    `searcher` plays as in the simulator when `lend` runs it compiled. Without, it looks for forced wins only, unless
    you give it `playouts` and the time.
    """
    if bot not in BOTS:
        raise BadInput("president.unknown_bot", typed=quoted(bot), bots=Series(BOTS, "or"))
    if game.turn is None:
        raise BadInput("president_refusals.round_over")
    if playouts is None:
        playouts = PLAYOUTS if lend else 0
    if not isinstance(playouts, int) or playouts not in PLAYOUT_LIMITS:
        raise BadInput("documents.out_of_range", key="playouts", value=playouts, low=0, high=PLAYOUT_LIMITS[-1])
    if bot == "searcher" and lend:
        return str(lend("searcher.move", {"game": game.record(), "dice": [seed, match, number], "playouts": playouts}))
    return think(game, bot, (seed, match, number), playouts)


def advise(game: Round, *, lend: Lend | None = None) -> tuple[str, Sentence]:
    """A good move for the seat whose turn it is, and why. Asking again gives the same answer."""
    move = bot_move(game, "searcher", lend=lend)
    return move, explain(game, move)
