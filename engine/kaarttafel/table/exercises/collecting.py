"""The teacher collects hand-in links, and looks at one task at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from kaarttafel.table.actions import Action, Change, Download
from kaarttafel.table.answers import overview
from kaarttafel.table.answers.hand_in import HandIn, collected, read_token, tokens_in
from kaarttafel.table.answers.overview import Question
from kaarttafel.table.blocks import Blocks, Button, Buttons, Field, Fold, Status, Text, View
from kaarttafel.table.exercises.actions import Collect, RemoveAnswers, button
from kaarttafel.table.exercises.arranging import summary, title_of
from kaarttafel.table.exercises.exercise import Exercise
from kaarttafel.table.exercises.reading import task_title
from kaarttafel.table.exercises.sets import ExerciseSet
from kaarttafel.table.exercises.solving import Solution, named, verdict
from kaarttafel.table.exercises.state import MOST_HAND_INS, State
from kaarttafel.table.lessons.play import filled_in
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput, Sentence, Series, say


def _tasks(state: State) -> list[tuple[str, ...]]:
    return list(dict.fromkeys(one.task for one in state.hand_ins))


def in_view(state: State) -> list[HandIn]:
    tasks = _tasks(state)
    return [one for one in state.hand_ins if one.task == tasks[min(state.at_task, len(tasks) - 1)]]


def taken_in(state: State, tokens: Sequence[str], lang: str) -> State:
    """A link that cannot be read is named, and does not keep the others out."""
    if not tokens:
        raise BadInput("answers.no_links")
    if len(tokens) > MOST_HAND_INS:
        raise BadInput("answers.full", most=MOST_HAND_INS)
    read, broken = [], []
    for number, token in enumerate(tokens, 1):
        try:
            read.append(read_token(token))
        except BadInput as error:
            broken.append(Sentence("answers.broken", number=number, cause=error.sentence))
    if not read:
        raise BadInput(broken[0])
    hand_ins = collected([*state.hand_ins, *read])
    if len(hand_ins) > MOST_HAND_INS:
        raise BadInput("answers.full", most=MOST_HAND_INS)
    new = len(hand_ins) - len(state.hand_ins)
    news = [Sentence("answers.new", count=new), *[Sentence("answers.again", count=len(read) - new)] * (len(read) > new)]
    tasks = Counter(one.task for one in read)
    news += [Sentence("answers.mixed", count=len(tasks))] * (len(tasks) > 1)
    state = replace(state, stage="answers", hand_ins=hand_ins, news=Series([*news, *broken], "space").text(lang))
    return replace(state, at_task=_tasks(state).index(tasks.most_common(1)[0][0]))


def opened(state: State, token: str, lang: str) -> State:
    """A pupil who taps their own link ends up here too, and must not think that the teacher has it."""
    state = taken_in(state, [token], lang)
    return replace(state, news=say("answers.only_here", lang)) if len(in_view(state)) == 1 else state


def apply(state: State, action: Action, context: Context) -> State:
    shown = in_view(state)
    match action:
        case Collect():
            return taken_in(state, tokens_in(action.fields.text("links")), context.lang)
        case Download() if shown:
            return replace(state, download=overview.as_csv(_questions(state, context.lang), shown, context.lang))
        case RemoveAnswers(of_all) if shown:
            gone = shown if of_all else [shown[action.fields.whole("pupil", range(len(shown)))]]
            return replace(state, hand_ins=tuple(one for one in state.hand_ins if one not in gone))
    at_task = action.fields.whole("task", range(MOST_HAND_INS), state.at_task)
    return replace(state, at_task=at_task, named=action.fields.switch("named", state.named))


def _known_sets(state: State) -> Iterator[tuple[str, Sequence[Exercise]]]:
    """Each with the title that its hand-ins have."""
    yield from ((task_title(own.title, hands), hands) for own in state.sets if (hands := own.finished()))
    for work in state.works:
        with suppress(BadInput):
            yield work.hand_in.title, ExerciseSet.read(work.given).hands


def exercises(state: State) -> list[Exercise | None]:
    """The hand that each answer in view is to, if this browser has it."""
    shown = in_view(state)
    if not shown or shown[0].worksheet or not shown[0].answers:
        return []
    keys = [answer.key for answer in shown[0].answers]
    known: dict[str, Exercise] = {}
    # Two sets may ask different things about the same positions.
    for _, hands in sorted(_known_sets(state), key=lambda one: one[0] != shown[0].title):
        if [hand.key for hand in hands] == keys:
            return list(hands)
        known = {hand.key: hand for hand in hands} | known
    return [known.get(key) for key in keys]


def _move_words(exercise: Exercise, lang: str, move: str) -> str:
    board = exercise.attempt.board
    return board.move_words(move, lang) if move in board.options() else move


def question_of(hand: Exercise, name: str, solution: Solution | None, lang: str) -> Question:
    """Without its solution, the question gives nothing away."""
    question = Question(name, summary(hand, lang), partial(_move_words, hand, lang))
    if solution is None:
        return question
    attempt, win = hand.attempt, hand.lesson.win
    odds = attempt.board.fill_in("{verdict}", lang) if win and win.best_move else ""
    why = f"{filled_in(attempt, hand.lesson.success, lang)} {odds}".strip()
    if solution.every_move_wins:
        truth = say("answers.any_move", lang)
    elif solution.winning_moves and not solution.not_proved:
        truth = named(attempt, solution.winning_moves, lang)
    else:
        truth = verdict(attempt, solution, lang)
    return replace(question, right=solution.winning_moves, truth=truth, why=why)


def _still_to_solve(state: State, shown: list[HandIn]) -> set[str]:
    """A pupil who opens their own hand-in must not get the answers to the hands that they have not tried."""
    own = {work.hand_in.pupil for work in state.works}
    if any(one.pupil not in own for one in shown):
        return set()
    tried = {answer.key for one in shown for answer in one.answers if answer.given}
    return {answer.key for answer in shown[0].answers} - tried


def _questions(state: State, lang: str) -> list[Question]:
    shown = in_view(state)
    if shown[0].worksheet:
        return [Question(say("answers.question", lang, key=answer.key)) for answer in shown[0].answers]
    questions, withheld = [], _still_to_solve(state, shown)
    for number, hand in enumerate(exercises(state), 1):
        name = say("exercises.hand", lang, number=number)
        if hand is None:
            questions.append(Question(name, say("answers.unknown_hand", lang)))
            continue
        solution = None if hand.key in withheld else state.solutions.get(hand.key)
        questions.append(replace(question_of(hand, name, solution, lang), has_goal=hand.has_goal))
    return questions


def _results(state: State, shown: list[HandIn], lang: str) -> Blocks:
    titles = {one.task: title_of(one.title, lang) for one in state.hand_ins}
    tasks = {
        str(at): say("answers.task", lang, title=title, count=sum(one.task == task for one in state.hand_ins))
        for at, (task, title) in enumerate(titles.items())
    }
    pupils = {str(at): name for at, name in enumerate(overview.names(shown, lang))}
    questions = _questions(state, lang)
    removing = [
        Button(RemoveAnswers(of_all), say(f"answers.remove.{key}", lang))
        for of_all, key in ((False, "one"), (True, "all"))
    ]
    return [
        Field(
            "choice",
            "task",
            say("answers.which", lang),
            str(list(titles).index(shown[0].task)),
            choices=tasks,
            sends=Change,
        ),
        Field("switch", "named", say("answers.named", lang), state.named, sends=Change),
        *overview.overview(questions, shown, lang, named=state.named),
        Text(say("answers.tick", lang), "quiet") if any(question.right for question in questions) else None,
        Buttons([Button(Download(), say("renderer.csv", lang))], small=True),
        Fold(
            "pupils",
            say("answers.remove.fold", lang),
            [
                Field("choice", "pupil", say("answers.remove.whose", lang), "0", choices=pupils),
                Buttons(removing, small=True),
            ],
        ),
    ]


def view(state: State, context: Context) -> View:
    lang, shown = context.lang, in_view(state)
    status = state.news or say("answers.in_view" if shown else "answers.none_yet", lang, count=len(shown))
    return View(
        [
            Field("lines", "links", say("answers.paste", lang), about=say("answers.paste_about", lang)),
            Buttons([button(Collect(), lang, primary=True)]),
            Status(),
            *(_results(state, shown, lang) if shown else ()),
        ],
        status,
    )
