"""What the keeper of the score can do."""

from kaarttafel.table.actions import Action
from kaarttafel.table.wire import Json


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
    """Take the round under correction off the sheet."""


class RulesSince(Action):
    """Today's rules held from the round under correction on."""


class KeepRules(Action):
    """The group takes up the rules of the evening's last round again."""


class Recount(Action):
    """The evening takes up the group's present way of scoring."""


class Join(Action): ...


class Share(Action): ...


class DownloadAll(Action): ...


class Open(Action):
    """A file has been chosen. If it is a backup, it meets what the browser has `stored`."""

    stored: Json | None = None


class SaveEverything(Action):
    stored: Json | None = None


class Replace(Action):
    """The answer to whether what a backup holds takes the place of what this browser has."""

    yes: bool


class Keep(Action):
    """The answer about two copies that may be one evening: the key of the one that stays, or none for both."""

    key: str


class New(Action): ...


class Reopen(Action):
    key: str


class Discard(Action):
    """Throw the open evening away."""
