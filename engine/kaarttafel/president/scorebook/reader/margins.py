"""Margins: standings or a legend beside or under the rounds, which are cut off before the layouts are tried."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader.cells import (
    is_also_a_name,
    is_name,
    is_number,
    label,
    mark,
    may_be_name,
    place_heading,
    split_pair,
)
from kaarttafel.president.scorebook.reader.columns import column, majority
from kaarttafel.president.scorebook.reader.dates import is_moment
from kaarttafel.president.scorebook.reader.draft import Aside, Draft
from kaarttafel.president.scorebook.reader.sheet import Line, Sheet
from kaarttafel.president.scorebook.reader.subtables import repeats, strips


class Margin(NamedTuple):
    """`references` names the columns or rows that were cut off, and `rows` has their filled cells."""

    references: Sequence[str]
    rows: Sequence[Sequence[str]]


def explain(margins: Sequence[Margin], draft: Draft) -> None:
    """Set the margins aside, and keep their text as clues. Standings are a clue only if they match the rounds' sums."""
    if not margins:
        return
    sums: Counter[str] = Counter()
    for name, cell in (pair for entry in draft.entries for pair in entry.marks):
        sums[person(name)] += round(value) if isinstance(value := mark(cell), float) else 0
    for references, rows in margins:
        listed = []
        for row in map(_halves, rows):
            if name := next((name for name in map(person, row) if name in sums), ""):
                listed.append((sums[name], row))
        if len(listed) < 2 or all(total in map(mark, row) for total, row in listed):
            draft.clues += [" ".join(row) for row in rows]
            draft.clues += ["points"] * (len(listed) > 1 and listed[0][0] > listed[-1][0])
        reason = "standings" if len(listed) > 1 else "note"
        draft.asides += [Aside(where, "", reason) for where in references]


def _halves(cells: Sequence[str]) -> list[str]:
    return [half for cell in cells for half in split_pair(cell)]


def split_off(sheet: Sheet) -> tuple[Sheet, list[Margin]]:
    first, *others = strips(sheet) or [sheet]
    beside = [strip for strip in others if not repeats(strip, first) and _is_margin(strip, first)]
    margins = [Margin(strip.across, [line.filled for line in strip.lines]) for strip in beside]
    if margins:
        gone = {where for margin in margins for where in margin.references}
        sheet = sheet.columns([at for at, where in enumerate(sheet.across) if where not in gone])
    under = [Margin([line.where for line in lines], [line.filled for line in lines]) for lines in _standings(sheet)]
    rows = {where for margin in under for where in margin.references}
    return replace(sheet, lines=[line for line in sheet.lines if line.where not in rows]), margins + under


def _is_margin(strip: Sheet, table: Sheet) -> bool:
    """Whether a strip of columns is a separate list, and not a further column of dates, titles or players."""
    head, *body = strip.lines
    if not any(is_number(cell) for line in body for cell in line.cells):
        known = {person(cell) for line in table.lines for cell in line.filled}
        cells = [cell for line in body for cell in line.filled]
        is_column = majority(person(cell) in known or mark(cell) or is_moment(cell) for cell in cells)
        return not is_column and label(head.filled[0]) not in ("date", "evening", "table", "rules")
    lists = [column(body, at) for at in range(min(2, len(strip.across))) if not (at and is_name(head.cells[at]))]
    is_headed = all(map(is_name, head.filled)) and len(head.filled) > 1 and place_heading(head.filled[0]) is None
    return not is_headed and any(len(set(cells)) == len(cells) and majority(map(may_be_name, cells)) for cells in lists)


def _standings(sheet: Sheet) -> Iterator[list[Line]]:
    """Blocks from a heading such as `Standings` to the next empty row. The sheet's first table is never one."""
    has_table = False
    for at, line in enumerate(sheet.lines):
        if (line.after_gap or not has_table) and _opens_standings(line):
            if not has_table:
                return
            below = sheet.lines[at + 1 : at + 2]
            below = [*below, *takewhile(lambda one: not one.after_gap, sheet.lines[at + 2 :])]
            rows = below[1:] if below and _is_heading(below[0]) else below
            if len(rows) > 1 and all(map(_is_standing, rows)):
                yield [line, *below]
        has_table |= len(line.filled) > 1


def _is_heading(line: Line) -> bool:
    return all(label(cell) or isinstance(mark(cell), str) for cell in line.filled) and not re.search(
        r"\d", "".join(line.cells)
    )


def _opens_standings(line: Line) -> bool:
    labels = [label(cell) for cell in line.filled if not is_also_a_name(cell)]
    return "total" in labels and (len(line.filled) == 1 or ("player" in labels and _is_heading(line)))


def _is_standing(line: Line) -> bool:
    halves = _halves(line.filled)
    is_round = label(line.filled[0]) == "round" and not is_also_a_name(line.filled[0])
    return not is_round and any(map(is_number, halves)) and any(map(may_be_name, halves))
