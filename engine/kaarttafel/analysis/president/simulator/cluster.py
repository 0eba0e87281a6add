"""Experiments on a Dask cluster. Each worker needs this same version of the package."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from kaarttafel.analysis import stored
from kaarttafel.analysis.workers import RemoteWorkers, answer_json
from kaarttafel.core.jobs import Workers
from kaarttafel.words import BadInput, quoted

SECONDS_PER_TASK = 1.0
SECONDS_TO_CONNECT = 5
SECONDS_FOR_A_WORKER = 60
# Each task under way has a thread here that waits for it.
MOST_AT_ONCE = 1000


def run_job(code: str, job: str, arguments: object) -> object:
    if stored.topic_stamp("president") != code:
        raise BadInput("sweep.other_worker")
    return answer_json(job, arguments)


@contextmanager
def on_cluster(address: str, code: str) -> Iterator[Workers]:
    """The workers of the scheduler at this address, which must have this stamp of the code."""
    try:
        import distributed

        connect: Any = distributed.Client
        client = connect(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except ImportError:
        raise BadInput("sweep.no_dask") from None
    except (OSError, ValueError, TypeError):
        raise BadInput("sweep.no_scheduler", address=quoted(address)) from None

    def submit(job: str, arguments: object) -> object:
        try:
            return client.submit(run_job, code, job, arguments, pure=False).result()
        except BadInput:
            raise
        except Exception as error:
            # A lost scheduler, a killed worker and a worker without the package each have their own kind of error.
            raise BadInput("sweep.cluster_failed", address=quoted(address), cause=type(error).__name__) from error

    with client:
        try:
            client.wait_for_workers(1, timeout=SECONDS_FOR_A_WORKER)
        except TimeoutError:
            raise BadInput("sweep.no_workers", address=quoted(address)) from None
        at_once = min(2 * sum(client.nthreads().values()), MOST_AT_ONCE)
        yield RemoteWorkers(submit, at_once=at_once, seconds=SECONDS_PER_TASK)
