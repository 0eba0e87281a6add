"""The actions of the scorebook."""

from kaarttafel.core.wire import Json
from kaarttafel.table.actions import Action


class Start(Action):
    """The names have been typed. In the class experiment, a table says whether it plays with the `exchange`."""

    exchange: bool | None = None


class Out(Action):
    """This player is the next to be out."""

    player: int


class Correct(Action):
    """Enter the chosen round again."""


class Cancel(Action): ...


class Strike(Action):
    """Delete the round that is being corrected."""


class RulesSince(Action):
    """Apply the current rules to the round that is being corrected, and to all later rounds."""


class KeepRules(Action):
    """Set the group's rules back to those of the evening's last round."""


class Recount(Action):
    """Apply the group's current scoring to the evening."""


class Join(Action): ...


class Share(Action): ...


class DownloadAll(Action): ...


class Open(Action):
    """A file has been chosen. `stored` is the browser's storage, into which a backup is merged."""

    stored: Json | None = None


class SaveEverything(Action):
    stored: Json | None = None


class Replace(Action):
    """The answer to whether a backup may overwrite what this browser has."""

    yes: bool


class Keep(Action):
    """The answer about two copies that may be one evening: the key of the one to keep, or an empty key for both."""

    key: str


class New(Action): ...


class Reopen(Action):
    key: str


class Discard(Action):
    """Throw the open evening away."""


# The actions that Undo can take back.
STEPS = (Start, Out, Strike, RulesSince, Recount, Join, Open, New, Reopen, Discard, Keep)
