"""The workers that all visitors share: they take turns, and equal questions get one answer. loky runs them."""

import json
import logging
import os
import signal
import sys
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Future, wait
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from loky import ProcessPoolExecutor

from kaarttafel.analysis.jobs import WARM_UP
from kaarttafel.analysis.workers import RemoteWorkers, answer_json
from kaarttafel.core import wire
from kaarttafel.core.jobs import A, Busy, Job, Q
from kaarttafel.site import children, logs
from kaarttafel.site.server.lanes import waiting
from kaarttafel.site.server.turns import FairQueue, Visitor

Question = tuple[str, str]
Runner = Callable[[str, Any], object]
REMEMBERED_BYTES = 64_000_000
# What Python needs for an entry, besides its text.
ENTRY_BYTES = 400
# Far above any job, and above a first compilation on a slow laptop.
LONGEST_JOB_SECONDS = 600
# Different long jobs that may be open. Short ones need no limit: each request asks only a few at a time.
MOST_LONG_JOBS, LONG_JOBS_PER_ADDRESS = 64, 16
# A changed setting closes a run and starts another, which may well need the same job.
ABANDONED_SECONDS = 3
# A table asks again every few seconds, but a hidden tab only once a minute.
LEASE_SECONDS = 90
IDLE_SECONDS = 60
_LOOK_SECONDS = 0.5


class WorkerLost(Exception):
    """The process ended, or had to be ended, before it answered."""


@dataclass(eq=False)
class _Task:
    """An open question. `address` asked it first, and each of its `askers` has a place in the queue."""

    question: Question
    is_long: bool
    address: str
    askers: "dict[Future[str], Visitor]" = field(default_factory=dict)
    is_running: bool = False
    left_at: float = 0


class Pool:
    """`families` are the families of jobs that each worker warms up whenever nobody is waiting.

    Jobs of the `long_families` take minutes. They have workers of their own, which exist only while they are needed.
    """

    def __init__(
        self,
        size: int,
        families: Sequence[str] = (),
        runner: Runner = answer_json,
        environment: Mapping[str, str] | None = None,
        remembers: bool = True,
        long_families: Sequence[str] = (),
    ) -> None:
        self._runner, self._remembers, self._long_families = runner, remembers, long_families
        self._environment = {**(environment or {}), "PYTHONSAFEPATH": "1"}
        self._news = threading.Condition()
        self._queues = {is_long: FairQueue[_Task]() for is_long in (False, True)}
        self._open: dict[Question, _Task] = {}
        self._leases: dict[Future[Any], float] = {}
        self._answers: OrderedDict[Question, str] = OrderedDict()
        self._bytes = 0
        self._stopped = self._warming = False
        self._cold = set(families)
        kinds = [False] * size + [True] * (size if long_families else 0)
        # One process to an executor: a crash breaks only its own, and each process gets its own warm-up.
        self._workers = [self._new_worker(is_long) for is_long in kinds]
        for place, is_long in enumerate(kinds):
            cold = deque(() if is_long else families)
            threading.Thread(target=self._serve, args=(place, is_long, cold), daemon=True).start()

    def submit(self, visitor: Hashable, job: str, arguments: str) -> "Future[str]":
        """Queue a job, with its arguments as JSON with sorted keys. The result is JSON too.

        Cancelling the future takes the question back. Whoever is no `Visitor` counts as a device without an address.
        """
        question, answer = (job, arguments), Future[str]()
        who = visitor if isinstance(visitor, Visitor) else Visitor("", visitor)
        with self._news:
            if self._stopped:
                raise WorkerLost(job)
            if question in self._answers:
                self._answers.move_to_end(question)
                answer.set_result(self._answers[question])
                return answer
            task = self._open.get(question) or self._admit(question, who.address)
            task.askers[answer] = who
            answer.add_done_callback(partial(self._withdraw, task))
            if not task.is_running:
                self._queues[task.is_long].add(who, task)
                self._news.notify_all()
            return answer

    def lease(self, future: "Future[Any]") -> None:
        """Cancel this future in a while, unless it is leased again."""
        with self._news:
            self._leases[future] = time.monotonic() + LEASE_SECONDS
            self._end_leases()

    def is_warm(self, family: str) -> bool:
        return family not in self._cold

    def stop(self) -> None:
        with self._news:
            self._stopped = True
            self._news.notify_all()
            for task in list(self._open.values()):
                self._settle(task, WorkerLost(task.question[0]))
        for worker in self._workers:
            worker.shutdown(kill_workers=True)

    def _admit(self, question: Question, address: str) -> _Task:
        task = _Task(question, question[0].partition(".")[0] in self._long_families, address)
        if task.is_long:
            asked_by = [other.address for other in self._open.values() if other.is_long]
            if len(asked_by) >= MOST_LONG_JOBS or asked_by.count(address) >= LONG_JOBS_PER_ADDRESS:
                raise Busy("site.busy.solving")
        self._open[question] = task
        return task

    def _withdraw(self, task: _Task, answer: "Future[str]") -> None:
        with self._news:
            if visitor := task.askers.pop(answer, None):
                answer.set_running_or_notify_cancel()
                self._queues[task.is_long].discard(visitor, task)
                task.left_at = time.monotonic()
                if not task.askers and not task.is_running:
                    del self._open[task.question]

    def _end_leases(self) -> None:
        for future, end in list(self._leases.items()):
            if future.done() or end < time.monotonic():
                del self._leases[future]
                future.cancel()

    def _serve(self, place: int, is_long: bool, cold: deque[str]) -> None:
        if sys.platform != "win32":
            # A worker inherits this, so Ctrl+C cannot reach it before it has settled in.
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        queue = self._queues[is_long]
        while True:
            with self._news:
                # A first warm-up has to compile. One at a time leaves the others free, and they reuse its work.
                self._news.wait_for(lambda: self._stopped or queue or (cold and not self._warming))
                if self._stopped:
                    return
                if task := queue.pop() if queue else None:
                    task.is_running = True
                    for visitor in task.askers.values():
                        queue.discard(visitor, task)
                self._warming |= not task
            if task:
                self._settle(task, self._run(place, task))
            else:
                self._warm_up(place, cold.popleft())

    def _warm_up(self, place: int, family: str) -> None:
        outcome = self._run(place, _Task((WARM_UP.name, json.dumps(family)), False, ""))
        with self._news:
            if isinstance(outcome, Exception) and not self._stopped:
                logging.getLogger(__name__).warning("%s could not be warmed up", family, exc_info=outcome)
            self._cold.discard(family)
            self._warming = False
            self._news.notify_all()

    def _run(self, place: int, task: _Task) -> str | Exception:
        """A worker may have died of something else, so a job gets a second, fresh one."""
        for _ in range(2):
            try:
                answer = self._workers[place].submit(_answer, self._runner, *task.question)
                end = time.monotonic() + LONGEST_JOB_SECONDS
                while not wait([answer], _LOOK_SECONDS).done:
                    if self._give_up(task) or time.monotonic() > end:
                        raise TimeoutError
                return str(answer.result())
            except (BrokenExecutor, TimeoutError):
                with self._news:
                    if not self._stopped:
                        self._workers[place].shutdown(wait=False, kill_workers=True)
                        self._workers[place] = self._new_worker(task.is_long)
                    if task.is_running and self._open.get(task.question) is not task:
                        break
            except Exception as error:
                return error
        return WorkerLost(task.question[0])

    def _give_up(self, task: _Task) -> bool:
        """On a job that all have left. A short one that will be remembered goes on: it may be compiling."""
        with self._news:
            self._end_leases()
            is_left = not task.askers and time.monotonic() - task.left_at > ABANDONED_SECONDS
            if is_left and (task.is_long or not self._remembers):
                self._settle(task, WorkerLost(task.question[0]))
                return True
            return False

    def _settle(self, task: _Task, outcome: str | Exception) -> None:
        with self._news:
            if self._open.get(task.question) is not task:
                return
            del self._open[task.question]
            askers, task.askers = task.askers, {}
            if isinstance(outcome, str) and self._remembers:
                self._remember(task.question, outcome)
            for answer in filter(Future.set_running_or_notify_cancel, askers):
                if isinstance(outcome, str):
                    answer.set_result(outcome)
                else:
                    answer.set_exception(outcome)

    def _remember(self, question: Question, answer: str) -> None:
        self._answers[question] = answer
        self._bytes += ENTRY_BYTES + len(question[1]) + len(answer)
        while self._bytes > REMEMBERED_BYTES:
            (_, arguments), oldest = self._answers.popitem(last=False)
            self._bytes -= ENTRY_BYTES + len(arguments) + len(oldest)

    def _new_worker(self, is_long: bool) -> Any:
        """Its process starts with its first job."""
        start = {"initializer": _settle_in, "initargs": (os.getpid(), is_long), "env": self._environment}
        return ProcessPoolExecutor(1, timeout=IDLE_SECONDS if is_long else None, **start)


