"""The rulebook and the bots, compiled. They run on NumPy records that have the fields of their dataclasses."""

import dataclasses
import dis
import sys
from collections.abc import Mapping, Sequence
from types import ModuleType
from typing import Any

import numpy as np

from kaarttafel.analysis import compiling, mask_methods, one_piece
from kaarttafel.analysis.president import counting, matches
from kaarttafel.analysis.president.counting import Counts
from kaarttafel.cards import chance
from kaarttafel.president import rules as declaration
from kaarttafel.president.bots import lineup, weights
from kaarttafel.president.bots.habits import HABITS
from kaarttafel.president.bots.searcher import PLAYOUTS
from kaarttafel.president.rulebook import bits, core, dealing, listing, order, plays, state, tricks
from kaarttafel.president.rulebook.state import MAX_PLAYERS, CoreRules

PLAIN_MODULES = (chance, bits, order, plays, tricks, dealing, listing, *lineup.MODULES, lineup, counting, matches)
_HOT_LOOPS = ("lowest_play", "threefry")
SOURCES = (*PLAIN_MODULES, declaration, core, state, weights, compiling, mask_methods, one_piece, sys.modules[__name__])


def _fields(value: Any) -> Mapping[str, Any]:
    if isinstance(value, CoreRules):
        return value._asdict()
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}


def _layout(value: Any) -> np.dtype[Any]:
    if isinstance(value, int):
        return np.dtype(np.int64)
    if isinstance(value, list):
        return np.dtype((_layout(value[0]), len(value)))
    return np.dtype([(name, _layout(part)) for name, part in _fields(value).items()], align=True)


def _words(value: Any) -> list[int]:
    if isinstance(value, int):
        return [value]
    if isinstance(value, list) and isinstance(value[0], int):
        return value
    return [word for part in (value if isinstance(value, list) else _fields(value).values()) for word in _words(part)]


def record(value: Any) -> Any:
    """A copy of `CoreRules`, or of a dataclass of integers, lists and dataclasses, that compiled code can change."""
    return None if value is None else np.array(_words(value), np.int64).view(_layout(value))[0]


def _make_jitable(module: ModuleType) -> None:
    """Inlining the functions without a loop nearly doubles the speed, and costs no time to compile."""

    def is_inlined(name: str) -> bool:
        if module in (bits, order, plays, tricks, *lineup.INLINED):
            return name not in lineup.CALLED
        if name in _HOT_LOOPS:
            return True
        has_loop = any("BACKWARD" in step.opname for step in dis.get_instructions(getattr(module, name)))
        return not has_loop and module is not matches and name not in lineup.CALLED

    one_piece.make_parts(module, is_inlined)


for _module in PLAIN_MODULES:
    _make_jitable(_module)

COUNTS = _layout(Counts())


@one_piece.whole(SOURCES)
def _play(rules: Any, run: Any, first: int, counts: Any, places: Any, sense: Any, search: Any, guests: None) -> None:
    for index in range(len(counts)):
        matches.play_match(rules, run, first + index, counts[index], places[index], sense, search, guests)
        if run.stopped:
            return


class Machine:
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
        """The `Counts` of the matches from number `first` on. The first call, even for none, loads the code."""
        counts = np.zeros(count, COUNTS)
        _play(self._rules, self._run, first, counts, np.zeros((count, 0), np.int64), *self._memories, None)
        return counts

    def places(self, first: int, count: int) -> Any:
        """For each of these matches, every player's place in one round after another."""
        places = np.zeros((count, self._size), np.int64)
        _play(self._rules, self._run, first, np.zeros(count, COUNTS), places, *self._memories, None)
        return places

    def stop(self) -> None:
        """End `play` at its next move, from another thread. What it gives then is of no use."""
        self._run["stopped"] = 1
