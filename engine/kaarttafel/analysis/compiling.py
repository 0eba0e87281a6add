"""Running the plain functions of a rulebook through Numba, from outside."""

import hashlib
import inspect
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
from numba.extending import is_jitted, register_jitable

from kaarttafel.analysis.cache import cache_folder
from kaarttafel.analysis.checked_cache import keep_in

F = TypeVar("F", bound=Callable[..., Any])

_registered: set[Callable[..., Any]] = set()


def stamp(modules: Iterable[ModuleType]) -> str:
    """A hash of these modules' sources."""
    digest = hashlib.sha256()
    for module in modules:
        digest.update(Path(inspect.getfile(module)).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def make_jitable(module: ModuleType, forceinline: bool = True, **options: object) -> None:
    """Let compiled code call every function that this module defines, compiled with these options of Numba."""
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__ and function not in _registered:
            _registered.add(function)
            register_jitable(forceinline=forceinline, **options)(function)


def compiled(sources: Iterable[ModuleType], **options: Any) -> Callable[[F], F]:
    """Compile an entry point, cached under a hash of `sources`: Numba itself sees only the calling file's date."""
    folder = cache_folder() / "compiled" / stamp(sources)

    def compile_function(function: F) -> F:
        entry_point = numba.njit(nogil=True, **options)(function)
        # With Numba's compiler turned off, this is the plain function.
        if is_jitted(entry_point):
            keep_in(folder, entry_point)
        return cast(F, entry_point)

    return compile_function
