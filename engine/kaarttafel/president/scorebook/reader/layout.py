"""What all layouts share: the rounds that one has found, and its account of every other cell."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader.cells import is_absent, is_also_a_name, is_number, label, mark
from kaarttafel.president.scorebook.reader.choices import Choices
from kaarttafel.president.scorebook.reader.dates import is_moment, moment
from kaarttafel.president.scorebook.reader.hints import explains_numbers
from kaarttafel.president.scorebook.reader.sheet import Line, Sheet, where_words
from kaarttafel.words import BadInput, Sentence, quoted

# A header stands within this many rows that are not empty.
HEADER_WITHIN = 30
# The roles of the columns that say when, where and how a round was played.
CONTEXT = ("round", "date", "evening", "table", "rules")
DITTO = {"idem", "id.", "ditto", "dito", "zelfde", "same", '"', "''", ",,", "〃", "-"}


class Misfit(BadInput):
    """This layout explains so many cells, but not the one that the sentence names."""

    explained = 0
    layout = where = ""


class Doubt(Exception):
    """The sheet does not say which of these holds."""

    def __init__(self, question: Sentence, *options: Choices) -> None:
        self.question, self.options = question, options


def misfit(where: str, key: str, **values: object) -> Misfit:
    fault = Misfit("sheets.at", where=where_words(where), cause=Sentence(f"sheets.faults.{key}", **values))
    fault.where = where
    return fault


def role_doubt(where: str, text: str, role: str) -> Doubt:
    question = Sentence(f"sheets.ask.{role}", where=where_words(where), text=quoted(text))
    return Doubt(question, Choices(roles={where: role}), Choices(roles={where: "aside"}))


@dataclass(frozen=True)
class Entry:
    """One round as it was written: each name with the text of its cell, which is empty where it was left blank.

    `part` counts the headers and headings above it that start an evening. `winner` is what a further column says.
    `rows` are all that it takes up.
    """

    where: str
    marks: Sequence[tuple[str, str]]
    context: Mapping[str, str]
    part: int = 0
    winner: str = ""
    rows: Sequence[str] = ()


class Aside(NamedTuple):
    """`reason` is a key of `sheets.aside`."""

    where: str
    text: str
    reason: str


@dataclass
class Account:
    """One layout's reading of a sheet, while it is made.

    `said` has the words of the sheet that may tell what its numbers are. `roles` go by row or column. Where
    names have no heading, `order` says at which end the president stands. `says_absent` is true if the sheet has words
    for who sat out.
    """

    sheet: Sheet
    choices: Choices
    entries: list[Entry] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    roles: dict[str, str] = field(default_factory=dict)
    said: list[str] = field(default_factory=list)
    has_numbers: bool = True
    says_absent: bool = False
    order: str = ""
    _used: dict[str, set[int]] = field(default_factory=dict)
    _part: int = 0
    _above: dict[str, str] = field(default_factory=dict)

    @property
    def explained(self) -> int:
        """How many cells are in rounds that name nobody twice."""
        named = ([name for name, cell in entry.marks if cell] for entry in self.entries)
        return sum(len(names) for names in named if len(set(names)) == len(names))

    def chosen(self, at: int) -> str:
        """The role that the maker has given this column."""
        return self.choices.roles.get(self.sheet.across[at], "")

    def use(self, line: Line, positions: Iterable[int] | None = None) -> None:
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
        self.entries.append(Entry(line.where, marks, known, self._part, winner, [one.where for one in rows or [line]]))

    def go_on_with(self, block: Sheet, is_turned: bool) -> None:
        """The next table of the sheet. If it is turned, the rows with a single cell are words around it."""
        self.sheet, loose = block.turned() if is_turned else (block, [])
        self._used.clear()
        above = {line.where for line in takewhile(lambda line: len(line.filled) == 1, block.lines)}
        for line in loose:
            self.said += line.filled
            self.words_between(line) if line.where in above else self.leave_row(line, "note")

    def new_evening(self) -> None:
        self._part += 1

    def leave_row(self, line: Line, reason: str) -> None:
        self._leave(line, range(len(line.cells)))
        self.asides.append(Aside(line.where, line.filled[0], reason))

    def leave_column(self, at: int, heading: str, reason: str, lines: Iterable[Line]) -> None:
        for line in lines:
            self._leave(line, [at])
        self.said += [heading] * explains_numbers(heading)
        if (aside := Aside(self.sheet.across[at], heading, reason)) not in self.asides:
            self.asides.append(aside)

    def leave_cell(self, line: Line, at: int) -> None:
        self._leave(line, [at])
        self.asides.append(Aside(self.sheet.cell(line, at), line.cells[at], "note"))

    def _leave(self, line: Line, positions: Sequence[int]) -> None:
        """Wherever the sheet explains its numbers, that counts."""
        self.use(line, positions)
        self.said += [line.cells[at] for at in positions if explains_numbers(line.cells[at])]

    def words_between(self, line: Line) -> None:
        """A row that is no round: a date or a name for the rounds below it, or else a title or a note."""
        text = " ".join(line.filled)
        kind = "date" if is_moment(text) else label(line.filled[0])
        parts = re.split(r"[\s,;|>]+", text)
        if not is_moment(text) and len(parts) > 2 and sum(map(is_number, parts)) >= max(2, len(parts) - 1):
            raise misfit(line.where, "no_round", typed=quoted(text))
        self.said.append(text)
        if kind in ("date", "evening", "table") and text != self._above.get(kind):
            self._above[kind] = text
            self.use(line)
            self.roles[line.where] = kind
        else:
            self.leave_row(line, "note" if self.entries else "title")

    def balance(self) -> None:
        """Raises `Misfit` for the first filled cell that is neither used nor left aside."""
        left = [
            (line, at)
            for line in self.sheet.lines
            if len(used := self._used.get(line.where, ())) < len(line.cells)
            for at, cell in enumerate(line.cells)
            if at not in used and not is_absent(cell)
        ]
        if left:
            line, at = left[0]
            # With a cell too many in every round, the layout is the fault and not the cell.
            self.entries = self.entries if len(left) < len(self.entries) else []
            raise misfit(self.sheet.cell(line, at), "unexplained", typed=quoted(line.cells[at]))


def context_role(heading: str, cells: Sequence[str]) -> str:
    """One of `CONTEXT` for a column, by its heading or else by its filled cells; empty if it is none of those."""
    if (said := label(heading)) in CONTEXT:
        if said == "round" and is_also_a_name(heading) and len(cells) > 2 and all(map(is_number, cells)):
            # A column `Pot` may hold the stakes.
            return "round" if counts_up([cell for cell, _ in groupby(cells)]) or len(set(cells)) == 1 else ""
        is_dated = said == "round" and most(map(is_moment, cells))
        return "date" if is_dated else str(said)
    if said == "aside" or not cells:
        return ""
    if most(is_moment(cell) for cell in cells if cell.casefold() not in DITTO):
        return "date"
    if said not in (None, "player"):
        return ""
    stems = {re.sub(r"\d+$", "", cell) for cell in cells}
    if len(stems) == 1 and len(stem := stems.pop()) in (1, 2) and counts_up([cell[len(stem) :] for cell in cells]):
        return "round"
    kind, times = Counter(label(cell) for cell in cells).most_common(1)[0]
    return str(kind) if kind in CONTEXT and 2 * times > len(cells) else ""


@dataclass(frozen=True)
class ContextColumns:
    """The columns that have a role in `CONTEXT`. What is written once in them holds for the rows below."""

    roles: Mapping[int, str]
    _last: dict[int, str] = field(default_factory=dict)

    def of(self, line: Line) -> dict[str, str]:
        found: dict[str, str] = {}
        for at, role in self.roles.items():
            if line.cells[at].casefold() not in DITTO and (line.cells[at] or role in ("round", "rules")):
                self._last[at] = line.cells[at]
            if cell := self._last.get(at):
                found[role] = f"{found[role]} {cell}" if role in found else cell
        return found

    def note(self, account: Account) -> None:
        account.roles |= {account.sheet.across[at]: role for at, role in self.roles.items()}


def column(lines: Iterable[Line], at: int) -> list[str]:
    """Its cells, without those of someone who sat out."""
    return [line.cells[at] for line in lines if not is_absent(line.cells[at])]


def most(holds: Iterable[object]) -> bool:
    """Whether it holds for more than half."""
    found = [bool(one) for one in holds]
    return 2 * sum(found) > len(found)


def counts_up(cells: Sequence[str]) -> bool:
    """1, 2, 3, perhaps starting again; or down to 1."""
    numbers = [value for cell in cells if isinstance(value := mark(cell), float)]
    if len(numbers) < len(cells) or not (numbers == [1] or any(abs(a - b) == 1 for a, b in pairwise(numbers))):
        return False
    return any(
        all(later == earlier + 1 or later == 1 < earlier for earlier, later in pairwise(run))
        for run in (numbers, numbers[::-1])
    )


def is_summary(cell: str) -> bool:
    """Whether a row that starts with this adds others up, or lists the players."""
    return label(cell) in ("total", "points", "place", "winner", "player") and not is_also_a_name(cell)


def people_in(entries: Iterable[Entry]) -> set[str]:
    return {person(name) for entry in entries for name, _ in entry.marks}


def with_titles(sheet: Sheet, choices: Choices) -> Sheet:
    return replace(sheet, titles=tuple(title.casefold() for title in choices.titles))
