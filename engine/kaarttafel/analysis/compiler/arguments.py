"""What an entry point may take. WebAssembly is compiled before any call, so the annotations must say it all.

| Annotation | Argument |
|---|---|
| `int`, `None` | Just that. `X | None` is None in a browser. |
| `Ints`, `Floats2D` and the like | An array with that type and so many axes |
| A named tuple of such arrays | The same |
| A dataclass, or a named tuple of integers | A `record` of one: a flat copy that compiled code can change |
"""

import dataclasses
from array import array
from collections.abc import Callable, Mapping
from typing import Annotated, Any, NamedTuple, get_args, get_type_hints


class ArrayOf(NamedTuple):
    """`items` is the name of a NumPy type, or a dataclass for an array of records."""

    items: str | type
    axes: int = 1


class RecordOf(NamedTuple):
    kind: type


class TupleOf(NamedTuple):
    kind: type
    parts: list[ArrayOf]


Parameter = ArrayOf | RecordOf | TupleOf | type[int] | None

Indices = Annotated[Any, ArrayOf("uint32")]
Ints = Annotated[Any, ArrayOf("int64")]
Ints2D = Annotated[Any, ArrayOf("int64", 2)]
Floats = Annotated[Any, ArrayOf("float64")]
Floats2D = Annotated[Any, ArrayOf("float64", 2)]
Floats3D = Annotated[Any, ArrayOf("float64", 3)]


def parameters(function: Callable[..., Any]) -> list[Parameter]:
    hints = get_type_hints(function, include_extras=True)
    return [_parameter(hint) for name, hint in hints.items() if name != "return"]


def _parameter(hint: Any) -> Parameter:
    if hasattr(hint, "__metadata__"):
        array: ArrayOf = hint.__metadata__[0]
        return array
    if type(None) in (hint, *get_args(hint)):
        return None
    if hint is int:
        return int
    arrays = [part.__metadata__[0] for part in get_type_hints(hint, include_extras=True).values() if get_args(part)[1:]]
    return TupleOf(hint, arrays) if arrays else RecordOf(hint)


def symbol(function: Callable[..., Any]) -> str:
    """The name of an entry point in the WebAssembly library."""
    return f"{function.__module__}.{function.__name__}".replace(".", "_")


def fields(value: Any) -> Mapping[str, Any]:
    if isinstance(value, tuple):
        return dict(zip(value._fields, value, strict=True))  # type: ignore[attr-defined]
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}


def words(value: Any) -> list[int]:
    """The 64-bit words of a record, in the order of its `layout`."""
    if isinstance(value, int):
        return [value]
    if isinstance(value, list) and isinstance(value[0], int | float):
        return value if isinstance(value[0], int) else array("q", array("d", value).tobytes()).tolist()
    return [word for part in (value if isinstance(value, list) else fields(value).values()) for word in words(part)]


def layout(value: Any) -> Any:
    """The NumPy type of a record: 64-bit integers, lists of a fixed length (also of floats), and nested records."""
    import numpy as np

    if isinstance(value, int | float):
        return np.dtype(np.int64 if isinstance(value, int) else np.float64)
    if isinstance(value, list):
        return np.dtype((layout(value[0]), len(value)))
    return np.dtype([(name, layout(part)) for name, part in fields(value).items()], align=True)
