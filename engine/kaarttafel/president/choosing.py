"""Asking a bot for its move in a `Round`."""

from collections.abc import Callable
from typing import Any

from kaarttafel.president import notation
from kaarttafel.president.bots import simple
from kaarttafel.president.round import Round
from kaarttafel.president.rulebook.listing import Listing
from kaarttafel.words import BadInput, Sentence, Series, quoted

BOTS = ("random", "lowest")
Lend = Callable[[str, dict[str, Any]], Any]


def bot_move(
    game: Round, bot: str = "lowest", *, seed: int = 0, match: int = 0, number: int = 0, lend: Lend | None = None
) -> str:
    """The move of a bot in the seat whose turn it is, the same as it makes in round `number` of a simulated match."""
    if bot not in BOTS:
        raise BadInput("president.unknown_bot", typed=quoted(bot), bots=Series(BOTS, "or"))
    if game.turn is None:
        raise BadInput("president_refusals.round_over")
    if game.owed:
        return " ".join(game.lowest_cards())
    core, table = game.rules.core, game.table_seen_by(game.turn)
    table.seed, table.match, table.round = seed, match, number
    play = simple.random_play(core, table, Listing()) if bot == "random" else simple.lowest_play(core, table)
    move = notation.write_play(core, table, play)
    return move + "!" * game.needs_call(move)


def advise(game: Round, *, lend: Lend | None = None) -> tuple[str, Sentence]:
    """A good move for the seat whose turn it is, and why."""
    return bot_move(game), Sentence("president.advice")
