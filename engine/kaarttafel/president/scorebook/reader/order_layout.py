"""The layouts `order-rows` and `order-columns`: names in finishing order, under places or titles or all in one cell."""

import re
from collections.abc import Sequence
from itertools import chain

from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader import name_lists, spellings
from kaarttafel.president.scorebook.reader.cells import (
    Mark,
    is_absent,
    is_number,
    is_summary,
    label,
    place_heading,
    says_absent,
)
from kaarttafel.president.scorebook.reader.choices import VALUES, Choices
from kaarttafel.president.scorebook.reader.columns import (
    CONTEXT,
    DITTO,
    ContextColumns,
    column,
    context_role,
    counts_up,
    majority,
)
from kaarttafel.president.scorebook.reader.dates import is_moment
from kaarttafel.president.scorebook.reader.draft import HEADER_WITHIN, Doubt, Draft, misfit, people_in
from kaarttafel.president.scorebook.reader.hints import Hints
from kaarttafel.president.scorebook.reader.name_lists import is_player, read_other_row
from kaarttafel.president.scorebook.reader.sheet import Line, Sheet
from kaarttafel.president.scorebook.reader.sittings import sittings
from kaarttafel.words import Sentence, quoted

# Between players who share a place, and between the names of a finishing order in one cell.
_AND = re.compile(r" *(?:[,;&+/]| en | and ) *")
_BETWEEN = re.compile(r" ?[,;>→] ?| (?:-|/|en|and) ")


def read(draft: Draft) -> None:
    draft.has_numbers = False
    sheet = draft.sheet
    start = next((at for at in range(min(len(sheet.lines), HEADER_WITHIN)) if _is_header(draft, at)), None)
    if start is not None:
        _under_places(draft, start)
    elif found := _column_of_lists(draft):
        _in_one_cell(draft, *found)
    elif draft.choices.layout or sheet.lines[0].where.isdigit():
        name_lists.read(draft)
    if start is None and draft.order and not draft.choices.order and Hints.of(draft.clues).backwards:
        raise Doubt(Sentence("sheets.ask.order"), *(Choices(order=order) for order in VALUES["order"]))


def _heading(sheet: Sheet, cell: str) -> Mark | None:
    return sheet.mark(cell) if cell.casefold() in sheet.titles else place_heading(cell)


def _is_header(draft: Draft, at: int) -> bool:
    """Whether this row has places, with names under them."""
    sheet = draft.sheet
    head, below = sheet.lines[at], [line for line in sheet.lines[at + 1 : at + 6] if len(line.filled) > 1]
    headed = [position for position, cell in enumerate(head.cells) if _heading(sheet, cell) is not None]
    named = [position for position in headed if majority(map(is_player, column(below, position)))]
    are_titles = majority(sheet.mark(cell) is not None for position in named for cell in column(below, position))
    return len(named) >= 2 and not are_titles and label(head.cells[0]) != "player"


def _under_places(draft: Draft, start: int) -> None:
    sheet = draft.sheet
    head, *body = sheet.lines[start:]
    headed = [
        at for at, cell in enumerate(head.cells) if _heading(sheet, cell) is not None and not draft.chosen_role(at)
    ]
    rounds = [line for line in body if sum(is_player(line.cells[at]) for at in headed) > 1]
    rounds = [line for line in rounds if line.cells != head.cells and not is_summary(line.filled[0])]
    places = [at for at in headed if not column(rounds, at) or majority(map(is_player, column(rounds, at)))]
    places = sorted([*places, *(at for at in range(len(head.cells)) if draft.chosen_role(at) == "place")])
    numbered = {at for at in places if any(map(str.isdigit, head.cells[at]))}
    places = [at for at in places if draft.chosen_role(at) or not _repeats_another(at, numbered, rounds)]
    names = {person(cell) for at in places for cell in column(rounds, at)}
    if not rounds or names & {*map(person, head.filled)}:
        return
    context = _context_columns(draft, head, rounds, places, names)
    draft.use(head)
    for line in sheet.lines[:start]:
        draft.read_text_row(line)
    wanted = {line.where for line in rounds}
    for line in body:
        if line.cells == head.cells:
            draft.use(line)
        elif line.where in wanted:
            draft.add(line, _places_in(sheet, head, line, places, names), context.of(line))
            draft.use(line, [*places, *context.roles])
        else:
            read_other_row(draft, line, names)
    if "points" in Hints.of(head.cells[at] for at in places).numbers:
        # The headings are what each place scores.
        draft.has_numbers = True
        draft.clues += [head.cells[at] for at in places]
    draft.says_absent = any(map(says_absent, head.cells))
    spellings.unify(draft)
    _check_complete(draft, [_heading(sheet, head.cells[at]) for at in places], head)


def _repeats_another(at: int, numbered: set[int], rounds: Sequence[Line]) -> bool:
    """Whether this column only repeats names from the numbered places, as a column `Winner` does."""
    has_twin = (person(line.cells[at]) in {person(line.cells[one]) for one in numbered} for line in rounds)
    return at not in numbered and bool(numbered and rounds) and all(has_twin)


