"""Evenings at the real table, where a bot gets only its `View`. A user's own bots play here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from kaarttafel.analysis.thirty_one.evening import playing
from kaarttafel.analysis.thirty_one.evening.side import Piece, Side
from kaarttafel.thirty_one import Game, View, bots
from kaarttafel.thirty_one.best_play.solution import Solution
from kaarttafel.thirty_one.bots import steady
from kaarttafel.thirty_one.bots.style import BETTINGS
from kaarttafel.thirty_one.hands import value_of
from kaarttafel.thirty_one.seat_view import table_of
from kaarttafel.thirty_one.state import core_of


@dataclass
class _Betting:
    betting: str
    losses: int = 0

    def __call__(self, view: View) -> int:
        return steady.wanted_bet(core_of(view.rules), BETTINGS.index(self.betting), value_of(view.hand[0]), self.losses)


def _play_evening(side: Side, number: int, solutions: Sequence[Solution], rows: Any) -> None:
    by_first = {solution.first: solution for solution in solutions}
    bettings, others = [_Betting(player.betting) for player in side.players], [one.made() for one in side.players]
    seats: list[Any] = [
        player.own
        or player.made(
            betting=bots.best_bet if player.betting == "best" else bettings[seat],
            seed=playing.bot_seed(side.seed, number, seat),
            solutions=lambda _, first: by_first.get(first),
            others=others,
        )
        for seat, player in enumerate(side.players)
    ]
    games = bots.play_hands(Game.start(side.rules, seed=side.seed, match=number), seats)
    for row, game in zip(rows, games, strict=False):
        table = table_of(game.view())
        playing.write_row(core_of(side.rules), table, row)
        for seat, betting in enumerate(bettings):
            betting.losses = playing.losses_after(betting.losses, table.gains[seat], seat == game.dealer)


def play(piece: Piece, solutions: Sequence[Solution]) -> Any:
    """As `compiled.play`."""
    side = piece.side
    hands = np.zeros((piece.count, side.hands, playing.SEATS + playing.PER_SEAT * side.rules.players), np.int64)
    for number, rows in enumerate(hands, piece.first):
        _play_evening(side, number, solutions, rows)
    return hands
