"""`bit_count` and `bit_length` for our compiled code, which Numba lacks.

Ours are one instruction each, and are right only for masks that are not negative. A method that is added to Numba's
integers reaches everybody's code, so these go by names of their own.
"""

from types import FunctionType
from typing import Any

from numba import types
from numba.extending import intrinsic, overload_method

_NAMES = {name: f"kaarttafel_{name}" for name in ("bit_count", "bit_length")}


def with_mask_methods(function: FunctionType) -> FunctionType:
    """A copy for the compiler, which calls the two methods by our names."""
    code = function.__code__
    renamed = code.replace(co_names=tuple(_NAMES.get(name, name) for name in code.co_names))
    return FunctionType(renamed, function.__globals__, function.__name__, function.__defaults__, function.__closure__)


@intrinsic
def _ones(typing_context: Any, mask: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), build


@intrinsic
def _leading_zeros(typing_context: Any, mask: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctlz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), build


@overload_method(types.Integer, _NAMES["bit_count"], strict=False)  # type: ignore[call-arg]
def _bit_count(mask: Any) -> Any:
    return lambda mask: _ones(mask)  # type: ignore[call-arg]


@overload_method(types.Integer, _NAMES["bit_length"], strict=False)  # type: ignore[call-arg]
def _bit_length(mask: Any) -> Any:
    return lambda mask: 64 - _leading_zeros(mask)  # type: ignore[call-arg]
