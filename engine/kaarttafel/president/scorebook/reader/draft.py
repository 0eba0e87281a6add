"""`Draft`, which a layout fills with rounds and set-aside cells, and the two exceptions that a layout can raise."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader.cells import is_absent, is_number, label
from kaarttafel.president.scorebook.reader.choices import Choices
from kaarttafel.president.scorebook.reader.dates import is_moment, moment
from kaarttafel.president.scorebook.reader.hints import explains_numbers
from kaarttafel.president.scorebook.reader.sheet import Line, Sheet, where_words
from kaarttafel.words import BadInput, Sentence, quoted

# A header is looked for within this many non-empty rows.
HEADER_WITHIN = 30


class Misfit(BadInput):
    """The layout cannot account for the cell or row `where`. `explained` counts the cells that it had read by then."""

    explained = 0
    layout = where = ""


class Doubt(Exception):
    """The sheet is ambiguous. The search goes on with each of the `options`, and may put the `question` to the user."""

    def __init__(self, question: Sentence, *options: Choices) -> None:
        self.question, self.options = question, options


def misfit(where: str, key: str, **values: object) -> Misfit:
    fault = Misfit("sheets.at", where=where_words(where), cause=Sentence(f"sheets.faults.{key}", **values))
    fault.where = where
    return fault


def role_doubt(where: str, text: str, role: str) -> Doubt:
    """A `Doubt` about whether a row or column has this role, or should be set aside."""
    question = Sentence(f"sheets.ask.{role}", where=where_words(where), text=quoted(text))
    return Doubt(question, Choices(roles={where: role}), Choices(roles={where: "aside"}))


@dataclass(frozen=True)
class Entry:
    """One round as written. `marks` pairs each name with the text of its cell, which is empty for a blank.

    `part` counts the headers above it that start a new evening. `winner` is the name in a winner column, if there is
    one. `rows` has the references of all the rows that the round occupies.
    """

    where: str
    marks: Sequence[tuple[str, str]]
    context: Mapping[str, str]
    part: int = 0
    winner: str = ""
    rows: Sequence[str] = ()


class Aside(NamedTuple):
    """A row, column or cell that is not read as results. `reason` is a key under `sheets.aside` in the catalog."""

    where: str
    text: str
    reason: str


@dataclass
class Draft:
    """One layout's reading of a sheet, under construction. Every filled cell must end up used or set aside.

    `clues` collects text that may say what the numbers mean, and `roles` is keyed by row or column. `order` is set only
    for lists of names without headings. `says_absent` is true if the sheet marks absence in words.
    """

    sheet: Sheet
    choices: Choices
    entries: list[Entry] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    roles: dict[str, str] = field(default_factory=dict)
    clues: list[str] = field(default_factory=list)
    has_numbers: bool = True
    says_absent: bool = False
    order: str = ""
    part: int = 0
    _used: dict[str, set[int]] = field(default_factory=dict)
    _above: dict[str, str] = field(default_factory=dict)

    @property
    def explained(self) -> int:
        """The number of results read, counting only rounds that name nobody twice."""
        named = ([name for name, cell in entry.marks if cell] for entry in self.entries)
        return sum(len(names) for names in named if len(set(names)) == len(names))

    def chosen_role(self, at: int) -> str:
        """The role that the user has given this column, or an empty string."""
        return self.choices.roles.get(self.sheet.across[at], "")

    def assign(self, roles: Mapping[int, str]) -> None:
        """Record the role of the column at each of these positions."""
        self.roles |= {self.sheet.across[at]: role for at, role in roles.items()}

    def use(self, line: Line, positions: Iterable[int] | None = None) -> None:
        """Mark these cells, or the whole row, as accounted for."""
        self._used.setdefault(line.where, set()).update(range(len(line.cells)) if positions is None else positions)

    def add(
        self,
        line: Line,
        marks: Sequence[tuple[str, str]],
        context: Mapping[str, str],
        winner: str = "",
        rows: Sequence[Line] = (),
    ) -> None:
        known = {**self._above, **context}
        if "date" in self._above and "date" in context and not moment(context["date"]).day:
            known["date"] = f"{self._above['date']} {context['date']}"
        self.entries.append(Entry(line.where, marks, known, self.part, winner, [one.where for one in rows or [line]]))

    def add_ranking(
        self, line: Line, names: Sequence[str], context: Mapping[str, str], rows: Sequence[Line] = ()
    ) -> None:
        """Add a round that is only a list of names. The president comes first, unless the user says otherwise."""
        self.order = self.choices.order or "president-first"
        ranking = names[::-1] if self.order == "president-last" else names
        self.add(line, [(name, str(place)) for place, name in enumerate(ranking, 1)], context, rows=rows)

    def start_table(self, block: Sheet, is_transposed: bool) -> None:
        """Move on to the next table of the sheet. Before transposing, rows with a single cell are read as text."""
        self.sheet, loose = block.transposed() if is_transposed else (block, [])
        self._used.clear()
        above = {line.where for line in takewhile(lambda line: len(line.filled) == 1, block.lines)}
        for line in loose:
            self.clues += line.filled
            self.read_text_row(line) if line.where in above else self.leave_row(line, "note")

    def leave_row(self, line: Line, reason: str) -> None:
        self._leave(line, range(len(line.cells)))
        self.asides.append(Aside(line.where, line.filled[0], reason))

    def leave_column(self, at: int, heading: str, reason: str, lines: Iterable[Line]) -> None:
        for line in lines:
            self._leave(line, [at])
        self.clues += [heading] * explains_numbers(heading)
        if (aside := Aside(self.sheet.across[at], heading, reason)) not in self.asides:
            self.asides.append(aside)

    def leave_cell(self, line: Line, at: int) -> None:
        self._leave(line, [at])
        self.asides.append(Aside(self.sheet.cell(line, at), line.cells[at], "note"))

    def _leave(self, line: Line, positions: Sequence[int]) -> None:
        """Mark cells as accounted for. Any that explain the numbers are still kept as clues."""
        self.use(line, positions)
        self.clues += [line.cells[at] for at in positions if explains_numbers(line.cells[at])]

    def read_text_row(self, line: Line) -> None:
        """Read a row that is not a round: a date, evening or table for the rounds below, or a title or note."""
        text = " ".join(line.filled)
        kind = "date" if is_moment(text) else label(line.filled[0])
        parts = re.split(r"[\s,;|>]+", text)
        if not is_moment(text) and len(parts) > 2 and sum(map(is_number, parts)) >= max(2, len(parts) - 1):
            raise misfit(line.where, "no_round", typed=quoted(text))
        self.clues.append(text)
        if kind in ("date", "evening", "table") and text != self._above.get(kind):
            self._above[kind] = text
            self.use(line)
            self.roles[line.where] = kind
        else:
            self.leave_row(line, "note" if self.entries else "title")

    def check_all_cells_used(self) -> None:
        """Raise `Misfit` for the first filled cell that is neither used nor set aside."""
        left = [
            (line, at)
            for line in self.sheet.lines
            if len(used := self._used.get(line.where, ())) < len(line.cells)
            for at, cell in enumerate(line.cells)
            if at not in used and not is_absent(cell)
        ]
        if left:
            line, at = left[0]
            # A stray cell in every round means that the layout is wrong, so it gets no credit for those rounds.
            self.entries = self.entries if len(left) < len(self.entries) else []
            raise misfit(self.sheet.cell(line, at), "unexplained", typed=quoted(line.cells[at]))


def people_in(entries: Iterable[Entry]) -> set[str]:
    return {person(name) for entry in entries for name, _ in entry.marks}
