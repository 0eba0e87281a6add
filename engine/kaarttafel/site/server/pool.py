"""The workers that all visitors share: they take turns, and equal questions get one answer."""

import json
import logging
import shutil
import threading
from collections import OrderedDict, deque
from collections.abc import Hashable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from kaarttafel.analysis.cache import cache_folder
from kaarttafel.site.server.worker import OPENING, RUN_JOB, Worker, WorkerLost

Question = tuple[str, str]
REMEMBERED_BYTES = 64_000_000

_log = logging.getLogger(__name__)


class Pool:
    """`modules` are the modules of jobs that the workers warm up whenever nobody is waiting."""

    def __init__(self, size: int, modules: Sequence[str] = (), runner: str = RUN_JOB) -> None:
        self._runner = runner
        self._news = threading.Condition()
        self._queues: OrderedDict[Hashable, deque[Question]] = OrderedDict()
        self._ahead: deque[Question] = deque()
        self._open: dict[Question, Future[str]] = {}
        self._answers: OrderedDict[Question, str] = OrderedDict()
        self._bytes = 0
        self._stopped = False
        self._cold = set(modules)
        self._workers = [Worker(runner) for _ in range(size)]
        self._at_chore: int | None = None
        for place in range(size):
            chores: deque[Question] = deque()
            for module in modules:
                chores.append((f"{module}.warm_up", "{}"))
                if place == 0:
                    chores.append((OPENING, json.dumps({"module": module})))
            threading.Thread(target=self._serve, args=(place, chores), daemon=True).start()

    def ask(self, visitor: Hashable, job: str, arguments: str) -> "Future[str]":
        """Queue a job, with its arguments as JSON with sorted keys. The result is JSON too."""
        question = (job, arguments)
        answer: Future[str] = Future()
        with self._news:
            if self._stopped:
                answer.set_exception(WorkerLost(job))
            elif question in self._answers:
                self._answers.move_to_end(question)
                answer.set_result(self._answers[question])
            elif question in self._open:
                return self._open[question]
            else:
                self._open[question] = answer
                self._queues.setdefault(visitor, deque()).append(question)
                self._news.notify()
        return answer

    def lend(self, job: str, arguments: dict[str, Any]) -> Any:
        """Run a job for a table of the book, and wait. Each waiting table has a thread, and so a turn, of its own.

        While the job's code is still being compiled the answer is None, and the table does without.
        """
        if job.partition(".")[0] in self._cold:
            return None
        return json.loads(self.ask(threading.current_thread(), job, json.dumps(arguments, sort_keys=True)).result())

    def stop(self) -> None:
        with self._news:
            self._stopped = True
            self._news.notify_all()
            for question in list(self._open):
                self._open.pop(question).set_exception(WorkerLost(question[0]))
        for worker in self._workers:
            worker.stop()

    def _serve(self, place: int, chores: deque[Question]) -> None:
        while question := self._next(place, chores):
            self._settle(question, self._run(place, question))

    def _next(self, place: int, chores: deque[Question]) -> Question | None:
        with self._news:
            if self._at_chore == place:
                self._at_chore = None
                self._news.notify_all()
            while not self._stopped:
                if self._queues:
                    return self._next_in_turn()
                if self._ahead:
                    self.ask(None, *self._ahead.popleft())
                # A first warm-up compiles for a minute. One at a time leaves the others free, and they reuse its work.
                elif chores and self._at_chore is None:
                    self._at_chore = place
                    return chores.popleft()
                else:
                    self._news.wait()
            return None

    def _next_in_turn(self) -> Question:
        visitor, queue = self._queues.popitem(last=False)
        question = queue.popleft()
        if queue:
            self._queues[visitor] = queue
        return question

    def _run(self, place: int, question: Question) -> str | Exception:
        for attempt in range(3):
            if attempt == 2:
                # Two fresh workers fell over the same job. Damaged machine code can do that, and it can be made again.
                shutil.rmtree(cache_folder() / "compiled", ignore_errors=True)
            with self._news:
                if self._stopped:
                    break
                if not self._workers[place].is_alive():
                    self._workers[place] = Worker(self._runner)
            with suppress(WorkerLost):
                return self._workers[place].run(*question)
        return WorkerLost(question[0])

    def _settle(self, question: Question, outcome: str | Exception) -> None:
        with self._news:
            self._cold.discard(question[0].removesuffix(".warm_up"))
            waiting = self._open.pop(question, None)
            if isinstance(outcome, Exception):
                if waiting:
                    waiting.set_exception(outcome)
                elif not self._stopped:
                    _log.warning("%s", outcome)
            elif waiting:
                self._remember(question, outcome)
                waiting.set_result(outcome)
            elif question[0] == OPENING:
                self._ahead.extend((job, json.dumps(asked, sort_keys=True)) for job, asked in json.loads(outcome))
                self._news.notify_all()

    def _remember(self, question: Question, answer: str) -> None:
        self._answers[question] = answer
        self._bytes += len(question[1]) + len(answer)
        while self._bytes > REMEMBERED_BYTES:
            (_, arguments), oldest = self._answers.popitem(last=False)
            self._bytes -= len(arguments) + len(oldest)