class PoolWorkers(RemoteWorkers):
    """The pool as one visitor's workers. Without a `visitor`, each thread that asks has its own turn."""

    def __init__(self, pool: Pool, visitor: Hashable = None, at_once: int = 2) -> None:
        super().__init__(self._send, at_once=at_once)
        self._pool, self._visitor = pool, visitor
        self._asked: set[Future[str]] = set()
        self._is_closed = False

    def close(self) -> None:
        """The visitor has left. Whoever waits for an answer, now or later, gets a `CancelledError`."""
        self._is_closed = True
        for answer in list(self._asked):
            answer.cancel()

    def start(self, job: Job[Q, A], question: Q) -> Future[A]:
        """The job outlasts the request that starts it, for as long as others `renew` it."""
        answer, started = self._submit(job.name, wire.write(question)), Future[A]()

        def pass_on(_: object) -> None:
            if started.set_running_or_notify_cancel():
                try:
                    started.set_result(wire.read(json.loads(answer.result()), job.answer))
                except Exception as error:
                    started.set_exception(error)

        answer.add_done_callback(pass_on)
        started.add_done_callback(lambda _: answer.cancel())
        self.renew(started)
        return started

    def renew(self, started: Future[A]) -> None:
        self._pool.lease(started)

    def is_ready(self, job: Job[Q, A]) -> bool:
        return self._pool.is_warm(job.family)

    def wait_for(self, answer: Future[A], seconds: float | None) -> bool:
        if answer.done():
            return True
        with waiting():
            return super().wait_for(answer, seconds)

    def _submit(self, job: str, question: object) -> "Future[str]":
        visitor = self._visitor or threading.current_thread()
        return self._pool.submit(visitor, job, json.dumps(question, sort_keys=True))

    def _send(self, job: str, question: object) -> Any:
        answer = self._submit(job, question)
        self._asked.add(answer)
        if self._is_closed:
            answer.cancel()
        self.wait_for(answer, None)
        self._asked.discard(answer)
        return json.loads(answer.result())


def _settle_in(server_id: int, is_long: bool) -> None:
    # Ctrl+C reaches every process of the terminal; the server ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    children.step_back(2 if is_long else 1)
    children.end_with(server_id)
    logs.keep_private()


def _answer(runner: Runner, job: str, arguments: str) -> str:
    return json.dumps(runner(job, json.loads(arguments)))
