"""The one way to have slow work done: ask `Workers` for the answer to a `Job`.

A job is a pure function from one question to one answer, both of which can be written as JSON. So equal questions can
share an answer, and any process can work it out. It should take under a second, so that visitors take turns: ask for
long work in pieces. A job is declared beside the code that asks it, and `kaarttafel.analysis.jobs` carries it out.
"""

import os
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from kaarttafel.core.steps import Progress
from kaarttafel.words import BadInput

Q = TypeVar("Q")
A = TypeVar("A")


@dataclass(frozen=True)
class Job(Generic[Q, A]):
    """`name`, such as `president.play`, identifies the job between processes and in stored figures."""

    name: str
    question: type[Q]
    answer: type[A]

    @property
    def family(self) -> str:
        """The jobs of one family share their compiled code."""
        return self.name.partition(".")[0]


Questions = dict[Job[Q, Any], list[Q]]


class Busy(BadInput):
    """There is no room for this work now. The same request may succeed in a while."""


def cores() -> int:
    return (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()) or 1


@dataclass(kw_only=True)
class Workers(ABC):
    """They take `at_once` questions side by side, and are best used with pieces of work of about `seconds`."""

    at_once: int = 1
    seconds: float = 0.4

    @abstractmethod
    def ask(self, job: Job[Q, A], question: Q, progress: Progress = None) -> A:
        """Wait for the answer. Only workers in this process can report `progress`."""

    def start(self, job: Job[Q, A], question: Q) -> Future[A]:
        """Have a long job done in the background, by workers that can."""
        future: Future[A] = Future()
        future.set_result(self.ask(job, question))
        return future

    def renew(self, started: Future[A]) -> None:  # noqa: B027
        """Say that a job from `start` is still wanted. Shared workers cancel one that nobody asks after."""

    def is_ready(self, job: Job[Q, A]) -> bool:
        """False while the job's code is being compiled, for callers that would rather do without than wait."""
        return True

    def answers(
        self, job: Job[Q, A], questions: Iterable[Q], done: dict[Q, float] | None = None
    ) -> Generator[A | None, None, None]:
        """The answers in order. While one is slow, workers may yield None, and note each question's progress in `done`.

        Closing the generator cancels the rest.
        """
        for question in questions:
            yield self.ask(job, question)
