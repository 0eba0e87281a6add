"""Splitting experiments into pieces, and adding up their tallies. The result does not depend on the split."""

import itertools
import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.statistics.estimates import PLAY, Outcome
from kaarttafel.core.jobs import Workers
from kaarttafel.core.steps import Progress

K = TypeVar("K", bound=Hashable)
# In matches. Their counts wait in memory until the piece is over.
LARGEST_PIECE = 512


def pieces_of(experiment: Experiment, seconds: float, at_once: int = 1, skip: int = 0) -> Iterator[Experiment]:
    # Several pieces to a worker, so that they finish together.
    share = math.ceil(experiment.matches / (4 * at_once - 3))
    return experiment.pieces(min(experiment.matches_in(seconds), LARGEST_PIECE, share), skip)


def add_up(
    experiments: Mapping[K, Experiment],
    pieces: Iterable[tuple[K, Experiment]],
    workers: Workers,
    so_far: dict[K, Outcome],
) -> Iterator[K | None]:
    """Adds each piece to its outcome in `so_far`, and gives its key; None while a piece is slow."""
    keys, questions = itertools.tee(pieces)
    for tally in workers.answers(PLAY, (piece for _, piece in questions)):
        if tally is None:
            yield None
        else:
            key, _ = next(keys)
            so_far[key] = Outcome(experiments[key], so_far[key].tally + tally if key in so_far else tally)
            yield key


def outcomes(experiments: Sequence[Experiment], workers: Workers, report: Progress = None) -> Iterator[Outcome]:
    """The finished outcomes, in order. `report` gets how many are done, with a fraction for the current one."""
    return filter(None, outcomes_or_waiting(experiments, workers, report))


def outcomes_or_waiting(
    experiments: Sequence[Experiment], workers: Workers, report: Progress = None
) -> Iterator[Outcome | None]:
    """As `outcomes`, with a None while the workers are busy, for a caller that must be able to stop."""
    numbered, done = dict(enumerate(experiments)), 0.0
    so_far: dict[int, Outcome] = {}
    pieces = (
        (key, piece) for key, one in numbered.items() for piece in pieces_of(one, workers.seconds, workers.at_once)
    )
    for number in add_up(numbered, pieces, workers, so_far):
        if number is not None:
            done = number + so_far[number].matches / experiments[number].matches
            if done == number + 1:
                yield so_far.pop(number)
        else:
            yield None
        if report:
            report(done)
