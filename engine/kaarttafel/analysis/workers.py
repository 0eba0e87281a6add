"""`Workers` that ask several questions side by side: on threads of this process, or in other processes."""

import itertools
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from kaarttafel.core import wire
from kaarttafel.core.jobs import A, Job, Q, Workers, cores
from kaarttafel.core.steps import Progress

# How often `answers` yields for a caller that follows the progress of each question.
PROGRESS_SECONDS = 0.2
# One long job at a time leaves the other workers free.
_background = ThreadPoolExecutor(1)


@dataclass(kw_only=True)
class ThreadedWorkers(Workers):
    """A thread waits for each open question. `answers` yields None after `patience` seconds without an answer."""

    at_once: int = field(default_factory=cores)
    patience: float = 4

    def start(self, job: Job[Q, A], question: Q) -> Future[A]:
        return _background.submit(self.ask, job, question)

    def wait_for(self, answer: Future[A], seconds: float | None) -> bool:
        return bool(wait([answer], seconds).done)

    def answers(
        self, job: Job[Q, A], questions: Iterable[Q], done: dict[Q, float] | None = None
    ) -> Generator[A | None, None, None]:
        """Only a few are asked ahead, so memory stays flat, and cancelling wastes little."""
        pool, cancelled = ThreadPoolExecutor(self.at_once), threading.Event()

        def step(question: Q, share: float) -> None:
            if cancelled.is_set():
                raise CancelledError
            if done is not None:
                done[question] = share

        asking = (pool.submit(self.ask, job, question, partial(step, question)) for question in questions)
        try:
            asked = deque(itertools.islice(asking, 2 * self.at_once))
            while asked:
                if self.wait_for(asked[0], self.patience if done is None else PROGRESS_SECONDS):
                    asked.extend(itertools.islice(asking, 1))
                    yield asked.popleft().result()
                else:
                    yield None
        finally:
            cancelled.set()
            pool.shutdown(wait=False, cancel_futures=True)


class LocalWorkers(ThreadedWorkers):
    """The threads of this process."""

    def ask(self, job: Job[Q, A], question: Q, progress: Progress = None) -> A:
        from kaarttafel.analysis import jobs

        return jobs.perform(job, question, LocalWorkers(at_once=1), progress)


@dataclass
class RemoteWorkers(ThreadedWorkers):
    """`send` has `answer_json` called in another process, and gives its result."""

    send: Callable[[str, Any], Any]

    def ask(self, job: Job[Q, A], question: Q, progress: Progress = None) -> A:
        return wire.read(self.send(job.name, wire.write(question)), job.answer)


def answer_json(name: str, question: object) -> Any:
    """The far end of `RemoteWorkers`: a job's name and its question in JSON, to the answer in JSON."""
    from kaarttafel.analysis import jobs

    job = jobs.named(name)
    return wire.write(LocalWorkers().ask(job, wire.read(question, job.question)))
