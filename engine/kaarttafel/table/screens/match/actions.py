"""What can be done at a match, besides the moves of `table/president/moves.py`."""

from kaarttafel.table.actions import Action
from kaarttafel.table.screens.match.state import Record


class Start(Action):
    """Deal the match that the form describes."""


class New(Action):
    """To the form. The match in progress stays until another is dealt."""


class DropDrawn(Action):
    """The first round is played without the rule that was drawn for it."""


class Resume(Action):
    """Back to the match in progress."""


class Reveal(Action):
    """The person whose turn it is has been handed the screen."""


class Seen(Action):
    """Whoever was handed the screen to look at their cards has done so."""


class SkipPasses(Action):
    """The switch that passes for whoever cannot play."""


class JumpIn(Action):
    """Without a seat, the table first asks who."""

    seat: int | None = None


class LetGo(Action):
    """Nobody jumps in on this play."""


class Pause(Action): ...


class Draw(Action):
    """Turn up a house rule for the next round."""


class Advise(Action):
    """What is best?"""


class Review(Action): ...


class Peek(Action):
    """A lone player who looks back asks for the bots' cards of the running round."""


class Open(Action):
    """A file with a record has been chosen."""


class Back(Action): ...


class Forward(Action): ...


class GoToRound(Action): ...


class GoToMove(Action): ...


class PlayOn(Action):
    """Play on from the move under review."""


class TakeOver(Action):
    """Play on with a match that the page for records has sent."""

    record: Record


class DownloadRound(Action): ...
