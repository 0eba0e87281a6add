"""The simulator's speed, beside OpenSpiel's `dou_dizhu` playing random moves from Python, and its scaling and memory.

Needs the extra `benchmark`. Exits with 1 if a target is missed.
"""

import math
import random
import sys
import tracemalloc
from collections.abc import Callable
from time import perf_counter

import pyspiel

from kaarttafel.analysis.president import running_estimates
from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.simulator.threads import run
from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.president import Rules
from kaarttafel.reports.president.base import ROUNDS, STRONG, WEAK
from kaarttafel.reports.president.debate import PRECISIONS

REPEATS = 5
BASE = Rules()
PLAYING = {name: found.typical for name, found in Rules.options().items() if found.group in ("playing", "powers")}
EVERY_PLAYING_RULE = BASE.replace(**PLAYING)


def dou_dizhu() -> float:
    """Moves a second. Dealing is timed, but is no move."""
    game, dice = pyspiel.load_game("dou_dizhu"), random.Random(1)
    began, moves = perf_counter(), 0
    while perf_counter() - began < 1:
        state = game.new_initial_state()
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(dice.choice(state.legal_actions()))
    return moves / (perf_counter() - began)


def speed(rules: Rules, bots: str, matches: int, rounds: int = 50, threads: int = 1) -> float:
    """Moves a second, with every measure counted and summed."""
    outcome, seconds = run(Experiment((rules,), bots, matches, rounds), threads)
    return (outcome.estimate("moves_per_round").value or 0) * matches * rounds / seconds


def best(measure: Callable[[], float]) -> float:
    return max(measure() for _ in range(REPEATS))


def peak_memory(matches: int, rounds: int) -> int:
    """In bytes. Compiled code allocates nothing, so Python sees all there is."""
    tracemalloc.start()
    speed(BASE, "lowest", matches, rounds)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def debate_seconds() -> tuple[float, float]:
    """Until the dashboard's first estimate of a question that is not stored, and until it is known to ±0.5 points."""
    began, first = perf_counter(), None
    sides = (BASE, BASE.replace(revolution=True, straights=True))
    experiments = {bots: Experiment(sides, bots, PRECISIONS["usual"], ROUNDS, seed=99) for bots in (STRONG, WEAK)}
    for so_far in running_estimates.growing(experiments, LocalWorkers(), needed=2):
        if so_far.outcomes:
            first = first or perf_counter() - began
            found = so_far.outcomes[STRONG].difference("president_stays")
            if found.low is not None and found.high is not None and found.high - found.low <= 0.01:
                return first, perf_counter() - began
    return first or math.inf, math.inf


def main() -> int:
    theirs, lowest = best(dou_dizhu), best(lambda: speed(BASE, "lowest", 12_000))
    careful = best(lambda: speed(EVERY_PLAYING_RULE, "careful", 600))
    two_threads = best(lambda: speed(BASE, "lowest", 24_000, threads=2))
    tenth = best(lambda: speed(BASE, "lowest", 1200))
    print(f"OpenSpiel dou_dizhu, random moves: {theirs / 1e6:.2f} million moves/s")
    print(f"lowest, four players, one core: {lowest / 1e6:.1f} million moves/s")
    print(f"careful, base game: {best(lambda: speed(BASE, 'careful', 600)) / 1e6:.1f} million moves/s")
    unbounded = math.inf
    targets = [
        ("lowest, in times dou_dizhu", lowest / theirs, 60, unbounded),
        ("careful under every playing rule, million moves/s", careful / 1e6, 2, unbounded),
        ("two threads, in times one", two_threads / lowest, 1.7, unbounded),
        ("ten times the work, in times as long", 10 * tenth / lowest, 8, 12),
        ("memory with 10 times the rounds, in times as much", peak_memory(2, 300_000) / peak_memory(2, 30_000), 0, 1.2),
        ("memory with 10 times the matches, in times as much", peak_memory(20_000, 10) / peak_memory(2000, 10), 0, 1.2),
    ]
    # Last, since it leaves pieces running that the other measures would count.
    first_estimate, sharp_estimate = debate_seconds()
    targets += [
        ("a debate's first estimate, seconds", first_estimate, 0, 1),
        ("a debate known to ±0.5 points, seconds", sharp_estimate, 0, 5),
    ]
    for words, found, low, high in targets:
        wanted = f"at least {low}" if high == unbounded else f"{low} to {high}"
        print(f"{words}: {found:.2f} ({wanted}: {'met' if low <= found <= high else 'MISSED'})")
    return int(not all(low <= found <= high for _, found, low, high in targets))


if __name__ == "__main__":
    sys.exit(main())
