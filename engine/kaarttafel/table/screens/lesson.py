"""A lesson or a puzzle: one hand with one goal."""

from dataclasses import dataclass, replace
from typing import Annotated

from kaarttafel.table import blocks
from kaarttafel.table.actions import Action, Bot, Hint, Restart, Show
from kaarttafel.table.lessons import find_lesson, president, thirty_one
from kaarttafel.table.lessons.attempt import Attempt, attempt_at
from kaarttafel.table.lessons.difference import with_difference
from kaarttafel.table.screen import Screen
from kaarttafel.table.wire import AtMost, passing
from kaarttafel.words import BadInput, say

MAX_HINTS = 99


class Switch(Action):
    """The lesson's rule is turned on or off."""


@dataclass(frozen=True)
class Setup:
    id: str


@dataclass(frozen=True)
class Progress:
    """`moves` are those of every seat, and `hints` counts those asked for since the learner's last move.

    `readings` are the moves between which the learner is asked to choose.
    """

    moves: Annotated[tuple[str, ...], AtMost(1000)] = ()
    hints: Annotated[int, range(MAX_HINTS + 1)] = 0
    switched: bool = False
    wants_hint: bool = passing(False)
    readings: tuple[str, ...] = passing(())


class LessonScreen(Screen[Progress, Setup]):
    steps = (*president.ACTIONS, *thirty_one.ACTIONS, Restart, Switch)
    actions = (*steps, Bot, Hint)

    def start(self) -> Progress:
        return Progress()

    def attempt(self, state: Progress) -> Attempt:
        lesson = find_lesson(self.setup.id)
        return attempt_at(lesson, state.moves, state.switched and bool(lesson.switch))

    def apply(self, state: Progress, action: Action) -> Progress:
        attempt = self.attempt(state)
        match action:
            case Hint():
                return replace(state, hints=min(state.hints + 1, MAX_HINTS), wants_hint=True)
            case Restart():
                return Progress(switched=state.switched)
            case Switch():
                return Progress(switched=not action.fields.switch("rule"))
            case Bot() if attempt.waits_for_bot:
                return replace(state, moves=(*state.moves, attempt.board.bot_move()))
            case Show() | Bot():
                return state
        if not attempt.waits_for_learner:
            raise BadInput("lesson.not_your_turn")
        moves = tuple(attempt.board.moves_meant(action))
        return replace(state, readings=moves) if len(moves) > 1 else Progress(state.moves + moves, 0, state.switched)

    def view(self, state: Progress, seat: int | None) -> blocks.View:
        attempt, lang = self.attempt(state), self.context.lang
        board, active = attempt.board, attempt.waits_for_learner
        hint, hinted = _hint(attempt, state.hints, lang) if state.wants_hint and active else ("", "")
        scene = board.scene(lang, active=active, hinted=hinted, classroom=self.context.classroom)
        feedback, tone = _feedback(attempt, lang)
        news = (
            with_difference(scene.status, attempt, lang, self.context.classroom) if attempt.switched else scene.status
        )
        status, controls = f"{news} {feedback}".strip(), scene.controls
        if state.readings:
            status, *controls = board.question(list(state.readings), lang)
        own_buttons = [
            blocks.Button(Hint(), say("table.hint", lang), enabled=active),
            self.undo_button(primary=attempt.lost),
            blocks.Button(Restart(), say("table.restart", lang)),
        ]
        return blocks.View(
            [
                *_aim(attempt, lang),
                scene.felt,
                blocks.Status(),
                scene.hand,
                *controls,
                blocks.Buttons(own_buttons, small=True),
                *scene.extras,
                blocks.Fold("log", say("table.log", lang), [blocks.Lines(scene.log, log=True)]),
            ],
            hint or status,
            tone="hint" if hint else tone,
            auto=blocks.Auto(Bot()) if attempt.waits_for_bot else None,
            solved=attempt.outcome is True,
            keep_input=state.wants_hint or bool(state.readings),
        )


def _aim(attempt: Attempt, lang: str) -> blocks.Blocks:
    lesson, board = attempt.lesson, attempt.board
    aim = lesson.without if attempt.switched and lesson.without else lesson.goal
    lead = say("lesson.without" if attempt.switched else "lesson.goal", lang)
    shown: list[blocks.Block] = [blocks.Text(board.fill_in(aim.text(lang), lang), "goal", lead)]
    if lesson.switch:
        label = say("lesson.switch", lang, rule=board.switch_label(lang))
        shown.append(blocks.Field("switch", "rule", label, not attempt.switched, sends=Switch))
    return shown


def _hint(attempt: Attempt, hints: int, lang: str) -> tuple[str, str]:
    """The words of the latest hint, and the move that it gives away, if it is the last step."""
    board, written = attempt.board, attempt.hints()
    if hints <= len(written):
        return board.fill_in(written[hints - 1].text(lang), lang), ""
    winning = attempt.winning_move()
    move, reason = (winning, "") if winning else board.advice(lang)
    return f"{say('lesson.best_move', lang, move=board.move_words(move, lang))} {reason}".strip(), move


def _feedback(attempt: Attempt, lang: str) -> tuple[str, blocks.Tone]:
    board = attempt.board
    if attempt.outcome is True:
        praise = attempt.praise()
        why = board.fill_in(praise.text(lang), lang) if praise else say("lesson.other_way", lang)
        return f"{say('lesson.solved', lang)} {why}", "good"
    if attempt.lost and attempt.before:
        mistake = attempt.mistake()
        words = [
            say("lesson.slipped", lang, move=attempt.before.board.move_words(attempt.own[-1], lang)),
            board.fill_in(mistake.text(lang), lang) if mistake else "",
            say("lesson.go_back", lang),
        ]
        return " ".join(filter(None, words)), "bad"
    return say("lesson.done_without", lang) if board.over else "", "plain"


SCREEN = LessonScreen
