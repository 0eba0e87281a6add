"""A match of Presidenten, in three stages: `form.py` sets it up, `play.py` plays it, `replay.py` steps through it."""

from dataclasses import replace

from kaarttafel.table.actions import (
    REPLAY_ACTIONS,
    Action,
    Bot,
    Download,
    Hint,
    Open,
    PlayOn,
    Restart,
    Show,
    actions_in,
)
from kaarttafel.table.addresses import own_page
from kaarttafel.table.blocks import Button, Departure, Field, View
from kaarttafel.table.drafts import Draft
from kaarttafel.table.interruptions import Confirmation
from kaarttafel.table.practice import KeepPractice
from kaarttafel.table.president.moves import MOVE_ACTIONS, Deal
from kaarttafel.table.president.rule_form import FORM_ACTIONS
from kaarttafel.table.president.screens.match import actions as own
from kaarttafel.table.president.screens.match import (
    downloads,
    form,
    play,
    play_view,
    replay,
    round_review,
    to_editor,
    visibility,
)
from kaarttafel.table.president.screens.match.setup import Setup, first_state
from kaarttafel.table.president.screens.match.state import State, to_format_2
from kaarttafel.table.screen import Screen
from kaarttafel.words import say


class MatchScreen(Screen[State, Setup]):
    actions = (
        *(*actions_in(own), *round_review.ACTIONS, *FORM_ACTIONS, *MOVE_ACTIONS, *REPLAY_ACTIONS),
        *(Bot, Hint, Restart, Deal, Download),
    )
    steps = (*MOVE_ACTIONS, own.JumpIn, Restart, Deal, own.Start, Open, PlayOn, own.TakeOver, round_review.TryAgain)
    migrations = (to_format_2,)
    replacing = (own.Start,)
    noun = "match"

    def start(self) -> State:
        return first_state(self.setup, self.context)

    def apply(self, state: State, action: Action) -> State:
        if not isinstance(action, (Show, *round_review.ACTIONS)):
            state = replace(state, coaching=None)
        match action:
            case Show():
                return form.following_link(state, self.context) if self.setup == Setup() else state
            case Open():
                return replay.opened(state, action, self.context)
            case own.TakeOver(record):
                return state.playing(record.branched(self.context.seed))
            case Download() if state.record and state.stage != "agree":
                return replace(state, download=downloads.match_file(state.record))
            case own.Resume() if state.record:
                after = self.resumed(state)
            case _ if isinstance(action, round_review.ACTIONS) and state.record:
                after = round_review.apply(state, state.record, action, self.context)
            case _ if state.stage == "review" and state.record and not isinstance(action, own.Start):
                after = replay.apply(state, state.record, action, self.context)
            case _ if state.stage == "play" and state.record and not isinstance(action, own.Start):
                after = play.apply(state, state.record, action, self.context)
            case _:
                after = form.apply(state, action, self.context)
                after = replace(after, skips_passes=state.skips_passes)
        if self.setup.play_at and (state.stage, after.stage) == ("review", "play"):
            return replace(state, moving_over=after.record)
        return after

    def viewer(self, state: State) -> int | None:
        return visibility.viewer(state, state.record) if state.record else None

    def view(self, state: State, seat: int | None) -> View:
        context, record = self.context, state.record
        if state.stage == "agree":
            view = form.view(state, context, self._resume_button())
        elif record is None:
            view = View([], say("match.nothing_open", context.lang))
        elif state.coaching:
            view = round_review.view(state.coaching, record, context)
        elif state.stage == "play":
            view = play_view.view(state, record, seat, context, self.undo_button())
        else:
            view = replay.view(
                state, record, context, self._resume_button(), self.undo_button(), opens_files=self.setup.open
            )
        if state.moving_over:
            view = replace(
                view, departure=Departure(own_page(context, self.setup.play_at), own.TakeOver(state.moving_over))
            )
        chooser = Field("file", "file", say("match.open", context.lang), sends=Open)
        return replace(view, blocks=[chooser, *view.blocks]) if self.setup.open else view

    def draft(self, state: State, number: int | None) -> Draft:
        return to_editor.draft(state, number, self.context.seed, opens_files=self.setup.open)

    def _resume_button(self) -> Button:
        label = "to_practice" if self.in_practice else "to_the_end" if self.setup.open else "resume"
        return Button(own.Resume(), say(f"match.{label}", self.context.lang), primary=self.setup.open)

    def starts_practice(self, state: State, action: Action) -> bool:
        is_trying = isinstance(action, (PlayOn, own.TakeOver, round_review.TryAgain))
        return is_trying and state.record is not None and not self.setup.play_at

    def resumed(self, state: State) -> State:
        return replace(state, stage="play", plan=replace(state.plan, drawn=""), coaching=None, shown=None)

    def confirmation(self, real: State, action: Action) -> Confirmation | None:
        if real.record is None:
            return None
        match, lang = real.record.match, self.context.lang
        if isinstance(action, (own.Start, KeepPractice)):
            text = say(f"match.ask.{'finished' if match.over else 'running'}", lang, number=len(match.past) + 1)
            return Confirmation(f"{text} {say(f'match.ask.{action.kind}', lang)}", say("match.ask.replace", lang))
        if isinstance(action, Restart) and match.round.over and real.record.people:
            return Confirmation(say("match.ask.restart", lang), say("match.ask.again", lang))
        return None

    def is_step(self, state: State, action: Action) -> bool:
        """Where only bots play, each of their moves can be taken back."""
        if state.record is None:
            return False
        return isinstance(action, self.steps if state.record.people else (*self.steps, Bot))

    def restored(self, earlier: State, now: State) -> State:
        """Undo never returns to the form, and on a shared screen it hides the hand again."""
        watching = earlier.record is not None and not earlier.record.people
        stage = "play" if earlier.stage == "agree" else earlier.stage
        return replace(
            earlier,
            stage=stage,
            plan=now.plan,
            skips_passes=now.skips_passes,
            shown=None,
            paused=watching,
        )


SCREEN = MatchScreen
