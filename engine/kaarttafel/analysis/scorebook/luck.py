"""Luck or skill: a permutation test of whether the leader is further ahead than chance explains.

The exchange causes streaks, so rounds are not independent, and the usual tests find a better player among equals. But
among equals, how the places change from one round to the next does not depend on who holds them. So the test shuffles
those changes and replays them from the first round, which preserves how long titles last at this table.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kaarttafel.president.scorebook.evening import Evening, Result, people_of, person
from kaarttafel.president.scorebook.standings import TIE_BREAK, standings

LEVEL = 0.05
# A long sheet gets fewer replays, to keep the total number of replayed places under `MOST_PLACES`.
REPLAYS, FEWEST_REPLAYS, MOST_PLACES = 4000, 400, 40_000_000
# Rule sets with fewer rounds than this are pooled, because alone they have too few changes to shuffle.
FEWEST_UNDER_A_RULE = 5
FEWEST_MORE_ROUNDS, MOST_MORE_ROUNDS = 10, 1000


@dataclass(frozen=True)
class Luck:
    """`best` is the mean place of `leader`, and `by_luck` has the best player's mean place in each replay.

    If players played different rounds, leads are compared in standard deviations, and `by_luck` is `converted` to the
    leader's rounds. `more_rounds` would make this lead significant; it is None if it already is, or would take too
    many.
    """

    leader: str
    best: float
    by_luck: list[float]
    p_value: float
    more_rounds: int | None
    converted: bool

    @property
    def is_skill(self) -> bool:
        return self.p_value <= LEVEL


class _Step(NamedTuple):
    """One round as a permutation. `playing` has the players in their previous finishing order, then the newcomers.

    `moves` has each one's new place, from 0, and `gains` its distance above the middle. Steps of one `kind` are
    shuffled.
    """

    playing: list[int]
    newcomers: list[int]
    moves: list[int]
    gains: list[float]
    kind: Hashable


def luck(evenings: Sequence[Evening], seed: int = 1) -> Luck:
    dice = np.random.default_rng(seed)
    numbers = {one: number for number, one in enumerate(sorted(people_of(evenings)))}
    lines = standings(evenings)
    replays = max(FEWEST_REPLAYS, min(REPLAYS, MOST_PLACES // sum(line.rounds for line in lines)))
    replayed = np.zeros((replays, len(numbers)))
    for evening in evenings:
        _replay(_steps(evening, [numbers[person(name)] for name in evening.names], dice), replayed, dice)
    deviations = np.sqrt([line.variance for line in lines])
    lucky = (replayed[:, [numbers[person(line.name)] for line in lines]] / deviations).max(axis=1)
    leader = lines[0]
    gained, middle = leader.ahead + TIE_BREAK * leader.presidencies, leader.places + leader.ahead
    lead = gained / deviations[0]
    p_value = float(1 + (lucky >= lead - 1e-10).sum()) / (1 + replays)
    return Luck(
        leader=leader.name,
        best=(middle - gained) / leader.rounds,
        by_luck=((middle - lucky * deviations[0]) / leader.rounds).tolist(),
        p_value=p_value,
        more_rounds=None if p_value <= LEVEL else _more_rounds(lead, np.quantile(lucky, 1 - LEVEL), leader.rounds),
        converted=len({round(line.variance, 6) for line in lines}) > 1,
    )


def _more_rounds(lead: float, needed: float, rounds: float) -> int | None:
    """In standard deviations, a real lead grows with the square root of the rounds, while a lucky one does not."""
    more = rounds * ((needed / lead) ** 2 - 1) if lead > 0 else math.inf
    if more > max(MOST_MORE_ROUNDS, rounds):
        return None
    step = 10 if more < 200 else 50
    return max(FEWEST_MORE_ROUNDS, step * math.ceil(more / step))


def _steps(evening: Evening, numbers: Sequence[int], dice: np.random.Generator) -> list[_Step]:
    held = Counter(result.rules for result in evening.rounds)
    steps, before = [], list[int]()
    for result in evening.rounds:
        order = _order(result, numbers, dice)
        newcomers = [player for player in order if player not in before]
        entering = [player for player in before if result.place(player)] + newcomers
        gains = [(len(order) + 1) / 2 - result.mean_place(player) for player in entering]
        if result.president is not None:
            gains[entering.index(result.president)] += TIE_BREAK
        kind = len(order), len(newcomers), result.rules if held[result.rules] >= FEWEST_UNDER_A_RULE else None
        numbered = [numbers[player] for player in entering]
        steps.append(
            _Step(numbered, numbered[len(order) - len(newcomers) :], [*map(order.index, entering)], gains, kind)
        )
        before = order
    return steps


def _order(result: Result, numbers: Sequence[int], dice: np.random.Generator) -> list[int]:
    """The finishing order, with ties broken at random so that the order of the sheet's columns does not matter."""
    order = sorted(result.order, key=numbers.__getitem__)
    if len({result.places[player] for player in order}) < len(order):
        dice.shuffle(order)
    return sorted(order, key=result.places.__getitem__)


def _replay(steps: Sequence[_Step], totals: NDArray[np.float64], dice: np.random.Generator) -> None:
    """Add each player's gains in every replay to `totals`. Each round takes a random change of its own kind."""
    replays = len(totals)
    of_kind = defaultdict(list)
    for step in steps:
        of_kind[step.kind].append(step)
    moves = {kind: np.array([step.moves for step in alike]) for kind, alike in of_kind.items()}
    gains = {kind: np.array([step.gains for step in alike]) for kind, alike in of_kind.items()}
    drawn = {kind: iter(_shuffled(range(len(alike)), replays, dice).T) for kind, alike in of_kind.items()}
    row = np.arange(replays)[:, None]
    standing = np.empty((replays, 0), np.int16)
    for step in steps:
        if len(step.playing) - len(step.newcomers) < standing.shape[1]:
            standing = standing[np.isin(standing, step.playing)].reshape(
                replays, len(step.playing) - len(step.newcomers)
            )
        entering = np.hstack([standing, _shuffled(step.newcomers, replays, dice)]) if step.newcomers else standing
        picked = next(drawn[step.kind])
        totals[row, entering] += gains[step.kind][picked]
        standing = np.empty_like(entering)
        standing[row, moves[step.kind][picked]] = entering


def _shuffled(items: Sequence[int], times: int, dice: np.random.Generator) -> NDArray[np.int16]:
    return dice.permuted(np.tile(np.array(items, np.int16), (times, 1)), axis=1)
