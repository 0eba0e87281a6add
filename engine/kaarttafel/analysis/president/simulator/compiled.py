"""The rulebook and the bots, compiled. They run on NumPy records that have the fields of their dataclasses."""

import sys
from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np

from kaarttafel.analysis.compiler import entry_point, record
from kaarttafel.analysis.compiler.arguments import ArrayOf, Ints2D, layout
from kaarttafel.analysis.president.simulator import counting, hands, matches
from kaarttafel.analysis.president.simulator.counting import Counts
from kaarttafel.analysis.president.simulator.sources import SOURCES
from kaarttafel.president.bots import lineup
from kaarttafel.president.bots.habits import HABITS
from kaarttafel.president.bots.searcher import PLAYOUTS
from kaarttafel.president.rulebook.state import MAX_PLAYERS, CoreRules

COUNTS = layout(Counts())


@entry_point([*SOURCES, counting, matches, hands, sys.modules[__name__]])
def _play(
    rules: CoreRules,
    run: matches.Run,
    first: int,
    counts: Annotated[Any, ArrayOf(Counts)],
    places: Ints2D,
    with_hands: int,
    sense: lineup.Sense,
    search: lineup.Search | None,
    own_bots: None,
) -> None:
    for index in range(len(counts)):
        if with_hands:
            hands.note_match(rules, run, first + index, counts[index], places[index], sense, search, own_bots)
        else:
            matches.play_match(rules, run, first + index, counts[index], places[index], sense, search, own_bots)
        if run.stopped:
            return


class Simulator:
    """Plays matches under one set of rules, with one bot to a player. Each thread needs its own."""

    def __init__(
        self,
        rules: CoreRules,
        bots: Sequence[str],
        *,
        rounds: int,
        seed: int,
        randomised: Sequence[str] = (),
        playouts: int = PLAYOUTS,
        habit: str = "",
    ) -> None:
        numbers = [lineup.BOTS.index(bot) for bot in bots]
        run = matches.Run(
            seed=seed,
            rounds=rounds,
            bots=numbers + [0] * (MAX_PLAYERS - len(numbers)),
            unequal_bots=len(set(numbers)) > 1,
            random_lead="lead" in randomised,
            random_seats="seats" in randomised,
        )
        self._rules, self._run = record(rules), record(run)
        search = lineup.Search(playouts=playouts) if lineup.SEARCHER in numbers else None
        self._size = rounds * rules.players
        self._memories = record(lineup.Sense(habit=HABITS.index(habit))), record(search)

    def play(self, first: int, count: int) -> Any:
        """The `Counts` of `count` matches, from number `first` on. The first call loads or compiles the code."""
        counts = np.zeros(count, COUNTS)
        _play(self._rules, self._run, first, counts, np.zeros((count, 0), np.int64), 0, *self._memories, None)
        return counts

    def places(self, first: int, count: int, with_hands: bool = False) -> Any:
        """For each of these matches, every player's place, or row of `hands`, in one round after another."""
        places = np.zeros((count, self._size * (hands.ROW if with_hands else 1)), np.int64)
        _play(self._rules, self._run, first, np.zeros(count, COUNTS), places, int(with_hands), *self._memories, None)
        return places

    def stop(self) -> None:
        """From another thread: end `play` at its next move. Its result is then meaningless."""
        self._run["stopped"] = 1
