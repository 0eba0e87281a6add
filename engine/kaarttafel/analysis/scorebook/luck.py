"""Luck or skill: the evening among evenings that luck alone makes from its own changes of place.

The exchange makes streaks, so rounds are not independent, and the usual tests find a better player among equals. But
among equals, how the places change from one round to the next does not depend on who holds them. So those changes can
be shuffled and played again from the first round, which keeps this very table's stickiness.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kaarttafel.president.scorebook.evening import Evening, Result, person
from kaarttafel.president.scorebook.standings import TIE_BREAK

LEVEL = 0.05
# Fewer for a long sheet, so that the work stays within this many places.
REPLAYS, FEWEST_REPLAYS, MOST_PLACES = 4000, 400, 40_000_000
# Rules that held for fewer rounds than this have too few changes to be shuffled by themselves.
FEWEST_UNDER_A_RULE = 5
FEWEST_MORE_ROUNDS, MOST_MORE_ROUNDS = 10, 1000


@dataclass(frozen=True)
class Luck:
    """`best` is the mean place of `leader`, and `by_luck` that of the best player in each replay.

    If not everyone played every round, leads are compared in standard deviations, and `by_luck` is `converted` to the
    leader's rounds. `more_rounds` would show a lead of this size; it is None if that is shown, or would take very many.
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
    """A round, for those who come from the round before in that order, and then the newcomers.

    `moves` is the place that each goes to, from 0, and `gains` how far that is above the middle.
    """

    playing: list[int]
    newcomers: list[int]
    moves: list[int]
    gains: list[float]
    kind: Hashable


def luck(evenings: Sequence[Evening], seed: int = 1) -> Luck:
    dice = np.random.default_rng(seed)
    names = {person(name): name for evening in reversed(evenings) for name in evening.names}
    numbers = {one: number for number, one in enumerate(sorted(names))}
    places = sum(result.players for evening in evenings for result in evening.rounds)
    replays = max(FEWEST_REPLAYS, min(REPLAYS, MOST_PLACES // places))
    replayed = np.zeros((replays, len(numbers)))
    gained, middles, spread, rounds = np.zeros((4, len(numbers)))
    for evening in evenings:
        steps = _steps(evening, [numbers[person(name)] for name in evening.names], dice)
        _replay(steps, replayed, dice)
        for step in steps:
            size = len(step.playing)
            gained[step.playing] += step.gains
            middles[step.playing] += (size + 1) / 2
            spread[step.playing] += (size * size - 1) / 12
            rounds[step.playing] += 1
    played = np.flatnonzero(rounds)
    deviation = np.sqrt(spread[played])
    leads, lucky = gained[played] / deviation, (replayed[:, played] / deviation).max(axis=1)
    lead, leader = leads.max(), played[leads.round(9).argmax()]
    p_value = float(1 + (lucky >= lead - 1e-10).sum()) / (1 + replays)
    return Luck(
        leader=names[sorted(names)[leader]],
        best=float((middles[leader] - gained[leader]) / rounds[leader]),
        by_luck=((middles[leader] - lucky * math.sqrt(spread[leader])) / rounds[leader]).tolist(),
        p_value=p_value,
        more_rounds=None if p_value <= LEVEL else _more_rounds(lead, np.quantile(lucky, 1 - LEVEL), rounds[leader]),
        converted=len(set(spread[played].round(6))) > 1,
    )


def _more_rounds(lead: float, needed: float, rounds: float) -> int | None:
    """A real lead grows with the root of the rounds, in standard deviations, and that of luck stays as it is."""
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
    """Those who share a place are put in order by lot, whichever way the sheet has its columns."""
    order = sorted(result.order, key=numbers.__getitem__)
    if len({result.places[player] for player in order}) < len(order):
        dice.shuffle(order)
    return sorted(order, key=result.places.__getitem__)


def _replay(steps: Sequence[_Step], totals: NDArray[np.float64], dice: np.random.Generator) -> None:
    """Adds each player's gains in every replay. A round gets the change of a round of its own kind."""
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
