"""The page for own hands. Each stage has a module; this one picks it, follows links, and lets the solver work."""

from dataclasses import dataclass, replace

from kaarttafel.core.wire import Json
from kaarttafel.table.actions import Action, Download, Open, Show, actions_in
from kaarttafel.table.answers import hand_in
from kaarttafel.table.answers.hand_in import NewPupil
from kaarttafel.table.blocks import Auto, Button, Buttons, Heading, Panel, Status, View
from kaarttafel.table.drafts import Draft, TakeHand
from kaarttafel.table.exercises import actions as own
from kaarttafel.table.exercises import arranging, collecting, editing, printing, reading, sets, trying
from kaarttafel.table.exercises.actions import GoTo
from kaarttafel.table.exercises.editor import Editor
from kaarttafel.table.exercises.exercise import Exercise
from kaarttafel.table.exercises.sets import ExerciseSet
from kaarttafel.table.exercises.state import Entry, Stage, State, Trial, exercise_of
from kaarttafel.table.interruptions import Confirmation
from kaarttafel.table.lessons import play
from kaarttafel.table.lessons.play import Play
from kaarttafel.table.president.rule_form import FORM_ACTIONS
from kaarttafel.table.screen import Screen
from kaarttafel.table.sharing import ShowQr, share
from kaarttafel.words import say

# The solver waits for a pause in the editing, since a tap has to wait for a search that has begun.
PAUSE_MS = 400
LONGER_SECONDS = 4
_TABS: tuple[Stage, ...] = ("edit", "set", "answers")
_PLACE = ("stage", "at_set", "at_hand", "at_work", "at_task")
_TO_CONFIRM = (own.RemoveHand, own.RemoveSet, own.RemoveAnswers, NewPupil)


@dataclass(frozen=True)
class Setup:
    """A notebook may give a set to solve."""

    record: Json | None = None


def _in_view(state: State) -> list[Exercise]:
    """The hands whose solutions this stage shows."""
    hands: list[Exercise | None] = []
    match state.stage:
        case "edit":
            hands += [Entry(editing.in_view(state)).finished()]
        case "try" if state.trial.rule:
            hands += trying.exercises(state)
        case "set" | "print":
            hands += state.own_set.finished()
        case "answers":
            hands += collecting.exercises(state)
    return [hand for hand in hands if hand and hand.has_goal]


def _unsolved(state: State) -> list[Exercise]:
    return [hand for hand in _in_view(state) if hand.key not in state.solutions]


def _play(state: State) -> Play | None:
    return trying.play(state) if state.stage == "try" else reading.play(state) if state.stage == "solve" else None


