"""Entry points as machine code, compiled by Numba at their first call. Their own modules need not import Numba."""

import inspect
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import is_jitted, overload

from kaarttafel import inlining
from kaarttafel.analysis.cache import cache_folder
from kaarttafel.analysis.compiler.arguments import layout, words
from kaarttafel.analysis.compiler.checked_cache import keep_in
from kaarttafel.analysis.compiler.mask_methods import with_mask_methods
from kaarttafel.analysis.compiler.one_piece import Part, Pipeline, Whole
from kaarttafel.analysis.stamps import code_stamp

F = TypeVar("F", bound=Callable[..., Any])

# The stamp of the sources of each entry point that has been declared, by its plain function.
ENTRY_POINTS: dict[FunctionType, str] = {}
_COMPILER = [Path(__file__).with_stem(name) for name in ("arguments", "mask_methods", "native", "one_piece")]
_callable: set[FunctionType] = set()


def entry_point(sources: Sequence[ModuleType]) -> Callable[[F], F]:
    """The entry point may call any function that is defined in `sources`, and is cached under a hash of those.

    Numba itself sees only the date of the calling file. None of this code may allocate, or divide by zero.
    """
    stamp = code_stamp([*(Path(inspect.getfile(module)) for module in sources), *_COMPILER])
    for module in sources:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function not in _callable:
                _make_callable(function)

    def compile_function(function: Any) -> Any:
        ENTRY_POINTS[function] = stamp
        compiled = numba.njit(nogil=True, pipeline_class=cast(Any, partial(Pipeline, Whole)))(function)
        # With Numba's compiler turned off, this is the plain function.
        if is_jitted(compiled):
            keep_in(cache_folder() / "compiled" / (f"{stamp}-checked" if is_checked() else stamp), compiled)
        return compiled

    return compile_function


def record(value: Any) -> Any:
    """A flat copy of a dataclass or named tuple of integers, which compiled code can change."""
    return None if value is None else np.array(words(value), np.int64).view(layout(value))[0]


def is_checked() -> bool:
    """With `NUMBA_BOUNDSCHECK=1`, compiled code raises for an index out of range, and for a division by zero."""
    return bool(cast(Any, numba.config).BOUNDSCHECK)


def part_options(function: FunctionType) -> Any:
    """The options with which Numba compiles a function as a `Part`, without reference counts."""
    part = partial(Part, is_inlined=function not in inlining.MARKED)
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return options | {"error_model": "python" if is_checked() else "numpy", "pipeline_class": partial(Pipeline, part)}


def _make_callable(function: FunctionType) -> None:
    _callable.add(function)
    copy = with_mask_methods(function)
    if function in inlining.RECURSIVE:
        # Numba can follow a call to itself only through a dispatcher.
        copy = FunctionType(copy.__code__, names := dict(copy.__globals__))
        names[function.__name__] = numba.njit(**part_options(function))(copy)
    overload(function, jit_options=part_options(function), strict=False)(lambda *arguments, **keywords: copy)
