"""Experiments as estimates that get sharper: a quick first look at each, and then the rest of its matches."""

import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from time import monotonic
from typing import Generic

from kaarttafel.analysis.president import book_figures
from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.simulator.runs import K, add_up, pieces_of
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.core.jobs import Workers

SECONDS_FOR_A_GLANCE, SECONDS_BETWEEN_RESULTS = 0.1, 0.3


@dataclass(frozen=True)
class SoFar(Generic[K]):
    """The outcomes of the experiments that have begun. `done` is a share of the work."""

    outcomes: Mapping[K, Outcome]
    done: float


def growing(experiments: Mapping[K, Experiment], workers: Workers, needed: int = 1) -> Iterator[SoFar[K]]:
    """A quick first piece of every experiment, and then the rest. Outcomes wait until the first `needed` have one."""
    so_far = {key: begun for key, experiment in experiments.items() if (begun := book_figures.head_start(experiment))}
    glances = {key: next(pieces_of(one, SECONDS_FOR_A_GLANCE)) for key, one in experiments.items() if key not in so_far}
    pieces = list(glances.items())
    for key, one in experiments.items():
        skip = (glances.get(key) or so_far[key]).matches
        pieces += [(key, piece) for piece in pieces_of(one, workers.seconds, skip=skip)]
    first, done, shown_at = list(experiments)[:needed], 0, -math.inf
    # The leading None yields the stored outcomes before any job is asked.
    for step, added in enumerate(itertools.chain([None], add_up(experiments, pieces, workers, so_far))):
        done += added is not None
        share = (done + 1) / (len(pieces) + 1)
        if all(key in so_far for key in first):
            if done == len(pieces) or monotonic() - shown_at >= SECONDS_BETWEEN_RESULTS:
                yield SoFar({key: so_far[key] for key in experiments if key in so_far}, share)
                shown_at = monotonic()
        elif step and added is None:
            yield SoFar({}, share)
