"""The state of a live class, and what each action does to it."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from kaarttafel import documents
from kaarttafel.core.wire import Json
from kaarttafel.president.scorebook.evening import rules_of
from kaarttafel.rooms import actions as shared
from kaarttafel.rooms.classroom import actions as own
from kaarttafel.rooms.classroom import experiment, questions, results
from kaarttafel.rooms.classroom.experiment import Seating
from kaarttafel.rooms.classroom.questions import Asked, LessonPlan, OwnSets
from kaarttafel.rooms.classroom.table import ClassTable
from kaarttafel.rooms.names import made_up_name
from kaarttafel.rooms.room import Member, Private, Room, Visit
from kaarttafel.table.actions import Action, actions_in
from kaarttafel.table.exercises.state import replaced
from kaarttafel.table.interruptions import Confirmation
from kaarttafel.table.lessons.play import MOVES
from kaarttafel.table.president.group import Group
from kaarttafel.table.room_door import CODE_LETTERS
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput, Series, quoted, say

MOST_QUESTIONS = MOST_TABLES = 100
# A table counts its steps from far ahead, so that a move that comes late is never taken for an answer to the class.
TABLE_STEPS = 100_000
_ANSWERS = (*MOVES, own.GiveGuess, own.Retract)
_BOTS = (shared.ToBot, shared.FromBot)


@dataclass(frozen=True, kw_only=True)
class ClassRoom(Room):
    """The owner is the teacher, whose screen is the board. `at` is the question before the class, if one is, and
    `rule` names the experiment that is. A bot plays for the pupils in `by_bot`.
    """

    game = "class"
    most_members = 121
    aimed = (*_ANSWERS, *own.ON_THE_QUESTION, own.GoTo, own.Discard, own.DealTables, own.StopTables)
    actions = (*MOVES, *actions_in(own), *_BOTS)

    plan: LessonPlan = field(default_factory=LessonPlan)
    asked: tuple[Asked, ...] = ()
    at: int | None = None
    tables: tuple[Seating, ...] = ()
    rule: str = ""
    by_bot: tuple[int, ...] = ()
    is_ended: bool = False

    @classmethod
    def new(cls, invitation: str, settings: Json, context: Context) -> Self:
        """Its code is also the code of a class link, unless the teacher came by one."""
        plan = LessonPlan.from_link(documents.field(settings, "plan", str, ""))
        asked, class_code = plan.questions(context.host), context.lang.class_code or invitation[:CODE_LETTERS]
        return cls(invitation=invitation, class_code=class_code, plan=replace(plan, hands=()), asked=tuple(asked))

    @property
    def question(self) -> Asked | None:
        return None if self.at is None else self.asked[self.at]

    @property
    def open_tables(self) -> list[Seating]:
        return [table for table in self.tables if table.is_open]

    def host(self, present: frozenset[str]) -> int:
        return self.owner

    def teaches(self, member: Member) -> bool:
        return member.number == self.owner

    def table_of(self, key: str) -> Seating | None:
        member = self.member_with(key)
        return next((table for table in self.open_tables if member and member.number in table.pupils), None)

    def number_of(self, table: Seating) -> int:
        return [one.name for one in self.tables if one.rule == table.rule].index(table.name) + 1

    def decides(self, sent: Json) -> bool:
        """Whether an action of a pupil at a table is for the class, and not for that table."""
        return any(sent.get("type") == action.kind for action in _BOTS)

    def new_table(self, table: Seating, visit: Visit) -> ClassTable:
        room = ClassTable(
            invitation=self.invitation,
            class_code=self.class_code,
            group=Group(rules_of(table.code)),
            step=self.step + TABLE_STEPS,
            name=table.name,
            number=self.number_of(table),
            rule=table.rule,
        )
        return self.seated(room).started(visit)

    def seated(self, room: ClassTable) -> ClassTable:
        """The table, with its people as the class has them now."""
        pupils = [number for table in self.tables if table.name == room.name for number in table.pupils]
        return replace(room, by_bot=self.by_bot).with_members(*map(self.member, pupils))

    def with_rounds(self, room: ClassTable) -> Self:
        """The class, with all the rounds that this table has finished."""
        tables = (
            replace(one, rounds=room.finishes) if one.name == room.name and len(room.played) > len(one.rounds) else one
            for one in self.tables
        )
        return replace(self, tables=tuple(tables))

    def barred(self, key: str) -> str:
        return "classroom.refused.ended" if self.is_ended else super().barred(key)

    def with_newcomer(self, typed: str, visit: Visit, *, watches: bool = False) -> Self:
        """A pupil cannot choose a name, other than to claim the place of a pupil who is away."""
        if not self.members:
            return super().with_newcomer(say("classroom.teacher", visit.context.lang), visit, watches=True)
        if watches:
            raise shared.Watch().not_now()
        if typed and typed not in (one.name for one in self.players if one.key not in visit.present):
            raise BadInput("classroom.refused.no_own_name")
        room = super().with_newcomer(typed, visit)
        return room._with_seat(room.members[-1], visit) if room.open_tables and not typed else room

    def with_members(self, *members: Member) -> Self:
        """Whoever is removed takes their answers along. Rounds that were played stay."""
        here = {member.number for member in members}
        asked = (replace(one, votes=tuple(vote for vote in one.votes if vote.member in here)) for one in self.asked)
        tables = (replace(one, pupils=tuple(filter(here.__contains__, one.pupils))) for one in self.tables)
        by_bot = tuple(filter(here.__contains__, self.by_bot))
        return replace(super().with_members(*members), asked=tuple(asked), tables=tuple(tables), by_bot=by_bot)

    def _about_members(self, member: Member, action: Action, visit: Visit) -> Self:
        """Nobody changes roles. Nor does a pupil leave, which would change a chart that the class has seen."""
        if isinstance(action, shared.Join):
            return self
        if isinstance(action, shared.Watch) or (isinstance(action, shared.Leave) and member.claims is None):
            raise action.not_now()
        return super()._about_members(member, action, visit)

    def too_late(self, action: Action, visit: Visit) -> Private:
        raise BadInput(f"classroom.refused.{'too_late' if isinstance(action, _ANSWERS) else 'moved_on'}")

    def confirmation(self, member: Member, action: Action, lang: str) -> Confirmation | None:
        match action:
            case shared.Remove(number) if self.member(number).plays:
                name = self.member(number).name
            case own.Discard(number) if self.asked[number].votes:
                name = ""
            case own.EndClass() if self.open_tables:
                name = ""
            case shared.CloseRoom() | own.StopTables():
                name = ""
            case _:
                return None
        return Confirmation(*(say(f"classroom.ask.{action.kind}.{part}", lang, name=name) for part in ("text", "yes")))

    def act(self, member: Member, action: Action, visit: Visit) -> Self | Private:
        if isinstance(action, _BOTS) and self.table_of(self.member(action.member).key):
            return replace(self, by_bot=self.by_bot_after(self.by_bot, member, action, visit))
        if member.plays and isinstance(action, (*MOVES, *own.OF_A_PUPIL)):
            return self._of_a_pupil(member, action, visit)
        if not self.teaches(member):
            raise BadInput("classroom.refused.teacher_only")
        lang = visit.context.lang
        match action:
            case own.SaveAnswers():
                return Private(download=results.answers_csv(self.asked, self.players, lang))
            case own.SaveRounds():
                return Private(download=results.rounds_csv(self.tables, self.players, lang))
            case own.Resume():
                return replace(self, is_ended=False)
            case _ if self.is_ended:
                raise BadInput("classroom.refused.resume_first")
            case own.EndClass():
                return replace(self._without_tables()._showing(), is_ended=True)
            case own.StopTables():
                return self._without_tables()._showing(rule=self.rule)
            case _ if self.open_tables:
                raise BadInput("classroom.refused.stop_first")
        return self._taught(action, visit)

    def _of_a_pupil(self, member: Member, action: Action, visit: Visit) -> Self | Private:
        has_table, question = self.table_of(member.key) is not None, self.question
        match action:
            case own.DrawName() if not has_table and not self.is_ended:
                name = made_up_name((one.name for one in self.members), visit.context)
                return self.changed(replace(member, name=name))
            case own.TakeSeat() if self.open_tables and not has_table:
                return self._with_seat(member, visit)
            case own.DrawName() | own.TakeSeat():
                return self
        if question is None or question.stage != "open":
            raise BadInput("classroom.refused.too_late")
        meant = [""] if isinstance(action, own.Retract) else question.meant(action, self.step)
        if len(meant) > 1:
            return Private(meant, self.step)
        return self._with_question(question.with_vote(member.number, meant[0]))

    def _taught(self, action: Action, visit: Visit) -> Self | Private:
        question = self.question
        match action:
            case own.ListSets(kept):
                return Private(OwnSets.read(kept), self.step)
            case _ if isinstance(action, own.ASKING):
                return self._asking(questions.chosen(action, self.remark(visit), visit.context.host))
            case own.GoTo(number) if number in (None, *range(len(self.asked))):
                return self._showing(number)
            case own.Discard(number) if number in range(len(self.asked)):
                return replace(self._showing(), asked=replaced(self.asked, number))
            case own.ShowVotes() if question and question.stage == "open":
                return self._with_question(replace(question, stage="votes"))._showing(self.at)
            case own.Reveal() if question:
                return self._with_question(question.revealed())._showing(self.at)
            case own.AskAgain() if question:
                return self._asking([Asked(question.hand, question.guess)])
            case own.DealTables():
                return self._dealt(action, visit)
            case own.ShowExperiment(rule) if any(table.rule == rule for table in self.tables):
                return self._showing(rule=rule)
        raise action.not_now()

    def _with_question(self, question: Asked) -> Self:
        assert self.at is not None
        return replace(self, asked=replaced(self.asked, self.at, question))

    def _showing(self, at: int | None = None, rule: str = "") -> Self:
        room = replace(self, at=at, rule=rule, step=self.step + 1)
        is_new = room.question and room.question.stage == "waiting"
        return room._with_question(replace(room.question, stage="open")) if room.question and is_new else room

    def _asking(self, new: Sequence[Asked]) -> Self:
        """They come before the questions that still wait, and the first is put before the class."""
        earlier = [one for one in self.asked if one.stage != "waiting"]
        later = [one for one in self.asked if one.stage == "waiting" and not any(map(one.is_like, new))]
        if len(asked := (*earlier, *new, *later)) > MOST_QUESTIONS:
            raise BadInput("classroom.refused.too_many_questions", most=MOST_QUESTIONS)
        return replace(self, asked=asked)._showing(len(earlier))

    def _dealt(self, action: Action, visit: Visit) -> Self:
        rule, deals_all = action.fields.text("rule", experiment.RULES[0]), action.fields.switch("absent", True)
        if rule not in experiment.RULES:
            raise BadInput("table.not_one_of", key="rule", typed=quoted(rule), values=Series(experiment.RULES, "or"))
        if not (pupils := [one.number for one in self.players if deals_all or one.key in visit.present]):
            raise BadInput("classroom.refused.no_pupils")
        if len(tables := (*self.tables, *experiment.dealt(pupils, rule, _lot(visit)))) > MOST_TABLES:
            raise BadInput("classroom.refused.too_many_tables", most=MOST_TABLES)
        return replace(self._showing(rule=rule), tables=tables)

    def _with_seat(self, member: Member, visit: Visit) -> Self:
        return replace(self, tables=experiment.with_latecomer(self.tables, member.number, _lot(visit)))

    def _without_tables(self) -> Self:
        return replace(self, tables=tuple(replace(table, is_open=False) for table in self.tables), by_bot=())


def _lot(visit: Visit) -> random.Random:
    return random.Random(visit.context.host.random_bits(64))
