"""Playing a lesson: what an action does, and how the table then looks. A reader's own exercise is played the same."""

from dataclasses import dataclass, replace
from typing import Annotated

from kaarttafel.core.wire import AtMost, passing
from kaarttafel.table import blocks, drafts
from kaarttafel.table.actions import Action, Bot, Hint, Restart, Show
from kaarttafel.table.lessons import calling, president, thirty_one
from kaarttafel.table.lessons.attempt import Attempt, attempt_at
from kaarttafel.table.lessons.lesson import Lesson, Text, Win
from kaarttafel.table.lessons.rule_effect import with_difference
from kaarttafel.words import BadInput, say

MAX_HINTS = 99


class Switch(Action):
    """The lesson's rule is turned on or off."""


MOVES = (*president.ACTIONS, *thirty_one.ACTIONS, *calling.ACTIONS)
STEPS = (*MOVES, Restart, Switch)
ACTIONS = (*STEPS, Bot, Hint)


@dataclass(frozen=True)
class Progress:
    """`moves` are those of every seat, and `hints` counts the hints asked for since the learner's last move.

    `readings` are the possible meanings of a play with a joker, between which the learner must choose.
    """

    moves: Annotated[tuple[str, ...], AtMost(1000)] = ()
    hints: Annotated[int, range(MAX_HINTS + 1)] = 0
    switched: bool = False
    wants_hint: bool = passing(False)
    readings: tuple[str, ...] = passing(())


@dataclass(frozen=True)
class Play:
    lesson: Lesson
    progress: Progress

    @property
    def attempt(self) -> Attempt:
        return attempt_at(self.lesson, self.progress.moves, self.progress.switched and bool(self.lesson.switch))

    def after(self, action: Action) -> Progress:
        state, attempt = self.progress, self.attempt
        match action:
            case Hint():
                return replace(state, hints=min(state.hints + 1, MAX_HINTS), wants_hint=True)
            case Restart():
                return Progress(switched=state.switched)
            case Switch():
                return Progress(switched=not action.fields.switch("rule"))
            case Bot() if attempt.waits_for_bot:
                return replace(state, moves=(*state.moves, attempt.reply()))
            case Show() | Bot():
                return state
        if not attempt.waits_for_learner:
            raise BadInput("lesson.not_your_turn")
        moves = tuple(attempt.board.moves_meant(action))
        return replace(state, readings=moves) if len(moves) > 1 else Progress(state.moves + moves, 0, state.switched)

    def taken_back(self) -> Progress:
        """Before the learner's last move."""
        before = self.attempt.before
        return Progress(before.moves, 0, self.progress.switched) if before else self.progress

    def draft(self, seed: int) -> drafts.Draft:
        """The position at the learner's latest turn."""
        attempt = self.attempt
        return (attempt if attempt.waits_for_learner else attempt.before or attempt).board.draft(seed)

    def view(
        self, lang: str, undo: blocks.Button, *, lead: str = "", more: blocks.Blocks = (), to_editor: bool = True
    ) -> blocks.View:
        """`lead` stands before the goal, and `more` under the table's buttons."""
        state, attempt = self.progress, self.attempt
        board, active = attempt.board, attempt.waits_for_learner
        hint, hinted = _hint(attempt, state.hints, lang) if state.wants_hint and active else ("", "")
        scene = board.scene(lang, active=active, hinted=hinted)
        feedback, tone = _feedback(attempt, lang)
        news = with_difference(scene.status, attempt, lang) if attempt.switched else scene.status
        status, controls = f"{news} {feedback}".strip(), scene.controls
        if state.readings:
            status, *controls = board.question(list(state.readings), lang)
        own_buttons = [
            blocks.Button(Hint(), say("table.hint", lang), enabled=active),
            replace(undo, primary=attempt.lost),
            blocks.Button(Restart(), say("table.restart", lang)),
        ]
        return blocks.View(
            [
                *_goal(attempt, lead, lang),
                scene.felt,
                blocks.Status(),
                scene.hand,
                *controls,
                blocks.Buttons(own_buttons, small=True),
                *scene.extras,
                _explanation(attempt, lang),
                *more,
                blocks.Fold("log", say("table.log", lang), [blocks.Lines(scene.log, log=True)]),
                drafts.change_button(lang) if to_editor else None,
            ],
            hint or status,
            tone="hint" if hint else tone,
            auto=blocks.Auto(Bot()) if attempt.waits_for_bot else None,
            solved=attempt.outcome is True,
            keep_input=state.wants_hint or bool(state.readings),
        )


def filled_in(attempt: Attempt, text: Text, lang: str) -> str:
    """Only the book's texts have placeholders. A reader's words stay as they were typed."""
    return attempt.board.fill_in(text.text(lang), lang) if attempt.lesson.solution else text.text(lang)


def _explanation(attempt: Attempt, lang: str) -> blocks.Block | None:
    """After a miss, an exercise offers its explanation. A lesson explains the mistake itself."""
    words = attempt.lesson.success.text(lang)
    is_offered = words and attempt.lost and not attempt.lesson.solution
    return blocks.Fold("explanation", say("lesson.explanation", lang), [blocks.Text(words)]) if is_offered else None


def _goal(attempt: Attempt, lead: str, lang: str) -> blocks.Blocks:
    lesson, board = attempt.lesson, attempt.board
    aim = lesson.without if attempt.switched and lesson.without else lesson.goal
    lead = say("lesson.without", lang) if attempt.switched else lead or say("lesson.goal", lang)
    shown: list[blocks.Block] = [blocks.Text(filled_in(attempt, aim, lang), "goal", lead)]
    if lesson.switch:
        label = say("lesson.switch", lang, rule=board.switch_label(lang))
        shown.append(blocks.Field("switch", "rule", label, not attempt.switched, sends=Switch))
    return shown


def _hint(attempt: Attempt, hints: int, lang: str) -> tuple[str, str]:
    """The text of the latest hint, and the move that it reveals once the written hints are used up."""
    board, written = attempt.board, attempt.hints()
    if hints <= len(written):
        return filled_in(attempt, written[hints - 1], lang), ""
    winning = attempt.winning_move()
    move, reason = (winning, "") if winning else board.advice(lang)
    return f"{say('lesson.best_move', lang, move=board.move_words(move, lang))} {reason}".strip(), move


def _feedback(attempt: Attempt, lang: str) -> tuple[str, blocks.Tone]:
    board = attempt.board
    if attempt.outcome is True:
        praise = attempt.praise()
        why = filled_in(attempt, praise, lang) if praise else say("lesson.other_way", lang)
        if attempt.lesson.win == Win():
            return (
                f"{say('lesson.chosen', lang, move=attempt.first.board.move_words(attempt.own[0], lang))} {why}",
                "plain",
            )
        return f"{say('lesson.solved', lang)} {why}", "good"
    if attempt.lost and attempt.before:
        mistake = attempt.mistake()
        # Blame the last move only if the goal was known to be in reach before it.
        key = "slipped" if attempt.lesson.solution or attempt.before.can_win else "out_of_reach"
        words = [
            say(f"lesson.{key}", lang, move=attempt.before.board.move_words(attempt.own[-1], lang)),
            filled_in(attempt, mistake, lang) if mistake else "",
            say("lesson.go_back", lang),
        ]
        return " ".join(filter(None, words)), "bad"
    return say("lesson.done_without", lang) if board.over and attempt.switched else "", "plain"
