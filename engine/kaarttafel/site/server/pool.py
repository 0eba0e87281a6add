"""The workers that all visitors share: they take turns, and equal questions get one answer. loky runs them."""

import json
import logging
import os
import signal
import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Future
from typing import Any

from loky import ProcessPoolExecutor

from kaarttafel.analysis.jobs import WARM_UP
from kaarttafel.analysis.workers import RemoteWorkers, answer_json
from kaarttafel.core.jobs import A, Job, Q
from kaarttafel.site import children

Question = tuple[str, str]
Runner = Callable[[str, Any], object]
REMEMBERED_BYTES = 64_000_000
# Far above any job, and above a first compilation on a slow laptop.
LONGEST_JOB_SECONDS = 600


class WorkerLost(Exception):
    """The process ended, or had to be ended, before it answered."""


class Pool:
    """`families` are the families of jobs that each worker warms up whenever nobody is waiting."""

    def __init__(
        self,
        size: int,
        families: Sequence[str] = (),
        runner: Runner = answer_json,
        environment: Mapping[str, str] | None = None,
        remembers: bool = True,
    ) -> None:
        self._runner, self._remembers = runner, remembers
        self._environment = {**(environment or {}), "PYTHONSAFEPATH": "1"}
        self._news = threading.Condition()
        self._queues: OrderedDict[Hashable, deque[Question]] = OrderedDict()
        self._open: dict[Question, Future[str]] = {}
        self._answers: OrderedDict[Question, Future[str]] = OrderedDict()
        self._bytes = 0
        self._stopped = self._warming = False
        self._cold = set(families)
        # One process to an executor: a crash breaks only its own, and each process gets its own warm-up.
        self._workers = [self._new_worker() for _ in range(size)]
        for place in range(size):
            threading.Thread(target=self._serve, args=(place, deque(families)), daemon=True).start()

    def submit(self, visitor: Hashable, job: str, arguments: str) -> "Future[str]":
        """Queue a job, with its arguments as JSON with sorted keys. The result is JSON too."""
        question = (job, arguments)
        with self._news:
            if self._stopped:
                raise WorkerLost(job)
            if question in self._answers:
                self._answers.move_to_end(question)
                return self._answers[question]
            if question not in self._open:
                self._open[question] = Future()
                self._queues.setdefault(visitor, deque()).append(question)
                self._news.notify()
            return self._open[question]

    def is_warm(self, family: str) -> bool:
        return family not in self._cold

    def stop(self) -> None:
        with self._news:
            self._stopped = True
            self._news.notify_all()
            for question in list(self._open):
                self._open.pop(question).set_exception(WorkerLost(question[0]))
        for worker in self._workers:
            worker.shutdown(kill_workers=True)

    def _serve(self, place: int, cold: deque[str]) -> None:
        while True:
            with self._news:
                # A first warm-up has to compile. One at a time leaves the others free, and they reuse its work.
                self._news.wait_for(lambda: self._stopped or self._queues or (cold and not self._warming))
                if self._stopped:
                    return
                question = self._next_in_turn()
                self._warming |= not question
            if question:
                self._settle(question, self._run(place, question))
            else:
                self._warm_up(place, cold.popleft())

    def _next_in_turn(self) -> Question | None:
        if not self._queues:
            return None
        visitor, queue = self._queues.popitem(last=False)
        if len(queue) > 1:
            self._queues[visitor] = queue
        return queue.popleft()

    def _warm_up(self, place: int, family: str) -> None:
        outcome = self._run(place, (WARM_UP.name, json.dumps(family)))
        with self._news:
            if isinstance(outcome, Exception) and not self._stopped:
                logging.getLogger(__name__).warning("%s could not be warmed up", family, exc_info=outcome)
            self._cold.discard(family)
            self._warming = False
            self._news.notify_all()

    def _run(self, place: int, question: Question) -> str | Exception:
        """A worker may have died of something else, so a job gets a second, fresh one."""
        for _ in range(2):
            try:
                answer = self._workers[place].submit(_answer, self._runner, *question)
                return str(answer.result(LONGEST_JOB_SECONDS))
            except (BrokenExecutor, TimeoutError):
                with self._news:
                    if not self._stopped:
                        self._workers[place].shutdown(wait=False, kill_workers=True)
                        self._workers[place] = self._new_worker()
            except Exception as error:
                return error
        return WorkerLost(question[0])

    def _settle(self, question: Question, outcome: str | Exception) -> None:
        with self._news:
            if not (waiting := self._open.pop(question, None)):
                return
            if isinstance(outcome, Exception):
                waiting.set_exception(outcome)
                return
            waiting.set_result(outcome)
            self._answers[question] = waiting
            self._bytes += len(question[1]) + len(outcome)
            while self._bytes > REMEMBERED_BYTES * self._remembers:
                (_, arguments), oldest = self._answers.popitem(last=False)
                self._bytes -= len(arguments) + len(oldest.result())

    def _new_worker(self) -> Any:
        """Its process starts with its first job."""
        return ProcessPoolExecutor(1, initializer=_settle_in, initargs=(os.getpid(),), env=self._environment)


class PoolWorkers(RemoteWorkers):
    """The pool as one visitor's workers. Without a `visitor`, each thread that asks has its own turn."""

    def __init__(self, pool: Pool, visitor: Hashable = None, at_once: int = 2) -> None:
        super().__init__(self._send, at_once=at_once)
        self._pool, self._visitor = pool, visitor

    def _send(self, job: str, question: object) -> Any:
        visitor = self._visitor or threading.current_thread()
        return json.loads(self._pool.submit(visitor, job, json.dumps(question, sort_keys=True)).result())

    def is_ready(self, job: Job[Q, A]) -> bool:
        return self._pool.is_warm(job.family)


def _settle_in(server_id: int) -> None:
    # Ctrl+C reaches every process of the terminal; the server ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    children.step_back()
    children.end_with(server_id)


def _answer(runner: Runner, job: str, arguments: str) -> str:
    return json.dumps(runner(job, json.loads(arguments)))
