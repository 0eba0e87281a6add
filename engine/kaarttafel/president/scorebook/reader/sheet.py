"""A sheet's cells, with the references that a spreadsheet gives them: column `C`, row `5`, cell `C5`."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from kaarttafel.documents import clean_text
from kaarttafel.president.scorebook.reader.cells import Mark, mark
from kaarttafel.words import BadInput, Sentence
from kaarttafel.words.spreadsheet import unguarded

MOST_CELLS = 1_000_000
LONGEST_CELL = 5000


class Line(NamedTuple):
    """A row, or a column of a transposed sheet. `where` is its reference; `after_gap` means it follows an empty row."""

    where: str
    cells: Sequence[str]
    after_gap: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def check_cells(count: int, limit: int = MOST_CELLS) -> None:
    """`limit` is for another measure of a sheet's size, such as bytes. The refusal always speaks of cells."""
    if count > limit:
        raise BadInput("scores.too_many_cells", limit=MOST_CELLS)


def letters(column: int) -> str:
    """The spreadsheet name of a column index: `A` for 0, `AA` for 26."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def where_words(where: str) -> Sentence:
    kind = "row" if where.isdigit() else "column" if where.isalpha() else "cell"
    return Sentence(f"sheets.{kind}", where=where)


@dataclass(frozen=True)
class Sheet:
    """`lines` are equally long, and none is empty. `across` has the reference of each position within a line.

    The layouts speak of rows and columns even on a `transposed` sheet. `titles` are the group's own, in lower case.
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
            check_cells(width * len(found))
        lines = [line._replace(cells=[*line.cells, *[""] * (width - len(line.cells))]) for line in found]
        return cls(lines, [letters(column) for column in range(width)])

    def mark(self, cell: str) -> Mark | None:
        return cell.casefold() if self.titles and cell.casefold() in self.titles else mark(cell)

    def cell(self, line: Line, at: int) -> str:
        """The reference of a cell, such as `C5`."""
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
        """A sheet of only these columns. A row that is empty in all of them becomes a gap."""
        lines, is_gap = [], False
        for line in self.lines:
            cells = [line.cells[at] for at in positions]
            lines += [Line(line.where, cells, line.after_gap or is_gap)] if any(cells) else []
            is_gap = not any(cells)
        return replace(self, lines=lines, across=[self.across[at] for at in positions])

    def transposed(self) -> tuple[Self, list[Line]]:
        """The sheet with rows and columns swapped, and separately its rows with a single cell, such as a caption."""
        table = [line for line in self.lines if len(line.filled) > 1]
        columns = zip(self.across, zip(*(line.cells for line in table), strict=True), strict=False)
        lines = [Line(where, cells) for where, cells in columns if any(cells)]
        loose = [line for line in self.lines if len(line.filled) == 1]
        return replace(self, lines=lines, across=[line.where for line in table]), loose


def _cleaned(cell: str) -> str:
    if cell.isalnum() and len(cell) < 40:
        return cell
    return unguarded(clean_text(cell[:LONGEST_CELL], LONGEST_CELL)).rstrip(":")
