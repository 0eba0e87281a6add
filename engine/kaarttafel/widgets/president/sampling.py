"""Experiments on the shared workers, in pieces that are always the same, so that a link repeats its result."""

import itertools
import json
from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import lru_cache
from time import monotonic
from typing import Any, Generic, TypeVar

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


def _pieces(experiment: Experiment) -> list[Piece]:
    """A small piece for a first estimate, and then larger ones."""
    glance = next(experiment.pieces(experiment.matches_in(SECONDS_FOR_A_GLANCE)))
    rest = experiment.pieces(experiment.matches_in(SECONDS_PER_PIECE), skip=glance[1])
    return [(experiment, piece) for piece in (glance, *rest)]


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
    cut = {key: _pieces(experiment) for key, experiment in experiments.items()}
    order = [(key, pieces[0]) for key, pieces in cut.items()]
    order += [(key, piece) for key, pieces in cut.items() for piece in pieces[1:]]
    outcomes: dict[K, Outcome] = {}
    done, shown_at = 0, monotonic()
    for tally in _tallies(piece for _, piece in order):
        if tally:
            key = order[done][0]
            outcomes[key] = Outcome(experiments[key], merge(outcomes[key].tally if key in outcomes else None, tally))
            done += 1
        is_due = done >= needed and monotonic() - shown_at >= SECONDS_BETWEEN_RESULTS
        if not tally or is_due or done in (needed, len(order)):
            yield SoFar(dict(outcomes) if done >= needed else {}, done / len(order))
            shown_at = monotonic()
