"""Solving a set that came by link, and handing in the first moves."""

from collections.abc import Sequence
from dataclasses import replace

from kaarttafel.documents import clean_text
from kaarttafel.table.actions import Action, Hint
from kaarttafel.table.answers.hand_in import Answer, HandIn, NewPupil, hand_in_blocks
from kaarttafel.table.blocks import Button, Buttons, Heading, Lines, Status, View
from kaarttafel.table.drafts import change_button
from kaarttafel.table.exercises.actions import GoTo, ToHand, button
from kaarttafel.table.exercises.exercise import Exercise
from kaarttafel.table.exercises.sets import LONGEST_TITLE, ExerciseSet
from kaarttafel.table.exercises.state import MOST_SETS, State, Work, replaced
from kaarttafel.table.lessons.play import Play, Progress
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput, say


def task_title(title: str, hands: Sequence[Exercise]) -> str:
    """What a hand-in calls its set."""
    return clean_text(title or hands[0].record().get("question", "")[:LONGEST_TITLE], LONGEST_TITLE)


def _fresh(given: ExerciseSet) -> Work:
    answers = tuple(Answer(hand.key) for hand in given.hands)
    return Work(given.record(), HandIn(task_title(given.title, given.hands), answers), (Progress(),) * len(answers))


def opened(state: State, given: ExerciseSet) -> State:
    """A set that was opened before goes on where the reader left it."""
    work = next((work for work in state.works if work.given == given.record()), _fresh(given))
    others = (other for other in state.works if other is not work)
    return replace(state, stage="solve", works=(work, *others)[:MOST_SETS], at_work=work.key)


def resumed(state: State) -> State:
    """With this tab's set in view, although another tab has opened another."""
    return replace(state, works=tuple(sorted(state.works, key=lambda work: work.key != state.at_work)))


def _work(state: State) -> tuple[Work, ExerciseSet]:
    for work in state.works[:1]:
        given = ExerciseSet.read(work.given)
        if work.at < len(work.progress) == len(given.hands) == len(work.hand_in.answers):
            return work, given
    raise BadInput("table.bad_request")


def play(state: State) -> Play:
    work, given = _work(state)
    return Play(given.hands[work.at].lesson, work.progress[work.at])


def with_progress(state: State, progress: Progress) -> State:
    work = state.works[0]
    return _with(state, replace(work, progress=replaced(work.progress, work.at, progress)))


def _with(state: State, work: Work) -> State:
    return replace(state, works=replaced(state.works, 0, work))


def apply(state: State, action: Action, context: Context) -> State:
    work, given = _work(state)
    name, answers = action.fields.text("name", work.hand_in.name), work.hand_in.answers
    if isinstance(action, NewPupil):
        return replace(_with(state, _fresh(given)), stage="solve")
    if isinstance(action, ToHand):
        state = replace(_with(state, replace(work, at=min(action.number, len(answers) - 1))), stage="solve")
    elif state.stage == "solve" and not isinstance(action, GoTo):
        state = with_progress(state, play(state).after(action))
        answers = replaced(answers, work.at, _noted(answers[work.at], play(state), action))
    return _with(state, replace(state.works[0], hand_in=work.hand_in.changed(context, name, answers)))


def _noted(answer: Answer, playing: Play, action: Action) -> Answer:
    """The very first move stays, whatever is taken back. Play with a lesson's rule switched off does not count."""
    attempt = playing.attempt
    if attempt.switched:
        return answer
    hinted = answer.hinted or (isinstance(action, Hint) and not answer.given)
    return Answer(
        answer.key, answer.given or "".join(attempt.own[:1]), answer.solved or attempt.outcome is True, hinted
    )


def view(state: State, context: Context, undo: Button) -> View:
    (work, given), lang = _work(state), context.lang
    playing, count, has_book = play(state), len(given.hands), context.host.has_book
    is_done, is_last = playing.attempt.outcome is True, work.at == count - 1
    row = [
        Button(ToHand(work.at - 1), say("exercises.reading.previous", lang)) if work.at else None,
        None if is_last else Button(ToHand(work.at + 1), say("exercises.reading.next", lang), primary=is_done),
        button(GoTo("hand_in"), lang, primary=is_done and is_last) if has_book else None,
    ]
    place = say("exercises.reading.place", lang, number=work.at + 1, count=count) * (count > 1)
    lead = " · ".join(filter(None, [given.title, place]))
    shown = playing.view(
        lang, undo, lead=lead, more=[Buttons(row, small=not is_done)] if any(row) else [], to_editor=False
    )
    leaving = [
        # The editor names the winning moves, so it waits for the first move.
        *(change_button(lang).buttons if work.hand_in.answers[work.at].given else ()),
        *([] if state.sets else [Button(GoTo("edit"), say("exercises.reading.own", lang))]),
    ]
    return replace(shown, blocks=[*shown.blocks, Buttons(leaving, small=True) if leaving and has_book else None])


def hand_in_view(state: State, context: Context) -> View:
    (work, given), lang = _work(state), context.lang
    lines = []
    for number, (hand, answer) in enumerate(zip(given.hands, work.hand_in.answers, strict=True), 1):
        kind = "solved" if answer.solved and hand.has_goal else "tried" if answer.given else "open"
        move = answer.given and hand.attempt.board.move_words(answer.given, lang)
        lines.append(say(f"exercises.reading.{kind}", lang, number=number, move=move))
    count = sum(bool(answer.given) for answer in work.hand_in.answers)
    row = [
        Button(ToHand(work.at), say("exercises.reading.back", lang)),
        Button(NewPupil(), say("answers.clear.button", lang)),
    ]
    return View(
        [
            Heading(given.title or say("exercises.buttons.to.hand_in", lang)),
            Lines(lines),
            Status(),
            *hand_in_blocks(work.hand_in, context, wants_qr=state.wants_qr),
            Buttons(row, small=True),
        ],
        say("answers.so_far", lang, count=count, total=len(lines)),
    )
