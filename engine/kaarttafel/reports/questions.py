"""Ready-made questions: a button for each, and the parameter `question` of a link."""

from collections.abc import Mapping

from kaarttafel.reports.report import Report
from kaarttafel.reports.results import Shortcut, Shortcuts
from kaarttafel.reports.settings import Choice
from kaarttafel.table.blocks import Blocks
from kaarttafel.words import Sentence

# The question of a reader who sets the rules to compare.
OWN = "own"


class QuestionChoice(Choice[str]):
    """It applies before the settings that a question brings along, so that those can be overruled."""

    def __init__(self, usual: str, questions: Mapping[str, Sentence]) -> None:
        super().__init__(usual, questions, "dashboard.question")

    def priority(self, typed: object) -> int:
        return 0


class QuestionReport(Report):
    """The control `questions` shows all the choices of `question` at once. `after_change` sets up the chosen one."""

    question: QuestionChoice

    def control(self, name: str) -> Blocks:
        if name != "questions":
            return super().control(name)
        row = [
            Shortcut(words.text(self.lang), {"question": key}, chosen=key == self.question)
            for key, words in type(self).question.choices.items()
        ]
        return [Shortcuts(row)]
