"""A room with one table: who sits where, bots that stand in, and Undo by consent. Each game has a subclass."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import ClassVar, Self

from kaarttafel.core.wire import passing
from kaarttafel.rooms import actions as own
from kaarttafel.rooms.played import Played, shown_names
from kaarttafel.rooms.room import Due, Member, Private, Room, Visit
from kaarttafel.table.actions import Action, Hint, Undo
from kaarttafel.table.drafts import MOST_SEATS
from kaarttafel.table.interruptions import Confirmation
from kaarttafel.table.president.moves import Deal
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput, say


@dataclass(frozen=True)
class Mark:
    """A person in `seat` made a move when the round had `length` moves."""

    seat: int
    length: int


@dataclass(frozen=True)
class Leaver:
    """Someone who left the room after finishing the round on the table, which stays theirs."""

    seat: int
    name: str


@dataclass(frozen=True)
class UndoOutcome:
    """The seat that asked for an Undo, and the one that refused it, if any. It is news at this `step` only."""

    step: int
    asker: int
    refuser: int | None = None


@dataclass(frozen=True, kw_only=True)
class TableRoom(Room):
    """`seats` is empty in the lobby. Then it has each seat's member, or `~n` for the bot with name n.

    A bot plays for the members in `by_bot`. While an Undo is asked for, `consent` has the seat that asks and then those
    that agree.
    """

    most_members = MOST_SEATS + 8
    advising: ClassVar[tuple[type[Action], ...]] = (Hint,)
    harmless: ClassVar[tuple[type[Action], ...]] = ()

    seats: tuple[int, ...] = ()
    by_bot: tuple[int, ...] = ()
    hints: bool = False
    marks: tuple[Mark, ...] = ()
    leavers: tuple[Leaver, ...] = ()
    consent: tuple[int, ...] = ()
    undo_outcome: UndoOutcome | None = passing(None)
    played: tuple[Played, ...] = ()

    @property
    @abstractmethod
    def turn(self) -> int | None:
        """None between rounds."""

    @property
    @abstractmethod
    def length(self) -> int:
        """The number of moves in this round."""

    @abstractmethod
    def started(self, visit: Visit) -> Self:
        """The first deal, for `first_seats`."""

    @abstractmethod
    def set_up(self, action: Action, visit: Visit) -> Self:
        """The host changes the rules in the lobby."""

    @abstractmethod
    def play(self, seat: int, action: Action, visit: Visit) -> Self | Private: ...

    @property
    @abstractmethod
    def is_ready_to_deal(self) -> bool:
        """Whether the next round needs nothing but a tap, which the host may then give without having a seat."""

    @property
    @abstractmethod
    def is_won(self) -> bool:
        """Whether the game has ended, so that only a new one can follow."""

    @abstractmethod
    def next_round(self, context: Context) -> Self: ...

    @abstractmethod
    def rewound(self, length: int) -> Self: ...

    @abstractmethod
    def bots_due(self) -> Due | None: ...

    @abstractmethod
    def reviewed(self, member: Member, action: Action, visit: Visit) -> Private: ...

    @property
    def may_rename(self) -> bool:
        return not self.seats and not self.played

    @property
    def people(self) -> list[int]:
        """The seats that a person plays right now."""
        return [seat for seat, sitter in enumerate(self.seats) if sitter >= 0 and sitter not in self.by_bot]

    @property
    def latecomers(self) -> list[int]:
        return [member.number for member in self.players if member.number not in self.seats]

    @property
    def own_names(self) -> tuple[str, ...]:
        left = {leaver.seat: leaver.name for leaver in self.leavers}
        return tuple(
            self.member(sitter).name if sitter >= 0 else left.get(seat, "") for seat, sitter in enumerate(self.seats)
        )

    def names(self, lang: str) -> tuple[str, ...]:
        return shown_names(self.seats, self.own_names, lang, [*self.own_names, *(one.name for one in self.members)])

    def has_finished(self, seat: int) -> bool:
        return self.turn is None

    @property
    def sat_out(self) -> tuple[int, ...]:
        movers = {mark.seat for mark in self.marks}
        return tuple(seat for seat, sitter in enumerate(self.seats) if sitter in self.by_bot and seat not in movers)

    def as_played(self, record: str, number: int) -> Played:
        """The round that has just ended."""
        return Played(self.seats, self.own_names, record, number, sat_out=self.sat_out)

    def seat_of(self, member: Member) -> int | None:
        return self.seats.index(member.number) if member.number in self.seats else None

    def first_seats(self, size: int) -> tuple[int, ...]:
        """The players in the order of their coming, and bots up to `size`."""
        people = [member.number for member in self.players]
        return (*people, *(~bot for bot in range(size - len(people))))

    def next_seats(self, bots_to_go: Sequence[int]) -> tuple[int, ...]:
        """Latecomers take the seats of bots, in this order of seats. If there are none left, the table grows."""
        seats, waiting = list(self.seats), self.latecomers
        for seat in bots_to_go:
            if seats[seat] < 0 and waiting:
                seats[seat] = waiting.pop(0)
        return (*seats, *waiting)

    def with_members(self, *members: Member) -> Self:
        players = {member.number for member in members if member.plays}
        if len(players) > MOST_SEATS:
            raise BadInput("rooms.refused.no_seat", most=MOST_SEATS)
        if any(member.watches and member.number in self.seats for member in members):
            raise BadInput("rooms.refused.seated")
        bots = (~bot for bot in count() if ~bot not in self.seats)
        seats = tuple(sitter if sitter < 0 or sitter in players else next(bots) for sitter in self.seats)
        by_bot = tuple(number for number in self.by_bot if number in players)
        gone = [seat for seat, sitter in enumerate(self.seats) if sitter != seats[seat] and seat not in self.sat_out]
        leavers = (*self.leavers, *(Leaver(seat, self.own_names[seat]) for seat in gone if self.has_finished(seat)))
        return replace(super().with_members(*members), seats=seats, by_bot=by_bot, leavers=leavers)._with_consent()

    def moved(self, seat: int | None = None) -> Self:
        """Call this on the room before a move. Give the `seat` of a person, who can then ask to take the move back."""
        marks = self.marks if seat is None else (*self.marks, Mark(seat, self.length))
        return replace(self, step=self.step + 1, marks=marks)

    def dealt(self, seats: Sequence[int]) -> Self:
        return replace(self, step=self.step + 1, seats=tuple(seats), marks=(), leavers=(), consent=())

    def can_undo(self, seat: int | None) -> bool:
        """Not once a round is over, since its cards may then have been shown."""
        return self.turn is not None and not self.consent and any(mark.seat == seat for mark in self.marks)

    def due(self) -> Due | None:
        return self.bots_due() if self.seats and not self.consent else None

    def waits_for(self, member: Member) -> bool:
        seat = self.seat_of(member)
        return seat in self.people and (seat not in self.consent if self.consent else seat == self.turn)

    def may_send_to_bot(self, member: Member, other: Member, visit: Visit) -> bool:
        """A host who has walked off with the page open must not hold up the table."""
        is_host_awaited = other.number == self.host(visit.present) and self.waits_for(other)
        return super().may_send_to_bot(member, other, visit) or (is_host_awaited and member.number in self.seats)

    def too_late(self, action: Action, visit: Visit) -> Private:
        """If two people press the same button, the second needs no telling."""
        if isinstance(action, (own.Start, own.Refuse, *self.harmless)):
            return Private()
        return super().too_late(action, visit)

    def confirmation(self, member: Member, action: Action, lang: str) -> Confirmation | None:
        if isinstance(action, own.NewGame):
            return Confirmation(say(f"rooms.ask.new_game.{self.game}", lang), say("rooms.ask.new_game.yes", lang))
        return super().confirmation(member, action, lang)

    def with_settings(self, action: Action) -> Self:
        return replace(self, hints=action.fields.switch("hints")) if action.changed == "hints" else self

    def act(self, member: Member, action: Action, visit: Visit) -> Self | Private:
        if isinstance(action, own.REVIEW_ACTIONS):
            return Private() if isinstance(action, own.CloseReview) else self.reviewed(member, action, visit)
        if isinstance(action, (own.ToBot, own.FromBot)) and action.member in self.seats:
            return replace(self, by_bot=self.by_bot_after(self.by_bot, member, action, visit))._with_consent()
        if not self.seats or isinstance(action, (own.Settings, own.NewGame)):
            self.check_host(member, visit)
            return self._hosted(action, visit)
        if (seat := self.seat_of(member)) is None or seat not in self.people:
            if action.kind == Deal.kind and self.is_ready_to_deal and member.number == self.host(visit.present):
                return self.next_round(visit.context)
            raise BadInput("rooms.refused.not_seated")
        if self.consent or isinstance(action, Undo):
            return self._about_undo(seat, action)
        if isinstance(action, self.advising) and not self.hints:
            raise BadInput("rooms.refused.no_hints")
        return self.play(seat, action, visit)

    def _hosted(self, action: Action, visit: Visit) -> Self:
        match action:
            case own.Settings():
                return self.with_settings(action)
            case own.NewGame() if self.seats and self.turn is None:
                return replace(self.dealt(()), by_bot=())
            case own.NewGame():
                raise action.not_now()
            case own.Start() if not self.players:
                raise BadInput("rooms.refused.nobody")
            case own.Start():
                return self.started(visit)
        return self.set_up(action, visit)

    def _about_undo(self, seat: int, action: Action) -> Self:
        match action:
            case Undo() if self.can_undo(seat):
                return replace(self, step=self.step + 1, consent=(seat,))._with_consent()
            case Undo():
                raise BadInput("table.nothing_to_undo")
            case own.Agree():
                return replace(self, consent=tuple(dict.fromkeys((*self.consent, seat))))._with_consent()
            case own.Refuse():
                outcome = UndoOutcome(self.step + 1, self.consent[0], seat)
                return replace(self, step=outcome.step, consent=(), undo_outcome=outcome)
        raise BadInput("rooms.refused.undo_first")

    def _with_consent(self) -> Self:
        """Take the move back once every person agrees. The question lapses if its asker no longer plays."""
        if not self.consent:
            return self
        decided = replace(self, step=self.step + 1, consent=())
        if self.consent[0] not in self.people:
            return decided
        if not set(self.people) <= set(self.consent):
            return self
        at = max(at for at, mark in enumerate(self.marks) if mark.seat == self.consent[0])
        outcome = UndoOutcome(decided.step, self.consent[0])
        room = replace(decided, marks=self.marks[:at], undo_outcome=outcome).rewound(self.marks[at].length)
        return replace(room, leavers=tuple(leaver for leaver in self.leavers if room.has_finished(leaver.seat)))
