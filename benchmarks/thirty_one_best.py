"""The best-playing bots of 31 at the real table: with equal bets, against each other and against the other bots.

`python benchmarks/thirty_one_best.py --hands 1000000 --others 50000` is the full check, and takes an hour of one core.
It fails if best play misses its value, or a bot beats it, by more than chance.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from kaarttafel.core.jobs import cores
from kaarttafel.table.thirty_one import player_coach
from kaarttafel.thirty_one import Game, Phase, Rules, bots
from kaarttafel.thirty_one.best_play.solution import stored_solution
from kaarttafel.thirty_one.exact_odds.dealer import BEST
from kaarttafel.thirty_one.hands import KINDS, full_deck

BOTS: dict[str, Callable[[int], bots.Bot]] = {
    "Best": lambda seed: bots.Best(seed=seed, betting=bots.lowest_bet),
    "Careful": lambda seed: bots.Careful(people=(0,)),
    **{f"Steady {n}": partial(lambda n, seed: bots.Steady(stands_on=n, dealer_stands=n), n) for n in (26, 27, 28)},
}
HEADS_UP = Rules(players=2)
BATCH = 100
# Three standard errors, so that a dozen comparisons seldom fail by chance.
BEYOND_CHANCE = 3


def fresh_hands(dealer: str, player: str, batch: int) -> float:
    """The player's mean gain, with a new shuffle for each hand."""
    seats = [BOTS[dealer](2 * batch), BOTS[player](2 * batch + 1)]
    deals = (Game.start(HEADS_UP, seed=1, match=batch * BATCH + hand, dealer=0) for hand in range(BATCH))
    return statistics.fmean(next(bots.play_hands(deal, seats)).chips[1] - HEADS_UP.chips for deal in deals)


def estimate(values: list[float]) -> tuple[float, float]:
    return statistics.fmean(values), statistics.stdev(values) / len(values) ** 0.5


def per_hundred(mean: float, error: float) -> str:
    return f"{100 * mean:+6.2f} ± {196 * error:.2f}"


def bracket() -> tuple[float, float]:
    solved = [(stored_solution(HEADS_UP, kind), count / 52) for kind, count in zip(KINDS, full_deck(1), strict=True)]
    return sum(s.low * share for s, share in solved if s), sum(s.high * share for s, share in solved if s)


def coach_times(hands: int) -> list[float]:
    """Of each hint in some hands. The first loads the solution."""
    times, bot = [], bots.Steady()
    for match in range(hands):
        game = Game.start(HEADS_UP, seed=3, match=match, dealer=0).play("bet 1").play("draw")
        while game.phase is not Phase.SETTLED:
            began = time.process_time()
            player_coach.hint(game.view(game.turn), BEST, "en")[0].text("en")
            times.append(time.process_time() - began)
            game = game.play(bot(game.view(game.turn)))
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=20_000, help="of best play against itself")
    parser.add_argument("--others", type=int, default=2_000, help="for each other pair")
    asked = parser.parse_args()
    first, *times = (1000 * seconds for seconds in coach_times(200))
    print(
        f"A hint: the first {first:.0f} ms; then median {statistics.median(times):.1f} ms, slowest {max(times):.0f} ms"
    )
    (low, high), faults = bracket(), 0
    print(f"The player's chips per 100, with 95% intervals. Solved: {100 * low:+.3f} to {100 * high:+.3f}")
    rivals = [name for name in BOTS if name != "Best"]
    with ProcessPoolExecutor(cores()) as pool:
        for dealer, player in [("Best", "Best"), *(("Best", r) for r in rivals), *((r, "Best") for r in rivals)]:
            count = asked.hands if dealer == player else asked.others
            mean, error = estimate(list(pool.map(partial(fresh_hands, dealer, player), range(count // BATCH))))
            too_high = dealer == "Best" and mean > high + BEYOND_CHANCE * error
            too_low = player == "Best" and mean < low - BEYOND_CHANCE * error
            faults += too_high or too_low
            verdict = "  BEYOND CHANCE" * (too_high or too_low)
            print(f"{dealer:>9} deals to {player:<9} {count:>9,} hands {per_hundred(mean, error)}{verdict}", flush=True)
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
