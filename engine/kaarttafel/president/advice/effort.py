"""The budget of advice. Budgets are counts and never times, so that a seed repeats on any machine."""

from collections.abc import Callable
from dataclasses import dataclass

from kaarttafel.president.advice import exchange_playouts
from kaarttafel.president.bots import tasks
from kaarttafel.president.bots.lineup import Search, Sense
from kaarttafel.president.rulebook.state import CoreRules, TableState

Perform = Callable[[tasks.Task, CoreRules, TableState, Sense, Search, list[int], list[int]], None]


@dataclass(frozen=True)
class Effort:
    """`cards` is how many cards all playouts together may start with, and `deals` how many deals each move may get.

    The search of an ending may visit so many `positions`, and is not tried with more than `ending` cards in play.
    """

    cards: int
    deals: range
    positions: int
    ending: int
    perform: Perform = exchange_playouts.perform

    @property
    def is_rough(self) -> bool:
        return self.perform is exchange_playouts.perform

    def deals_for(self, moves: int, cards: int, share: float = 1) -> int:
        return max(self.deals[0], min(int(share * self.cards) // (moves * cards), self.deals[-1]))

    def most_moves(self, cards: int) -> int:
        """How many moves to weigh. Interpreted, all ways to return four cards would take minutes; compiled, all fit."""
        return max(12, 2 * self.cards // (self.deals[0] * cards)) if self.is_rough else 1_000_000


ROUGH = Effort(cards=12_000, deals=range(8, 201), positions=6_000, ending=16)
