"""A sheet's cells, with the references that a spreadsheet gives them: column `C`, row `5`, cell `C5`."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, Self

from kaarttafel.documents import clean_text
from kaarttafel.president.scorebook.reader.cells import Mark, label, mark
from kaarttafel.president.scorebook.reader.dates import is_moment
from kaarttafel.words import BadInput, Sentence
from kaarttafel.words.spreadsheet import unguarded

MOST_CELLS = 1_000_000
LONGEST_CELL = 5000
_SEPARATORS = ("\t", ";", ",", "|", ">", "→", " - ", " / ")
# What a chat puts before a message, and then what people put before a round: `Ronde 2:` or `2.`.
_STAMP = re.compile(r"\[?\d[\d/.:, -]{0,25}:\d\d(?: ?[APap][Mm])?(?:, [\d/.-]+)?(?:\]| -) [^:]{1,40}: ")
_LEAD = re.compile(r"([^\t;,|>\"]{1,30}?)(?::|(?<=\d)[.)]|(?<=\d) [-–=]) +(?![\t;,|>])|(\w+ \d+)\b:?( +|$)(?![\t;,|>])")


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

    def blocks(self) -> list[Self]:
        """Cut where the first row of its table comes again, as on a sheet with a table for each evening."""
        table = [at for at, line in enumerate(self.lines) if len(line.filled) > 1]
        left = next((at for at in range(len(self.across)) if any(self.lines[row].cells[at] for row in table)), 0)
        starts = [0]
        for before, at in pairwise(table[:-2]):
            corner, is_apart = self.lines[at].cells[left], self.lines[at].after_gap or at > before + 1
            if corner == self.lines[table[0]].cells[left] and (is_apart or label(corner)):
                starts.append(before + 1)
        return [replace(self, lines=self.lines[start:end]) for start, end in pairwise([*starts, len(self.lines)])]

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


def rows_of(text: str) -> Iterator[list[str]]:
    """The cells of a CSV file, or of lines that were pasted from a chat or a note."""
    text = text.lstrip("\ufeff")
    lines = text.splitlines()
    if len(lines) > MOST_CELLS:
        raise BadInput("scores.too_many_cells", limit=MOST_CELLS)
    sample = [line for line in lines if line.strip()][:1000]
    leads = [_lead(line) for line in sample]
    separator = _separator([rest for _, rest in leads])
    is_typed = 3 * sum(rest != line.strip(" ") for line, (_, rest) in zip(sample, leads, strict=True) if rest) > len(
        sample
    )
    if separator == " " or is_typed:
        stamped, led = (any(lead[at] for lead, _ in leads) for at in (0, 1))
        for (stamp, lead), rest in map(_lead, lines):
            yield [*[stamp] * stamped, *[lead] * led, *_split(rest, separator)]
    else:
        yield from _whole(text, separator) or (_split(line, separator) for line in lines)


def _lead(line: str) -> tuple[tuple[str, str], str]:
    stamp = _STAMP.match(line := re.sub(r"^[•*–-] +(?=\w)", "", line.strip(" ")))
    rest = line[stamp.end() :] if stamp else line
    found, lead = _LEAD.match(rest), ""
    if found and (label(said := found[1] or found[2]) or mark(said) or (found[1] and is_moment(said))):
        lead, rest = said, rest[found.end() :]
    return (stamp[0] if stamp else "", lead), rest


def _separator(lines: Sequence[str]) -> str:
    """Whichever most lines have, or else spaces."""
    plain = [re.sub(r'"[^"]*"', "", line) for line in lines]
    having = {separator: sum(separator in line for line in plain) for separator in _SEPARATORS}
    best = max(having, key=having.__getitem__)
    return " " if having[best] < 2 and 2 * having[best] < sum(" " in line.strip() for line in plain) else best


def _whole(text: str, separator: str) -> list[list[str]] | None:
    """None if a quotation mark that was left open would swallow rows."""
    if len(separator) > 1:
        return None
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return None
    inside = (line for row in rows for cell in row if "\n" in cell or "\r" in cell for line in cell.splitlines()[1:])
    is_row = (separator in line and any(map(mark, line.split(separator))) for line in inside)
    return None if any(is_row) or text.count('"') % 2 else rows


def _split(line: str, separator: str) -> list[str]:
    if separator == " " and is_moment(line) and sum(mark(word) is not None for word in line.split()) <= 2:
        return [line]
    if len(separator) > 1 or len(line) > csv.field_size_limit():
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
