"""Names in the order of finishing, without headings: a row or a list of them for each round."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median_low

from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader import spellings
from kaarttafel.president.scorebook.reader.cells import (
    is_absent,
    is_also_a_name,
    is_number,
    label,
    mark,
    may_be_name,
    pair_in,
)
from kaarttafel.president.scorebook.reader.choices import VALUES, Choices
from kaarttafel.president.scorebook.reader.dates import is_moment
from kaarttafel.president.scorebook.reader.hints import Hints
from kaarttafel.president.scorebook.reader.layout import (
    CONTEXT,
    Account,
    Doubt,
    context_role,
    is_summary,
    misfit,
    most,
    role_doubt,
)
from kaarttafel.president.scorebook.reader.sheet import Line, Sheet
from kaarttafel.words import Sentence, quoted

_AS_BEFORE = re.compile(r"(?i)same|zelfde|idem|ditto")
_WORDS_AFTER = re.compile(r"(?<=\w) [a-z].*$")


def read(account: Account) -> None:
    if lists := _lists_under_rounds(account.sheet):
        _one_name_a_row(account, lists)
    else:
        _one_round_a_row(account)


def is_player(cell: str) -> bool:
    return may_be_name(cell) and not is_absent(cell)


def no_round(account: Account, line: Line, names: set[str]) -> None:
    text = " ".join(line.filled)
    said = [person(word) for word in re.split(r"[\s,;|>:]+", text) if word]
    numbers, named = sum(map(is_number, line.cells)), sum(word in names for word in said)
    if is_summary(line.filled[0]) or (person(line.filled[0]) in names and numbers):
        account.leave_row(line, "standings")
    elif (2 * named > len(said) and (named > 2 or not is_moment(text))) or numbers > 1:
        raise misfit(line.where, "no_round", typed=quoted(text))
    elif all(is_number(cell) or label(cell) == "round" or is_absent(cell) for cell in line.filled):
        account.leave_row(line, "unplayed")
    elif len(line.filled) > 1 and label(line.filled[0]) == "round" and _AS_BEFORE.search(text):
        raise misfit(line.where, "no_round", typed=quoted(text))
    else:
        account.words_between(line)


def _numbers_a_round(cell: str) -> bool:
    return label(cell) == "round" and cell[-1].isdigit()


def _lists_under_rounds(sheet: Sheet) -> dict[str, list[Line]]:
    """By the row of each heading such as `Round 2`, the single names right under it."""
    found, current = dict[str, list[Line]](), None
    for line in sheet.lines:
        if len(line.filled) == 1 and _numbers_a_round(line.filled[0]):
            current = found.setdefault(line.where, [])
        elif current is not None and not line.after_gap and len(pair_in(" ".join(line.filled))) == 1:
            current += [line] * all(is_player(cell) and sheet.mark(cell) is None for cell in line.filled)
        else:
            current = None
    rows = [line for lines in found.values() for line in lines]
    is_single = most(len(line.filled) == 1 for line in rows) and len(sheet.across) < 5
    return found if is_single and all(len(lines) > 1 for lines in found.values()) else {}


def _one_name_a_row(account: Account, lists: Mapping[str, Sequence[Line]]) -> None:
    account.order = account.choices.order or "president-first"
    names = {line.where: " ".join(line.filled) for lines in lists.values() for line in lines}
    seen = Counter(map(person, names.values()))
    for line in account.sheet.lines:
        if line.where in lists:
            account.use(line)
            below = lists[line.where]
            add_ranking(account, line, [names[one.where] for one in below], {"round": line.filled[0]}, [line, *below])
        elif line.where not in names:
            no_round(account, line, set(seen))
        elif seen[person(names[line.where])] == 1 < len(lists) and line.where not in account.choices.roles:
            raise role_doubt(line.where, names[line.where], "player")
        else:
            account.use(line)
    check_order(account)


def _one_round_a_row(account: Account) -> None:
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
    labelled = {where for where, cell in leads if _numbers_a_round(cell)}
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
    everyone, settled = set(seen), {*labelled, *account.choices.roles}
    for line in lines:
        if len(rounds[line.where]) == 2 < usual and line.where not in settled:
            raise role_doubt(line.where, ", ".join(name for _, name in rounds[line.where]), "round")
    for line in sheet.lines:
        if line.where in rounds:
            _ordered_round(account, line, rounds[line.where], everyone)
        elif len(listed.get(line.where, ())) < smallest:
            no_round(account, line, regulars)
        elif account.entries:
            raise role_doubt(line.where, line.filled[0], "round")
        else:
            account.entries.clear()
            return
    check_order(account)


def check_order(account: Account) -> None:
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
    found = [(at, cell) for at, cell in cells if is_player(cell) and cell not in ("en", "and", "&")]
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


def _ordered_round(account: Account, line: Line, names: Sequence[tuple[int, str]], players: set[str]) -> None:
    others = players - {person(name) for _, name in names}
    context: dict[str, str] = {}
    positions = [at for at, _ in names]
    for at, cell in enumerate(line.cells):
        if is_absent(cell) or at in positions or cell in ("en", "and", "&"):
            account.use(line, [at])
            continue
        if at == positions[0] - 1 and not re.search(r"\] | - ", cell) and person(cell.split()[-1]) in others:
            raise misfit(account.sheet.cell(line, at), "no_player", typed=quoted(cell))
        is_counter = at < positions[0] and isinstance(mark(cell), float)
        if (role := account.chosen(at) or ("round" if is_counter else context_role("", [cell]))) in CONTEXT:
            context[role] = f"{context.get(role, '')} {cell}".strip()
            account.roles[account.sheet.across[at]] = role
            account.use(line, [at])
        elif not is_number(cell):
            account.leave_cell(line, at)
    account.roles |= {account.sheet.across[at]: "place" for at in positions}
    add_ranking(account, line, [name for _, name in names], context)


def add_ranking(
    account: Account, line: Line, names: Sequence[str], context: Mapping[str, str], rows: Sequence[Line] = ()
) -> None:
    ranking = names[::-1] if account.order == "president-last" else names
    account.add(line, [(name, str(place)) for place, name in enumerate(ranking, 1)], context, rows=rows)
