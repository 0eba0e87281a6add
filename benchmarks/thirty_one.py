"""How fast the odds of 31 are, with nothing stored or cached: `python benchmarks/thirty_one.py`.

`--hands N` also plays that many fresh hands on the real game, and sets their result beside the exact edge.
"""

import argparse
import sys
import time
from collections.abc import Callable
from functools import partial

from kaarttafel.analysis import jobs
from kaarttafel.analysis.thirty_one import edge
from kaarttafel.analysis.thirty_one.exact_edge.answers import compute_edge
from kaarttafel.analysis.thirty_one.exact_edge.dealer_outcomes import outcomes_of
from kaarttafel.analysis.thirty_one.exact_edge.lattice import lattice
from kaarttafel.analysis.thirty_one.exact_edge.question import Question
from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.core import intervals
from kaarttafel.core.steps import finish
from kaarttafel.thirty_one import Game, Rules, bots, odds

SITUATION_SECONDS = {1: 0.1, 2: 0.25}
EDGE_SECONDS = {1: 5.0, 2: 10.0}


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds on the clock, and of all processors together."""
    clock, processor = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - clock, time.process_time() - processor


def report(name: str, seconds: tuple[float, float], target: float) -> bool:
    met = seconds[0] <= target
    print(f"{name:<52}{seconds[0]:8.3f} s{seconds[1]:8.3f} s CPU   target {target:g} s{'' if met else '   MISSED'}")
    return met


def slowest_situation(rules: Rules) -> tuple[float, float]:
    """One low card has the most hands ahead of it, and a person can hide the most kinds of card."""
    dealers = [("? T T", 26), ("T 4", 26), ("T 9 ?", 26), ("? T", None)]
    return max(
        timed(partial(odds, hand, dealer, rules=rules, dealer_stands=stands_on))
        for hand in "A23"
        for dealer, stands_on in dealers
    )


def whole_edge(question: Question) -> tuple[float, float]:
    lattice.cache_clear()
    outcomes_of.cache_clear()
    return timed(lambda: finish(compute_edge(question, LocalWorkers())))


def compare_with_the_game(hands: int) -> None:
    rules = Rules(players=2)
    for name, bot, stands_on in (("standing on 26", bots.Steady(), 26), ("best play", bots.Careful(), None)):
        games = (Game.start(rules, seed=1, match=match, dealer=0) for match in range(hands))
        found = intervals.mean([next(bots.play_hands(game, [bot, bot])).chips[1] - rules.chips for game in games])
        exact = edge(player_stands=stands_on).player_ev
        print(f"{name}: played {found.value:+.4f} (95%: {found.low:+.4f} to {found.high:+.4f}), exact {exact:+.4f}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=0)
    hands = parser.parse_args().hands
    LocalWorkers().ask(jobs.WARM_UP, "thirty_one")
    met = []
    for decks in (1, 2):
        rules = Rules(decks=decks)
        met.append(report(f"slowest situation, decks={decks}", slowest_situation(rules), SITUATION_SECONDS[decks]))
        for stands_on, hides in ((26, "first"), (27, "first"), (28, "first"), (26, "last")):
            seconds = whole_edge(Question.of(rules, stands_on, hides))
            met.append(
                report(f"edge, decks={decks}, stands on {stands_on}, hides {hides}", seconds, EDGE_SECONDS[decks])
            )
    if hands:
        compare_with_the_game(hands)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
