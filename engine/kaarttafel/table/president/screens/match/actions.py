"""What can be done at a match, besides the moves of `table/president/moves.py`."""

from kaarttafel.table.actions import Action
from kaarttafel.table.president.screens.match.state import Record


class Start(Action):
    """Deal the match that the form describes."""


class New(Action):
    """Open the form. The match in progress is kept until another is dealt."""


class DropDrawn(Action):
    """The first round is played without the rule that was drawn for it."""


class Resume(Action):
    """Back to the match in progress."""


class Reveal(Action):
    """The person whose turn it is has been handed the screen."""


class Seen(Action):
    """A friend who was handed the screen only to see their cards is done."""


class SkipPasses(Action):
    """Toggle automatic passing for players who have no legal play."""


class JumpIn(Action):
    """Jump in out of turn. If several people could and no `seat` is given, the table first asks who."""

    seat: int | None = None


class LetGo(Action):
    """Nobody jumps in on this play."""


class Pause(Action): ...


class Draw(Action):
    """Turn up a house rule for the next round."""


class Advise(Action):
    """Ask for the best move."""


class Peek(Action):
    """A lone player asks to see the bots' cards while replaying the unfinished round."""


class GoToRound(Action): ...


class GoToMove(Action): ...


class TakeOver(Action):
    """Continue a match that was sent here from the page for records."""

    record: Record


class DownloadRound(Action): ...
