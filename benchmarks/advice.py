"""Advice, reviews and a user's bot: how long they take, and with `--reviews 200` how honest reviews are.

`python benchmarks/advice.py`. Times are processor seconds of one core, without loading the compiled code.
"""

import argparse
import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from kaarttafel import analysis
from kaarttafel.analysis.jobs import WARM_UP
from kaarttafel.analysis.president.advice import FULL, advice_for, review_of
from kaarttafel.analysis.president.simulator.experiment import Bots
from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.core.intervals import student
from kaarttafel.core.jobs import cores
from kaarttafel.president import Match, Round, Rules, View, bot_move
from kaarttafel.president.advice import review_further
from kaarttafel.president.advice.move_trials import Trials
from kaarttafel.president.advice.move_values import gain
from kaarttafel.president.advice.review import SECOND_LOOK, positions
from kaarttafel.president.bots.ask_bot import BOTS
from kaarttafel.president.codes import read_code, write_code
from kaarttafel.president.round import deal_position

TABLES = {
    "base game": Rules(),
    "many rules, six": Rules(players=6, jokers=2, wild_jokers=True, straights=True, revolution=True, suit_lock=True),
    "three, four cards swapped": Rules(players=3, exchange=4),
}
RANKS = "3456789TJQKA2"
# In places, on average.
MOST_LUCK = 0.04


def finished(rules: Rules, bot: str, seed: int) -> Round:
    """The second round of a match, with this bot as player 0 among `careful` ones."""
    match = Match.start(rules, seed, rounds=2)
    while not match.over:
        mover = bot if match.turn == 0 and match.past else "careful"
        match = (
            match.next_round()
            if match.round.over
            else match.play(bot_move(match.round, mover, seed=seed, workers=LocalWorkers()))
        )
    return match.round


def timed(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def report(name: str, seconds: float, target: float) -> bool:
    print(f"{name:<58} {seconds:5.2f} s  within {target:g}: {'yes' if seconds <= target else 'NO'}", flush=True)
    return seconds <= target


def imitation(view: View) -> object:
    if view.owed:
        return view.hand[: view.owed]
    plays = [move.split() for move in view.options if move != "pass"]
    return min(plays, key=lambda cards: (RANKS.index(cards[0][0]), -len(cards), cards)) if plays else "pass"


def speeds() -> list[bool]:
    met = []
    for name, rules in TABLES.items():
        game = finished(rules, "lowest", 1)
        asked = list(positions(game))
        slowest = max(timed(partial(advice_for, position)) for position in [*asked[:3], *asked[3::12]])
        met.append(report(f"slowest advice, {name}", slowest, 1))
        met.append(report(f"first result of a review, {name}", timed(partial(review_further, game, 0, effort=FULL)), 1))
        met.append(report(f"whole review, {name}", timed(partial(review_of, game, 0)), 5))
    lineup: Bots = [imitation, "lowest", "lowest", "lowest"]
    own = partial(analysis.rounds, bots=lineup, matches=100, rounds=10, progress=lambda share: None)
    return [*met, report("1,000 rounds with one bot in Python", timed(own), 10)]


def checked_review(bot: str, seed: int) -> tuple[float, float, list[bool]]:
    """The cost found, the luck, and for each move that is shown whether it is worse on ten times the sample."""
    game, still_worse = finished(Rules(), bot, seed), []
    review, before = review_of(game, 0), list(positions(game))
    for turn in (turn for turn in review.misses if not turn.exact):
        trials = Trials(before[turn.number], 0, FULL, seed=1)
        places = trials.play_out([turn.better, turn.move], 10 * FULL.deals_for(2, trials.cards, SECOND_LOOK))
        still_worse.append(gain(places[turn.better], places[turn.move])[0] > 0)
    return review.cost, review.luck, still_worse


def with_interval(values: list[float], digits: int = 2) -> str:
    error = statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.fmean(values):.{digits}f} ± {student(len(values) - 1) * error:.{digits}f}"


def honesty(rounds: int) -> list[bool]:
    means, checked = [], []
    with ThreadPoolExecutor(cores()) as pool:
        for bot in BOTS:
            costs, lucks, checks = zip(*pool.map(partial(checked_review, bot), range(rounds)), strict=True)
            means.append(statistics.fmean(costs))
            checked += [check for some in checks for check in some]
            print(f"{bot:<9} cost found {with_interval(list(costs))}, luck {with_interval(list(lucks))}", flush=True)
    print(f"{sum(checked)} of {len(checked)} blamed moves are still worse on ten times the sample")
    return [means == sorted(means, reverse=True), sum(checked) >= 0.9 * len(checked)]


def mean_luck(rounds: int, rules: Rules, *, first: bool) -> list[bool]:
    """Among `careful` bots. That is the yardstick, so its luck is known after a review's first step.

    The rounds are independent: last round's places are drawn at random. 4,000 of them take ten minutes of one core.
    """
    seats, light = range(rules.players), replace(FULL, cards=20_000)
    lucks: defaultdict[str, list[float]] = defaultdict(list)
    for seed in range(rounds):
        ranking = [] if first else random.Random(seed).sample(seats, len(seats))
        game = Round(deal_position(rules, seed, number=0 if first else 1, ranking=ranking))
        while not game.over:
            game = game.play(bot_move(game, "careful"))
        for seat in seats:
            luck = review_further(game, seat, effort=light, seed=seed).luck
            lucks[f"seat {seat + 1}"].append(luck)
            if first:
                lucks[f"turn {(seat - game.start.turn) % rules.players + 1} in the first trick"].append(luck)
            else:
                lucks[f"place {ranking.index(seat) + 1} in the last round"].append(luck)
    met = {who: abs(statistics.fmean(found)) <= MOST_LUCK for who, found in sorted(lucks.items())}
    for who, is_met in met.items():
        print(f"{who:<28} luck {with_interval(lucks[who], 3):>14}  within {MOST_LUCK}: {'yes' if is_met else 'NO'}")
    return list(met.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reviews", type=int, default=0, help="rounds to review for each bot, in place of the times")
    parser.add_argument("--luck", type=int, default=0, help="rounds in which to measure the mean luck of each seat")
    parser.add_argument("--first", action="store_true", help="with --luck: first rounds, which have no exchange")
    parser.add_argument("--code", default=write_code(Rules()), help="with --luck: the code of the rules")
    asked = parser.parse_args()
    LocalWorkers().ask(WARM_UP, "searcher")
    if asked.luck > 1:
        return 0 if all(mean_luck(asked.luck, read_code(asked.code), first=asked.first)) else 1
    return 0 if all(honesty(asked.reviews) if asked.reviews > 1 else speeds()) else 1


if __name__ == "__main__":
    sys.exit(main())
