"""A class as its teacher sees it. The pupils see this screen too, so it keeps an answer back until the reveal."""

from dataclasses import replace

from kaarttafel.rooms import actions as shared
from kaarttafel.rooms import people
from kaarttafel.rooms.classroom import actions as own
from kaarttafel.rooms.classroom import phone, results
from kaarttafel.rooms.classroom.choosing import Choosing, button, line, teachers_link
from kaarttafel.rooms.classroom.questions import Asked
from kaarttafel.rooms.classroom.room import ClassRoom
from kaarttafel.rooms.classroom.table import side_words, sides_words
from kaarttafel.rooms.room import IDLE_DAYS, Member, Visit
from kaarttafel.table.answers.guesses import Guess
from kaarttafel.table.blocks import (
    Bar,
    Bars,
    Blocks,
    Button,
    Buttons,
    Fold,
    Grid,
    Heading,
    Lines,
    Link,
    Panel,
    Status,
    Text,
    View,
)
from kaarttafel.table.room_door import spaced
from kaarttafel.words import say


def view(room: ClassRoom, member: Member, visit: Visit) -> View:
    if not room.teaches(member):
        return phone.view(room, member, visit)
    board = _Board(room, member, visit)
    if room.is_ended:
        shown = board.ended()
    elif room.question and room.at is not None:
        shown = board.question(room.question, room.at)
    else:
        shown = board.experiment() if room.rule else board.home()
    blocks = [*people.claims(room, member, visit), *shown.blocks]
    return replace(shown, blocks=[Panel(blocks, "projected")], scene=f"board {room.step}")


