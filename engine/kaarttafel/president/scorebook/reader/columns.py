"""What a column holds, judged by its heading and by most of its cells."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from kaarttafel.president.scorebook.reader.cells import is_absent, is_also_a_name, is_number, label, mark
from kaarttafel.president.scorebook.reader.dates import is_moment
from kaarttafel.president.scorebook.reader.sheet import Line

# The roles of the columns that say when, where and how a round was played.
CONTEXT = ("round", "date", "evening", "table", "rules")
DITTO = {"idem", "id.", "ditto", "dito", "zelfde", "same", '"', "''", ",,", "〃", "-"}


def context_role(heading: str, cells: Sequence[str]) -> str:
    """The column's role in `CONTEXT`, judged by its heading or else by its filled cells; empty if it has none."""
    if (said := label(heading)) in CONTEXT:
        if said == "round" and is_also_a_name(heading) and len(cells) > 2 and all(map(is_number, cells)):
            # A column `Pot` may hold the stakes.
            return "round" if counts_up([cell for cell, _ in groupby(cells)]) or len(set(cells)) == 1 else ""
        is_dated = said == "round" and majority(map(is_moment, cells))
        return "date" if is_dated else str(said)
    if said == "aside" or not cells:
        return ""
    if majority(is_moment(cell) for cell in cells if cell.casefold() not in DITTO):
        return "date"
    if said not in (None, "player"):
        return ""
    stems = {re.sub(r"\d+$", "", cell) for cell in cells}
    if len(stems) == 1 and len(stem := stems.pop()) in (1, 2) and counts_up([cell[len(stem) :] for cell in cells]):
        return "round"
    kind, times = Counter(label(cell) for cell in cells).most_common(1)[0]
    return str(kind) if kind in CONTEXT and 2 * times > len(cells) else ""


@dataclass(frozen=True)
class ContextColumns:
    """The columns with a role in `CONTEXT`. A date, evening or table carries over to the blank cells below it."""

    roles: Mapping[int, str]
    _last: dict[int, str] = field(default_factory=dict)

    def of(self, line: Line) -> dict[str, str]:
        found: dict[str, str] = {}
        for at, role in self.roles.items():
            if line.cells[at].casefold() not in DITTO and (line.cells[at] or role in ("round", "rules")):
                self._last[at] = line.cells[at]
            if cell := self._last.get(at):
                found[role] = f"{found[role]} {cell}" if role in found else cell
        return found


def column(lines: Iterable[Line], at: int) -> list[str]:
    """The cells of one column, without blanks and absences."""
    return [line.cells[at] for line in lines if not is_absent(line.cells[at])]


def majority(holds: Iterable[object]) -> bool:
    """Whether more than half of the values are true."""
    found = [bool(one) for one in holds]
    return 2 * sum(found) > len(found)


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells count 1, 2, 3, possibly restarting at 1, read from the top or from the bottom."""
    numbers = [value for cell in cells if isinstance(value := mark(cell), float)]
    if len(numbers) < len(cells) or not (numbers == [1] or any(abs(a - b) == 1 for a, b in pairwise(numbers))):
        return False
    return any(
        all(later == earlier + 1 or later == 1 < earlier for earlier, later in pairwise(run))
        for run in (numbers, numbers[::-1])
    )
