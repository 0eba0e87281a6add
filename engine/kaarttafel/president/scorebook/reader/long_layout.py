"""The layout `long`: a row for each player in each round, as in the frame of `analysis.rounds`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, groupby

from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader.cells import is_absent, is_name, is_summary, label
from kaarttafel.president.scorebook.reader.choices import Choices
from kaarttafel.president.scorebook.reader.columns import CONTEXT, ContextColumns, column, context_role, majority
from kaarttafel.president.scorebook.reader.dates import moment
from kaarttafel.president.scorebook.reader.draft import HEADER_WITHIN, Doubt, Draft, misfit
from kaarttafel.president.scorebook.reader.patterns import as_places
from kaarttafel.president.scorebook.reader.sheet import Line
from kaarttafel.words import Sentence, Series, quoted

Row = tuple[Line, Mapping[str, str]]


def read(draft: Draft) -> None:
    sheet = draft.sheet
    chosen_role = [at for at in range(len(sheet.across)) if draft.chosen_role(at) == "player"]
    for start, head in enumerate(sheet.lines[:HEADER_WITHIN]):
        players = chosen_role or [at for at, cell in enumerate(head.cells) if label(cell) == "player"]
        if players and len(head.filled) > 1:
            body = sheet.lines[start + 1 :]
            # Given both `player_id` and `name`, prefer the column with names.
            player = max(players, key=lambda at: majority(map(is_name, column(body[:HEADER_WITHIN], at))))
            if _read_under_header(draft, head, body, player):
                for line in sheet.lines[:start]:
                    draft.read_text_row(line)
                return


def _read_under_header(draft: Draft, head: Line, body: Sequence[Line], player: int) -> bool:
    sheet = draft.sheet
    lines = [line for line in body if _is_result(line, head, player)]
    cells = {at: column(lines, at) for at in range(len(head.cells)) if at != player}
    roles = {at: draft.chosen_role(at) or context_role(head.cells[at], cells[at]) for at in cells if cells[at]}
    # A column with a different value in every row, such as an index, cannot group rows into rounds.
    grouping = {at: role for at, role in roles.items() if role in CONTEXT and len(set(cells[at])) < len(lines)}
    context = ContextColumns({at: role for at, role in roles.items() if at in grouping or role == "date"})
    marked = [
        at for at in roles if roles[at] not in CONTEXT and majority(sheet.mark(one) is not None for one in cells[at])
    ]
    values = _candidates(draft, head, marked, cells)
    rounds = list(_rounds(_rows(lines, context), player))
    is_standings = len(rounds) == 1 and "round" not in grouping.values() and not draft.choices.layout
    if not values or not majority(len(rows) > 1 for rows in rounds) or is_standings:
        return False
    value = _result_column(draft, head, values, rounds)
    draft.clues.append("places" if label(head.cells[value]) == "place" else head.cells[value])
    draft.use(head)
    draft.assign({**context.roles, player: "player", value: "place"})
    for at in cells.keys() - {value, *context.roles}:
        if cells[at]:
            draft.leave_column(at, head.cells[at], "note", lines)
    starts, members = {rows[0][0].where: rows for rows in rounds}, {line.where for line in lines}
    for line in body:
        if line.where in members or line.cells == head.cells:
            draft.use(line, None if line.cells == head.cells else [player, value, *context.roles])
        elif any(map(is_summary, line.cells)):
            draft.leave_row(line, "total")
        elif sheet.mark(line.cells[value]) is not None:
            raise misfit(line.where, "no_name")
        else:
            draft.read_text_row(line)
        rows = starts.get(line.where, [])
        marks = [(one.cells[player], "" if is_absent(one.cells[value]) else one.cells[value]) for one, _ in rows]
        if any(sheet.mark(cell) != 0 for _, cell in marks if cell):
            draft.add(line, marks, rows[0][1], rows=[one for one, _ in rows])
        elif rows:
            draft.leave_row(line, "unplayed")
    if alone := next((entry for entry in draft.entries if len(entry.marks) == 1), None):
        raise misfit(alone.where, "alone", name=quoted(alone.marks[0][0]))
    return True


def _is_result(line: Line, head: Line, player: int) -> bool:
    headed = (at for at, heading in enumerate(head.cells) if (heading or at < player) and label(heading) != "aside")
    is_total = any(is_summary(line.cells[at]) for at in headed)
    return bool(line.cells[player]) and len(line.filled) > 1 and not is_total


def _candidates(draft: Draft, head: Line, marked: Sequence[int], cells: Mapping[int, list[str]]) -> list[int]:
    """The columns that may hold the results, the likeliest first."""
    by_label = {kind: [at for at in marked if label(head.cells[at]) == kind] for kind in ("place", "points", None)}
    chosen_role = [at for at in marked if draft.chosen_role(at) == "place"]
    totals = [at for at in marked if label(head.cells[at]) == "total"]
    titles = [at for at in by_label[None] if majority(isinstance(draft.sheet.mark(cell), str) for cell in cells[at])]
    return chosen_role or by_label["place"] + titles + by_label["points"] or by_label[None] or totals


def _result_column(draft: Draft, head: Line, values: Sequence[int], rounds: Sequence[Sequence[Row]]) -> int:
    """The first candidate column, if the others rank the players the same way or in reverse. Otherwise ask."""
    read = draft.sheet.mark

    def agree(rows: Sequence[Row], first: int, second: int) -> bool:
        own, its = ([read(line.cells[at]) or 0.0 for line, _ in rows] for at in (first, second))
        if draft.sheet.titles:
            return True
        pairs = combinations(zip(as_places(own), as_places(its), strict=True), 2)
        return len({(a < b) == (c < d) for (a, c), (b, d) in pairs if a != b and c != d}) < 2

    if all(agree(rows, values[0], other) for other in values[1:] for rows in rounds[:HEADER_WITHIN]):
        return values[0]
    question = Sentence("sheets.ask.result", names=Series((quoted(head.cells[at]) for at in values), "or"))
    raise Doubt(question, *(Choices(roles={draft.sheet.across[at]: "place"}) for at in values))


def _rows(lines: Iterable[Line], context: ContextColumns) -> list[Row]:
    """Each row with its context. A round number carries over to the blank cells below it."""
    rows, number = list[Row](), ""
    for line in lines:
        found = context.of(line)
        number = found.get("round", number)
        rows.append((line, found | {"round": number}))
    return rows


def _rounds(rows: Sequence[Row], player: int) -> Iterator[list[Row]]:
    """Group the rows into rounds. They need not be adjacent, provided that their context identifies each round."""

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
