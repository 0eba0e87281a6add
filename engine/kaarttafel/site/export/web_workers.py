"""`Workers` in a browser: the Web Worker that runs this code, helped by others of its kind.

Without special headers a Web Worker cannot wait for another: their answers arrive only between two calls into Python.
So this one never waits. It hands some pieces to the helpers, does others itself, and takes a piece back when it has
nothing else to do. Every job is a pure function, so it does not matter who answers.
"""

import itertools
import json
from collections.abc import Generator, Iterable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Any, Generic, Protocol

from kaarttafel.core import wire
from kaarttafel.core.jobs import A, Job, Q, Workers
from kaarttafel.core.steps import Progress, Steps, finish, told_as

# A helper takes a few seconds and much memory to start, which is worth it only for long work.
SECONDS_ALONE = 1.5
PIECES_PER_HELPER = 2


class Helpers(Protocol):
    """See `helpers.js`. It calls `WebWorkers.hear` with each answer."""

    ready: int

    def start(self) -> None: ...

    def send(self, number: int, job: str, question: str) -> None: ...


@dataclass
class _Piece(Generic[Q, A]):
    question: Q
    sent: Future[A] | None = None
    own_answer: A | None = None

    @property
    def answer(self) -> A | None:
        has_come = self.sent and self.sent.done() and not self.sent.exception()
        return self.sent.result() if self.sent and has_come else self.own_answer

    @property
    def is_away(self) -> bool:
        return bool(self.sent and not self.sent.done())


class WebWorkers(Workers):
    def __init__(self, helpers: Helpers) -> None:
        super().__init__()
        self._helpers, self._numbers, self._seconds_worked = helpers, itertools.count(1), 0.0
        self._away: dict[int, tuple[Job[Any, Any], Future[Any]]] = {}

    def ask(self, job: Job[Q, A], question: Q, progress: Progress = None) -> A:
        return finish(_steps(job, question, self), progress)

    def start(self, job: Job[Q, A], question: Q) -> Future[A]:
        future: Future[A] = Future()
        self._away[number := next(self._numbers)] = job, future
        self._helpers.send(number, job.name, json.dumps(wire.write(question)))
        return future

    def hear(self, number: int, answer: str) -> None:
        """A helper's answer in JSON, or nothing if it has failed."""
        job, future = self._away.pop(number)
        if answer:
            future.set_result(wire.read(json.loads(answer), job.answer))
        else:
            future.set_exception(RuntimeError(f"A Web Worker could not do {job.name}"))

    def answers(
        self, job: Job[Q, A], questions: Iterable[Q], done: dict[Q, float] | None = None
    ) -> Generator[A | None, None, None]:
        if done is None:
            yield from self._shared(job, iter(questions))
            return
        # These are long solves. Two at once would take more memory than a phone allows a page.
        for question in questions:
            yield (yield from told_as(_steps(job, question, self), partial(done.__setitem__, question)))

    def _shared(self, job: Job[Q, A], questions: Iterable[Q]) -> Generator[A | None, None, None]:
        window: list[_Piece[Q, A]] = []
        while True:
            room = PIECES_PER_HELPER * self._helpers.ready
            window += map(_Piece, itertools.islice(questions, max(0, 2 * room + 2 - len(window))))
            if not window:
                return
            if window[0].answer is None:
                open_pieces = [piece for piece in window if piece.answer is None]
                # The first piece that no helper is working on; else the last, which its helper has not begun.
                own = next((piece for piece in open_pieces if not piece.is_away), open_pieces[-1])
                for piece in open_pieces:
                    if piece is not own and not piece.sent and len(self._away) < room:
                        piece.sent = self.start(job, piece.question)
                own.own_answer = self._timed(job, own.question)
                if len(open_pieces) > 1 and self._seconds_worked > SECONDS_ALONE:
                    self._helpers.start()
            yield None if window[0].answer is None else window.pop(0).answer

    def _timed(self, job: Job[Q, A], question: Q) -> A:
        began = monotonic()
        answer = self.ask(job, question)
        self._seconds_worked += monotonic() - began
        return answer


class HelperWorkers(Workers):
    """What a helper passes to its jobs. It has none of the page's solutions, and leaves work that needs them."""

    def ask(self, job: Job[Q, A], question: Q, progress: Progress = None) -> A:
        raise LookupError(f"A helper cannot ask for {job.name}")


def answer_as_helper(name: str, question: str) -> str:
    from kaarttafel.analysis import jobs

    job = jobs.named(name)
    return json.dumps(wire.write(jobs.perform(job, wire.read(json.loads(question), job.question), HelperWorkers())))


def _steps(job: Job[Q, A], question: Q, workers: Workers) -> Steps[A]:
    # A lesson does without the analysis, which is a download of its own.
    from kaarttafel.analysis import jobs

    return jobs.steps(job, question, workers)
