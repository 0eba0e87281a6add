"""Entry points in Pyodide: calls into the library that `webassembly` has made, which shares Python's memory."""

import ctypes
from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cache, wraps
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

from kaarttafel.analysis.compiler.arguments import ArrayOf, Parameter, RecordOf, TupleOf, parameters, symbol, words

F = TypeVar("F", bound=Callable[..., Any])

LIBRARY = Path(__file__).with_name("compiled.so")


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(LIBRARY))


def record(value: Any) -> Any:
    return None if value is None else array("q", words(value))


def entry_point(sources: Sequence[ModuleType]) -> Callable[[F], F]:
    def replace_function(function: F) -> F:
        expected, gives_float = parameters(function), function.__annotations__["return"] is float

        @wraps(function)
        def call(*arguments: Any) -> float | None:
            # Copies must live until the call is over.
            kept = [_converted(*pair) for pair in zip(expected, arguments, strict=True)]
            slots = array("q", [slot for pair in zip(expected, kept, strict=True) for slot in _slots(*pair)])
            result = ctypes.c_double()
            if getattr(_library(), symbol(function))(ctypes.c_void_p(slots.buffer_info()[0]), ctypes.byref(result)):
                raise RuntimeError(f"{function.__name__} failed in WebAssembly")
            return result.value if gives_float else None

        return cast(F, call)

    return replace_function


def _converted(parameter: Parameter, value: Any) -> Any:
    """NumPy's usual integer has 32 bits here, so an array that is only read may need a wider copy."""
    if parameter is None and value is not None:
        raise TypeError("WebAssembly has this entry point only for None")
    if isinstance(parameter, TupleOf):
        return [_converted(*pair) for pair in zip(parameter.parts, value, strict=True)]
    if isinstance(parameter, ArrayOf) and isinstance(parameter.items, str) and not isinstance(value, array):
        return value.astype(parameter.items, order="C", casting="safe", copy=False)
    return value


def _slots(parameter: Parameter, value: Any) -> Iterator[int]:
    """An argument as Numba passes it. An array is two unused pointers, its size, item size, data, shape and strides."""
    if isinstance(parameter, TupleOf):
        for pair in zip(parameter.parts, value, strict=True):
            yield from _slots(*pair)
    elif isinstance(parameter, RecordOf):
        yield value.buffer_info()[0]
    elif isinstance(value, array):
        yield from (0, 0, len(value), value.itemsize, *value.buffer_info(), value.itemsize)
    elif isinstance(parameter, ArrayOf):
        yield from (0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides)
    else:
        yield value or 0
