"""Opening the user's files and data frames, and reading each sheet in them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from string import ascii_uppercase
from typing import TYPE_CHECKING

from kaarttafel import documents
from kaarttafel.analysis.scorebook import workbooks
from kaarttafel.president.scorebook.evening import check_size, person
from kaarttafel.president.scorebook.reader.cells import is_name, label
from kaarttafel.president.scorebook.reader.choices import Choices
from kaarttafel.president.scorebook.reader.description import describe
from kaarttafel.president.scorebook.reader.draft import Aside, Misfit, misfit
from kaarttafel.president.scorebook.reader.reading import NoRounds, Option, Question, Reading, read_sheet
from kaarttafel.president.scorebook.reader.sheet import Sheet, check_cells
from kaarttafel.table.president.scorebook_links import WORKBOOKS, open_text
from kaarttafel.words import BadInput, Sentence, quoted

if TYPE_CHECKING:
    import pandas as pd

MOST_FILES = 200


@dataclass(frozen=True)
class Source:
    """A file, or one tab of a workbook. Once it is read, it has a `reading` or a `problem`."""

    file: str
    tab: str = ""
    sheet: Sheet | None = None
    reading: Reading | None = None
    problem: BadInput | None = None
    formulas: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.file}/{self.tab}" if self.tab else self.file

    @property
    def options(self) -> Sequence[Option]:
        return self.problem.options if isinstance(self.problem, Question) else ()

    @property
    def fault_row(self) -> str:
        return self.problem.where.lstrip(ascii_uppercase) if isinstance(self.problem, Misfit) else ""

    @property
    def possible(self) -> list[Reading]:
        """Its readings that have rounds: the accepted one, or the options of its question."""
        return [
            one for one in ([self.reading] if self.reading else [it.reading for it in self.options]) if one.evenings
        ]

    def under(self, code: str) -> "Source":
        """A copy in which the rounds without rules get this rule code."""
        if not (code and self.reading):
            return self
        return replace(self, reading=replace(self.reading, evenings=[one.under(code) for one in self.reading.evenings]))

    def within(self, cause: Sentence) -> Sentence:
        """The message, prefixed with the names of the file and the tab."""
        cause = Sentence("scores.in_file", name=quoted(self.tab), cause=cause) if self.tab else cause
        return Sentence("scores.in_file", name=quoted(self.file), cause=cause)

    def words(self) -> Sentence:
        """How it was read, or why it was not."""
        return self.problem.sentence if self.problem else describe(self.reading or Reading([], kind="no_rounds"))


def open_file(name: str, data: bytes, lang: str = "en") -> list[Source]:
    """A source for each sheet in the file. The file type is detected from the content, not from the name."""
    try:
        documents.check_size(data)
        if data.startswith(WORKBOOKS):
            hidden = Reading([], kind="hidden")
            return [
                Source(name, tab.title, reading=hidden)
                if tab.is_hidden
                else Source(name, tab.title, tab.sheet, formulas=tab.formulas)
                for tab in workbooks.tabs(data)
            ]
        found = open_text(documents.decode(data), lang)
    except BadInput as fault:
        return [Source(name, problem=fault)]
    return [Source(name, sheet=found) if isinstance(found, Sheet) else Source(name, reading=found)]


def open_frame(name: str, frame: "pd.DataFrame") -> list[Source]:
    """Treat a data frame as the sheet it would be saved as. Columns with only numbers as headings are players."""
    check_cells(frame.size)
    head = [str(heading) for heading in frame.columns]
    index = ["" if isinstance(one, int | float | tuple) else workbooks.cell_text(one) for one in frame.index.tolist()]
    values = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    corner = str(frame.index.name or "") if any(index) else "" if any(map(is_name, head)) else "round"
    rows = [[corner, *head], *([one, *map(workbooks.cell_text, row)] for one, row in zip(index, values, strict=True))]
    return [Source(name, sheet=Sheet.of(rows if corner or any(index) else (row[1:] for row in rows)))]


def read(sources: Sequence[Source], choices: Callable[[Source], Choices]) -> list[Source]:
    """Read the sources of one file. If a tab has rounds, tabs with standings or without rounds are skipped."""
    found = [_read(source, choices(source)) for source in sources]
    if len(found) == 1:
        return found
    verdicts = [_judged_among_tabs(source, found) if not choices(source).given() else source for source in found]
    has_rounds = any(one.reading.evenings if one.reading else not isinstance(one.problem, NoRounds) for one in verdicts)
    return verdicts if has_rounds else [Source(found[0].file, problem=NoRounds("sheets.no_rounds"))]


def check_rounds(sources: Sequence[Source]) -> None:
    check_size(sum(source.reading.rounds for source in sources if source.reading), 0)


def _read(source: Source, choices: Choices) -> Source:
    if source.sheet is None:
        return source
    try:
        reading = read_sheet(source.sheet, choices, source.tab)
    except BadInput as problem:
        return replace(source, problem=_formula_fault(source, None) or problem)
    if fault := _formula_fault(source, reading):
        return replace(source, problem=fault)
    empty = [Aside(cell, "", "formula") for cell in source.formulas]
    return replace(source, reading=replace(reading, asides=[*reading.asides, *empty]))


def _formula_fault(source: Source, reading: Reading | None) -> BadInput | None:
    """The refusal for a formula without a stored value, unless it is among totals, notes or round numbers."""
    if not source.formulas or not source.sheet or (reading and not reading.evenings):
        return None
    harmless = {
        one.where for one in (reading.asides if reading else ()) if one.reason in ("total", "standings", "chosen")
    }
    harmless |= {where for where, role in (reading.roles if reading else {}).items() if role == "round"}
    for line in source.sheet.lines:
        for at, cell in enumerate(line.cells):
            if label(cell) in ("total", "points", "winner", "aside"):
                harmless.add(line.where if at == 0 or cell == line.filled[0] else source.sheet.across[at])
    for cell in source.formulas:
        column = cell.rstrip("0123456789")
        if not harmless & {cell, column, cell[len(column) :]}:
            return misfit(cell, "formula")
    return None


def _judged_among_tabs(source: Source, tabs: Sequence[Source]) -> Source:
    """Skip or query a tab that is probably standings, settings or a copy, given the other tabs of its workbook.

    Standings can look like a round or two. They are recognised by the tab's name, or as a single row without places.
    """
    others = [reading for one in tabs if one is not source for reading in one.possible]
    known = {person(name) for one in others for evening in one.evenings for name in evening.names}
    cells = (cell for line in (source.sheet.lines if source.sheet else ()) for cell in line.cells)
    has_players = len(known & set(map(person, cells))) > 1 and not (source.reading and source.reading.kind)
    rounds = max((one.rounds for one in source.possible), default=0)
    with_places = source.reading if source.reading and source.reading.how.numbers in ("", "places") else None
    is_named = (has_players or (bool(others) and not source.possible)) and label(source.tab) == "total"
    if is_named and with_places and rounds > 1:
        return _as_question(source, with_places, Sentence("sheets.ask.standings"))
    earlier = (one for one in takewhile(lambda one: one is not source, tabs) if one.reading and source.reading)
    if rounds > 1 and source.reading and (twin := next((one for one in earlier if _is_twin(one, source)), None)):
        return _as_question(source, source.reading, Sentence("sheets.ask.twin", tab=quoted(twin.tab)))
    are_others_longer = any(one.rounds > 1 and one.how.numbers in ("", "places") for one in others)
    if is_named or (has_players and rounds == 1 and not with_places and are_others_longer):
        return replace(source, reading=Reading([], kind="standings"), problem=None)
    is_settings = label(source.tab) in ("rules", "aside") and bool(others) and not has_players and not with_places
    if is_settings or isinstance(source.problem, NoRounds):
        return replace(source, reading=Reading([], kind="no_rounds"), problem=None)
    return source


def _is_twin(first: Source, second: Source) -> bool:
    """Whether two tabs give the same rounds in different ways, such as places and points computed from them."""
    (own,), (its,) = first.possible or [Reading([])], second.possible
    return own.how != its.how and [one.results() for one in own.evenings] == [one.results() for one in its.evenings]


def _as_question(source: Source, reading: Reading, asked: Sentence) -> Source:
    question = Question(asked)
    left_out = Option(Choices(layout="none"), Reading([], kind="chosen"))
    question.options = [left_out, Option(Choices(layout=reading.how.layout), reading)]
    return replace(source, reading=None, problem=question)
