"""A set on paper: the hands, and then an answer sheet on a page of its own."""

from collections.abc import Sequence

from kaarttafel.core.games import PRESIDENT
from kaarttafel.table.actions import Change, Print
from kaarttafel.table.blocks import (
    HIDDEN,
    Blocks,
    Buttons,
    Card,
    Field,
    Hand,
    Heading,
    Lines,
    Panel,
    Status,
    Text,
    View,
)
from kaarttafel.table.drafts import written
from kaarttafel.table.exercises import solving
from kaarttafel.table.exercises.actions import GoTo, button
from kaarttafel.table.exercises.arranging import title_of
from kaarttafel.table.exercises.exercise import Exercise
from kaarttafel.table.exercises.state import State
from kaarttafel.table.lessons.play import filled_in
from kaarttafel.words import say


def _listed(name: str, cards: Sequence[Card], lang: str) -> str:
    listed = " ".join(HIDDEN if one.card == HIDDEN else written([one.card], lang) for one in cards)
    return f"{name} ({listed})" if ":" in name else f"{name}: {listed}"


def _hand(number: int, exercise: Exercise, lang: str) -> Panel:
    """What the reader sees at the table, in words that cost little ink."""
    attempt = exercise.attempt
    scene = attempt.board.scene(lang, active=True, hinted="")
    lines = [
        _listed(seat.name, seat.shown, lang)
        if seat.shown
        else f"{seat.name}: {say('exercises.cards', lang, count=seat.held)}"
        for seat in scene.felt.seats
        if not seat.you and (seat.shown or seat.held)
    ]
    piles = [pile for pile in scene.felt.piles if pile.shown]
    if exercise.lesson.game == PRESIDENT:
        lines += [*scene.felt.badges, *scene.log[1 - len(scene.felt.seats) :]]
        lines += [_listed(say("exercises.editor.table.president", lang), pile.shown, lang) for pile in piles]
    else:
        lines += [_listed(pile.label, pile.shown, lang) for pile in piles]
    lines += [_listed(row.label, row.shown, lang) for row in scene.extras if isinstance(row, Hand)]
    own = [f"{seat.name}: {seat.title}" for seat in scene.felt.seats if seat.you and seat.title]
    own += [_listed(say("table.your_hand", lang), scene.hand.shown, lang)] if scene.hand.shown else []
    return Panel(
        [
            Text(filled_in(attempt, exercise.lesson.goal, lang), lead=say("exercises.hand", lang, number=number)),
            Lines([*own, *lines]),
            Text(say("exercises.printing.first_move", lang)),
        ]
    )


def _answer(number: int, exercise: Exercise, state: State, lang: str) -> Text:
    solution = state.solutions.get(exercise.key)
    told = [solving.verdict(exercise.attempt, solution, lang)] if solution else []
    told.append(filled_in(exercise.attempt, exercise.lesson.success, lang))
    return Text(" ".join(told).strip() or "–", lead=say("exercises.hand", lang, number=number))


def view(state: State, lang: str, *, is_ready: bool) -> View:
    title, hands = title_of(state.own_set.title, lang), list(enumerate(state.own_set.finished(), 1))
    answers: Blocks = [
        Heading(say("exercises.printing.answers", lang, title=title)),
        *(_answer(number, exercise, state, lang) for number, exercise in hands),
    ]
    sheet = [
        Heading(title),
        Text(say("exercises.printing.name", lang)),
        *(_hand(number, exercise, lang) for number, exercise in hands),
        Panel(answers, "page") if state.with_answers else None,
    ]
    return View(
        [
            Field(
                "switch", "with_answers", say("exercises.printing.with_answers", lang), state.with_answers, sends=Change
            ),
            Status(),
            Buttons([button(Print(), lang, primary=True, enabled=is_ready), button(GoTo("set"), lang)]),
            Panel(sheet, "sheet"),
        ],
        say("exercises.printing.ready" if is_ready else "exercises.verdict.working", lang),
    )
