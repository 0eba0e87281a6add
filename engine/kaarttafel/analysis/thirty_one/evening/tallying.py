"""From the rows that `playing` writes to a summary of each evening, or to a row for each seat in each hand."""

from typing import Any

import numpy as np

from kaarttafel.analysis.thirty_one.best_play.cases import solutions_of
from kaarttafel.analysis.thirty_one.evening import interpreted, playing
from kaarttafel.analysis.thirty_one.evening.results import MOMENTS, Evening
from kaarttafel.analysis.thirty_one.evening.side import Piece
from kaarttafel.cards import DECK
from kaarttafel.core.jobs import Workers
from kaarttafel.core.steps import finish


class Played:
    """The evenings of one piece. Its arrays go by evening and hand, and most also by seat."""

    def __init__(self, piece: Piece, workers: Workers) -> None:
        side = piece.side
        solutions = finish(solutions_of(side.solved_for, workers)) if side.solved_for else []
        if side.has_own_bots:
            rows = interpreted.play(piece, solutions)
        else:
            from kaarttafel.analysis.thirty_one.evening import compiled

            rows = compiled.play(piece, solutions)
        self.piece, self.rules, self.dealer = piece, side.rules, rows[..., playing.DEALER]
        self._seats = rows[..., playing.SEATS :].reshape(*self.dealer.shape, side.rules.players, playing.PER_SEAT)
        self.drawn = self.part(playing.CARDS).sum(axis=2)
        self.is_played = self.drawn > 0
        self.place = (np.arange(side.rules.players) - self.dealer[..., None]) % side.rules.players

    def part(self, column: int) -> Any:
        return self._seats[..., column]

    def evenings(self) -> list[Evening]:
        gain, chips, bet = self.part(playing.GAIN), self.part(playing.CHIPS), self.part(playing.BET)
        count, hands = len(gain), self.is_played.sum(axis=1)
        by_place = (np.arange(self.rules.players) + self.dealer[..., None]) % self.rules.players
        in_order, has_bet = (np.take_along_axis(part, by_place, axis=2) for part in (gain, bet > 0))
        has_bet[..., 0] = self.is_played
        yours = np.column_stack([np.full(count, self.rules.chips), chips[..., 0]])
        moments = np.minimum(np.arange(MOMENTS + 1) * self.piece.side.hands // MOMENTS, hands[:, None])
        # The last card of the shuffled deck gives itself away, and those after it went under in plain sight.
        is_known = self.drawn.cumsum(axis=1) >= len(DECK) * self.rules.deck_count - 1
        is_known &= self.rules.shuffle == "once"
        columns = (
            hands,
            self.dealer[:, 0],
            1 + ((self.dealer[:, 1:] != self.dealer[:, :-1]) & self.is_played[:, 1:]).sum(axis=1),
            bet.sum(axis=(1, 2)),
            gain.sum(axis=1),
            ((chips == 0) & self.is_played[..., None]).any(axis=1).astype(int),
            in_order.sum(axis=1),
            has_bet.sum(axis=1),
            np.take_along_axis(yours, moments, axis=1),
            (is_known.argmax(axis=1) + 1) * is_known.any(axis=1),
        )
        return [Evening(*values) for values in zip(*(column.tolist() for column in columns), strict=True)]

    def seat_rows(self) -> Any:
        """For each seat in each hand that was played, the numbers of `results.COLUMNS`."""
        evening, hand, seat = np.indices(self.place.shape)
        depth = (self.drawn.cumsum(axis=1) - self.drawn) * (self.rules.shuffle == "once")
        score = self.part(playing.SCORE)
        columns = np.broadcast_arrays(
            evening + self.piece.first,
            hand,
            seat,
            self.place,
            self.part(playing.FIRST_CARD),
            self.part(playing.BET),
            depth[..., None],
            self.part(playing.CARDS),
            score,
            np.take_along_axis(score, self.dealer[..., None], axis=2),
            self.part(playing.GAIN),
            self.part(playing.CHIPS),
        )
        return np.stack(columns, axis=-1)[self.is_played].reshape(-1, len(columns))
