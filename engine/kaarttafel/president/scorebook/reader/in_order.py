"""The layout with the names of each round in order: under places or titles, or in one cell under a heading."""

import re
from collections.abc import Sequence
from itertools import chain

from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader import bare_names, spellings
from kaarttafel.president.scorebook.reader.bare_names import add_ranking, check_order, is_player, no_round
from kaarttafel.president.scorebook.reader.cells import (
    Mark,
    is_absent,
    is_number,
    label,
    place_heading,
    says_absent,
)
from kaarttafel.president.scorebook.reader.choices import Choices
from kaarttafel.president.scorebook.reader.dates import is_moment
from kaarttafel.president.scorebook.reader.hints import Hints
from kaarttafel.president.scorebook.reader.layout import (
    CONTEXT,
    DITTO,
    HEADER_WITHIN,
    Account,
    ContextColumns,
    Doubt,
    column,
    context_role,
    counts_up,
    is_summary,
    misfit,
    most,
    people_in,
)
from kaarttafel.president.scorebook.reader.sheet import Line, Sheet
from kaarttafel.president.scorebook.reader.sittings import sittings
from kaarttafel.words import Sentence, quoted

_AND = re.compile(r" *(?:[,;&+/]| en | and ) *")
_BETWEEN = re.compile(r" ?[,;>→] ?| (?:-|/|en|and) ")


def read(account: Account) -> None:
    account.has_numbers = False
    sheet = account.sheet
    start = next((at for at in range(min(len(sheet.lines), HEADER_WITHIN)) if _is_header(account, at)), None)
    if start is not None:
        _under_places(account, start)
    elif found := _column_of_lists(account):
        _in_one_cell(account, *found)
    elif account.choices.layout or sheet.lines[0].where.isdigit():
        bare_names.read(account)


def _heading(sheet: Sheet, cell: str) -> Mark | None:
    return sheet.mark(cell) if cell.casefold() in sheet.titles else place_heading(cell)


def _is_header(account: Account, at: int) -> bool:
    """Whether this row has places, with names under them."""
    sheet = account.sheet
    head, below = sheet.lines[at], [line for line in sheet.lines[at + 1 : at + 6] if len(line.filled) > 1]
    headed = [position for position, cell in enumerate(head.cells) if _heading(sheet, cell) is not None]
    named = [position for position in headed if most(map(is_player, column(below, position)))]
    are_titles = most(sheet.mark(cell) is not None for position in named for cell in column(below, position))
    return len(named) >= 2 and not are_titles and label(head.cells[0]) != "player"


def _under_places(account: Account, start: int) -> None:
    sheet = account.sheet
    head, *body = sheet.lines[start:]
    headed = [at for at, cell in enumerate(head.cells) if _heading(sheet, cell) is not None and not account.chosen(at)]
    rounds = [line for line in body if sum(is_player(line.cells[at]) for at in headed) > 1]
    rounds = [line for line in rounds if line.cells != head.cells and not is_summary(line.filled[0])]
    places = [at for at in headed if not column(rounds, at) or most(map(is_player, column(rounds, at)))]
    places = sorted([*places, *(at for at in range(len(head.cells)) if account.chosen(at) == "place")])
    numbered = {at for at in places if any(map(str.isdigit, head.cells[at]))}
    places = [at for at in places if account.chosen(at) or not _repeats_another(at, numbered, rounds)]
    names = {person(cell) for at in places for cell in column(rounds, at)}
    if not rounds or names & {*map(person, head.filled)}:
        return
    context = ContextColumns(_other_columns(account, head, rounds, places, names))
    context.note(account)
    account.roles |= {sheet.across[at]: "place" for at in places}
    account.use(head)
    for line in sheet.lines[:start]:
        account.words_between(line)
    wanted = {line.where for line in rounds}
    for line in body:
        if line.cells == head.cells:
            account.use(line)
        elif line.where in wanted:
            account.add(line, _places_in(sheet, head, line, places, names), context.of(line))
            account.use(line, [*places, *context.roles])
        else:
            no_round(account, line, names)
    if "points" in Hints.of(head.cells[at] for at in places).numbers:
        # The headings are what each place scores.
        account.has_numbers = True
        account.said += [head.cells[at] for at in places]
    account.says_absent = any(map(says_absent, head.cells))
    spellings.unify(account)
    _check_complete(account, [_heading(sheet, head.cells[at]) for at in places], head)


def _repeats_another(at: int, numbered: set[int], rounds: Sequence[Line]) -> bool:
    """As a column `Winner` does beside the places 1, 2 and 3."""
    has_twin = (person(line.cells[at]) in {person(line.cells[one]) for one in numbered} for line in rounds)
    return at not in numbered and bool(numbered and rounds) and all(has_twin)


