"""Playing experiments on the threads of this process, so that Ctrl+C stops them in the middle of a match."""

import itertools
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from time import perf_counter
from typing import Any

from kaarttafel.analysis.president.simulator import runs
from kaarttafel.analysis.president.simulator.compiled import Simulator
from kaarttafel.analysis.president.simulator.experiment import Experiment, thread_count
from kaarttafel.analysis.president.simulator.interpreted import InterpretedSimulator
from kaarttafel.analysis.president.simulator.pieces import places, simulators, tally
from kaarttafel.analysis.president.simulator.places import HANDS, PLACES
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.analysis.workers import ThreadedWorkers
from kaarttafel.core.steps import Progress


class Threads(ThreadedWorkers, AbstractContextManager["Threads"]):
    """Workers for experiments alone. They also play users' bots, and the end of a `with` stops them at once."""

    def __init__(self, count: int | None) -> None:
        super().__init__(at_once=thread_count(count), seconds=0.1, patience=0.1)
        self._playing: dict[int, list[Simulator | InterpretedSimulator]] = {}
        self._stopped = False
        self._on_deal: Callable[[], None] = lambda: None

    def watch(self, experiment: Experiment, progress: Progress) -> Progress:
        """Report progress by the round for users' bots, on one thread. Gives the callback to use for each piece."""
        if not experiment.has_functions:
            return progress
        sides = sum(map(experiment.is_interpreted, range(len(experiment.sides))))
        dealt, rounds = itertools.count(1), experiment.matches * experiment.rounds * sides
        self.at_once, self._on_deal = 1, lambda: progress(next(dealt) / rounds) if progress else None
        return None

    def ask(self, job: object, piece: Any, progress: Progress = None) -> Any:
        sides = self._playing[threading.get_ident()] = simulators(piece, self._on_deal)
        if self._stopped:
            return None
        return places(piece, sides, job is HANDS) if job is PLACES or job is HANDS else tally(piece, sides)

    def __exit__(self, *error: object) -> None:
        self._stopped = True
        for simulator in itertools.chain(*self._playing.values()):
            simulator.stop()


def run(experiment: Experiment, threads: int | None = 1, progress: Progress = None) -> tuple[Outcome, float]:
    """The outcome, and the seconds that the play took. `threads=None` takes every core."""
    with Threads(threads) as here:
        simulators(experiment)
        began = perf_counter()
        (outcome,) = runs.outcomes([experiment], here, here.watch(experiment, progress))
    return outcome, perf_counter() - began
