"""Reading dataclasses from JSON and writing them to it, with cattrs.

Reading is strict: a fault becomes a `BadInput` that names the key. A field states its limits in its type:
`Annotated[int, range(1, 9)]`, or `Annotated[str, AtMost(40)]` for the length of a text, list or table.
"""

import dataclasses
from collections.abc import Callable, Mapping, Sequence, Sized
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args, get_origin

import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from kaarttafel.core.options import RuleSet
from kaarttafel.words import BadInput, Series, quoted

Json = dict[str, Any]
T = TypeVar("T")

_KINDS = {int: "whole_number", str: "text", bool: "switch", list: "list", dict: "table"}
converter = cattrs.Converter(unstruct_collection_overrides={Sequence: list, tuple: list})


class AtMost(NamedTuple):
    length: int


def passing(default: T) -> T:
    """A field that is never written, so that it lasts for one answer only: a hint, a question or a download."""
    return dataclasses.field(default=default, compare=False, metadata={"passing": True})


def read(value: object, kind: type[T], name: str = "") -> T:
    """`name` is what a refusal calls the value as a whole."""
    try:
        return converter.structure(value, kind)
    except (cattrs.BaseValidationError, _Misfit) as error:
        raise _refusal(error, name) from None


def write(value: object) -> Any:
    return converter.unstructure(value)


def register(kind: type[T], reader: Callable[[Json], T], writer: Callable[[T], Json]) -> None:
    """For a type that has a written form of its own, such as a game and its record."""
    converter.register_structure_hook(kind, lambda value, _: reader(exactly(value, dict)))
    converter.register_unstructure_hook(kind, writer)


class _Misfit(Exception):
    """A value of the wrong kind. `_refusal` adds the key under which it stands."""

    def __init__(self, sentence: str, **values: object) -> None:
        self.sentence, self.values = sentence, values


def _refusal(error: BaseException, key: str) -> BaseException:
    """The first fault that cattrs found, as a `BadInput`. The notes of cattrs give its key."""
    for note in getattr(error, "__notes__", ()):
        if isinstance(note, cattrs.AttributeValidationNote):
            key = note.name
        elif isinstance(note, cattrs.IterableValidationNote):
            key += f"[{str(note.index)[:40]}]"
    if isinstance(error, cattrs.BaseValidationError):
        return _refusal(error.exceptions[0], key)
    if isinstance(error, _Misfit):
        return BadInput(error.sentence, key=key, **error.values)
    return BadInput("documents.missing", key=key) if isinstance(error, KeyError) else error


def exactly(value: object, kind: type[T]) -> T:
    if type(value) is not kind:
        raise _Misfit("documents.missing" if value is None else f"documents.must_be.{_KINDS[kind]}")
    return value


def _text(value: object, _: object = str) -> str:
    """Lone surrogates are replaced: JSON can hold them, but a link or a file cannot."""
    return exactly(value, str).encode(errors="replace").decode()


def _one_of(value: object, kind: object) -> object:
    if value not in get_args(kind):
        raise _Misfit("table.not_one_of", typed=quoted(value), values=Series(get_args(kind), "or"))
    return value


def _number_or_word(value: object, kind: object) -> object:
    return value if type(value) is int else _one_of(value, get_args(kind)[1])


def _is_number_or_word(kind: object) -> bool:
    return [get_origin(part) or part for part in get_args(kind)] == [int, Literal]


def _limited(value: object, kind: object) -> object:
    plain, limit = get_args(kind)
    if isinstance(limit, AtMost) and isinstance(value, Sized) and len(value) > limit.length:
        sentence = "text_too_long" if isinstance(value, str) else "too_many"
        raise _Misfit(f"documents.{sentence}", typed=quoted(value), limit=limit.length)
    if isinstance(limit, range) and type(value) is int and value not in limit:
        raise _Misfit("documents.out_of_range", value=value, low=limit[0], high=limit[-1])
    return converter.structure(value, plain)


def _passing(kind: Any) -> Json:
    return {field.name: override(omit=True) for field in dataclasses.fields(kind) if field.metadata.get("passing")}


def _dataclass_reader(kind: Any) -> Callable[[object, object], object]:
    """A null stands for the default, unless the field may be None."""
    build = make_dict_structure_fn(kind, converter, **_passing(kind))
    optional = {field.name for field in dataclasses.fields(kind) if type(None) in get_args(field.type)}
    return lambda value, _: build(
        {k: v for k, v in exactly(value, dict).items() if v is not None or k in optional}, kind
    )


def _collection_reader(kind: Any) -> Callable[[object, object], object]:
    """Refuses a text where a list is due; cattrs alone would split it into letters."""
    if get_origin(kind) in (dict, Mapping):
        table = cattrs.cols.mapping_structure_factory(kind, converter)
        return lambda value, _: table(exactly(value, dict), kind)
    items = cattrs.cols.list_structure_factory(kind, converter)
    return lambda value, _: get_origin(kind)(items(exactly(value, list), kind))


def _is(form: object) -> Callable[[object], bool]:
    return lambda kind: get_origin(kind) is form


def _is_collection(kind: Any) -> bool:
    return get_origin(kind) in (dict, Mapping, list) or (get_origin(kind) is tuple and ... in get_args(kind))


for _kind in (int, bool):
    converter.register_structure_hook(_kind, exactly)
converter.register_structure_hook(str, _text)
converter.register_structure_hook(int | str, lambda value, _: value if type(value) is int else _text(value))
converter.register_structure_hook_func(lambda kind: kind is object, lambda value, _: value)
converter.register_structure_hook_func(_is(Literal), _one_of)
converter.register_structure_hook_func(_is_number_or_word, _number_or_word)
converter.register_structure_hook_factory(_is_collection, _collection_reader)
converter.register_structure_hook_factory(dataclasses.is_dataclass, _dataclass_reader)
converter.register_structure_hook_func(_is(Annotated), _limited)
converter.register_structure_hook(RuleSet, lambda value, kind: kind.read(value))
converter.register_unstructure_hook(RuleSet, RuleSet.settings)


def dataclass_writer(kind: Any, **hooks: Callable[[Any], object]) -> Callable[[Any], Json]:
    special: Json = _passing(kind) | {name: override(unstruct_hook=hook) for name, hook in hooks.items()}
    return make_dict_unstructure_fn(kind, converter, **special)


converter.register_unstructure_hook_factory(dataclasses.is_dataclass, lambda kind: dataclass_writer(kind))
