"""Practice runs: a second state with its own undo history, stored under `practice` while the real game is set aside.

A screen sees only the state that is in view, so nothing that is done in practice can affect the real game.
"""

from dataclasses import dataclass, replace
from typing import Self

from kaarttafel.core import wire
from kaarttafel.table.actions import Action, Restart, Undo
from kaarttafel.table.blocks import Button, Buttons, Felt, Panel, Text, View
from kaarttafel.table.history import History, Written
from kaarttafel.words import say

# Keys of a stored state that belong to the page, and not to the real game or the practice run.
_OF_THE_PAGE = ("group", "followed_link")


class EndPractice(Action):
    """Handled by the presenter: drop the practice run and return to the real game."""


class KeepPractice(Action):
    """Handled by the presenter: the practice run replaces the real game."""


@dataclass(frozen=True)
class Histories:
    """The undo history of the game `in_view`. During a practice run, `aside` holds that of the real game."""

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
        """Whether the action ends the practice run. Undo does so from the run's first position."""
        is_undone = isinstance(action, Undo) and not self.in_view.steps
        return self.aside is not None and (isinstance(action, EndPractice) or is_undone)

    def then(self, state: Written, *, is_step: bool = False) -> Self:
        return replace(self, in_view=self.in_view.then(state, is_step=is_step))


def with_banner(view: View, noun: str, lang: str) -> View:
    """Label the view as a practice run, with a notice on top and a badge on the felt.

    A phone shows only the felt, the hand and their buttons, so the button to go back also takes the place of Restart.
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
