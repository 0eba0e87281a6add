"""Who deals, swaps and leads in the next round. The rulebook decides this, on a dummy table with the same ranking."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kaarttafel.president.rulebook import dealing
from kaarttafel.president.rulebook.state import TableState
from kaarttafel.president.rules import Rules
from kaarttafel.president.scorebook.evening import Result


class Swap(NamedTuple):
    lower: int
    upper: int
    cards: int


@dataclass(frozen=True)
class Opening:
    """How a round starts, in player numbers. `ranking` is ordered by title, the president first."""

    ranking: tuple[int, ...]
    dealer: int
    leader: int
    swaps: tuple[Swap, ...]


def ranking_after(last: Result, at_table: Sequence[int]) -> tuple[int, ...]:
    """The ranking for the next round. No source covers this, so we rule that newcomers start in the middle."""
    stayers = [player for player in last.order if player in at_table]
    middle = (len(stayers) + 1) // 2
    return (*stayers[:middle], *(player for player in at_table if player not in stayers), *stayers[middle:])


def opening(rules: Rules, ranking: Sequence[int]) -> Opening:
    """`rules.players` must equal the length of `ranking`."""
    core, table = rules.core, TableState(round=1, ranking=list(range(rules.players)))
    dealing.deal(core, table, [0] * dealing.DECK_ROOM)
    swaps = [
        Swap(ranking[dealing.lower_seat(core, table, pair)], ranking[dealing.upper_seat(table, pair)], cards)
        for pair in range(dealing.PAIRS)
        if (cards := dealing.exchange_size(core, pair))
    ]
    return Opening(tuple(ranking), ranking[table.dealer], ranking[dealing.first_leader(core, table)], tuple(swaps))
