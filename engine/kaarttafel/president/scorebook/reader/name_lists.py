"""Part of the order layout: names in finishing order without headings, as a row or a vertical list for each round."""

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
    is_summary,
    label,
    mark,
    may_be_name,
    split_pair,
)
from kaarttafel.president.scorebook.reader.choices import Choices
from kaarttafel.president.scorebook.reader.columns import CONTEXT, context_role, majority
from kaarttafel.president.scorebook.reader.dates import is_moment
from kaarttafel.president.scorebook.reader.draft import Doubt, Draft, misfit, role_doubt
from kaarttafel.president.scorebook.reader.sheet import Line, Sheet
from kaarttafel.words import Sentence, quoted

_AS_BEFORE = re.compile(r"(?i)same|zelfde|idem|ditto")
_WORDS_AFTER = re.compile(r"(?<=\w) [a-z].*$")


def read(draft: Draft) -> None:
    if lists := _lists_under_rounds(draft.sheet):
        _one_name_a_row(draft, lists)
    else:
        _one_round_a_row(draft)


def is_player(cell: str) -> bool:
    return may_be_name(cell) and not is_absent(cell)


def read_other_row(draft: Draft, line: Line, names: set[str]) -> None:
    """Set aside a row that was not read as a round, or refuse it if it looks like a round after all."""
    text = " ".join(line.filled)
    said = [person(word) for word in re.split(r"[\s,;|>:]+", text) if word]
    numbers, named = sum(map(is_number, line.cells)), sum(word in names for word in said)
    is_blank = all(is_number(cell) or label(cell) == "round" or is_absent(cell) for cell in line.filled)
    is_repeat = not is_blank and len(line.filled) > 1 and label(line.filled[0]) == "round" and _AS_BEFORE.search(text)
    if is_summary(line.filled[0]) or (person(line.filled[0]) in names and numbers):
        draft.leave_row(line, "standings")
    elif (2 * named > len(said) and (named > 2 or not is_moment(text))) or numbers > 1 or is_repeat:
        raise misfit(line.where, "no_round", typed=quoted(text))
    elif is_blank:
        draft.leave_row(line, "unplayed")
    else:
        draft.read_text_row(line)


def _numbers_a_round(cell: str) -> bool:
    return label(cell) == "round" and cell[-1].isdigit()


def _lists_under_rounds(sheet: Sheet) -> dict[str, list[Line]]:
    """The vertical lists of names under headings such as `Round 2`, by the row of the heading."""
    found, current = dict[str, list[Line]](), None
    for line in sheet.lines:
        if len(line.filled) == 1 and _numbers_a_round(line.filled[0]):
            current = found.setdefault(line.where, [])
        elif current is not None and not line.after_gap and len(split_pair(" ".join(line.filled))) == 1:
            current += [line] * all(is_player(cell) and sheet.mark(cell) is None for cell in line.filled)
        else:
            current = None
    rows = [line for lines in found.values() for line in lines]
    is_single = majority(len(line.filled) == 1 for line in rows) and len(sheet.across) < 5
    return found if is_single and all(len(lines) > 1 for lines in found.values()) else {}


def _one_name_a_row(draft: Draft, lists: Mapping[str, Sequence[Line]]) -> None:
    names = {line.where: " ".join(line.filled) for lines in lists.values() for line in lines}
    seen = Counter(map(person, names.values()))
    for line in draft.sheet.lines:
        if line.where in lists:
            draft.use(line)
            below = lists[line.where]
            draft.add_ranking(line, [names[one.where] for one in below], {"round": line.filled[0]}, [line, *below])
        elif line.where not in names:
            read_other_row(draft, line, set(seen))
        elif seen[person(names[line.where])] == 1 < len(lists) and line.where not in draft.choices.roles:
            raise role_doubt(line.where, names[line.where], "player")
        else:
            draft.use(line)


def _one_round_a_row(draft: Draft) -> None:
    sheet = draft.sheet
    notes = {at for at, cell in enumerate(sheet.lines[0].cells) if label(cell) == "aside" and not is_also_a_name(cell)}
    listed = {line.where: found for line in sheet.lines if len(found := _names_in(draft, line, notes)) > 1}
    # Shorten `Ann (away)` to `Ann` only if plain `Ann` occurs in another round.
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
        # If the rounds are labelled, an unlabelled line with words other than known names is conversation.
        players = {person(name) for where in labelled for _, name in listed.get(where, ())}
        is_talk = {where: any(person(name) not in players for _, name in found) for where, found in listed.items()}
        listed = {where: found for where, found in listed.items() if where in labelled or not is_talk[where]}
    rounds = {
        where: found
        for where, found in listed.items()
        if sum(person(name) in regulars for _, name in found) > 1 or draft.choices.roles.get(where) == "round"
    }
    if not rounds and (draft.choices.layout or labelled >= listed.keys()):
        rounds = listed
    lines = [line for line in sheet.lines if line.where in rounds]
    if not lines or majority(_has_marks(sheet, line, rounds[line.where]) for line in lines):
        return
    _check_row_ends(draft, lines, rounds)
    smallest, usual = min(map(len, rounds.values())), median_low(map(len, rounds.values()))
    everyone, settled = set(seen), {*labelled, *draft.choices.roles}
    for line in lines:
        if len(rounds[line.where]) == 2 < usual and line.where not in settled:
            raise role_doubt(line.where, ", ".join(name for _, name in rounds[line.where]), "round")
    for line in sheet.lines:
        if line.where in rounds:
            _ordered_round(draft, line, rounds[line.where], everyone)
        elif len(listed.get(line.where, ())) < smallest:
            read_other_row(draft, line, regulars)
        elif draft.entries:
            raise role_doubt(line.where, line.filled[0], "round")
        else:
            draft.entries.clear()
            return