def _listed(cell: str) -> list[str]:
    names = [name for name in _BETWEEN.split(cell) if name]
    return names if len(names) > 1 and all(map(is_player, names)) else []


def _column_of_lists(account: Account) -> tuple[int, int] | None:
    """The header, and the one column under it that has a round's names in each cell."""
    lines = account.sheet.lines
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
        if heading and label(heading) not in ("aside", "player") and most(_listed(line.cells[at]) for line in below)
    ]
    is_header = any(map(label, head.filled)) and not any(cell[-1].isdigit() for cell in head.filled)
    return (start, found[0]) if len(found) == 1 and is_header else None


def _in_one_cell(account: Account, start: int, at: int) -> None:
    head, *body = account.sheet.lines[start:]
    rounds = {line.where: order for line in body if line.cells != head.cells and (order := _listed(line.cells[at]))}
    lines, names = [line for line in body if line.where in rounds], {*map(person, chain(*rounds.values()))}
    context = ContextColumns(_other_columns(account, head, lines, [at], set()))
    context.note(account)
    account.roles[account.sheet.across[at]] = "place"
    account.order = account.choices.order or "president-first"
    account.said.append(head.cells[at])
    for line in account.sheet.lines:
        if line.cells == head.cells:
            account.use(line)
        elif line.where in rounds:
            add_ranking(account, line, rounds[line.where], context.of(line))
            account.use(line, [at, *context.roles])
        else:
            no_round(account, line, names)
    check_order(account)


def _other_columns(
    account: Account, head: Line, rounds: Sequence[Line], places: Sequence[int], names: set[str]
) -> dict[int, str]:
    """The roles of those that say when a round was played. The rest are left aside."""
    roles = {}
    for at, heading in enumerate(head.cells):
        if at in places or not (cells := column(rounds, at)):
            continue
        role = (
            account.chosen(at)
            or context_role(heading, cells)
            or ("round" if at < places[0] and counts_up(cells) else "")
        )
        is_new = [
            is_player(line.cells[at]) and person(line.cells[at]) not in {person(line.cells[one]) for one in places}
            for line in rounds
            if line.cells[at]
        ]
        is_next_to = places[0] - 1 <= at <= places[-1] + 1 and most(cell[0].isupper() for cell in cells)
        is_next_to &= len(cells) == len(rounds) and len(set(cells)) == 1
        if role in CONTEXT:
            roles[at] = role
        elif (
            not (label(heading) or (heading and is_absent(heading)))
            and most(is_new)
            and (names & {*map(person, cells)} or is_next_to)
        ):
            raise misfit(account.sheet.across[at], "unknown_place", typed=quoted(heading))
        else:
            account.leave_column(at, heading, "note", rounds)
    return roles


def _places_in(sheet: Sheet, head: Line, line: Line, places: Sequence[int], names: set[str]) -> list[tuple[str, str]]:
    """Citizens may share a cell. A place that nobody took is passed over."""
    marks = []
    for at in places:
        place, cell = _heading(sheet, head.cells[at]), line.cells[at]
        parts = [] if is_absent(cell) else [part for part in _AND.split(cell) if part]
        sharing = parts if len(parts) < 2 or place == "citizen" or names & {*map(person, parts)} else [cell]
        if not all(is_player(name) and name.casefold() not in DITTO for name in sharing):
            raise misfit(sheet.cell(line, at), "no_player", typed=quoted(cell))
        spelt = f"{place:g}" if isinstance(place, float) else _spelt(sheet, head.cells[at], place, places.index(at))
        marks += [(name, spelt) for name in sharing]
    return marks


def _spelt(sheet: Sheet, heading: str, title: str | None, position: int) -> str:
    """A column that the maker calls a place has the place of its position."""
    if heading.casefold() in sheet.titles:
        return heading
    return title or str(position + 1)


def _check_complete(account: Account, headings: Sequence[Mark | None], head: Line) -> None:
    """A sheet that notes only the ends of the table does not tell who else played."""
    tables = [(one.entries, len(people_in(one.entries))) for one in sittings(account.entries)]
    has_middle = "citizen" in headings or account.says_absent or account.choices.layout or account.choices.titles
    is_short = most(all(len(entry.marks) < size for entry in entries) for entries, size in tables)
    is_short |= "beggar" in headings and len(headings) == 2 < len(people_in(account.entries))
    if not has_middle and is_short and ("beggar" in headings or len(headings) < 4):
        layout = "order-rows" if head.where.isdigit() else "order-columns"
        raise Doubt(Sentence("sheets.ask.complete"), Choices(layout=layout))
