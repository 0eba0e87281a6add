"""Whole evenings of 31: their speed on one core, a debate's first estimate, and a check against the solution.

`python -m benchmarks.evenings` fails if a goal is missed.
"""

import sys
import time
from collections.abc import Callable

from kaarttafel.analysis import jobs
from kaarttafel.analysis.thirty_one import solve, winnings
from kaarttafel.analysis.thirty_one.evening import results
from kaarttafel.analysis.thirty_one.evening.side import Side
from kaarttafel.analysis.thirty_one.evening.studies import AMPLE
from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.core.steps import finish
from kaarttafel.reports.thirty_one.evening import QUESTIONS, EveningReport

HANDS, EVENINGS = 50, 2_000
SECONDS, FIRST_ESTIMATE_SECONDS = 20.0, 2.0
LINEUPS = ("best", "steady", "careful", "remembers,best,best,best", "remembers_aces,best,best,best", "remembers")


def within(goal: float, name: str, work: Callable[[], object]) -> bool:
    began = time.perf_counter()
    work()
    seconds = time.perf_counter() - began
    print(f"{name:<52}{seconds:7.2f} s   goal {goal:g} s{'   MISSED' * (seconds > goal)}", flush=True)
    return seconds <= goal


def on_one_core(bots: str) -> bool:
    side = Side.of(AMPLE, bots, HANDS, 1)
    steps = results.play([side], EVENINGS, LocalWorkers(at_once=1))
    return within(SECONDS, f"{HANDS * EVENINGS:,} hands of {bots}", lambda: finish(steps))


def first_estimate(question: str) -> bool:
    """With another seed than the stored evenings have."""
    report = EveningReport("en", LocalWorkers(), question=question, seed=2)
    estimates = (result for result in report.answers() if result.parts)
    return within(FIRST_ESTIMATE_SECONDS, f"The first estimate for {question}", lambda: next(estimates))


def agrees_with_the_solution() -> bool:
    rules = AMPLE.replace(players=2, shuffle="every_hand")
    dealer, proved = winnings(rules, hands=100, evenings=40_000).loc["dealer"], solve().betting(rules)
    low, high = 100 * proved.low, 100 * proved.high
    print(
        f"One player: {-dealer['high']:+.2f} to {-dealer['low']:+.2f} per 100 hands; proved {low:+.2f} to {high:+.2f}"
    )
    return bool(-dealer["high"] <= high and -dealer["low"] >= low)


def main() -> int:
    began = time.perf_counter()
    LocalWorkers().ask(jobs.WARM_UP, results.PLAY.family)
    print(f"Loading or compiling: {time.perf_counter() - began:.1f} s")
    met = [*map(on_one_core, LINEUPS), *(first_estimate(question) for question in QUESTIONS if question != "own")]
    return 0 if all([*met, agrees_with_the_solution()]) else 1


if __name__ == "__main__":
    sys.exit(main())
