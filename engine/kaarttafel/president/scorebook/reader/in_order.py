"""The layout with a row of names for each round: under places or titles, or else with the president first."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from statistics import median_low

from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader import spellings
from kaarttafel.president.scorebook.reader.cells import (
    Mark,
    is_absent,
    is_also_a_name,
    is_name,
    is_number,
    label,
    mark,
    pair_in,
    place_heading,
    says_absent,
)
from kaarttafel.president.scorebook.reader.choices import VALUES, Choices
from kaarttafel.president.scorebook.reader.dates import is_moment
from kaarttafel.president.scorebook.reader.hints import Hints
from kaarttafel.president.scorebook.reader.layout import (
    CONTEXT,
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
    role_doubt,
)
from kaarttafel.president.scorebook.reader.sheet import Line, Sheet
from kaarttafel.president.scorebook.reader.sittings import sittings
from kaarttafel.words import Sentence, quoted

_AND = re.compile(r" *(?:[,;&+/]| en | and ) *")
_BETWEEN = re.compile(r" ?[,;>→] ?| (?:-|/|en|and) ")
_WORDS_AFTER = re.compile(r"(?<=\w) [a-z].*$")


def read(account: Account) -> None:
    account.has_numbers = False
    sheet = account.sheet
    start = next((at for at in range(min(len(sheet.lines), HEADER_WITHIN)) if _is_header(account, at)), None)
    if start is not None:
        _under_places(account, start)
    elif found := _column_of_lists(account):
        _in_one_cell(account, *found)
    elif account.choices.layout or sheet.lines[0].where.isdigit():
        _without_header(account)


def _is_player(cell: str) -> bool:
    return (is_name(cell) or is_also_a_name(cell)) and not is_absent(cell)


def _heading(sheet: Sheet, cell: str) -> Mark | None:
    return sheet.mark(cell) if cell.casefold() in sheet.titles else place_heading(cell)


def _is_header(account: Account, at: int) -> bool:
    """Whether this row has places, with names under them."""
    sheet = account.sheet
    head, below = sheet.lines[at], [line for line in sheet.lines[at + 1 : at + 6] if len(line.filled) > 1]
    headed = [position for position, cell in enumerate(head.cells) if _heading(sheet, cell) is not None]
    named = [position for position in headed if most(map(_is_player, column(below, position)))]
    are_titles = most(sheet.mark(cell) is not None for position in named for cell in column(below, position))
    return len(named) >= 2 and not are_titles and label(head.cells[0]) != "player"


def _under_places(account: Account, start: int) -> None:
    sheet = account.sheet
    head, *body = sheet.lines[start:]
    headed = [at for at, cell in enumerate(head.cells) if _heading(sheet, cell) is not None and not account.chosen(at)]
    rounds = [line for line in body if sum(_is_player(line.cells[at]) for at in headed) > 1]
    rounds = [line for line in rounds if line.cells != head.cells and not is_summary(line.filled[0])]
    places = [at for at in headed if not column(rounds, at) or most(map(_is_player, column(rounds, at)))]
    places = sorted([*places, *(at for at in range(len(head.cells)) if account.chosen(at) == "place")])
    places = [at for at in places if account.chosen(at) or not _repeats_another(sheet, head, at, places, rounds)]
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
            _no_round(account, line, names)
    account.says_absent = any(map(says_absent, head.cells))
    spellings.unify(account)
    _check_complete(account, [_heading(sheet, head.cells[at]) for at in places], head)


def _repeats_another(sheet: Sheet, head: Line, at: int, places: Sequence[int], rounds: Sequence[Line]) -> bool:
    """As a column `Winner` does beside the places 1, 2 and 3."""
    numbered = [one for one in places if any(map(str.isdigit, head.cells[one]))]
    has_twin = (person(line.cells[at]) in {person(line.cells[one]) for one in numbered} for line in rounds)
    return at not in numbered and bool(rounds) and all(has_twin)


def _listed(cell: str) -> list[str]:
    names = [name for name in _BETWEEN.split(cell) if name]
    return names if len(names) > 1 and all(map(_is_player, names)) else []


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
            _add_ranking(account, line, rounds[line.where], context.of(line))
            account.use(line, [at, *context.roles])
        else:
            _no_round(account, line, names)
    _check_order(account)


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
            _is_player(line.cells[at]) and person(line.cells[at]) not in {person(line.cells[one]) for one in places}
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
        if not all(map(_is_player, sharing)):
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


def _no_round(account: Account, line: Line, names: set[str]) -> None:
    text = " ".join(line.filled)
    said = [person(word) for word in re.split(r"[\s,;|>:]+", text) if word]
    numbers = sum(map(is_number, line.cells))
    if is_summary(line.filled[0]) or (person(line.filled[0]) in names and numbers):
        account.leave_row(line, "standings")
    elif (2 * sum(word in names for word in said) > len(said) and not is_moment(text)) or numbers > 1:
        raise misfit(line.where, "no_round", typed=quoted(text))
    elif all(is_number(cell) or label(cell) == "round" or is_absent(cell) for cell in line.filled):
        account.leave_row(line, "unplayed")
    else:
        account.words_between(line)


def _without_header(account: Account) -> None:
    sheet = account.sheet
    notes = {at for at, cell in enumerate(sheet.lines[0].cells) if label(cell) == "aside" and not is_also_a_name(cell)}
    listed = {line.where: found for line in sheet.lines if len(found := _names_in(account, line, notes)) > 1}
    # Without `Ann` elsewhere, `Ann (away)` is a name.
    plain = {person(name) for found in listed.values() for _, name in found}
    for where, found in listed.items():
        own = {person(name) for _, name in found}
        cut = [(at, name, _WORDS_AFTER.sub("", spellings.plain(name))) for at, name in found]
        if len(found) > 2:
            listed[where] = [(at, short if person(short) in plain - own else name) for at, name, short in cut]
    seen = Counter(name for found in listed.values() for name in {person(name) for _, name in found})
    regulars = {name for name, times in seen.items() if times > 1}
    leads = ((line.where, cell) for line in sheet.lines for cell in line.filled[:2])
    labelled = {where for where, cell in leads if label(cell) == "round" and cell[-1].isdigit()}
    if 2 * len(labelled & listed.keys()) >= len(listed):
        # Between `Round 1:` and `Round 2:`, a line with other words than names is talk.
        players = {person(name) for where in labelled for _, name in listed.get(where, ())}
        is_talk = {where: any(person(name) not in players for _, name in found) for where, found in listed.items()}
        listed = {where: found for where, found in listed.items() if where in labelled or not is_talk[where]}
    rounds = {
        where: found
        for where, found in listed.items()
        if sum(person(name) in regulars for _, name in found) > 1 or account.choices.roles.get(where) == "round"
    }
    if not rounds and (account.choices.layout or labelled >= listed.keys()):
        rounds = listed
    lines = [line for line in sheet.lines if line.where in rounds]
    if not lines or most(_has_marks(sheet, line, rounds[line.where]) for line in lines):
        return
    _check_ends(account, lines, rounds)
    account.order = account.choices.order or "president-first"
    smallest, usual = min(map(len, rounds.values())), median_low(map(len, rounds.values()))
    for line in lines:
        if len(rounds[line.where]) == 2 < usual and line.where not in {*labelled, *account.choices.roles}:
            raise role_doubt(line.where, ", ".join(name for _, name in rounds[line.where]), "round")
    for line in sheet.lines:
        if line.where in rounds:
            _ordered_round(account, line, rounds[line.where])
        elif len(listed.get(line.where, ())) < smallest:
            _no_round(account, line, set(seen) & regulars)
        elif account.entries:
            raise role_doubt(line.where, line.filled[0], "round")
        else:
            account.entries.clear()
            return
    _check_order(account)


def _check_order(account: Account) -> None:
    if not account.choices.order and Hints.of(account.said).backwards:
        raise Doubt(Sentence("sheets.ask.order"), *(Choices(order=order) for order in VALUES["order"]))


def _has_marks(sheet: Sheet, line: Line, names: Sequence[tuple[int, str]]) -> bool:
    """In cells of their own, or as in `Ann 3, Bo 2`. `Player 1, Player 2` are names."""
    halves = [half for _, name in names if len(pair := pair_in(name)) == 2 for half in pair if mark(half) is None]
    titles = sum(sheet.mark(name) is not None for _, name in names)
    return len(set(halves)) > 1 or 2 * titles >= len(names) or sum(map(is_number, line.cells)) > 1


def _names_in(account: Account, line: Line, notes: set[int]) -> list[tuple[int, str]]:
    """Each name with its position, outside the columns of `notes`. The last two may be joined by `and`."""
    if is_summary(line.filled[0]) and account.choices.roles.get(line.where) != "round":
        return []
    cells = [(at, cell) for at, cell in enumerate(line.cells) if account.chosen(at) in ("", "place", "player")]
    found = [(at, cell) for at, cell in cells if _is_player(cell) and cell not in ("en", "and", "&")]
    found = [(at, cell) for at, cell in found if at not in notes or account.chosen(at)]
    if sum(account.sheet.mark(cell) is not None for _, cell in found) > 1:
        return []
    return [(at, name) for at, cell in found for name in re.split(" (?:en|and|&) | ?[,;>] ?", cell) if name]


def _check_ends(account: Account, lines: Sequence[Line], rounds: dict[str, list[tuple[int, str]]]) -> None:
    """A word that only ever stands at one end of a row may be a player, or a note."""
    sheet, roles = account.sheet, account.choices.roles
    for end in (0, -1):
        inside = {person(name) for found in rounds.values() for _, name in (found[1:] if end == 0 else found[:-1])}
        if not inside or all(len(found) == 2 for found in rounds.values()):
            continue
        is_capital = most(name[0].isupper() for name in (found[1][1] for found in rounds.values()))
        at_end: dict[str, list[tuple[Line, int, str]]] = {}
        for line in lines:
            at, name = rounds[line.where][end]
            if person(name) not in inside and not {sheet.cell(line, at), sheet.across[at]} & roles.keys():
                at_end.setdefault(person(name), []).append((line, at, name))
        for found in at_end.values():
            (line, at, name), *_ = found
            is_odd = is_capital and not name[0].isupper()
            if not account.choices.layout and (is_odd or len(found) < len(lines)):
                cells = [sheet.cell(line, at) for line, at, _ in found]
                options = (Choices(roles=dict.fromkeys(cells, role)) for role in ("player", "aside"))
                raise Doubt(Sentence("sheets.ask.name", text=quoted(name), where=cells[0]), *options)


def _ordered_round(account: Account, line: Line, names: Sequence[tuple[int, str]]) -> None:
    context: dict[str, str] = {}
    positions = [at for at, _ in names]
    for at, cell in enumerate(line.cells):
        if is_absent(cell) or at in positions or cell in ("en", "and", "&"):
            account.use(line, [at])
            continue
        is_counter = at < positions[0] and isinstance(mark(cell), float)
        if (role := account.chosen(at) or ("round" if is_counter else context_role("", [cell]))) in CONTEXT:
            context[role] = f"{context.get(role, '')} {cell}".strip()
            account.roles[account.sheet.across[at]] = role
            account.use(line, [at])
        elif not is_number(cell):
            account.leave_cell(line, at)
    account.roles |= {account.sheet.across[at]: "place" for at in positions}
    _add_ranking(account, line, [name for _, name in names], context)


def _add_ranking(account: Account, line: Line, names: Sequence[str], context: Mapping[str, str]) -> None:
    ranking = names[::-1] if account.order == "president-last" else names
    account.add(line, [(name, str(place)) for place, name in enumerate(ranking, 1)], context)
