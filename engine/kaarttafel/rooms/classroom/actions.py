"""What a teacher and the pupils can do in a class, besides the moves of a hand."""

from dataclasses import field

from kaarttafel.core.wire import Json
from kaarttafel.table.actions import Action


class DrawName(Action):
    """A pupil takes another made-up name."""


class GiveGuess(Action):
    """The number of a `choice`, or else the percentage on the slider."""

    choice: int | None = None


class Retract(Action):
    """A pupil takes their answer back, to give another."""


class TakeSeat(Action):
    """A pupil who was left out of the lot joins a table."""


OF_A_PUPIL = (DrawName, GiveGuess, Retract, TakeSeat)


class AskLesson(Action):
    """Ask the book's hand that is chosen in the field `lesson`."""


class AskGuess(Action):
    """Ask this guess of the book, or else the one chosen in the field `guess`."""

    guess: str = ""


class AskLink(Action):
    """Ask the hands of the set whose link was pasted."""


class ListSets(Action):
    """`kept` has the format and the sets that the page for own hands keeps. The browser adds it."""

    kept: Json = field(default_factory=dict)


class AskOwn(Action):
    """Ask the set or the hand that is chosen in the field `own`."""


class GoTo(Action):
    """Put a question of the list before the class, or with None the code to join."""

    number: int | None = None


class Discard(Action):
    """Take a question off the list, with its answers."""

    number: int


class ShowVotes(Action):
    """Stop the answering and show the chart, but not yet the answer."""


class Reveal(Action): ...


class AskAgain(Action):
    """A new vote on the question in view. The first one is kept."""


class DealTables(Action):
    """Start the experiment on the rule in the field `rule`."""


class StopTables(Action): ...


class ShowExperiment(Action):
    rule: str


class SaveAnswers(Action): ...


class SaveRounds(Action): ...


class EndClass(Action): ...


class Resume(Action): ...


ASKING = (AskLesson, AskGuess, AskLink, AskOwn)
ON_THE_QUESTION = (ShowVotes, Reveal, AskAgain)