def _listed(cell: str) -> list[str]:
    names = [name for name in _BETWEEN.split(cell) if name]
    return names if len(names) > 1 and all(map(is_player, names)) else []


def _column_of_lists(draft: Draft) -> tuple[int, int] | None:
    """The index of the header row, and of the one column in which each cell lists a round's names."""
    lines = draft.sheet.lines
    start = next((at for at, line in enumerate(lines[:HEADER_WITHIN]) if len(line.filled) > 1), None)
    if (
        start is None
        or not lines[0].where.isdigit()
        or any(is_number(one) or is_moment(one) for one in lines[start].cells)
    ):
        return None
    head, below = lines[start], [line for line in lines[start + 1 : start + HEADER_WITHIN] if len(line.filled) > 1]
    found = [
        at
        for at, heading in enumerate(head.cells)
        if heading and label(heading) not in ("aside", "player") and majority(_listed(line.cells[at]) for line in below)
    ]
    is_header = any(map(label, head.filled)) and not any(cell[-1].isdigit() for cell in head.filled)
    return (start, found[0]) if len(found) == 1 and is_header else None


def _in_one_cell(draft: Draft, start: int, at: int) -> None:
    head, *body = draft.sheet.lines[start:]
    rounds = {line.where: order for line in body if line.cells != head.cells and (order := _listed(line.cells[at]))}
    lines, names = [line for line in body if line.where in rounds], {*map(person, chain(*rounds.values()))}
    context = _context_columns(draft, head, lines, [at], set())
    draft.clues.append(head.cells[at])
    for line in draft.sheet.lines:
        if line.cells == head.cells:
            draft.use(line)
        elif line.where in rounds:
            draft.add_ranking(line, rounds[line.where], context.of(line))
            draft.use(line, [at, *context.roles])
        else:
            read_other_row(draft, line, names)


def _context_columns(
    draft: Draft, head: Line, rounds: Sequence[Line], places: Sequence[int], names: set[str]
) -> ContextColumns:
    """Give the remaining columns a role in `CONTEXT`, or set them aside. One with further players is refused."""
    roles = {}
    for at, heading in enumerate(head.cells):
        if at in places or not (cells := column(rounds, at)):
            continue
        role = (
            draft.chosen_role(at)
            or context_role(heading, cells)
            or ("round" if at < places[0] and counts_up(cells) else "")
        )
        is_new = [
            is_player(line.cells[at]) and person(line.cells[at]) not in {person(line.cells[one]) for one in places}
            for line in rounds
            if line.cells[at]
        ]
        is_next_to = places[0] - 1 <= at <= places[-1] + 1 and majority(cell[0].isupper() for cell in cells)
        is_next_to &= len(cells) == len(rounds) and len(set(cells)) == 1
        if role in CONTEXT:
            roles[at] = role
        elif (
            not (label(heading) or (heading and is_absent(heading)))
            and majority(is_new)
            and (names & {*map(person, cells)} or is_next_to)
        ):
            raise misfit(draft.sheet.across[at], "unknown_place", typed=quoted(heading))
        else:
            draft.leave_column(at, heading, "note", rounds)
    draft.assign(roles | dict.fromkeys(places, "place"))
    return ContextColumns(roles)


def _places_in(sheet: Sheet, head: Line, line: Line, places: Sequence[int], names: set[str]) -> list[tuple[str, str]]:
    """The names and places in one row. Citizens may share a cell, and an empty place is skipped."""
    marks = []
    for at in places:
        place, cell = _heading(sheet, head.cells[at]), line.cells[at]
        parts = [] if is_absent(cell) else [part for part in _AND.split(cell) if part]
        sharing = parts if len(parts) < 2 or place == "citizen" or names & {*map(person, parts)} else [cell]
        if not all(is_player(name) and name.casefold() not in DITTO for name in sharing):
            raise misfit(sheet.cell(line, at), "no_player", typed=quoted(cell))
        # A column that only the user calls a place gets the place of its position.
        spelt = f"{place:g}" if isinstance(place, float) else place or str(places.index(at) + 1)
        marks += [(name, spelt) for name in sharing]
    return marks


def _check_complete(draft: Draft, headings: Sequence[Mark | None], head: Line) -> None:
    """Ask if the sheet may list only the top and the bottom players, because the others would then be missing."""
    tables = [(one.entries, len(people_in(one.entries))) for one in sittings(draft.entries)]
    has_middle = "citizen" in headings or draft.says_absent or draft.choices.layout or draft.choices.titles
    is_short = majority(all(len(entry.marks) < size for entry in entries) for entries, size in tables)
    is_short |= "beggar" in headings and len(headings) == 2 < len(people_in(draft.entries))
    if not has_middle and is_short and ("beggar" in headings or len(headings) < 4):
        layout = "order-rows" if head.where.isdigit() else "order-columns"
        raise Doubt(Sentence("sheets.ask.complete"), Choices(layout=layout))
