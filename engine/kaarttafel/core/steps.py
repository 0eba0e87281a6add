"""Long work as a generator: it yields the fraction that is done, and returns its answer.

The caller can show progress or cancel the work, which needs no threads or callbacks itself.
"""

import math
from collections.abc import Callable, Generator
from contextlib import closing
from time import monotonic
from typing import TypeVar

T = TypeVar("T")
S = TypeVar("S")
Steps = Generator[float, None, T]
Progress = Callable[[float], None] | None


def told_as(steps: Steps[T], tell: Callable[[float], S], pause: float = 0) -> Generator[S, None, T]:
    """The same work, yielding `tell(fraction)`, at most once in `pause` seconds."""
    told_at = -math.inf
    while True:
        try:
            share = next(steps)
        except StopIteration as end:
            answer: T = end.value
            return answer
        if monotonic() - told_at >= pause:
            told_at = monotonic()
            yield tell(share)


def part(steps: Steps[T], number: int, parts: int) -> Steps[T]:
    """The same work, as one of several equal parts of a whole."""
    return told_as(steps, lambda share: (number + share) / parts)


def finish(steps: Steps[T], progress: Progress = None) -> T:
    """Run the work to its end, and give its answer."""
    told = told_as(steps, progress or (lambda share: None))
    # Closing tells the work that it is dropped, as it is by Ctrl-C.
    with closing(steps):
        while True:
            try:
                next(told)
            except StopIteration as end:
                answer: T = end.value
                return answer
