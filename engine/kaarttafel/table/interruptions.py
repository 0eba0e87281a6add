"""Views that a table shows instead of carrying out an action, such as a request for confirmation."""

from dataclasses import dataclass

from kaarttafel.core.wire import Json
from kaarttafel.table.actions import Action, Show
from kaarttafel.table.blocks import Button, Buttons, Status, View
from kaarttafel.words import say


class Confirm(Action):
    """Handled by the presenter: the reader confirms `asked`, which is the original action's JSON."""

    asked: Json


class Interruption(Exception):
    """The presenter shows this view, and leaves the state as it was."""

    def __init__(self, view: View) -> None:
        self.view = view


@dataclass(frozen=True)
class Confirmation:
    """A question to ask before an action is carried out. `yes` labels the button that goes ahead."""

    text: str
    yes: str

    def about(self, sent: Json, lang: str) -> Interruption:
        """The view that asks it. "No" comes first, so that a double tap or a second Enter does no harm."""
        no, yes = Button(Show(), say("table.no", lang), primary=True), Button(Confirm(sent), self.yes, guarded=True)
        return Interruption(
            View([Status(), Buttons([no, yes])], self.text, tone="hint", keep_input=True, scene="question")
        )