def _has_marks(sheet: Sheet, line: Line, names: Sequence[tuple[int, str]]) -> bool:
    """Whether the row has numbers or titles, in their own cells or as in `Ann 3, Bo 2`. `Player 1` is just a name."""
    halves = [half for _, name in names if len(pair := split_pair(name)) == 2 for half in pair if mark(half) is None]
    titles = sum(sheet.mark(name) is not None for _, name in names)
    return len(set(halves)) > 1 or 2 * titles >= len(names) or sum(map(is_number, line.cells)) > 1


def _names_in(draft: Draft, line: Line, notes: set[int]) -> list[tuple[int, str]]:
    """The names in a row with their positions, skipping the columns in `notes`. A cell may hold several names."""
    if is_summary(line.filled[0]) and draft.choices.roles.get(line.where) != "round":
        return []
    cells = [(at, cell) for at, cell in enumerate(line.cells) if draft.chosen_role(at) in ("", "place", "player")]
    found = [(at, cell) for at, cell in cells if is_player(cell) and cell not in ("en", "and", "&")]
    found = [(at, cell) for at, cell in found if at not in notes or draft.chosen_role(at)]
    if sum(draft.sheet.mark(cell) is not None for _, cell in found) > 1:
        return []
    return [(at, name) for at, cell in found for name in re.split(" (?:en|and|&) | ?[,;>] ?", cell) if name]


def _check_row_ends(draft: Draft, lines: Sequence[Line], rounds: dict[str, list[tuple[int, str]]]) -> None:
    """Ask about a word that only ever occurs at one end of a row: it may be a player or a note."""
    sheet, roles = draft.sheet, draft.choices.roles
    for end in (0, -1):
        inside = {person(name) for found in rounds.values() for _, name in (found[1:] if end == 0 else found[:-1])}
        if not inside or all(len(found) == 2 for found in rounds.values()):
            continue
        is_capital = majority(name[0].isupper() for name in (found[1][1] for found in rounds.values()))
        at_end: dict[str, list[tuple[Line, int, str]]] = {}
        for line in lines:
            at, name = rounds[line.where][end]
            if person(name) not in inside and not {sheet.cell(line, at), sheet.across[at]} & roles.keys():
                at_end.setdefault(person(name), []).append((line, at, name))
        for found in at_end.values():
            (line, at, name), *_ = found
            is_odd = is_capital and not name[0].isupper()
            if not draft.choices.layout and (is_odd or len(found) < len(lines)):
                cells = [sheet.cell(line, at) for line, at, _ in found]
                options = (Choices(roles=dict.fromkeys(cells, role)) for role in ("player", "aside"))
                raise Doubt(Sentence("sheets.ask.name", text=quoted(name), where=cells[0]), *options)


def _ordered_round(draft: Draft, line: Line, names: Sequence[tuple[int, str]], players: set[str]) -> None:
    others = players - {person(name) for _, name in names}
    context: dict[str, str] = {}
    positions = [at for at, _ in names]
    for at, cell in enumerate(line.cells):
        if is_absent(cell) or at in positions or cell in ("en", "and", "&"):
            draft.use(line, [at])
            continue
        if at == positions[0] - 1 and not re.search(r"\] | - ", cell) and person(cell.split()[-1]) in others:
            raise misfit(draft.sheet.cell(line, at), "no_player", typed=quoted(cell))
        is_counter = at < positions[0] and isinstance(mark(cell), float)
        if (role := draft.chosen_role(at) or ("round" if is_counter else context_role("", [cell]))) in CONTEXT:
            context[role] = f"{context.get(role, '')} {cell}".strip()
            draft.assign({at: role})
            draft.use(line, [at])
        elif not is_number(cell):
            draft.leave_cell(line, at)
    draft.assign(dict.fromkeys(positions, "place"))
    draft.add_ranking(line, [name for _, name in names], context)
