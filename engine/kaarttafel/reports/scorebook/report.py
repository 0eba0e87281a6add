"""Our games: a group's own results, and what they can and cannot settle."""

from dataclasses import replace

from kaarttafel.reports.president.base import PresidentReport
from kaarttafel.reports.president.house_rules import HouseRules
from kaarttafel.reports.results import Answers
from kaarttafel.reports.scorebook import links
from kaarttafel.reports.scorebook.corrections import Corrections
from kaarttafel.reports.scorebook.settings import Entries, Files, Linked, Pasted
from kaarttafel.reports.settings import Choice
from kaarttafel.words import Sentence

NUMBERS = {name: Sentence(f"games.numbers.{name}") for name in ("auto", "places", "points", "penalties")}


class ScorebookReport(PresidentReport):
    """Score sheets, links to evenings and match records, all together. `rules` hold for rounds that name none.

    `decisions` say how each table counts, by its key. `looking_at` has the `source` and the `page` that the folds show.
    """

    NAME, WORDS, MORE = "games", "games", "games.more"
    CONTROLS, FOLDED = ("files", "pasted"), ("numbers", "rules")

    files = Files((), "games.files", about="games.files_about")
    pasted = Pasted("", "games.pasted")
    evening = Linked("", "games.linked")
    tables = Linked("", "games.linked")
    numbers = Choice("auto", NUMBERS, "games.numbers.label")
    rules = HouseRules("games.rules")
    corrections = Corrections({}, "games.files")
    decisions = Entries({}, "games.files")
    looking_at = Entries({}, "games.files")

    def query(self, fragment: str = "") -> str:
        """Until a result gives a fragment with all the tables, the link keeps those that it came with."""
        return super().query(fragment or links.joined(self.tables, self.evening))

    def answers(self) -> Answers:
        # NumPy loads only in the kernels that need it.
        from kaarttafel.reports.scorebook.findings import findings
        from kaarttafel.reports.scorebook.intake import Intake

        intake = Intake(self.settings(), self.lang)
        if stop := intake.obstacle():
            yield replace(stop, fragment=intake.fragment)
            return
        for result in findings(intake.tables, self.rules, list(intake.parts()), self):
            yield replace(result, verdict=f"{result.verdict} {intake.caveat()}".strip(), fragment=intake.fragment)


REPORT = ScorebookReport
