"""The layout `pairs`: each name beside its place or points, as `1. Ann`, as `Ann: 3` or in two cells.

A round is either one row of such pairs, or consecutive rows with one pair each.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader.cells import is_absent, is_name, is_number, is_summary, label, split_pair
from kaarttafel.president.scorebook.reader.columns import CONTEXT, context_role, majority
from kaarttafel.president.scorebook.reader.draft import Draft, misfit
from kaarttafel.president.scorebook.reader.sheet import Line, Sheet
from kaarttafel.words import quoted

# Titles and labels that can also be a player's nickname.
_NICKNAMES = ("king", "koning", "baas", "beer", "gem", "min")


class _Row(NamedTuple):
    line: Line
    pairs: list[tuple[str, str]]
    context: dict[str, str]


def read(draft: Draft) -> None:
    rows = [_row(draft.sheet, line) for line in draft.sheet.lines]
    # A caption such as `Flat 12` looks like a pair, but its "player" occurs nowhere else.
    seen = Counter(person(name) for row in rows for name, _ in row.pairs)
    alone = [found[0] for found in _rounds(rows) if len(found) == len(found[0].pairs) == 1]
    titles = {row.line.where for row in alone if seen[person(row.pairs[0][0])] == 1}
    rows = [row._replace(pairs=[]) if row.line.where in titles else row for row in rows]
    rounds = list(_rounds(rows))
    sizes = [sum(len(row.pairs) for row in found) for found in rounds]
    is_labelled = any(label(row.line.filled[0]) == "round" and not row.line.filled[0].isalpha() for row in rows)
    others = sum(len(row.line.filled) > 2 for row in rows if not row.pairs)
    if not majority(size > 1 for size in sizes) or others > len(rounds) or not (len(rounds) > 1 or is_labelled):
        return
    starts = {found[0].line.where: found for found in rounds}
    is_summed = False
    for line, pairs, context in rows:
        is_summed = is_summary(line.filled[0]) and bool(draft.entries) if not pairs or context else is_summed
        if is_summed or (pairs and is_summary(line.filled[0])):
            draft.leave_row(line, "total")
        elif pairs:
            draft.use(line)
            if found := starts.get(line.where):
                draft.add(
                    line, [pair for row in found for pair in row.pairs], context, rows=[row.line for row in found]
                )
        elif label(line.filled[0]) == "round" and len(line.filled) == 1:
            draft.use(line)
        elif any(draft.sheet.mark(cell) is not None for cell in line.cells[1:]) and len(line.filled) > 2:
            raise misfit(line.where, "no_round", typed=quoted(" ".join(line.filled)))
        else:
            draft.read_text_row(line)


def _row(sheet: Sheet, line: Line) -> _Row:
    """Parse a row. It gets no pairs if any cell is neither part of a pair nor context, such as a date."""
    context, tokens = dict[str, str](), list[str]()
    for cell in line.filled:
        if not tokens and not is_number(cell) and (role := context_role("", [cell])) in CONTEXT:
            context[role] = cell
        elif (tokens or not is_summary(cell)) and not is_absent(cell):
            tokens += split_pair(cell)
    if len(tokens) % 2 and is_number(tokens[0]):
        context["round"] = tokens.pop(0)
    for names, marks in ((tokens[::2], tokens[1::2]), (tokens[1::2], tokens[::2])):
        are_names = all(_is_player(sheet, name) for name in names)
        if len(names) == len(marks) and are_names and all(sheet.mark(cell) is not None for cell in marks):
            is_distinct = len({*map(person, names)}) == len(names)
            return _Row(line, list(zip(names, marks, strict=True)) if is_distinct else [], context)
    return _Row(line, [], context)


def _is_player(sheet: Sheet, name: str) -> bool:
    return name.casefold() in _NICKNAMES or (is_name(name) and sheet.mark(name) is None)


def _rounds(rows: Sequence[_Row]) -> Iterator[list[_Row]]:
    found = list[_Row]()
    for row in rows:
        names = {person(name) for earlier in found for name, _ in earlier.pairs}
        goes_on = found and len(row.pairs) == len(found[-1].pairs) == 1 and row.context == found[-1].context
        if found and not (goes_on and not row.line.after_gap and person(row.pairs[0][0]) not in names):
            yield found
            found = []
        found += [row] if row.pairs else []
    if found:
        yield found