class _Board:
    def __init__(self, room: ClassRoom, teacher: Member, visit: Visit) -> None:
        self.room, self.teacher, self.visit, self.lang = room, teacher, visit, visit.context.lang

    def words(self, key: str, **values: object) -> str:
        return say(f"classroom.board.{key}", self.lang, **values)

    def home(self) -> View:
        room, choosing = self.room, Choosing(self.room, self.visit)
        at = self._next_waiting()
        first = [] if at is None else [Text(self._title(at), "quiet"), Buttons([self._next_button()])]
        names = Lines([self._name(pupil) for pupil in reversed(room.players)]) if room.players else None
        beside = [Status(), *first, *choosing.folds(), self._history(), self._people()]
        blocks = [Panel([Panel([people.invitation(room, self.visit), names]), Panel(beside)], "columns")]
        status = self.words("joined", count=len(room.players)) if room.players else self.words("nobody")
        return View(blocks, f"{status} {self.words('locked')}" if room.locked else status)

    def question(self, question: Asked, at: int) -> View:
        lang, pupils = self.lang, self.room.players
        status = self.words("answered", count=len(question.votes), total=len(pupils))
        reveal, again = button(own.Reveal(), lang, primary=True), button(own.AskAgain(), lang)
        if question.stage != "open":
            is_done = question.stage == "revealed"
            buttons = [self._next_button() if is_done else reveal, again, self._home_button()]
            chapter = self._chapter(question.guess_in(lang)) if is_done and question.guess else None
            blocks = [*results.chart(question, at, pupils, lang), Buttons(buttons), Status(), chapter, self._people()]
            return View(blocks, self.words("revealed" if is_done else "votes"), tone="quiet")
        share, missing = (
            len(question.votes) / max(1, len(pupils)),
            [one for one in pupils if not question.given_by(one.number)],
        )
        choices = () if question.hand else question.guess_in(lang).choices
        first, second, *cards = phone.position(question, lang)
        beside = [
            *cards,
            Status(),
            Bars("", [Bar("", share, "")]),
            Buttons([reveal]),
            Buttons([button(own.ShowVotes(), lang), self._home_button()], small=True),
            Fold("missing", self.words("missing"), [Lines(list(map(self._name, missing)))]) if missing else None,
            self._people(),
        ]
        asked = [first, second, Lines(choices) if choices else None]
        return View([Panel([Panel(asked), Panel(beside)], "columns")], status)

    def experiment(self) -> View:
        room, lang = self.room, self.lang
        rows = [
            [
                str(room.number_of(table)),
                side_words(table.code, table.rule, lang),
                ", ".join(self._name(room.member(number)) for number in table.pupils),
                str(len(table.rounds)),
            ]
            for table in room.tables
            if table.rule == room.rule
        ]
        head = [self.words(f"columns.{column}") for column in ("table", "rules", "pupils", "rounds")]
        absent = [one for one in room.players if one.key not in self.visit.present and one.number not in room.by_bot]
        for_absent = [
            Button(shared.ToBot(one.number), say("rooms.buttons.bot_for", lang, name=one.name), guarded=True)
            for one in absent
            if room.table_of(one.key)
        ]
        leave = button(own.StopTables(), lang) if room.open_tables else self._home_button()
        blocks = [
            *results.pooled(room.tables, room.rule, lang),
            Status(),
            Buttons([leave, button(own.SaveRounds(), lang)], small=True),
            Buttons(for_absent, small=True) if for_absent else None,
            Fold("tables", self.words("tables"), [Grid("", head, rows)]),
            Fold("basis", say("site.basis", lang), results.basis(room.rule, lang)),
            self._people(),
        ]
        return View(blocks, results.verdict(room.tables, room.rule, lang))

    def ended(self) -> View:
        downloads = [replace(one, primary=True) for one in self._downloads()]
        last = [button(own.Resume(), self.lang), button(shared.CloseRoom(), self.lang)]
        blocks = [
            Heading(self.words("ended")),
            Status(),
            Buttons(downloads) if downloads else None,
            Buttons(last, small=True),
        ]
        return View(
            blocks, f"{self.words('save_first') * bool(downloads)} {self.words('kept', days=IDLE_DAYS)}".strip()
        )

    def _chapter(self, guess: Guess) -> Link:
        return teachers_link(self.words("chapter", title=guess.chapter), guess.page, self.lang)

    def _name(self, pupil: Member) -> str:
        tags = {"away": pupil.key not in self.visit.present, "bot": pupil.number in self.room.by_bot}
        said = ", ".join(say(f"rooms.tags.{tag}", self.lang) for tag, holds in tags.items() if holds)
        return f"{pupil.name} ({said})" if said else pupil.name

    def _title(self, at: int) -> str:
        return line(results.title(self.room.asked[at], at, self.lang))

    def _next_waiting(self) -> int | None:
        return next((at for at, one in enumerate(self.room.asked) if one.stage == "waiting"), None)

    def _next_button(self) -> Button | None:
        at = self._next_waiting()
        return (
            None if at is None else Button(own.GoTo(at), self.words("next", number=at + 1), primary=True, guarded=True)
        )

    def _home_button(self) -> Button:
        return Button(own.GoTo(), self.words("home"), guarded=True)

    def _downloads(self) -> list[Button]:
        has_answers = any(one.votes for one in self.room.asked)
        has_rounds = any(table.rounds for table in self.room.tables)
        return [button(save, self.lang) for save in [own.SaveAnswers()] * has_answers + [own.SaveRounds()] * has_rounds]

    def _history(self) -> Fold | None:
        room, lang, rows = self.room, self.lang, []
        for at, question in enumerate(room.asked):
            show = Button(own.GoTo(at), self.words("ask" if question.stage == "waiting" else "show"), guarded=True)
            rows.append(
                Panel([Text(self._title(at)), Buttons([show, button(own.Discard(at), lang)], small=True)], "row")
            )
        for rule in dict.fromkeys(table.rule for table in room.tables):
            show = Button(own.ShowExperiment(rule), self.words("show"), guarded=True)
            rows.append(Panel([Text(sides_words(rule, lang)), Buttons([show], small=True)], "row"))
        downloads = Buttons(self._downloads(), small=True) if self._downloads() else None
        return Fold("history", self.words("history"), [*rows, downloads]) if rows else None

    def _people(self) -> Fold:
        """On every screen, so that a latecomer can be let in, and the class be ended, at any time."""
        room, lang = self.room, self.lang
        lock = Button(shared.Lock(not room.locked), self.words("unlock" if room.locked else "lock"))
        blocks: Blocks = [
            Buttons([lock, button(own.EndClass(), lang)], small=True),
            people.invitation(room, self.visit) if room.rule or room.question else None,
            *people.roll(replace(room, members=tuple(room.players)), self.teacher, self.visit, self._bot_button),
            Text(self.words("kept", days=IDLE_DAYS), "quiet"),
        ]
        return Fold("people", self.words("people", code=spaced(room.code)), blocks)

    def _bot_button(self, pupil: Member) -> Button | None:
        action = (shared.FromBot if pupil.number in self.room.by_bot else shared.ToBot)(pupil.number)
        label = say(f"rooms.buttons.{action.kind}", self.lang)
        return Button(action, label, guarded=True) if self.room.table_of(pupil.key) else None
