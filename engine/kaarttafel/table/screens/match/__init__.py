"""A match of Presidenten: agree on it in `form`, play it in `playing`, and look back at it in `review`."""

from dataclasses import replace

from kaarttafel.table.actions import Action, Bot, Download, Hint, Restart, Show
from kaarttafel.table.addresses import own_page
from kaarttafel.table.blocks import Button, Departure, Field, View
from kaarttafel.table.interruptions import Question
from kaarttafel.table.practice import KeepPractice
from kaarttafel.table.president.moves import MOVE_ACTIONS, Deal
from kaarttafel.table.president.rule_form import FORM_ACTIONS
from kaarttafel.table.screen import Screen
from kaarttafel.table.screens.match import actions as own
from kaarttafel.table.screens.match import coach, form, play_view, playing, review, sight
from kaarttafel.table.screens.match.setup import Setup, first_state
from kaarttafel.table.screens.match.state import State, to_format_2
from kaarttafel.words import say


class MatchScreen(Screen[State, Setup]):
    actions = (
        *(*FORM_ACTIONS, own.Start, own.Resume, own.TakeOver, own.SkipPasses, own.JumpIn, own.LetGo),
        *(*MOVE_ACTIONS, Bot, Hint, Restart, Deal, Download, own.Draw, own.Reveal, own.Pause, own.New, own.Review),
        *(own.Open, own.Back, own.Forward, own.GoToRound, own.GoToMove, own.PlayOn, own.DownloadRound),
        *(own.Advise, own.Seen, own.Peek, own.DropDrawn, *coach.ACTIONS),
    )
    steps = (*MOVE_ACTIONS, own.JumpIn, Restart, Deal, own.Start, own.Open, own.PlayOn, own.TakeOver, coach.TryAgain)
    migrations = (to_format_2,)
    replacing = (own.Start,)
    noun = "match"

    def start(self) -> State:
        return first_state(self.setup, self.context)

    def apply(self, state: State, action: Action) -> State:
        if not isinstance(action, (Show, *coach.ACTIONS)):
            state = replace(state, coaching=None)
        match action:
            case Show():
                return form.following_link(state, self.context) if self.setup == Setup() else state
            case own.Open():
                return review.opened(state, action, self.context)
            case own.TakeOver(record):
                return state.playing(record.branched(self.context.seed))
            case own.Resume() if state.record:
                after = self.resumed(state)
            case _ if isinstance(action, coach.ACTIONS) and state.record:
                after = coach.apply(state, state.record, action, self.context)
            case _ if state.stage == "review" and state.record:
                after = review.apply(state, state.record, action, self.context)
            case _ if state.stage == "play" and state.record:
                after = playing.apply(state, state.record, action, self.context)
            case _:
                after = form.apply(state, action, self.context)
                after = replace(after, skips_passes=state.skips_passes)
        if self.setup.play_at and (state.stage, after.stage) == ("review", "play"):
            return replace(state, moving_over=after.record)
        return after

    def viewer(self, state: State) -> int | None:
        return sight.viewer(state, state.record) if state.record else None

    def view(self, state: State, seat: int | None) -> View:
        context, record = self.context, state.record
        if state.stage == "agree":
            view = form.view(state, context, self._resume_button())
        elif record is None:
            view = View([], say("match.nothing_open", context.lang))
        elif state.coaching:
            view = coach.view(state.coaching, record, context)
        elif state.stage == "play":
            view = play_view.view(state, record, seat, context, self.undo_button())
        else:
            view = review.view(
                state, record, context, self._resume_button(), self.undo_button(), opens_files=self.setup.open
            )
        if state.moving_over:
            view = replace(
                view, departure=Departure(own_page(context, self.setup.play_at), own.TakeOver(state.moving_over))
            )
        chooser = Field("file", "file", say("match.open", context.lang), sends=own.Open)
        return replace(view, blocks=[chooser, *view.blocks]) if self.setup.open else view

    def _resume_button(self) -> Button:
        label = "to_practice" if self.in_practice else "to_the_end" if self.setup.open else "resume"
        return Button(own.Resume(), say(f"match.{label}", self.context.lang), primary=self.setup.open)

    def starts_practice(self, state: State, action: Action) -> bool:
        is_trying = isinstance(action, (own.PlayOn, own.TakeOver, coach.TryAgain))
        return is_trying and state.record is not None and not self.setup.play_at

    def resumed(self, state: State) -> State:
        return replace(state, stage="play", plan=replace(state.plan, drawn=""), coaching=None, shown=None)

    def question(self, real: State, action: Action) -> Question | None:
        if real.record is None:
            return None
        match, lang = real.record.match, self.context.lang
        if isinstance(action, (own.Start, KeepPractice)):
            text = say(f"match.ask.{'finished' if match.over else 'running'}", lang, number=len(match.past) + 1)
            return Question(f"{text} {say(f'match.ask.{action.kind}', lang)}", say("match.ask.replace", lang))
        if isinstance(action, Restart) and match.round.over and real.record.people:
            return Question(say("match.ask.restart", lang), say("match.ask.again", lang))
        return None

    def is_step(self, state: State, action: Action) -> bool:
        """Where only bots play, each of their moves can be taken back."""
        if state.record is None:
            return False
        return isinstance(action, self.steps if state.record.people else (*self.steps, Bot))

    def restored(self, earlier: State, now: State) -> State:
        """Undo leads to the cards, and never to somebody else's hand."""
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
