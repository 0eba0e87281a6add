"""Solving 31 from nothing, a first card at a time on one core: `python benchmarks/best_play.py [CARDS]`."""

import resource
import sys
import time

from kaarttafel.analysis import jobs
from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.best_play.solution import SOLVE, FirstCard
from kaarttafel.thirty_one.hands import KINDS


def main() -> None:
    start = time.perf_counter()
    LocalWorkers().ask(jobs.WARM_UP, SOLVE.family)
    print(f"Loading or compiling the code: {time.perf_counter() - start:.1f} s")
    for decks, firsts in ((1, "".join(sys.argv[1:]) or KINDS), (2, "A")):
        for first in firsts:
            start = time.perf_counter()
            found = LocalWorkers().ask(SOLVE, FirstCard(Rules(decks=decks), first))
            seconds = time.perf_counter() - start
            print(f"decks={decks} {first}: {found.low:+.6f} to {found.high:+.6f} in {seconds:.1f} s")
    print(f"Most memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3:.0f} MB")


if __name__ == "__main__":
    main()
