"""What all rooms share: the members, who hosts, and who may come in."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple, Self

from kaarttafel import documents
from kaarttafel.core.wire import Json, passing
from kaarttafel.president.scorebook.evening import person
from kaarttafel.rooms import actions as own
from kaarttafel.rooms.names import made_up_name
from kaarttafel.table.actions import Action, Show, read_action
from kaarttafel.table.blocks import File, View
from kaarttafel.table.interruptions import Confirm, Confirmation
from kaarttafel.table.room_door import CODE_LETTERS
from kaarttafel.table.screen import Context
from kaarttafel.words import LANGUAGES, BadInput, quoted, say

IDLE_DAYS = 14
REMEMBERED_REMOVALS = 100


@dataclass(frozen=True)
class Member:
    """`key` is a hash of the device's secret. A member who `watches` is a screen that shows the table for everybody.

    Someone who has lost their device joins anew, and `claims` their old number until the host answers.
    """

    number: int
    key: str
    name: str
    watches: bool = False
    claims: int | None = None

    @property
    def plays(self) -> bool:
        return not self.watches and self.claims is None


@dataclass(frozen=True)
class Private:
    """What one tab has asked for itself. It outlasts a broken connection, but is not stored.

    A `remark`, such as a hint, holds for the room's `step` only. A `download` is sent once.
    """

    remark: object = None
    step: int = 0
    review: object = None
    question: View | None = None
    download: File | None = None


@dataclass(frozen=True)
class Visit:
    """One tab in a room: its device's `key`, and the keys of all who are `present`. The server itself has no key."""

    context: Context
    key: str = ""
    present: frozenset[str] = frozenset()
    private: Private = field(default_factory=Private)


class Due(NamedTuple):
    """After `pause` milliseconds the room goes on by itself. The wait starts over only if either field changes."""

    pause: int
    about: object


