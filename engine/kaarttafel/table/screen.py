"""What every screen is: a state, the actions that change it, and how it looks from a seat."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

from kaarttafel.table import wire
from kaarttafel.table.actions import Action, Undo
from kaarttafel.table.blocks import Button, View
from kaarttafel.table.host import Host
from kaarttafel.table.interruptions import Question
from kaarttafel.table.wire import Json
from kaarttafel.words import BadInput, say

State = TypeVar("State")
Setup = TypeVar("Setup")


@dataclass(frozen=True)
class Context:
    """What a screen knows of the visit: the language, the link's parameters, a random seed, and who serves it."""

    lang: str = "en"
    query: dict[str, str] = field(default_factory=dict)
    seed: int = 0
    host: Host = field(default_factory=Host)

    @property
    def classroom(self) -> bool:
        return "class" in self.query


@dataclass(frozen=True)
class Screen(ABC, Generic[State, Setup]):
    """A module in `screens/` names its subclass `SCREEN`. `State` and `Setup` are dataclasses.

    `actions` is all that the screen takes besides `Show` and `Undo`, and `steps` those of them that `Undo` goes back
    over. Kept states have format 1, and each of `migrations` brings one to the next format.

    A screen whose game is worth keeping has practice runs and questions. `noun` is its section of `practice.toml`, and
    `replacing` are the actions that put a new game in the place of the real one, also from a practice run.
    """

    actions: ClassVar[tuple[type[Action], ...]] = ()
    steps: ClassVar[tuple[type[Action], ...]] = ()
    migrations: ClassVar[tuple[Callable[[Json], Json], ...]] = ()
    replacing: ClassVar[tuple[type[Action], ...]] = ()
    noun: ClassVar[str] = "game"

    setup: Setup
    context: Context
    can_undo: bool = False
    in_practice: bool = False

    @classmethod
    def format(cls) -> int:
        return len(cls.migrations) + 1

    @classmethod
    def migrated(cls, kept: Json) -> Json:
        """A kept state of any released format, in the present one."""
        found = wire.read(kept.get("format"), int, "format")
        if not 1 <= found <= cls.format():
            raise BadInput("documents.unknown_format", found=found, known=cls.format())
        for migrate in cls.migrations[found - 1 :]:
            kept = migrate(kept)
        return kept

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def apply(self, state: State, action: Action) -> State:
        """The next state. `BadInput` refuses the action, and leaves the table as it was."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """The table as this seat may see it; for None, as everybody may."""

    def viewer(self, state: State) -> int | None:
        """The seat of whoever looks at the screen now."""
        return None

    def is_step(self, state: State, action: Action) -> bool:
        """Whether `Undo` comes back to this state, if the action changes it."""
        return isinstance(action, self.steps)

    def restored(self, earlier: State, now: State) -> State:
        """The state after `Undo`, for a screen on which something must outlast it."""
        return earlier

    def starts_practice(self, state: State, action: Action) -> bool:
        """Whether this state is set aside, so that the action leads to a practice run."""
        return False

    def resumed(self, state: State) -> State:
        """The real game as it is shown after a practice run."""
        return state

    def question(self, real: State, action: Action) -> Question | None:
        """What the reader must say yes to before the action is done to their real game."""
        return None

    def undo_button(self, *, primary: bool = False) -> Button:
        return Button(Undo(), say("table.undo", self.context.lang), primary=primary, enabled=self.can_undo)
