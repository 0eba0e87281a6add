"""What can be done in any room, and at any table in one. `member` is a member's number."""

from kaarttafel.table.actions import Action


class Join(Action):
    """Take part, under the name in the box."""


class Watch(Action):
    """Let this device show the table for everybody."""


class Rename(Action): ...


class Leave(Action): ...


class Lock(Action):
    locked: bool


class Remove(Action):
    member: int


class GiveBack(Action):
    """The member who claims another's place gets it."""

    member: int


class CloseRoom(Action):
    """Delete the room, with all that it holds."""


OF_ANY_ROOM = (Join, Watch, Rename, Leave, Lock, Remove, GiveBack, CloseRoom)


class Start(Action): ...


class Settings(Action):
    """The host has changed a setting of the room."""


class NewGame(Action):
    """Between rounds: back to the lobby, where the rules can be changed."""


class ToBot(Action):
    """A bot plays this member's seat, until `FromBot`."""

    member: int


class FromBot(Action):
    member: int


class Agree(Action):
    """Consent to the Undo that was asked for."""


class Refuse(Action): ...


class ReviewOwn(Action):
    """Review a finished round in which the member played: the one in the field, or else the latest."""


class ReviewFurther(Action):
    """Compute the next step of the review. The browser sends this by itself."""


class CloseReview(Action): ...


REVIEW_ACTIONS = (ReviewOwn, ReviewFurther, CloseReview)
OF_A_TABLE = (Start, Settings, NewGame, ToBot, FromBot, Agree, Refuse, *REVIEW_ACTIONS)
