"""The buttons of the page for own hands, besides those of a lesson."""

from kaarttafel.table.actions import Action
from kaarttafel.table.blocks import Button
from kaarttafel.table.exercises.state import Index, Stage
from kaarttafel.words import say


class GoTo(Action):
    stage: Stage


class Solve(Action):
    """Solve the next hand in view that has no solution yet. The browser sends this by itself."""


class SearchOn(Action): ...


class DealRest(Action): ...


class SaveLesson(Action): ...


class Advise(Action): ...


class NewHand(Action): ...


class EditHand(Action):
    number: Index


class MoveUp(Action):
    number: Index


class RemoveHand(Action):
    number: Index


class AddLesson(Action):
    """Add a hand of the book: this one, or else the one chosen in the field `lesson`."""

    lesson: str = ""


class NewSet(Action): ...


class OpenLink(Action):
    """Make an own set of the link that was pasted."""


class RemoveSet(Action): ...


class ToHand(Action):
    number: Index


class Collect(Action):
    """Take in the hand-in links that were pasted."""


class RemoveAnswers(Action):
    """Those of the pupil chosen in the field `pupil`, or with `of_all` those of the whole task."""

    of_all: bool = False


def button(action: Action, lang: str, *, primary: bool = False, enabled: bool = True) -> Button:
    name = f"to.{action.stage}" if isinstance(action, GoTo) else action.kind
    return Button(action, say(f"exercises.buttons.{name}", lang), primary=primary, enabled=enabled)
