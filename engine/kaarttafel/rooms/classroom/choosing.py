"""The folds of the board in which a teacher chooses what the class does next."""

from functools import cache
from textwrap import shorten

from kaarttafel.rooms.classroom import actions as own
from kaarttafel.rooms.classroom import experiment
from kaarttafel.rooms.classroom.questions import OwnSets
from kaarttafel.rooms.classroom.room import ClassRoom
from kaarttafel.rooms.classroom.table import sides_words
from kaarttafel.rooms.room import Visit
from kaarttafel.table import drafts
from kaarttafel.table.actions import Action
from kaarttafel.table.addresses import own_page
from kaarttafel.table.blocks import Blocks, Button, Buttons, Field, Fold, Link, Text
from kaarttafel.table.exercises import Exercise, arranging
from kaarttafel.table.screen import Context
from kaarttafel.words import Audience, say

LINE = 110


def button(action: Action, lang: str, *, primary: bool = False) -> Button:
    return Button(action, say(f"classroom.buttons.{action.kind}", lang), primary=primary, guarded=True)


def line(text: str) -> str:
    return shorten(text, LINE, placeholder="…")


@cache
def _book_questions(lang: str) -> dict[str, str]:
    """A class answers with its first move, so that must be a choice."""
    hands = arranging.book_hands(lang).items()
    return {name: words for name, words in hands if len(Exercise.from_book(name).attempt.board.options()) > 1}


def teachers_link(label: str, page: str, lang: str) -> Link:
    """Without the class's code, which would hide the teachers' pages and the sets that the browser keeps."""
    return Link(label, own_page(Context(Audience(str(lang))), page))


class Choosing:
    def __init__(self, room: ClassRoom, visit: Visit) -> None:
        self.room, self.visit, self.lang = room, visit, visit.context.lang

    def words(self, key: str, **values: object) -> str:
        return say(f"classroom.choose.{key}", self.lang, **values)

    def folds(self) -> Blocks:
        return [
            Fold("experiment", self.words("experiment"), self._experiment(), open=self.room.plan.experiment),
            Fold(
                "lesson",
                self.words("lesson"),
                self._choice("lesson", _book_questions(str(self.lang)), own.AskLesson()),
            ),
            Fold("guess", self.words("guess"), self._guesses()),
            Fold("own", self.words("own"), self._own()),
        ]

    def _choice(self, name: str, choices: dict[str, str], action: Action) -> Blocks:
        field = Field("choice", name, self.words(f"which.{name}"), next(iter(choices)), choices=choices)
        return [field, Buttons([button(action, self.lang, primary=True)], small=True)]

    def _guesses(self) -> Blocks:
        guesses = self.visit.context.host.guesses(self.lang)
        choices = {one.key: line(f"{one.chapter} · {one.heading} · {one.question}".rstrip(" ·")) for one in guesses}
        return self._choice("guess", choices, own.AskGuess()) if choices else [Text(self.words("no_guesses"), "hint")]

    def _own(self) -> Blocks:
        lang, listed = self.lang, self.room.remark(self.visit)
        kept: Blocks = [Buttons([button(own.ListSets(), lang, primary=True)], small=True)]
        if isinstance(listed, OwnSets):
            choices = {
                key: self.words("whole_set", title=arranging.title_of(one.title, lang), count=len(hands))
                if len(hands) > 1
                else line(f"{arranging.title_of(one.title, lang)} · {arranging.summary(hands[0], lang)}")
                for key, (one, hands) in listed.choices().items()
            }
            kept = self._choice("own", choices, own.AskOwn())
        pasted = [Field("text", "link", self.words("which.link")), Buttons([button(own.AskLink(), lang)], small=True)]
        return [*kept, teachers_link(self.words("editor"), drafts.PAGE, lang), *pasted]

    def _experiment(self) -> Blocks:
        away = sum(one.key not in self.visit.present for one in self.room.players)
        field, deal = self._choice(
            "rule", {rule: sides_words(rule, self.lang) for rule in experiment.RULES}, own.DealTables()
        )
        absent = Field("switch", "absent", self.words("absent", count=away), True) if away else None
        return [Text(self.words("lot"), "quiet"), field, absent, deal]
