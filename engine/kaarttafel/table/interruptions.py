"""What a table shows instead of carrying out an action: a question first, or the way to another page."""

from dataclasses import dataclass

from kaarttafel.table.actions import Action, Show
from kaarttafel.table.blocks import Button, Buttons, Link, Status, View
from kaarttafel.table.wire import Json
from kaarttafel.words import say


class Confirm(Action):
    """The presenter's own: yes to a question. `asked` is the action that raised it, as it was sent."""

    asked: Json


class Interruption(Exception):
    """The presenter shows this view, and leaves the state as it was."""

    def __init__(self, view: View) -> None:
        self.view = view


@dataclass(frozen=True)
class Question:
    """`yes` labels the button that goes ahead."""

    text: str
    yes: str

    def about(self, sent: Json, lang: str) -> Interruption:
        """No comes first, so that a double tap or a second Enter loses nothing."""
        no, yes = Button(Show(), say("table.no", lang), primary=True), Button(Confirm(sent), self.yes, guarded=True)
        return Interruption(
            View([Status(), Buttons([no, yes])], self.text, tone="hint", keep_input=True, scene="question")
        )


def pointing_to(link: Link, why: str, lang: str) -> Interruption:
    back = Buttons([Button(Show(), say("table.stay", lang))], small=True)
    return Interruption(View([Status(), link, back], why, tone="hint", scene="elsewhere"))
