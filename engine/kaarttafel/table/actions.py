"""What a reader can do at a table. A screen adds actions of its own by subclassing `Action`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from types import ModuleType
from typing import ClassVar, dataclass_transform

from kaarttafel.core import wire
from kaarttafel.core.wire import Json
from kaarttafel.words import BadInput, quoted, read_whole


class Fields(dict[str, str | bool]):
    """The value of every field of the view, by name: a boolean for a switch, and text for all others."""

    def text(self, name: str, default: str = "") -> str:
        return str(self.get(name, default))

    def switch(self, name: str, default: bool = False) -> bool:
        if not isinstance(value := self.get(name, default), bool):
            raise BadInput("documents.must_be.switch", key=name)
        return value

    def whole(self, name: str, allowed: range, default: int | None = None, *, label: str = "") -> int:
        """A whole number within `allowed`. A refusal refers to the field by its `label`."""
        typed = self.get(name, "" if default is None else default)
        if (value := read_whole(typed)) is None or value not in allowed:
            low, high = allowed[0], allowed[-1]
            raise BadInput("table.not_a_number", label=label or name, typed=quoted(typed), low=low, high=high)
        return value


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True, kw_only=True)
class Action:
    """Each subclass is a frozen dataclass. Its `kind` is its name in JSON: `GoToMove` is sent as `go_to_move`.

    The browser adds the selected `cards` and the `fields` to every action, and `changed` names the field that sent it.
    """

    kind: ClassVar[str]
    cards: tuple[str, ...] = field(default=(), kw_only=True)
    fields: Fields = field(default_factory=Fields, kw_only=True)
    changed: str = field(default="", kw_only=True)

    def __init_subclass__(cls) -> None:
        cls.kind = vars(cls).get("kind") or re.sub(r"(?<=.)(?=[A-Z])", "_", cls.__name__).lower()
        dataclass(frozen=True)(cls)

    def not_now(self) -> BadInput:
        return BadInput("table.unknown_action", typed=quoted(self.kind))


class Show(Action):
    """The table is opened or reloaded. A screen applies its link's parameters on this action."""


class Undo(Action):
    """Handled by the presenter: return to the state before the latest of the screen's `steps`."""


class Print(Action):
    """Handled by the browser, which prints the view's sheet."""


class Bot(Action):
    """The bot whose turn it is makes one move."""


class Hint(Action): ...


class Restart(Action): ...


class Download(Action): ...


class Change(Action):
    """A field of a form has changed."""


class Next(Action):
    """On to the next puzzle, or the next question of a drill."""


class Open(Action):
    """A file with a record has been chosen."""


class Review(Action):
    """Start to step through the game's moves, with `Back` and `Forward`."""


class Back(Action): ...


class Forward(Action): ...


class PlayOn(Action):
    """Play on from the move that is shown."""


REPLAY_ACTIONS = (Open, Review, Back, Forward, PlayOn)


def read_action(sent: Json, known: Iterable[type[Action]]) -> Action:
    kind = wire.read(sent.get("type"), str, "type")
    for action in known:
        if action.kind == kind:
            return wire.read(sent, action)
    raise BadInput("table.unknown_action", typed=quoted(kind))


def actions_in(module: ModuleType) -> list[type[Action]]:
    """Every action that the module defines."""
    return [action for action in Action.__subclasses__() if action.__module__ == module.__name__]
