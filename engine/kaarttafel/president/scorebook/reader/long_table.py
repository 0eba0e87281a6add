"""The layout with a row for each player in each round, as `analysis.rounds` gives it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, groupby

from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader.cells import is_absent, is_name, label
from kaarttafel.president.scorebook.reader.choices import Choices
from kaarttafel.president.scorebook.reader.dates import moment
from kaarttafel.president.scorebook.reader.layout import (
    CONTEXT,
    HEADER_WITHIN,
    Account,
    ContextColumns,
    Doubt,
    column,
    context_role,
    is_summary,
    misfit,
    most,
)
from kaarttafel.president.scorebook.reader.patterns import as_places
from kaarttafel.president.scorebook.reader.sheet import Line
from kaarttafel.words import Sentence, Series, quoted

Row = tuple[Line, Mapping[str, str]]


def read(account: Account) -> None:
    sheet = account.sheet
    chosen = [at for at in range(len(sheet.across)) if account.chosen(at) == "player"]
    for start, head in enumerate(sheet.lines[:HEADER_WITHIN]):
        players = chosen or [at for at, cell in enumerate(head.cells) if label(cell) == "player"]
        if players and len(head.filled) > 1:
            body = sheet.lines[start + 1 :]
            # Of `player_id` and `name`, the name.
            player = max(players, key=lambda at: most(map(is_name, column(body[:HEADER_WITHIN], at))))
            if _under(account, head, body, player):
                for line in sheet.lines[:start]:
                    account.words_between(line)
                return


def _under(account: Account, head: Line, body: Sequence[Line], player: int) -> bool:
    sheet = account.sheet
    lines = [line for line in body if _is_result(line, head, player)]
    cells = {at: column(lines, at) for at in range(len(head.cells)) if at != player}
    roles = {at: account.chosen(at) or context_role(head.cells[at], cells[at]) for at in cells if cells[at]}
    # An index counts rows, and a time of day may differ within a round.
    grouping = {at: role for at, role in roles.items() if role in CONTEXT and len(set(cells[at])) < len(lines)}
    context = ContextColumns({at: role for at, role in roles.items() if at in grouping or role == "date"})
    marked = [at for at in roles if roles[at] not in CONTEXT and most(sheet.mark(one) is not None for one in cells[at])]
    values = _candidates(account, head, marked, cells)
    rounds = list(_rounds(_rows(lines, context), player))
    is_standings = len(rounds) == 1 and "round" not in grouping.values() and not account.choices.layout
    if not values or not most(len(rows) > 1 for rows in rounds) or is_standings:
        return False
    value = _agreed(account, head, values, rounds)
    account.said.append("places" if label(head.cells[value]) == "place" else head.cells[value])
    account.use(head)
    context.note(account)
    account.roles |= {sheet.across[player]: "player", sheet.across[value]: "place"}
    for at in cells.keys() - {value, *context.roles}:
        if cells[at]:
            account.leave_column(at, head.cells[at], "note", lines)
    starts, members = {rows[0][0].where: rows for rows in rounds}, {line.where for line in lines}
    for line in body:
        if line.where in members or line.cells == head.cells:
            account.use(line, None if line.cells == head.cells else [player, value, *context.roles])
        elif any(map(is_summary, line.cells)):
            account.leave_row(line, "total")
        elif sheet.mark(line.cells[value]) is not None:
            raise misfit(line.where, "no_name")
        else:
            account.words_between(line)
        rows = starts.get(line.where, [])
        marks = [(one.cells[player], "" if is_absent(one.cells[value]) else one.cells[value]) for one, _ in rows]
        if any(sheet.mark(cell) != 0 for _, cell in marks if cell):
            account.add(line, marks, rows[0][1], rows=[one for one, _ in rows])
        elif rows:
            account.leave_row(line, "unplayed")
    if alone := next((entry for entry in account.entries if len(entry.marks) == 1), None):
        raise misfit(alone.where, "alone", name=quoted(alone.marks[0][0]))
    return True


def _is_result(line: Line, head: Line, player: int) -> bool:
    headed = (at for at, heading in enumerate(head.cells) if (heading or at < player) and label(heading) != "aside")
    is_total = any(is_summary(line.cells[at]) for at in headed)
    return bool(line.cells[player]) and len(line.filled) > 1 and not is_total


def _candidates(account: Account, head: Line, marked: Sequence[int], cells: Mapping[int, list[str]]) -> list[int]:
    """The columns that may hold the results, the likeliest first."""
    by_label = {kind: [at for at in marked if label(head.cells[at]) == kind] for kind in ("place", "points", None)}
    chosen = [at for at in marked if account.chosen(at) == "place"]
    totals = [at for at in marked if label(head.cells[at]) == "total"]
    titles = [at for at in by_label[None] if most(isinstance(account.sheet.mark(cell), str) for cell in cells[at])]
    return chosen or by_label["place"] + titles + by_label["points"] or by_label[None] or totals


def _agreed(account: Account, head: Line, values: Sequence[int], rounds: Sequence[Sequence[Row]]) -> int:
    """The first of the columns, if the others put the players in its order or in the reverse."""
    read = account.sheet.mark

    def agree(rows: Sequence[Row], first: int, second: int) -> bool:
        own, its = ([read(line.cells[at]) or 0.0 for line, _ in rows] for at in (first, second))
        if account.sheet.titles:
            return True
        pairs = combinations(zip(as_places(own), as_places(its), strict=True), 2)
        return len({(a < b) == (c < d) for (a, c), (b, d) in pairs if a != b and c != d}) < 2

    if all(agree(rows, values[0], other) for other in values[1:] for rows in rounds[:HEADER_WITHIN]):
        return values[0]
    question = Sentence("sheets.ask.result", names=Series((quoted(head.cells[at]) for at in values), "or"))
    raise Doubt(question, *(Choices(roles={account.sheet.across[at]: "place"}) for at in values))


def _rows(lines: Iterable[Line], context: ContextColumns) -> list[Row]:
    """A round's number, too, may be written once."""
    rows, number = list[Row](), ""
    for line in lines:
        found = context.of(line)
        number = found.get("round", number)
        rows.append((line, found | {"round": number}))
    return rows


def _rounds(rows: Sequence[Row], player: int) -> Iterator[list[Row]]:
    """The rows of a round may lie apart, if its number and evening tell it from every other."""

    def key(row: Row) -> tuple[str, ...]:
        context = row[1]
        when = moment(context.get("date", ""))
        day = when.day if context["round"] else context.get("date", "")
        return day, *(person(context.get(role, "")) for role in ("round", "evening", "table"))

    if all(times == 1 for times in Counter((key(row), person(row[0].cells[player])) for row in rows).values()):
        grouped: dict[tuple[str, ...], list[Row]] = {}
        for row in rows:
            grouped.setdefault(key(row), []).append(row)
        yield from grouped.values()
        return
    for _, run in groupby(rows, key):
        found, names = list[Row](), set[str]()
        for row in run:
            if not row[1]["round"] and (row[0].after_gap or person(row[0].cells[player]) in names) and found:
                yield found
                found, names = [], set()
            found.append(row)
            names.add(person(row[0].cells[player]))
        yield found
