"""What `simulate`, `compare` and `sweep` share."""

import gc
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Annotated, TypeVar

import typer

from kaarttafel.analysis.president.simulator.experiment import Experiment, thread_count
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.cli.flags import INTERRUPTED
from kaarttafel.cli.usage import whole_number
from kaarttafel.core.options import Settings
from kaarttafel.president import Rules
from kaarttafel.president.house_rules.versions import VERSIONS
from kaarttafel.president.records import base_settings
from kaarttafel.words import say

T = TypeVar("T")
SECONDS_BEFORE_NOTICE = 4

Preset = Annotated[str | None, typer.Option(metavar="NAME", help=f"The version to start from: {', '.join(VERSIONS)}.")]
Code = Annotated[
    str | None, typer.Option("--code", metavar="CODE", help="A rule code to start from, instead of a preset.")
]
Players = Annotated[int | None, whole_number("From 2 to 16; 4 if left out.")]
Bots = Annotated[
    str,
    typer.Option(
        metavar="NAMES",
        help="random, lowest, careful or searcher; one per player with commas; or mixed: one careful among lowest.",
    ),
]
Matches = Annotated[int | None, whole_number("Independent matches: 2000, or 20 with searcher.")]
Rounds = Annotated[int | None, whole_number("Rounds in each match: 50, or 5 with searcher.")]
Seed = Annotated[int, whole_number("The same seed gives the same deals.")]
Threads = Annotated[int | None, whole_number("Every core if left out. It changes no result.")]


def shared_settings(preset: str | None, code: str | None, players: int | None, flags: Sequence[str] | None) -> Settings:
    """`--players` and `--rule` go on top of the preset or the code."""
    named = [] if players is None else [f"players={players}"]
    return base_settings(preset, code) | Rules.read_settings([*named, *(flags or ())])


def load_simulator(experiment: Experiment, lang: str) -> None:
    """Load the compiled code, or compile it."""

    def work() -> None:
        from kaarttafel.analysis.president.simulator.pieces import simulators

        simulators(experiment)

    run_interruptibly(work, lang)


def run_interruptibly(work: Callable[[], T], lang: str) -> T:
    """Run work that may have to compile first. The compiler ignores Ctrl-C, so the work runs in another thread."""
    with ThreadPoolExecutor(1) as pool:
        try:
            loading = [pool.submit(work)]
            ticks = 0
            while wait(loading, 0.1).not_done:
                ticks += 1
                if ticks == 10 * SECONDS_BEFORE_NOTICE:
                    print(say("simulation.compiling", lang), file=sys.stderr, flush=True)
        except KeyboardInterrupt:
            # An orderly exit would wait for the compiler. Its cache is written atomically, so it stays valid.
            os._exit(INTERRUPTED)
    # Otherwise the garbage collector visits all of the compiler's objects at exit, which makes Ctrl-C slow.
    gc.freeze()
    return loading[0].result()


def play(experiment: Experiment, threads: int | None, lang: str) -> tuple[Outcome, float]:
    threads = thread_count(threads)
    load_simulator(experiment, lang)
    from kaarttafel.analysis.president.simulator.threads import run
    from kaarttafel.analysis.progress import progress_bar

    with progress_bar(say("simulation.playing", lang)) as progress:
        return run(experiment, threads, progress)
