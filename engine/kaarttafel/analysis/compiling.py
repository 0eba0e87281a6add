"""Running the plain functions of a rulebook through Numba, from outside."""

import inspect
from collections.abc import Callable, Iterable
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
from numba.extending import is_jitted, overload

from kaarttafel.analysis.cache import cache_folder
from kaarttafel.analysis.checked_cache import keep_in
from kaarttafel.analysis.mask_methods import with_mask_methods
from kaarttafel.analysis.stamps import code_stamp

F = TypeVar("F", bound=Callable[..., Any])

_registered: set[Callable[..., Any]] = set()


def is_checked() -> bool:
    """With `NUMBA_BOUNDSCHECK=1`, compiled code raises for an index out of range, and for a division by zero."""
    return bool(cast(Any, numba.config).BOUNDSCHECK)


def make_jitable(module: ModuleType, forceinline: bool = True, **options: object) -> None:
    """Let compiled code call every function that this module defines, compiled with these options of Numba."""
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__ and function not in _registered:
            _registered.add(function)
            _register(function, {"forceinline": forceinline, **options})


def _register(function: FunctionType, options: Any) -> None:
    twin = with_mask_methods(function)
    overload(function, jit_options=options, strict=False)(lambda *arguments, **keywords: twin)


def compiled(sources: Iterable[ModuleType], **options: Any) -> Callable[[F], F]:
    """Compile an entry point, cached under a hash of `sources`: Numba itself sees only the calling file's date."""
    stamp = code_stamp(Path(inspect.getfile(module)) for module in sources)
    folder = cache_folder() / "compiled" / (f"{stamp}-checked" if is_checked() else stamp)

    def compile_function(function: F) -> F:
        entry_point = numba.njit(nogil=True, **options)(function)
        # With Numba's compiler turned off, this is the plain function.
        if is_jitted(entry_point):
            keep_in(folder, entry_point)
        return cast(F, entry_point)

    return compile_function
