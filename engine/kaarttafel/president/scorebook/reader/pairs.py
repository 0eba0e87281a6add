"""The layout in which each name stands beside its place or points: `1. Ann`, `Ann: 3`, or in two cells.

A round is one row of such pairs, or a row for each.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader.cells import is_absent, is_name, is_number, label, pair_in
from kaarttafel.president.scorebook.reader.layout import CONTEXT, Account, context_role, is_summary, misfit, most
from kaarttafel.president.scorebook.reader.sheet import Line, Sheet
from kaarttafel.words import quoted

# Titles and labels that people are also called.
_NICKNAMES = ("king", "koning", "baas", "beer", "gem", "min")


class _Row(NamedTuple):
    line: Line
    pairs: list[tuple[str, str]]
    context: dict[str, str]


def read(account: Account) -> None:
    rows = [_row(account.sheet, line) for line in account.sheet.lines]
    # A title such as `Flat 12` looks like a pair, of a player who is nowhere else.
    seen = Counter(person(name) for row in rows for name, _ in row.pairs)
    alone = [found[0] for found in _rounds(rows) if len(found) == len(found[0].pairs) == 1]
    titles = {row.line.where for row in alone if seen[person(row.pairs[0][0])] == 1}
    rows = [row._replace(pairs=[]) if row.line.where in titles else row for row in rows]
    rounds = list(_rounds(rows))
    sizes = [sum(len(row.pairs) for row in found) for found in rounds]
    is_labelled = any(label(row.line.filled[0]) == "round" and not row.line.filled[0].isalpha() for row in rows)
    others = sum(len(row.line.filled) > 2 for row in rows if not row.pairs)
    if not most(size > 1 for size in sizes) or others > len(rounds) or not (len(rounds) > 1 or is_labelled):
        return
    starts = {found[0].line.where: found for found in rounds}
    is_summed = False
    for line, pairs, context in rows:
        is_summed = is_summary(line.filled[0]) and bool(account.entries) if not pairs or context else is_summed
        if is_summed or (pairs and is_summary(line.filled[0])):
            account.leave_row(line, "total")
        elif pairs:
            account.use(line)
            if found := starts.get(line.where):
                account.add(
                    line, [pair for row in found for pair in row.pairs], context, rows=[row.line for row in found]
                )
        elif label(line.filled[0]) == "round" and len(line.filled) == 1:
            account.use(line)
        elif any(account.sheet.mark(cell) is not None for cell in line.cells[1:]) and len(line.filled) > 2:
            raise misfit(line.where, "no_round", typed=quoted(" ".join(line.filled)))
        else:
            account.words_between(line)


def _row(sheet: Sheet, line: Line) -> _Row:
    """Without pairs, if anything on it is neither part of one nor says when it was."""
    context, tokens = dict[str, str](), list[str]()
    for cell in line.filled:
        if not tokens and not is_number(cell) and (role := context_role("", [cell])) in CONTEXT:
            context[role] = cell
        elif (tokens or not is_summary(cell)) and not is_absent(cell):
            tokens += pair_in(cell)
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
