"""A worksheet answered on screen: a box for each question, and a link to hand them in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from string import ascii_lowercase
from typing import Annotated

from kaarttafel import documents
from kaarttafel.core.wire import AtMost, passing
from kaarttafel.table.actions import Action, Change, Show
from kaarttafel.table.answers.hand_in import (
    LONGEST_ANSWER,
    LONGEST_KEPT,
    MOST_QUESTIONS,
    Answer,
    HandIn,
    NewPupil,
    hand_in_blocks,
)
from kaarttafel.table.blocks import Button, Buttons, Field, Panel, Status, Text, View
from kaarttafel.table.interruptions import Confirmation
from kaarttafel.table.screen import Screen
from kaarttafel.table.sharing import ShowQr
from kaarttafel.words import say


@dataclass(frozen=True)
class Setup:
    """The boxes of the questions `2a` and `2b` stand in the page's element `answers-2`, if it has one."""

    name: str = ""
    title: str = ""
    questions: Annotated[tuple[str, ...], AtMost(MOST_QUESTIONS)] = ()


@dataclass(frozen=True)
class State:
    """`too_long` has what was typed past the limit, by question. It is kept, but cannot be handed in yet."""

    hand_in: HandIn
    too_long: Annotated[dict[str, str], AtMost(MOST_QUESTIONS)] = field(default_factory=dict)
    wants_qr: bool = passing(False)


class Worksheet(Screen[State, Setup]):
    actions = (Change, ShowQr, NewPupil)

    def start(self) -> State:
        return State(HandIn(self.setup.title, tuple(map(Answer, self.setup.questions)), worksheet=self.setup.name))

    def apply(self, state: State, action: Action) -> State:
        if isinstance(action, NewPupil):
            return self.start()
        before = {answer.key: answer.given for answer in state.hand_in.answers} | {"name": state.hand_in.name}
        typed = before | state.too_long | ({} if isinstance(action, Show) else action.fields)
        given = {key: documents.clean_text(typed.get(key, ""), LONGEST_KEPT) for key in self.setup.questions}
        too_long = {key: words for key, words in given.items() if len(words) > LONGEST_ANSWER}
        answers = [Answer(key, words[:LONGEST_ANSWER]) for key, words in given.items()]
        hand_in = replace(state.hand_in, title=self.setup.title).changed(self.context, str(typed["name"]), answers)
        return State(hand_in, too_long, isinstance(action, ShowQr))

    def confirmation(self, real: State, action: Action) -> Confirmation | None:
        words = (say(f"answers.clear.{part}", self.context.lang) for part in ("ask", "yes"))
        return Confirmation(*words) if isinstance(action, NewPupil) else None

    def view(self, state: State, seat: int | None) -> View:
        lang, answers = self.context.lang, state.hand_in.answers

        def shorten(key: str) -> str:
            return say("answers.too_long", lang, key=key, count=len(state.too_long[key]), most=LONGEST_ANSWER)

        def boxes(parts: Iterable[Answer]) -> Iterator[Field | Text]:
            for answer in parts:
                typed = state.too_long.get(answer.key, answer.given)
                yield Field("lines", answer.key, say("answers.box", lang, key=answer.key), typed, sends=Change)
                if answer.key in state.too_long:
                    yield Text(shorten(answer.key), "bad")

        by_number = groupby(answers, key=lambda answer: answer.key.rstrip(ascii_lowercase))
        name, *link = hand_in_blocks(state.hand_in, self.context, wants_qr=state.wants_qr)
        count = sum(bool(answer.given) for answer in answers)
        return View(
            [
                *(Panel(list(boxes(parts)), "columns", slot=f"answers-{number}") for number, parts in by_number),
                Status(),
                name,
                *(() if state.too_long else link),
                Buttons([Button(NewPupil(), say("answers.clear.button", lang), enabled=count > 0)], small=True),
            ],
            " ".join(map(shorten, state.too_long)) or say("answers.so_far", lang, count=count, total=len(answers)),
            tone="hint" if state.too_long else "plain",
        )


SCREEN = Worksheet
