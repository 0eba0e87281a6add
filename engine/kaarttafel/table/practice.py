"""A practice run: a second state with an undo of its own, kept under `practice` while the real game is set aside.

A screen sees only the state that is in view, so nothing that is done in practice can reach the real game.
"""

from dataclasses import dataclass, replace
from typing import Self

from kaarttafel.table import wire
from kaarttafel.table.actions import Action, Restart, Undo
from kaarttafel.table.blocks import Button, Buttons, Felt, Panel, Text, View
from kaarttafel.table.history import History, Written
from kaarttafel.words import say

# These stand in a kept state for the page as a whole, and not for either game.
_OF_THE_PAGE = ("group", "followed_link")


class EndPractice(Action):
    """The presenter's own: back to the real game."""


class KeepPractice(Action):
    """The presenter's own: the practice run takes the place of the real game."""


@dataclass(frozen=True)
class Games:
    """The game `in_view` is a practice run if another is `aside`."""

    in_view: History
    aside: History | None = None

    @classmethod
    def of(cls, kept: Written) -> Self:
        real = dict(kept)
        if (practice := real.pop("practice", None)) is None:
            return cls(History.of(real))
        page = {key: real.pop(key) for key in _OF_THE_PAGE if key in real}
        return cls(History.of(wire.read(practice, Written, "practice") | page), History.of(real))

    def kept(self) -> Written:
        return self.aside.kept() | {"practice": self.in_view.kept()} if self.aside else self.in_view.kept()

    @property
    def real(self) -> History:
        return self.aside or self.in_view

    @property
    def can_undo(self) -> bool:
        return bool(self.in_view.steps or self.aside)

    def is_ended_by(self, action: Action) -> bool:
        """The earliest step of a practice run is the one that began it."""
        is_undone = isinstance(action, Undo) and not self.in_view.steps
        return self.aside is not None and (isinstance(action, EndPractice) or is_undone)

    def then(self, state: Written, *, is_step: bool = False) -> Self:
        return replace(self, in_view=self.in_view.then(state, is_step=is_step))


def marked(view: View, noun: str, lang: str) -> View:
    """The view of a practice run says so on top and on its cloth.

    A phone shows only the cloth, the hand and their buttons, so there the way back also takes the place of Restart.
    """
    name, moved = say("practice.name", lang), list[Button]()
    back, keep = (
        Button(press, say(f"practice.{noun}.{press.kind}", lang)) for press in (EndPractice(), KeepPractice())
    )
    shown = []
    for block in view.blocks:
        if isinstance(block, Felt):
            block = replace(block, badges=[name, *block.badges])
        elif isinstance(block, Buttons):
            moved += [button for button in block.buttons if button and isinstance(button.action, Restart)]
            block = replace(block, buttons=[back if button in moved else button for button in block.buttons])
        shown.append(block)
    notice = Panel([Text(say(f"practice.{noun}.kept", lang), lead=f"{name}."), Buttons([back], small=True)], "notice")
    return replace(view, blocks=[notice, *shown, Buttons([*moved, keep], small=True)], scene=f"practice {view.scene}")
