"""A built-in bot's move, for a whole `Round` or for one seat's `View` of it."""

from dataclasses import dataclass
from typing import cast

from kaarttafel.core.jobs import Workers
from kaarttafel.president.bots import ask_bot
from kaarttafel.president.bots.seat_state import think
from kaarttafel.president.events import Origin, View
from kaarttafel.president.round import Round
from kaarttafel.president.rulebook.dealing import UPRISING_JOKERS
from kaarttafel.president.rulebook.state import TableState
from kaarttafel.words import BadInput


def bot_move(
    game: Round | View,
    bot: str = "lowest",
    *,
    seed: int = 0,
    match: int = 0,
    number: int = 0,
    workers: Workers | None = None,
    playouts: int | None = None,
) -> str:
    """The move of a bot in the seat whose turn it is, the same as it makes in round `number` of a simulated match.

    `searcher` looks for forced wins only, unless it gets `playouts` or `workers`. A view from a simulation brings
    its own `seed`, `match`, `number` and `playouts` in place of the defaults, so the bot moves as it would there.
    """
    origin: Origin | None = vars(game)["_origin"] if isinstance(game, View) else None
    if origin and not (seed or match or number):
        seed, match, number = origin.dice
    if isinstance(game, View):
        if game.turn is not None and (origin is None or game.seat != game.turn):
            raise BadInput("own_bots.not_to_move", seat=game.turn)
        # Workers are sent the round's record, which a view does not have.
        known, workers = cast(Round, _KnownRound(game)), None
        if origin and origin.choosers and bot == "searcher" and playouts is None:
            choose_play, choose_return = origin.choosers
            return think(known, bot, (seed, match, number), origin.playouts, choose_play, choose_return)
        game = known
    return ask_bot.bot_move(game, bot, seed=seed, match=match, number=number, workers=workers, playouts=playouts)


@dataclass(frozen=True)
class _KnownStart:
    view: View

    @property
    def ranking(self) -> tuple[int, ...]:
        return self.view.ranking

    def table(self) -> TableState:
        table: TableState = vars(self.view)["_origin"].table.copy()
        if self.view.uprising:
            # All know that there was one, but not with which cards, so any that cause it will do.
            table.jokers[self.ranking[-1]] = UPRISING_JOKERS
        return table


class _KnownRound:
    """As much of a `Round` as a bot reads, made of a view alone."""

    def __init__(self, view: View) -> None:
        self._view, self.start = view, _KnownStart(view)
        self.rules, self.turn, self.owed = view.rules, view.turn, view.owed

    def view(self, seat: int) -> View:
        return self._view

    def table_seen_by(self, seat: int) -> TableState:
        seen: TableState = vars(self._view)["_seen"]
        return seen.copy()
