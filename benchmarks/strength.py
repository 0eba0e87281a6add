"""How well the bots play, and what a move costs them: `python benchmarks/strength.py`.

One bot plays matches of ten rounds against four of another. Par is a mean place of 3.00, and lower is better.
"""

import argparse
import statistics
import sys
import time
from typing import NamedTuple

import numpy as np

from kaarttafel.analysis.president.machine import Machine
from kaarttafel.president import Rules
from kaarttafel.president.rulebook.state import MAX_PLAYERS

PLAYERS, ROUNDS = 5, 10
PAR = (PLAYERS + 1) / 2
BASE = Rules(players=PLAYERS)
TOURNAMENT = BASE.replace(
    jokers=1, wild_jokers=True, revolution=True, eight_cuts=True, straights=True, suit_lock=True, pass_once=True
)


class Trial(NamedTuple):
    name: str
    rules: Rules
    bot: str
    against: str
    target: float


TRIALS = (
    Trial("tournament", TOURNAMENT, "careful", "lowest", 2.6),
    Trial("tournament", TOURNAMENT, "searcher", "lowest", 2.1),
    Trial("tournament", TOURNAMENT, "searcher", "careful", PAR),
    Trial("base game", BASE, "lowest", "random", PAR),
    Trial("base game", BASE, "careful", "lowest", PAR),
    Trial("base game", BASE, "searcher", "careful", PAR),
)


def measure(trial: Trial, matches: int, seed: int) -> tuple[float, float, float]:
    """The mean place, the half-width of its 95% interval over matches, and CPU seconds per move of one player."""
    machine = Machine(trial.rules.core, [trial.bot] + [trial.against] * (PLAYERS - 1), rounds=ROUNDS, seed=seed)
    machine.play(0, 0)
    start = time.process_time()
    counts = machine.play(0, matches)
    seconds = time.process_time() - start
    places = counts["places"][:, :MAX_PLAYERS] @ np.arange(1, MAX_PLAYERS + 1) / ROUNDS
    margin = statistics.NormalDist().inv_cdf(0.975) * places.std(ddof=1) / matches**0.5
    return places.mean(), margin, seconds * PLAYERS / counts["moves"].sum()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=5000)
    parser.add_argument("--searcher-matches", type=int, default=60)
    parser.add_argument("--seed", type=int, default=2718)
    asked = parser.parse_args()
    if min(asked.matches, asked.searcher_matches) < 2:
        parser.error("an interval needs at least 2 matches")
    missed = 0
    for trial in TRIALS:
        searches = trial.bot == "searcher"
        matches = asked.searcher_matches if searches else asked.matches
        place, margin, seconds = measure(trial, matches, asked.seed)
        met = place + margin < trial.target
        missed += not met
        print(
            f"{trial.name:<10}  {trial.bot:<8} against {trial.against:<7}  {place:.2f} ± {margin:.2f}  "
            f"({matches} matches)  under {trial.target:.2f}: {'yes' if met else 'NOT SHOWN'}"
            + f"  {seconds * 1000:.0f} ms a move"
            * searches,
            flush=True,
        )
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
