"""The base class of all screens. A screen is a state, the actions that change it, and its view from a seat."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar, get_args

from kaarttafel import documents
from kaarttafel.core import wire
from kaarttafel.core.wire import Json
from kaarttafel.table.actions import Action, Undo
from kaarttafel.table.blocks import Button, View
from kaarttafel.table.drafts import ChangeHand, Draft
from kaarttafel.table.host import Host
from kaarttafel.table.interruptions import Confirmation
from kaarttafel.words import Audience, BadInput, say

State = TypeVar("State")
Setup = TypeVar("Setup")
ENGLISH = Audience("en")


@dataclass(frozen=True)
class Context:
    """What a screen knows of the visit: who is reading, the link's parameters, a random seed, and who serves it."""

    lang: Audience = ENGLISH
    query: dict[str, str] = field(default_factory=dict)
    seed: int = 0
    host: Host = field(default_factory=Host)


@dataclass(frozen=True)
class Screen(ABC, Generic[State, Setup]):
    """A module in `presenter.SCREENS` names its subclass `SCREEN`. `State` and `Setup` are dataclasses.

    `actions` lists what the screen accepts besides `Show` and `Undo`, and `steps` lists the actions that `Undo` takes
    back. Stored states start at format 1, and each function in `migrations` converts one format to the next.

    A screen can protect its game with practice runs and confirmations. `noun` names its section of `practice.toml`, and
    `replacing` lists the actions that replace the real game, even during a practice run.
    """

    actions: ClassVar[tuple[type[Action], ...]] = ()
    steps: ClassVar[tuple[type[Action], ...]] = ()
    migrations: ClassVar[tuple[Callable[[Json], Json], ...]] = ()
    replacing: ClassVar[tuple[type[Action], ...]] = ()
    noun: ClassVar[str] = "game"
    longest_link: ClassVar[int] = documents.MAX_LINK

    setup: Setup
    context: Context
    can_undo: bool = False
    in_practice: bool = False

    @classmethod
    def format(cls) -> int:
        return len(cls.migrations) + 1

    @classmethod
    def types(cls) -> tuple[type[State], type[Setup]]:
        """The two type arguments of the subclass."""
        return get_args(vars(cls)["__orig_bases__"][0])

    @classmethod
    def read(cls, kept: Json) -> State:
        """Read a stored state of any released format."""
        found = wire.read(kept.get("format"), int, "format")
        if not 1 <= found <= cls.format():
            raise BadInput("documents.unknown_format", found=found, known=cls.format())
        for migrate in cls.migrations[found - 1 :]:
            kept = migrate(kept)
        return wire.read(kept, cls.types()[0])

    @classmethod
    def write(cls, state: State) -> Json:
        """The state as it is stored. The group is stored separately, so that Undo never changes it."""
        return {"format": cls.format(), **{name: part for name, part in wire.write(state).items() if name != "group"}}

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def apply(self, state: State, action: Action) -> State:
        """The next state. `BadInput` refuses the action, and leaves the table as it was."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """The table as this seat may see it. For None, only what is public."""

    def viewer(self, state: State) -> int | None:
        """The seat of the person who is looking at the screen now."""
        return None

    def is_step(self, state: State, action: Action) -> bool:
        """Whether the action adds an undo step, provided that it changes the state."""
        return isinstance(action, self.steps)

    def restored(self, earlier: State, now: State) -> State:
        """The state after `Undo`. Override it to carry over parts of `now` that Undo should not change."""
        return earlier

    def starts_practice(self, state: State, action: Action) -> bool:
        """Whether this action sets the real game aside and starts a practice run."""
        return False

    def resumed(self, state: State) -> State:
        """The real game as it is shown after a practice run."""
        return state

    def confirmation(self, real: State, action: Action) -> Confirmation | None:
        """What the reader must confirm before the action is applied to their real game, if anything."""
        return None

    def draft(self, state: State, number: int | None) -> Draft:
        """For “Change this hand”: the position in view, or before move `number`, without any card that is hidden."""
        raise ChangeHand().not_now()

    def undo_button(self, *, primary: bool = False) -> Button:
        return Button(Undo(), say("table.undo", self.context.lang), primary=primary, enabled=self.can_undo)
