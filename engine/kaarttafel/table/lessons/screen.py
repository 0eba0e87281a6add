"""A lesson or a puzzle: one hand with one goal."""

from dataclasses import dataclass, replace

from kaarttafel.table.actions import Action
from kaarttafel.table.blocks import View
from kaarttafel.table.drafts import Draft
from kaarttafel.table.lessons import find_lesson, play
from kaarttafel.table.lessons.play import Play, Progress
from kaarttafel.table.screen import Screen


@dataclass(frozen=True)
class Setup:
    id: str


class LessonScreen(Screen[Progress, Setup]):
    steps = play.STEPS
    actions = play.ACTIONS

    def start(self) -> Progress:
        return Progress()

    def apply(self, state: Progress, action: Action) -> Progress:
        return Play(find_lesson(self.setup.id), state).after(action)

    def view(self, state: Progress, seat: int | None) -> View:
        return Play(find_lesson(self.setup.id), state).view(self.context.lang, self.undo_button())

    def draft(self, state: Progress, number: int | None) -> Draft:
        return replace(Play(find_lesson(self.setup.id), state).draft(self.context.seed), lesson=self.setup.id)


SCREEN = LessonScreen
