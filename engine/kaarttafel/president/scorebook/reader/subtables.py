"""Splitting a sheet that holds several tables: side by side, stacked, or distinguished by a column."""

from dataclasses import replace
from itertools import groupby, pairwise

from kaarttafel.president.scorebook.evening import MOST_NAMES
from kaarttafel.president.scorebook.reader.cells import label
from kaarttafel.president.scorebook.reader.dates import is_moment
from kaarttafel.president.scorebook.reader.sheet import Line, Sheet


def strips(sheet: Sheet) -> list[Sheet]:
    """Split the sheet at its empty columns. The list is empty if that gives only one part."""
    runs = groupby(range(len(sheet.across)), lambda at: any(line.cells[at] for line in sheet.lines))
    spans = [list(run) for is_filled, run in runs if is_filled]
    return [sheet.columns(span) for span in spans] if len(spans) > 1 else []


def repeats(sheet: Sheet, other: Sheet) -> bool:
    """Whether both sheets have the same round or date heading at the start of the same row."""
    corners = {(line.where, line.cells[0]) for line in other.lines if len(line.filled) > 2}
    own = (line for line in sheet.lines if (line.where, line.cells[0]) in corners)
    return any(label(line.cells[0]) in ("round", "date") and len(line.filled) > 2 for line in own)


def side_by_side(sheet: Sheet) -> list[Sheet]:
    found = strips(sheet)
    return found if found and all(repeats(strip, found[0]) for strip in found[1:]) else [sheet]


def stacked(sheet: Sheet) -> list[Sheet]:
    """For players in rows: split where the header row is repeated, or else by a column of tables or evenings."""
    table = [at for at, line in enumerate(sheet.lines) if len(line.filled) > 1]
    left = next((at for at in range(len(sheet.across)) if any(sheet.lines[row].cells[at] for row in table)), 0)
    starts = [0]
    for before, at in pairwise(table[:-2]):
        corner, is_apart = sheet.lines[at].cells[left], sheet.lines[at].after_gap or at > before + 1
        if corner == sheet.lines[table[0]].cells[left] and (is_apart or label(corner)):
            starts.append(before + 1)
    blocks = [replace(sheet, lines=sheet.lines[start:end]) for start, end in pairwise([*starts, len(sheet.lines)])]
    return _by_table(sheet, table[0]) if table and len(blocks) == 1 else blocks


def _by_table(sheet: Sheet, start: int) -> list[Sheet]:
    """A sheet per table name, each with that name and the header on top. A name carries over to blank cells below."""
    head, tables, name = sheet.lines[start], dict[str, list[Line]](), ""
    labels = [label(cell) for cell in head.cells]
    at = next((labels.index(kind) for kind in ("table", "evening", "date") if kind in labels), None)
    if at is None or "player" not in labels or not 1 < len(sheet.lines) - start <= MOST_NAMES:
        return [sheet]
    if at > labels.index("player") and labels[at] != "table":
        return [sheet]
    for line in sheet.lines[start + 1 :]:
        name = line.cells[at] if line.cells[at] and len(line.filled) > 1 else name
        tables.setdefault(name, []).append(line)
    blocks: list[Sheet] = []
    for name, lines in tables.items():
        title = name if label(name) == labels[at] or is_moment(name) else f"{head.cells[at]} {name}"
        above = [*sheet.lines[: 0 if blocks else start], Line(sheet.across[at], [title, *[""] * (len(labels) - 1)])]
        block = replace(sheet, lines=[head, *lines]).without([sheet.across[at]])
        blocks.append(replace(block, lines=[*above, *block.lines]))
    return blocks or [sheet]
