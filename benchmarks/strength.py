"""How well the bots play, and what a move costs them: `python benchmarks/strength.py`.

One bot plays matches of ten rounds against four of another. Par is a mean place of 3.00, and lower is better.
`--last --searcher-matches 300` measures `searcher` against `careful` to about 0.08.
"""

import argparse
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from kaarttafel.analysis.president.simulator.compiled import Simulator
from kaarttafel.core.jobs import cores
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
    Trial("base game", BASE, "searcher", "careful", 2.5),
)


def measure(trial: Trial, matches: int, seed: int) -> tuple[float, float, float]:
    """The mean place, the half-width of its 95% interval over matches, and CPU seconds per move of one player."""
    lineup, threads = [trial.bot] + [trial.against] * (PLAYERS - 1), min(cores(), matches)
    simulators = [Simulator(trial.rules.core, lineup, rounds=ROUNDS, seed=seed) for _ in range(threads)]
    simulators[0].play(0, 0)
    ends, start = [matches * part // threads for part in range(threads + 1)], time.process_time()
    with ThreadPoolExecutor(threads) as pool:
        counts = np.concatenate(list(pool.map(Simulator.play, simulators, ends, np.diff(ends).tolist())))
    seconds = time.process_time() - start
    places = counts["places"][:, :MAX_PLAYERS] @ np.arange(1, MAX_PLAYERS + 1) / ROUNDS
    margin = statistics.NormalDist().inv_cdf(0.975) * places.std(ddof=1) / matches**0.5
    return places.mean(), margin, seconds * PLAYERS / counts["moves"].sum()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=5000)
    parser.add_argument("--searcher-matches", type=int, default=60)
    parser.add_argument("--seed", type=int, default=2718)
    parser.add_argument("--last", action="store_true", help="only searcher against careful in the base game")
    asked = parser.parse_args()
    if min(asked.matches, asked.searcher_matches) < 2:
        parser.error("an interval needs at least 2 matches")
    missed = 0
    for trial in TRIALS[-1:] if asked.last else TRIALS:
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
