"""A sheet's cells, with the references that a spreadsheet gives them: column `C`, row `5`, cell `C5`."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import NamedTuple, Self

from kaarttafel.documents import clean_text
from kaarttafel.president.scorebook.evening import MOST_NAMES
from kaarttafel.president.scorebook.reader.cells import Mark, label, mark
from kaarttafel.president.scorebook.reader.dates import is_moment
from kaarttafel.words import BadInput, Sentence
from kaarttafel.words.spreadsheet import unguarded

MOST_CELLS = 1_000_000
LONGEST_CELL = 5000


class Line(NamedTuple):
    """A row or a column, with its reference. `after_gap` says that an empty one comes before it."""

    where: str
    cells: Sequence[str]
    after_gap: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def letters(column: int) -> str:
    """Of a column that counts from 0."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def where_words(where: str) -> Sentence:
    kind = "row" if where.isdigit() else "column" if where.isalpha() else "cell"
    return Sentence(f"sheets.{kind}", where=where)


@dataclass(frozen=True)
class Sheet:
    """`lines` are equally long, and none is empty. `across` has the reference of each position in them.

    The layouts call a line a row and a position a column, also on a sheet that is `turned`. `titles` are the
    group's own, in lower case.
    """

    lines: Sequence[Line]
    across: Sequence[str]
    titles: Sequence[str] = ()

    @classmethod
    def of(cls, rows: Iterable[Sequence[str]]) -> Self:
        found, width, last = list[Line](), 0, 0
        for number, row in enumerate(rows, 1):
            cells = [cell and _cleaned(cell) for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if any(cell.strip("-–—_=:") for cell in cells):
                found.append(Line(str(number), cells, number > last + 1))
                width, last = max(width, len(cells)), number
            if width * len(found) > MOST_CELLS:
                raise BadInput("scores.too_many_cells", limit=MOST_CELLS)
        lines = [line._replace(cells=[*line.cells, *[""] * (width - len(line.cells))]) for line in found]
        return cls(lines, [letters(column) for column in range(width)])

    def mark(self, cell: str) -> Mark | None:
        return cell.casefold() if self.titles and cell.casefold() in self.titles else mark(cell)

    def cell(self, line: Line, at: int) -> str:
        """Its reference."""
        return line.where + self.across[at] if line.where.isalpha() else self.across[at] + line.where

    def without(self, references: Collection[str]) -> Self:
        """With these rows, columns and cells emptied."""
        if not references:
            return self
        lines = []
        for line in self.lines:
            gone = (self.across[at] in references or self.cell(line, at) in references for at in range(len(line.cells)))
            cells = ["" if is_gone else cell for cell, is_gone in zip(line.cells, gone, strict=True)]
            lines += [line._replace(cells=cells)] if line.where not in references and any(cells) else []
        return replace(self, lines=lines)

    def columns(self, positions: Sequence[int]) -> Self:
        """These alone. A row that is empty in them is a gap."""
        lines, is_gap = [], False
        for line in self.lines:
            cells = [line.cells[at] for at in positions]
            lines += [Line(line.where, cells, line.after_gap or is_gap)] if any(cells) else []
            is_gap = not any(cells)
        return replace(self, lines=lines, across=[self.across[at] for at in positions])

    def strips(self) -> list[Self]:
        """Cut at each empty column; nothing if that leaves it whole."""
        runs = groupby(range(len(self.across)), lambda at: any(line.cells[at] for line in self.lines))
        spans = [list(run) for is_filled, run in runs if is_filled]
        return [self.columns(span) for span in spans] if len(spans) > 1 else []

    def repeats(self, other: Self) -> bool:
        """Whether it has the other's heading for the rounds, on the same row."""
        corners = {(line.where, line.cells[0]) for line in other.lines if len(line.filled) > 2}
        own = (line for line in self.lines if (line.where, line.cells[0]) in corners)
        return any(label(line.cells[0]) in ("round", "date") and len(line.filled) > 2 for line in own)

    def side_by_side(self) -> list[Self]:
        strips = self.strips()
        return strips if strips and all(strip.repeats(strips[0]) for strip in strips[1:]) else [self]

    def stacked(self) -> list[Self]:
        """With players in rows: cut where the first row comes again, or else by a column of tables or evenings."""
        table = [at for at, line in enumerate(self.lines) if len(line.filled) > 1]
        left = next((at for at in range(len(self.across)) if any(self.lines[row].cells[at] for row in table)), 0)
        starts = [0]
        for before, at in pairwise(table[:-2]):
            corner, is_apart = self.lines[at].cells[left], self.lines[at].after_gap or at > before + 1
            if corner == self.lines[table[0]].cells[left] and (is_apart or label(corner)):
                starts.append(before + 1)
        blocks = [replace(self, lines=self.lines[start:end]) for start, end in pairwise([*starts, len(self.lines)])]
        return self._by_table(table[0]) if table and len(blocks) == 1 else blocks

    def _by_table(self, start: int) -> list[Self]:
        """Each gets the header, and the table's name above it. A name that is written once holds for the rows below."""
        head, tables, name = self.lines[start], dict[str, list[Line]](), ""
        labels = [label(cell) for cell in head.cells]
        at = next((labels.index(kind) for kind in ("table", "evening", "date") if kind in labels), None)
        if at is None or "player" not in labels or not 1 < len(self.lines) - start <= MOST_NAMES:
            return [self]
        if at > labels.index("player") and labels[at] != "table":
            return [self]
        for line in self.lines[start + 1 :]:
            name = line.cells[at] if line.cells[at] and len(line.filled) > 1 else name
            tables.setdefault(name, []).append(line)
        blocks: list[Self] = []
        for name, lines in tables.items():
            title = name if label(name) == labels[at] or is_moment(name) else f"{head.cells[at]} {name}"
            above = [*self.lines[: 0 if blocks else start], Line(self.across[at], [title, *[""] * (len(labels) - 1)])]
            block = replace(self, lines=[head, *lines]).without([self.across[at]])
            blocks.append(replace(block, lines=[*above, *block.lines]))
        return blocks or [self]

    def turned(self) -> tuple[Self, list[Line]]:
        """With its columns as lines, and apart from it the rows that hold a single cell, such as a title."""
        table = [line for line in self.lines if len(line.filled) > 1]
        columns = zip(self.across, zip(*(line.cells for line in table), strict=True), strict=False)
        lines = [Line(where, cells) for where, cells in columns if any(cells)]
        loose = [line for line in self.lines if len(line.filled) == 1]
        return replace(self, lines=lines, across=[line.where for line in table]), loose


def _cleaned(cell: str) -> str:
    if cell.isalnum() and len(cell) < 40:
        return cell
    return unguarded(clean_text(cell[:LONGEST_CELL], LONGEST_CELL)).rstrip(":")
