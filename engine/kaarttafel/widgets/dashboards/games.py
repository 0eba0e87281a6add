"""Our games: a group's own results, and what they can and cannot settle."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import TYPE_CHECKING

import ipywidgets as w

from kaarttafel import documents
from kaarttafel.table.president import evenings as links
from kaarttafel.widgets.dashboard import Dashboard
from kaarttafel.widgets.president import games_links
from kaarttafel.widgets.president.board import PresidentDashboard
from kaarttafel.widgets.president.house_rules import HouseRules
from kaarttafel.widgets.results import Answers
from kaarttafel.widgets.settings import Choice
from kaarttafel.widgets.uploads import Files, Private, Upload
from kaarttafel.words import Sentence, say

if TYPE_CHECKING:
    from kaarttafel.analysis.scorebook.files import Source
    from kaarttafel.widgets.president.games_sheets import Correction

NUMBERS = {name: Sentence(f"games.numbers.{name}") for name in ("auto", "places", "points", "penalties")}
WITH_A_CONTROL = ("files", "pasted", "numbers", "rules")


class Pasted(Private[str]):
    def read(self, typed: object) -> str:
        return str(typed)[: documents.MAX_BYTES + 1]

    def control(self, board: Dashboard) -> w.ValueWidget:
        example = say("games.pasted_example", board.lang)
        return w.Textarea(description=self.label.text(board.lang), placeholder=example, rows=5)


class Linked(Private[str]):
    """A parameter of the page's link, which is checked as it comes in."""

    def read(self, typed: object) -> str:
        return str(typed)

    def claim(self, key: str, text: str, now: str) -> str | None:
        check = links.unpack if key == links.PARAMETER else games_links.about
        return text if key == self.name and check(text) else None


class GamesDashboard(PresidentDashboard):
    """Score sheets, links to evenings and match records, all together. `rules` hold for rounds that name none.

    The reader's `corrections` go by the key of a source, and `decisions` by that of a table. `looking_at` has the
    source and the first table that the folds show.
    """

    NAME, WORDS, MORE = "games", "games", "games.more"

    files = Files((), "games.files", about="games.files_about")
    pasted = Pasted("", "games.pasted")
    evening = Linked("", "games.linked")
    tables = Linked("", "games.linked")
    numbers = Choice("auto", NUMBERS, "games.numbers.label")
    rules = HouseRules("games.rules")
    corrections: "Private[Mapping[str, Correction]]" = Private({}, "games.files")
    decisions: Private[Mapping[str, str]] = Private({}, "games.files")
    looking_at: Private[tuple[str, int]] = Private(("", 1), "games.files")

    # The fragment for what was read last, with the link that was in force then.
    _kept = ("", "")
    _opened: "Mapping[Upload, Sequence[Source]]" = MappingProxyType({})

    def arrange(self, *controls: str | w.Widget, more: Sequence[str | w.Widget] = ()) -> None:
        """A link has no control, and a sheet knows the size of its own table."""
        super().arrange(*(one for one in controls if one in WITH_A_CONTROL or not isinstance(one, str)), more=more)

    def query(self, lang: str | None = None) -> str:
        """With all the tables in its fragment if they fit, so that a reload or another language loses nothing."""
        fragment = self._kept[1] if self._kept[0] == self.evening else ""
        if self.evening and not fragment:
            fragment = (
                f"{games_links.PARAMETER}={self.tables}&" * bool(self.tables) + f"{links.PARAMETER}={self.evening}"
            )
        return super().query(lang) + (f"#{fragment}" if fragment else "")

    def answers(self) -> Answers:
        # NumPy loads only in the kernels that come to need it.
        from kaarttafel.analysis.scorebook.files import open_file
        from kaarttafel.widgets.president.games_intake import Intake
        from kaarttafel.widgets.president.games_report import report

        uploads = list(self.files)
        if text := self.pasted.strip():
            uploads.insert(0, Upload(say("games.pasted_table", self.lang), text.encode(errors="replace")))
        self._opened = {one: self._opened.get(one) or open_file(*one, self.lang) for one in uploads}
        intake = Intake(self, self._opened)
        self._kept = self.evening, intake.fragment
        if stop := intake.obstacle():
            yield stop
            return
        for result in report(intake.tables, self.rules, list(intake.parts()), self.lang, self.classroom):
            yield replace(result, verdict=f"{result.verdict} {intake.caveat()}".strip())
