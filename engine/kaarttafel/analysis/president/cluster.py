"""Experiments on a Dask cluster. Each worker needs this same version of the package."""

import itertools
from collections import deque
from collections.abc import Callable, Generator, Sequence
from typing import Any

from kaarttafel.analysis import jobs, stored
from kaarttafel.analysis.president.estimates import Outcome, Tally, merge
from kaarttafel.analysis.president.experiment import JOB, Experiment
from kaarttafel.words import BadInput, quoted

SECONDS_PER_TASK = 1.0
SECONDS_TO_CONNECT = 5
SECONDS_FOR_A_WORKER = 60
TASKS_AHEAD = 1000


def play_piece(code: str, arguments: dict[str, Any]) -> Any:
    if stored.topic_stamp("president") != code:
        raise BadInput("sweep.other_worker")
    return jobs.run(JOB, arguments)


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise BadInput("sweep.no_dask") from None
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError):
        raise BadInput("sweep.no_scheduler", address=quoted(address)) from None
    try:
        client.wait_for_workers(1, timeout=SECONDS_FOR_A_WORKER)
    except TimeoutError:
        client.close()
        raise BadInput("sweep.no_workers", address=quoted(address)) from None
    return client


def on_cluster(
    experiments: Sequence[Experiment], address: str, code: str, report: Callable[[float], None]
) -> Generator[Outcome, None, None]:
    """The outcomes in order. `report` hears how many experiments are done."""
    with _connect(address) as client:
        tasks = (
            (number, client.submit(play_piece, code, experiment.arguments(piece), pure=False))
            for number, experiment in enumerate(experiments)
            for piece in experiment.pieces(experiment.matches_in(SECONDS_PER_TASK))
        )
        ahead = deque(itertools.islice(tasks, TASKS_AHEAD))
        total: Tally | None = None
        while ahead:
            number, task = ahead.popleft()
            total = merge(total, _result(task, address))
            report(number + total["matches"] / experiments[number].matches)
            if total["matches"] == experiments[number].matches:
                yield Outcome(experiments[number], total)
                total = None
            ahead.extend(itertools.islice(tasks, 1))


def _result(task: Any, address: str) -> Any:
    try:
        return task.result()
    except BadInput:
        raise
    except Exception as error:
        # A lost scheduler, a killed worker and a worker without the package each have their own kind of error.
        raise BadInput("sweep.cluster_failed", address=quoted(address), cause=type(error).__name__) from error