class Exercises(Screen[State, Setup]):
    actions = (*play.ACTIONS, *actions_in(own), *FORM_ACTIONS, TakeHand, ShowQr, NewPupil, Open, Download)
    steps = play.STEPS
    longest_link = sets.LONGEST_LINK + 1000

    def start(self) -> State:
        return reading.opened(State(), ExerciseSet.read(self.setup.record)) if self.setup.record else State()

    def apply(self, state: State, action: Action) -> State:
        if isinstance(action, own.Solve):
            return next((state.with_solution(hand, hand.solve()) for hand in _unsolved(state)), state)
        state = replace(state, news="")
        match action:
            case Show():
                return self._following_link(reading.resumed(state))
            case TakeHand(draft):
                return editing.taken(state, draft, self.context.lang)
        state = self._in_stage(state, action)
        match action:
            case GoTo("try"):
                return replace(state, stage="try", trial=Trial("reader", editing.in_view(state).turn))
            case GoTo(stage):
                return replace(state, stage=stage)
            case own.NewHand():
                return replace(state, stage="edit", at_hand=len(state.own_set.entries))
            case own.AddLesson(lesson):
                entry = Entry(given=Exercise.from_book(lesson or action.fields.text("lesson")).record())
                return replace(state.with_entry(entry), stage="set", news=say("exercises.set.added", self.context.lang))
            case own.SearchOn():
                return next((state.with_solution(hand, hand.solve(LONGER_SECONDS)) for hand in _in_view(state)), state)
        return replace(state, wants_qr=isinstance(action, ShowQr))

    def _following_link(self, state: State) -> State:
        query = self.context.query
        if sets.PARAMETER in query:
            return reading.opened(state, ExerciseSet.from_link(query[sets.PARAMETER]))
        if hand_in.PARAMETER in query:
            return collecting.opened(state, query[hand_in.PARAMETER], self.context.lang)
        return state

    def _in_stage(self, state: State, action: Action) -> State:
        """Every action carries the stage's fields, so the stage sees it first."""
        match state.stage:
            case "edit":
                return editing.apply(state, action, self.context)
            case "try":
                return state if isinstance(action, GoTo) else trying.apply(state, action)
            case "set":
                return arranging.apply(state, action, self.context)
            case "print":
                return replace(state, with_answers=action.fields.switch("with_answers", state.with_answers))
            case "answers":
                return collecting.apply(state, action, self.context)
        return reading.apply(state, action, self.context)

    def restored(self, earlier: State, now: State) -> State:
        """Undo takes back a move of the hand in view, and nothing that was written or handed in since."""
        if not (playing := _play(now)):
            return now
        if now.stage == "try":
            return replace(now, trial=replace(now.trial, progress=playing.taken_back()))
        return reading.with_progress(now, playing.taken_back())

    def confirmation(self, real: State, action: Action) -> Confirmation | None:
        if not isinstance(action, _TO_CONFIRM):
            return None
        key = "answers.clear" if isinstance(action, NewPupil) else f"exercises.confirm.{action.kind}"
        number = action.number + 1 if isinstance(action, own.RemoveHand) else 0
        return Confirmation(*(say(f"{key}.{part}", self.context.lang, number=number) for part in ("ask", "yes")))

    def draft(self, state: State, number: int | None) -> Draft:
        playing = _play(state)
        return playing.draft(self.context.seed) if playing else super().draft(state, number)

    def view(self, state: State, seat: int | None) -> View:
        place = {name: getattr(state, name) for name in _PLACE}
        if state.wants_qr and state.stage in ("edit", "set"):
            return replace(self._board(state), place=place)
        view, is_solving = self._stage_view(state), bool(_unsolved(state))
        # An author who opens their own link must find the way back. A pupil has no use for the tabs.
        if state.stage in _TABS or (state.stage == "solve" and state.sets):
            view = replace(view, blocks=[self._tabs(state), *view.blocks])
        at = state.works[0].at if state.stage == "solve" else state.at_hand if state.stage == "edit" else ""
        return replace(
            view,
            auto=Auto(own.Solve(), PAUSE_MS * (state.stage == "edit")) if is_solving else view.auto,
            download=state.download,
            scene=f"{state.stage} {at}",
            place=place,
        )

    def _board(self, state: State) -> View:
        """The QR code alone. It is shown to the class, who must not see the answers beside it."""
        lang = self.context.lang
        if state.stage == "set":
            given, label = ExerciseSet(state.own_set.finished(), state.own_set.title), "exercises.set.link"
        else:
            given, label = ExerciseSet([exercise_of(editing.in_view(state))]), "exercises.editor.link"
        link = share(say(label, lang), given.address(self.context), self.context, wants_qr=True)
        board = Panel([Heading(given.title) if given.title else None, *link], "board")
        back = Buttons([own.button(GoTo(state.stage), lang)], small=True)
        return View([board, Status(), back], say("exercises.set.scan", lang), scene="board")

    def _stage_view(self, state: State) -> View:
        context, playing = self.context, _play(state)
        undo = replace(self.undo_button(), enabled=self.can_undo and bool(playing and playing.attempt.own))
        match state.stage:
            case "edit":
                return Editor(state, context).view()
            case "try":
                return trying.view(state, context, undo)
            case "set":
                return arranging.view(state, context)
            case "print":
                return printing.view(state, context.lang, is_ready=not _unsolved(state))
            case "answers":
                return collecting.view(state, context)
            case "solve":
                return reading.view(state, context, undo)
        return reading.hand_in_view(state, context)

    def _tabs(self, state: State) -> Buttons:
        def tab(stage: Stage) -> Button:
            label = say(f"exercises.tabs.{stage}", self.context.lang, count=len(state.own_set.entries))
            return Button(GoTo(stage), label, primary=stage == state.stage, guarded=True)

        return Buttons([*map(tab, _TABS), tab("solve") if state.works else None], small=True)


SCREEN = Exercises
