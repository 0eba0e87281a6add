"""What a reader can press at the referee's table."""

from kaarttafel.table.actions import Action


class Switch(Action):
    """Judge the position under these changes, such as `equal=skips`."""

    changes: tuple[str, ...]


class Try(Action):
    move: str


class Example(Action):
    name: str


class Revolution(Action): ...


class NextTurn(Action): ...


class AddPass(Action): ...


class PlayOn(Action): ...


class OwnRules(Action):
    """Judge by the group's rules again."""


class Adopt(Action):
    """The rules that are being tried become the group's."""


class Advise(Action): ...
