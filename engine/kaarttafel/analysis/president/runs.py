"""Playing an experiment on threads, in pieces, so that memory stays flat and Ctrl-C is heard."""

import threading
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from functools import reduce
from time import perf_counter

from kaarttafel.analysis.president import ratios
from kaarttafel.analysis.president.estimates import Outcome, Tally, merge
from kaarttafel.analysis.president.experiment import Experiment, thread_count
from kaarttafel.analysis.president.machine import Machine
from kaarttafel.analysis.steps import Progress

SECONDS_PER_PIECE = 0.1
LARGEST_PIECE = 512
SECONDS_BETWEEN_REPORTS = 0.1


def machines(experiment: Experiment) -> list[Machine]:
    """One for each side, with its code loaded. The first time ever, that means compiling it."""
    settings = {"rounds": experiment.rounds, "seed": experiment.seed, "playouts": experiment.playouts}
    made = [
        Machine(rules.core, experiment.lineup(rules), randomised=experiment.randomised, **settings)
        for rules in experiment.sides
    ]
    made[0].play(0, 0)
    return made


def run(experiment: Experiment, threads: int | None = 1, progress: Progress = None) -> tuple[Outcome, float]:
    """The outcome, and the seconds that the play took. `threads=None` takes every core."""
    threads = min(thread_count(threads), experiment.matches)
    crews = [machines(experiment) for _ in range(threads)]
    # Several pieces to a thread, so that they finish together.
    share = experiment.matches // (8 * threads) if threads > 1 else experiment.matches
    pieces = experiment.pieces(max(1, min(experiment.matches_in(SECONDS_PER_PIECE), LARGEST_PIECE, share)))
    taking, stopping = threading.Lock(), threading.Event()

    def work(crew: list[Machine]) -> Tally | None:
        total = None
        while True:
            with taking:
                piece = next(pieces, None)
            counts = piece and [machine.play(*piece) for machine in crew]
            if not counts or stopping.is_set():
                return total
            total = merge(total, ratios.tally(experiment, counts))

    everyone = [machine for crew in crews for machine in crew]
    rounds = experiment.matches * experiment.rounds * len(experiment.sides)
    began = perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        try:
            working = [pool.submit(work, crew) for crew in crews]
            while (state := wait(working, SECONDS_BETWEEN_REPORTS, FIRST_EXCEPTION)).not_done:
                for finished in state.done:
                    finished.result()
                if progress:
                    progress(sum(machine.rounds_played for machine in everyone) / rounds)
        finally:
            stopping.set()
            for machine in everyone:
                machine.stop()
    total = reduce(merge, filter(None, (finished.result() for finished in working)))
    return Outcome(experiment, total), perf_counter() - began
