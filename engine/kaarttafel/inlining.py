"""The marks for the compiler in the rulebooks and the bots. They do nothing in plain Python."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

MARKED: set[Callable[..., Any]] = set()
RECURSIVE: set[Callable[..., Any]] = set()


def not_inlined(function: F) -> F:
    """Compile this function once, and call it. Every other function is copied into each of its callers.

    Copying nearly doubles the speed. Mark a function that is large or has many callers: its copies are slow to compile.
    """
    MARKED.add(function)
    return function


def recursive(function: F) -> F:
    """This function calls itself, which the compiler must know beforehand."""
    RECURSIVE.add(function)
    return not_inlined(function)
