"""Experiments on the shared workers, in pieces that are always the same, so that a link repeats its result."""

import itertools
import json
import math
from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import lru_cache
from time import monotonic
from typing import Any, Generic, TypeVar

from kaarttafel.analysis.president import figures
from kaarttafel.analysis.president.estimates import Outcome, Tally, merge
from kaarttafel.analysis.president.experiment import JOB, Experiment
from kaarttafel.widgets import workers

K = TypeVar("K", bound=Hashable)
Piece = tuple[Experiment, tuple[int, int]]

AT_ONCE = 2
SECONDS_FOR_A_GLANCE, SECONDS_PER_PIECE, SECONDS_BETWEEN_RESULTS = 0.1, 0.4, 0.3
SECONDS_OF_SILENCE = 4


@lru_cache(maxsize=128)
def _ask(arguments: str) -> Any:
    return workers.ask(JOB, **json.loads(arguments))


def _tallies(pieces: Iterable[Piece]) -> Iterator[Tally | None]:
    """In order, with a None now and then while an answer is slow, as it is when the code is first compiled."""
    pool = ThreadPoolExecutor(AT_ONCE)
    asking = (pool.submit(_ask, json.dumps(experiment.arguments(piece))) for experiment, piece in pieces)
    try:
        asked = deque(itertools.islice(asking, AT_ONCE))
        while asked:
            if wait([asked[0]], SECONDS_OF_SILENCE).done:
                asked.extend(itertools.islice(asking, 1))
                yield asked.popleft().result()
            else:
                yield None
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def play(experiments: Sequence[Experiment]) -> Iterator[Outcome]:
    """Each experiment whole, in order."""
    pieces = [(one, piece) for one in experiments for piece in one.pieces(one.matches_in(SECONDS_PER_PIECE))]
    total = None
    for (experiment, _), tally in zip(pieces, filter(None, _tallies(pieces)), strict=True):
        total = merge(total, tally)
        if total["matches"] == experiment.matches:
            yield Outcome(experiment, total)
            total = None


@dataclass(frozen=True)
class SoFar(Generic[K]):
    """The outcomes of the experiments that have begun. `done` is a share of the work."""

    outcomes: Mapping[K, Outcome]
    done: float


def growing(experiments: Mapping[K, Experiment], needed: int = 1) -> Iterator[SoFar[K]]:
    """A glance at every experiment, and then each to its end. There is no outcome until the first `needed` have one."""
    outcomes = {key: begun for key, experiment in experiments.items() if (begun := figures.head_start(experiment))}
    glances, rest = [], []
    for key, experiment in experiments.items():
        if key in outcomes:
            skip = outcomes[key].matches
        else:
            glances.append((key, next(experiment.pieces(experiment.matches_in(SECONDS_FOR_A_GLANCE)))))
            skip = glances[-1][1][1]
        rest += [(key, piece) for piece in experiment.pieces(experiment.matches_in(SECONDS_PER_PIECE), skip)]
    order, first = glances + rest, list(experiments)[:needed]
    done, shown_at = 0, -math.inf
    # The None in front shows the head starts before anything has been asked.
    for step, tally in enumerate(itertools.chain([None], _tallies((experiments[key], piece) for key, piece in order))):
        if tally:
            key = order[done][0]
            outcomes[key] = Outcome(experiments[key], merge(outcomes[key].tally if key in outcomes else None, tally))
            done += 1
        share = (done + 1) / (len(order) + 1)
        if all(key in outcomes for key in first):
            if done == len(order) or monotonic() - shown_at >= SECONDS_BETWEEN_RESULTS:
                yield SoFar({key: outcomes[key] for key in experiments if key in outcomes}, share)
                shown_at = monotonic()
        elif step and not tally:
            yield SoFar({}, share)
