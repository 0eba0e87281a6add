"""The author's sets: putting hands in order, and sharing, saving or opening a set."""

import json
from dataclasses import replace
from functools import cache
from textwrap import shorten

from kaarttafel import documents
from kaarttafel.table.actions import Action, Change, Download, Open
from kaarttafel.table.answers.hand_in import tokens_in
from kaarttafel.table.blocks import Blocks, Buttons, Field, File, Fold, Panel, Status, Text, View
from kaarttafel.table.drafts import written
from kaarttafel.table.exercises import actions as own
from kaarttafel.table.exercises import editing, sets, solving
from kaarttafel.table.exercises.actions import GoTo, button
from kaarttafel.table.exercises.exercise import Exercise
from kaarttafel.table.exercises.sets import LONGEST_TITLE, ExerciseSet
from kaarttafel.table.exercises.state import Entry, OwnSet, State, replaced
from kaarttafel.table.lessons import all_lessons
from kaarttafel.table.screen import Context
from kaarttafel.table.sharing import share
from kaarttafel.words import BadInput, say

_LINE_IN_A_LIST = 100


def title_of(title: str, lang: str) -> str:
    return title or say("exercises.set.untitled", lang)


def opened(state: State, given: ExerciseSet, lang: str) -> State:
    entries = tuple(editing.entry_of(hand, lang) for hand in given.hands)
    if (new := OwnSet(given.title, entries)) in state.sets:
        return replace(state, at_set=state.sets.index(new), at_hand=0)
    return state.with_new_set(new)


def apply(state: State, action: Action, context: Context) -> State:
    if action.changed == "set":
        return replace(state, at_set=action.fields.whole("set", range(len(state.sets))), at_hand=0)
    title = documents.clean_text(action.fields.text("title", state.own_set.title), LONGEST_TITLE)
    state = state if title == state.own_set.title else state.with_set(replace(state.own_set, title=title))
    entries = state.own_set.entries
    match action:
        case own.EditHand(number) | own.MoveUp(number) | own.RemoveHand(number) if number >= len(entries):
            raise action.not_now()
        case own.EditHand(number):
            return _editing(state, number, context)
        case own.MoveUp(number) if number:
            entries = (*entries[: number - 1], entries[number], entries[number - 1], *entries[number + 1 :])
        case own.RemoveHand(number):
            entries = replaced(entries, number)
        case own.NewSet():
            return state.with_new_set(OwnSet())
        case own.RemoveSet():
            return replace(state, sets=replaced(state.sets, state.at_set), at_set=0, at_hand=0)
        case Open():
            content = documents.read_json(documents.uploaded(action.fields.text("file")))
            return opened(state, ExerciseSet.read(content), context.lang)
        case own.OpenLink():
            return opened(state, linked(action.fields.text("link")), context.lang)
        case Download():
            text = json.dumps(ExerciseSet(state.own_set.finished(), title).record(), ensure_ascii=False, indent=1)
            return replace(state, download=File(say("exercises.files.set", context.lang), text + "\n"))
        case _:
            return state
    return state.with_set(replace(state.own_set, entries=entries))


def linked(pasted: str) -> ExerciseSet:
    if not (tokens := tokens_in(pasted, sets.PARAMETER, sets.LONGEST_LINK)):
        raise BadInput("exercises.set.no_link")
    return ExerciseSet.from_link(tokens[0])


def _editing(state: State, number: int, context: Context) -> State:
    """A hand that is no draft stays as it is, and the editor gets a copy."""
    entry = state.own_set.entries[number]
    if entry.draft:
        return replace(state, stage="edit", at_hand=number)
    if (exercise := entry.exercise()).lesson.id:
        return editing.taken(state, exercise.attempt.board.draft(context.seed), context.lang)
    return replace(state.with_entry(Entry(editing.draft_of(exercise, context.lang))), stage="edit")


@cache
def book_hands(lang: str) -> dict[str, str]:
    """The book's hands, in its order, each by the learner's cards and the start of its goal."""
    found: dict[str, str] = {}
    for name, lesson in all_lessons().items():
        words = f"{say(f'exercises.games.{lesson.game}', lang)} · {summary(Exercise.from_book(name), lang)}"
        found[name] = f"{len(found) + 1}. {shorten(words, _LINE_IN_A_LIST, placeholder='…')}"
    return found


def summary(exercise: Exercise, lang: str) -> str:
    """The reader's cards and the question."""
    board = exercise.attempt.board
    cards = (card.card for card in board.scene(lang, active=False, hinted="").hand.shown)
    goal = exercise.lesson.goal.text(lang)
    return f"{written(cards, lang)} · {board.fill_in(goal, lang) if exercise.lesson.id else goal}".lstrip(" ·")


def _entry(state: State, number: int, entry: Entry, lang: str) -> Panel:
    lead = say("exercises.hand", lang, number=number + 1)
    try:
        exercise = entry.exercise()
    except BadInput as fault:
        told = [Text(say("exercises.set.unfinished", lang, cause=fault.sentence), "hint", lead)]
    else:
        told = [Text(summary(exercise, lang), lead=lead)]
        if solution := state.solutions.get(exercise.key):
            told.append(Text(solving.verdict(exercise.attempt, solution, lang), "quiet"))
    row = [
        button(own.EditHand(number), lang),
        button(own.MoveUp(number), lang, enabled=number > 0),
        button(own.RemoveHand(number), lang),
    ]
    return Panel([*told, Buttons(row, small=True)])


def _sharing(title: str, hands: list[Exercise], context: Context) -> Blocks:
    lang = context.lang
    try:
        address = ExerciseSet(hands, title).address(context)
        link = share(say("exercises.set.link", lang), address, context, wants_qr=False)
    except BadInput:
        link = [Text(say("exercises.set.too_long", lang), "hint")]
    return [*link, Buttons([button(Download(), lang), button(GoTo("print"), lang)], small=True)]


def view(state: State, context: Context) -> View:
    lang, current = context.lang, state.own_set
    hands = current.finished()

    def label(name: str) -> str:
        return say(f"exercises.set.{name}", lang)

    titles = {str(at): title_of(one.title, lang) for at, one in enumerate(state.sets)}
    status = state.news or say("exercises.set.size" if hands else "exercises.set.empty", lang, count=len(hands))
    book = [Field("choice", "lesson", label("book_hand"), next(iter(all_lessons())), choices=book_hands(str(lang)))]
    return View(
        [
            Field("choice", "set", label("which"), str(state.at_set), choices=titles, sends=Change)
            if titles.keys() - {"0"}
            else None,
            Field("text", "title", label("title"), current.title, sends=Change),
            *(_entry(state, number, entry, lang) for number, entry in enumerate(current.entries)),
            Buttons([button(own.NewHand(), lang, primary=not hands)]),
            Fold("book", label("book"), [*book, Buttons([button(own.AddLesson(), lang)], small=True)]),
            Status(),
            *(_sharing(current.title, hands, context) if hands else ()),
            Fold(
                "sets",
                label("others"),
                [
                    Field("file", "file", label("open"), sends=Open),
                    Field("text", "link", label("paste")),
                    Buttons([button(own.OpenLink(), lang)], small=True),
                    Buttons(
                        [button(own.NewSet(), lang), button(own.RemoveSet(), lang, enabled=bool(titles))], small=True
                    ),
                ],
            ),
        ],
        status,
    )