@dataclass(frozen=True, kw_only=True)
class Room(ABC):
    """`step` numbers the positions, and `joined` counts the members so far. `owner` is the one who opened the room.

    Of a subclass's `actions`, the `aimed` ones hold only for the step at which they were made. The `slow` ones change
    nothing but a `Private`, so the room does not wait for them.
    """

    game: ClassVar[str]
    most_members: ClassVar[int]
    actions: ClassVar[tuple[type[Action], ...]] = ()
    aimed: ClassVar[tuple[type[Action], ...]] = ()
    slow: ClassVar[tuple[type[Action], ...]] = ()

    invitation: str
    class_code: str | None = None
    members: tuple[Member, ...] = ()
    owner: int = 0
    joined: int = 0
    locked: bool = False
    removed: tuple[str, ...] = ()
    step: int = 0
    is_closed: bool = passing(False)

    @classmethod
    @abstractmethod
    def new(cls, invitation: str, settings: Json, context: Context) -> Self:
        """A room without members."""

    @abstractmethod
    def act(self, member: Member, action: Action, visit: Visit) -> Self | Private:
        """Carry out one of the subclass's `actions`."""

    def due(self) -> Due | None:
        return None

    def advanced(self, visit: Visit) -> Self:
        """The room when what was `due` has happened."""
        return self

    def waits_for(self, member: Member) -> bool:
        return False

    def teaches(self, member: Member) -> bool:
        return False

    @property
    def may_rename(self) -> bool:
        return False

    @property
    def code(self) -> str:
        return self.invitation[:CODE_LETTERS]

    @property
    def players(self) -> list[Member]:
        return [member for member in self.members if member.plays]

    def member_with(self, key: str) -> Member | None:
        return next((member for member in self.members if member.key == key), None)

    def member(self, number: int | None) -> Member:
        for member in self.members:
            if member.number == number:
                return member
        raise BadInput("rooms.refused.has_left")

    def host(self, present: frozenset[str]) -> int:
        """While the owner is away, the player who has been here longest stands in, or else a screen."""
        here = [member for member in self.members if member.key in present]
        if any(member.number == self.owner for member in here):
            return self.owner
        stand_ins = sorted((member for member in here if member.claims is None), key=lambda member: member.watches)
        return stand_ins[0].number if stand_ins else self.owner

    def check_host(self, member: Member, visit: Visit) -> None:
        if member.number != self.host(visit.present):
            raise BadInput("rooms.refused.host_only")

    def may_send_to_bot(self, member: Member, other: Member, visit: Visit) -> bool:
        """Whether this member decides if a bot plays for the other."""
        return member.number in (other.number, self.host(visit.present))

    def by_bot_after(
        self, by_bot: tuple[int, ...], member: Member, action: own.ToBot | own.FromBot, visit: Visit
    ) -> tuple[int, ...]:
        """The members for whom a bot plays after this action."""
        if not self.may_send_to_bot(member, self.member(action.member), visit):
            raise BadInput("rooms.refused.host_only")
        others = [number for number in by_bot if number != action.member]
        return (*others, *[action.member] * isinstance(action, own.ToBot))

    def remark(self, visit: Visit) -> object:
        return visit.private.remark if visit.private.step == self.step else None

    def read(self, sent: Json) -> Action:
        return read_action(sent, (Show, Confirm, *own.OF_ANY_ROOM, *self.actions))

    def intended(self, sent: Json) -> Action:
        """The action itself, also if it comes as the answer to a question."""
        action = self.read(sent)
        return self.read(action.asked) if isinstance(action, Confirm) else action

    def answer(self, sent: Json, step: int, visit: Visit) -> Self | Private:
        """The next room, or what changes for this tab alone. `BadInput` refuses the action."""
        action, member = self.intended(sent), self.member_with(visit.key)
        is_confirmed = sent["type"] == Confirm.kind
        if isinstance(action, Show):
            return Private(review=visit.private.review)
        if member is None:
            return self._entered(action, visit)
        if member.claims is not None and not isinstance(action, own.Leave):
            raise action.not_now()
        if isinstance(action, self.aimed) and step != self.step:
            return self.too_late(action, visit)
        apply = self._about_members if isinstance(action, own.OF_ANY_ROOM) else self.act
        after = apply(member, action, visit)
        if not is_confirmed and (confirmation := self.confirmation(member, action, visit.context.lang)):
            return Private(question=confirmation.about(sent, visit.context.lang).view)
        return after

    def too_late(self, action: Action, visit: Visit) -> Private:
        raise BadInput("rooms.refused.stale")

    def confirmation(self, member: Member, action: Action, lang: str) -> Confirmation | None:
        match action:
            case own.Remove(number) if self.member(number).plays:
                name = self.member(number).name
            case own.CloseRoom():
                name = ""
            case own.Leave() if member.plays:
                name = ""
            case _:
                return None
        return Confirmation(*(say(f"rooms.ask.{action.kind}.{part}", lang, name=name) for part in ("text", "yes")))

    def _entered(self, action: Action, visit: Visit) -> Self:
        if not isinstance(action, (own.Join, own.Watch)):
            raise BadInput("rooms.refused.join_first")
        if refusal := self.barred(visit.key):
            raise BadInput(refusal)
        return self.with_newcomer(action.fields.text("name"), visit, watches=isinstance(action, own.Watch))

    def barred(self, key: str) -> str:
        """The key of the sentence that says why this device cannot come in, or empty."""
        if key in self.removed:
            return "rooms.refused.removed"
        if self.locked:
            return "rooms.refused.locked"
        return "rooms.refused.full" if len(self.members) >= self.most_members else ""

    def with_newcomer(self, typed: str, visit: Visit, *, watches: bool = False) -> Self:
        """Whoever gives the name of a member who is away claims that member's place."""
        name = documents.clean_text(typed) or made_up_name((one.name for one in self.members), visit.context)
        twin = self._named(name)
        if twin and (twin.key in visit.present or watches):
            raise BadInput("rooms.refused.name_taken", name=quoted(name))
        newcomer = Member(self.joined, visit.key, twin.name if twin else name, watches, twin.number if twin else None)
        return replace(self, joined=self.joined + 1).with_members(*self.members, newcomer)

    def _named(self, name: str) -> Member | None:
        if any(person(name) == person(say("table.you", lang)) for lang in LANGUAGES):
            raise BadInput("rooms.refused.name_is_you", name=quoted(name))
        return next((one for one in self.members if one.claims is None and person(one.name) == person(name)), None)

    def with_members(self, *members: Member) -> Self:
        """Every change of members passes here. A subclass may refuse it, or keep its own fields in step."""
        numbers = [member.number for member in members]
        members = tuple(member for member in members if member.claims in (None, *numbers))
        heir = next((member.number for member in sorted(members, key=lambda one: not one.plays)), self.joined)
        return replace(self, members=members, owner=self.owner if self.owner in numbers else heir)

    def changed(self, member: Member) -> Self:
        return self.with_members(*(member if one.number == member.number else one for one in self.members))

    def without(self, member: Member) -> Self:
        return self.with_members(*(one for one in self.members if one.number != member.number))

    def _about_members(self, member: Member, action: Action, visit: Visit) -> Self:
        match action:
            case own.Join() | own.Watch():
                return self.changed(replace(member, watches=isinstance(action, own.Watch)))
            case own.Rename() if self.may_rename:
                name = documents.clean_text(action.fields.text("own_name")) or member.name
                if self._named(name) not in (None, member):
                    raise BadInput("rooms.refused.name_taken", name=quoted(name))
                return self.changed(replace(member, name=name))
            case own.Leave():
                return self.without(member)
        self.check_host(member, visit)
        match action:
            case own.Lock(locked):
                return replace(self, locked=locked)
            case own.Remove(number) if self.member(number).claims is not None:
                # It may be a namesake, who can still come in under another name.
                return self.without(self.member(number))
            case own.Remove(number) if number != self.owner:
                removed = self.member(number)
                return replace(self.without(removed), removed=(*self.removed, removed.key)[-REMEMBERED_REMOVALS:])
            case own.GiveBack(number) if (claimant := self.member(number)).claims is not None:
                lost = self.member(claimant.claims)
                if lost.key in visit.present:
                    raise BadInput("rooms.refused.is_back", name=lost.name)
                return self.without(claimant).changed(replace(lost, key=claimant.key))
            case own.CloseRoom() if member.number == self.owner:
                return replace(self, is_closed=True)
        raise action.not_now()
