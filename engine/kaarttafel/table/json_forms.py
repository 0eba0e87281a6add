"""The JSON forms of actions, blocks and views. Importing this module registers them with `core.wire`."""

import dataclasses
from collections.abc import Callable, Mapping
from typing import Any

from kaarttafel.core import wire
from kaarttafel.core.wire import Json
from kaarttafel.table.actions import Action, Fields
from kaarttafel.table.blocks import Block, Blocks, Button, View


def _read_fields(value: object, _: object) -> Fields:
    typed = {name: it for name, it in wire.exactly(value, dict).items() if it is not None}
    return Fields({name: it if isinstance(it, bool) else wire.read(str(it), str) for name, it in typed.items()})


def _arguments(action: Action) -> Json:
    added = {field.name for field in dataclasses.fields(Action)}
    return {name: wire.write(value) for name, value in vars(action).items() if name not in added}


def _without_gaps(parts: Blocks) -> list[Json]:
    return [wire.write(part) for part in parts if part]


_BLOCK_PARTS: Mapping[str, Callable[[Any], object]] = {
    "blocks": _without_gaps,
    "buttons": _without_gaps,
    # Sent as pairs, because JavaScript reorders an object's numeric keys.
    "choices": lambda choices: [list(pair) for pair in choices.items()],
    "sends": lambda action: action.kind if action else "",
}


def _block_writer(kind: Any) -> Callable[[Block], Json]:
    flat = wire.dataclass_writer(kind, **_BLOCK_PARTS)
    return lambda block: {"type": kind.__name__.lower(), **flat(block)}


def _button_writer(kind: Any) -> Callable[[Button], Json]:
    flat = wire.dataclass_writer(kind)
    return lambda button: flat(button) | {"action": button.action.kind, "args": _arguments(button.action)}


def _view_writer(kind: Any) -> Callable[[View], Json]:
    flat = wire.dataclass_writer(kind, **_BLOCK_PARTS)

    def write(view: View) -> Json:
        written = flat(view)
        written["status"] = {"text": view.status, "tone": written.pop("tone")}
        return written

    return write


def _is_block(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Block) and kind is not Block


wire.converter.register_structure_hook(Fields, _read_fields)
wire.converter.register_unstructure_hook(Action, lambda action: {"type": action.kind, **_arguments(action)})
wire.converter.register_unstructure_hook_factory(_is_block, _block_writer)
wire.converter.register_unstructure_hook_factory(lambda kind: kind is Button, _button_writer)
wire.converter.register_unstructure_hook_factory(lambda kind: kind is View, _view_writer)
