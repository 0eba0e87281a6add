"""Which of the columns under a header of names are players, and what each of the others is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from kaarttafel.president.scorebook.reader import patterns
from kaarttafel.president.scorebook.reader.cells import (
    Mark,
    is_also_a_name,
    is_name,
    is_number,
    label,
    mark,
    owner,
    place_heading,
)
from kaarttafel.president.scorebook.reader.hints import Hints
from kaarttafel.president.scorebook.reader.layout import (
    CONTEXT,
    Account,
    column,
    context_role,
    counts_up,
    misfit,
    most,
    role_doubt,
)
from kaarttafel.president.scorebook.reader.sheet import Line
from kaarttafel.president.scoring import TITLES

# So many rounds tell what a column is. Every round is checked afterwards.
SAMPLE = 200
MOST_OTHER_NUMBERS = 4


@dataclass
class Columns:
    """`players` and `context` go by position, and `others` gives the reason to leave each further column aside.

    `empty` has the names without a single mark: players only if a blank is a score.
    """

    account: Account
    head: Line
    body: Sequence[Line]
    players: list[int] = field(default_factory=list)
    context: dict[int, str] = field(default_factory=dict)
    others: dict[int, str] = field(default_factory=dict)
    empty: list[int] = field(default_factory=list)
    winner: int | None = None

    @cached_property
    def _marks(self) -> list[dict[int, Mark]]:
        step, read = 1 + len(self.body) // SAMPLE, self.account.sheet.mark
        lines = self.body if step == 1 else [*self.body[:SAMPLE], *self.body[SAMPLE::step]]
        return [{at: one for at, cell in enumerate(line.cells) if (one := read(cell)) is not None} for line in lines]

    def rows(self, positions: Iterable[int]) -> list[dict[int, Mark]]:
        rows = ({at: row[at] for at in positions if at in row} for row in self._marks)
        return [row for row in rows if any(row.values())]

    def regularity(self, positions: Sequence[int]) -> float:
        """The `regularity` of these columns, as they are or as running totals."""
        rows = self.rows(positions)
        gains = list(patterns.gains(map(patterns.numbers_in, rows)))
        return max(patterns.regularity(rows), patterns.regularity(gains))

    def name(self, at: int) -> str:
        return owner(self.head.cells[at])[0]

    def sort_out(self) -> None:
        unsure = [at for at in range(len(self.head.cells)) if self._sort(at)]
        self._one_measure_each()
        self._drop_what_does_not_fit()
        for at in unsure:
            self._try_as_player(at)
        self.players.sort()
        for at in self.players[:1] + self.players[-1:] if self.regularity(self.players) <= 1 / 2 else ():
            if is_also_a_name(self.head.cells[at]) and not self.account.chosen(at):
                raise self._doubt(at)
        if any(isinstance(value, str) for row in self.rows(self.players) for value in row.values()):
            self._add_unknown_titles()

    def _sort(self, at: int) -> bool:
        """By the column alone. True if it has marks, and yet does not look like a player's."""
        heading, cells, read = self.head.cells[at], column(self.body, at), self.account.sheet.mark
        marked = [read(cell) is not None for cell in cells]
        is_named = is_name(owner(heading)[0]) or read(heading) is not None
        is_named |= is_also_a_name(heading) and all(
            cell.lstrip("-").isdigit() or mark(cell) in TITLES for cell in cells
        )
        is_named &= not (at == 0 and label(heading) == "round" and self._has_titles() and all(map(is_number, cells)))
        role = self.account.chosen(at) or ("" if is_named and any(marked) else context_role(heading, cells))
        if role == "player" or (not role and is_named and 2 * sum(marked) >= len(cells) > 0):
            self.players.append(at)
        elif role in CONTEXT:
            self.context[at] = role
        elif not cells:
            self.empty += [at] * (is_name(heading) and place_heading(heading) is None)
        elif (not heading and counts_up(cells)) or (label(heading) == "player" and self._numbers_rounds(cells)):
            self.context[at] = "round"
        elif heading or not most(marked) or self._stands_apart(at):
            self.others[at] = "total" if label(heading) in ("total", "points") and any(marked) else "note"
            self.winner = at if place_heading(heading) in (1, "president") else self.winner
        return at not in self.players and any(marked) and not self.account.chosen(at)

    def _numbers_rounds(self, cells: Sequence[str]) -> bool:
        """With players in rows, the numbers of the rounds stand beside the heading of the names."""
        numbers = [*filter(is_number, cells)]
        return not self.head.where.isdigit() and 2 * len(numbers) > len(cells) and counts_up(numbers)

    def _has_titles(self) -> bool:
        return any(isinstance(value, str) for row in self._marks for value in row.values())

    def _stands_apart(self, at: int) -> bool:
        """Behind an empty column, such as a key beside the rounds."""
        gaps = range(self.players[-1] + 1, at) if self.players else ()
        return any(not any(line.cells[gap] for line in [self.head, *self.body]) for gap in gaps)

    def _one_measure_each(self) -> None:
        """Of `Ann place` and `Ann points`, the place tells most."""
        measures = {at: owner(self.head.cells[at])[1] for at in self.players if not self.account.chosen(at)}
        best = next((kind for kind in ("place", None, "points", "total") if [*measures.values()].count(kind) > 1), None)
        for at, kind in measures.items():
            if kind != best:
                self._drop(at, "total")
            elif kind:
                self.account.said.append("places" if kind == "place" else self.head.cells[at])

    def _drop(self, at: int, reason: str) -> None:
        self.players.remove(at)
        if role := "round" if reason == "round" else context_role(self.head.cells[at], column(self.body, at)):
            self.context[at] = role
        else:
            self.others[at] = reason

    def _doubt(self, at: int) -> Exception:
        return role_doubt(self.account.sheet.across[at], self.head.cells[at], "player")

    def _drop_what_does_not_fit(self) -> None:
        """A column of round numbers, sums or beers may have any heading, so it shows only by not fitting."""
        if len(self.players) < 3 or patterns.share_of_places(self.rows(self.players)) > 1 / 2:
            return
        first, last = self.players[0], self.players[-1]
        if not self.account.chosen(last) and self._adds_up(last, self.players[:-1]):
            is_one_of_the_points = patterns.share_alike(self.rows(self.players)) > 1 / 2
            if is_one_of_the_points and patterns.share_of_places(self.rows(self.players[:-1])) < 1:
                raise self._doubt(last)
            self._drop(last, "total")
        cells = column(self.body, first)
        if not self.account.chosen(first) and len(cells) > 1 and counts_up(cells) and len(self.players) > 2:
            with_it, without = self.regularity(self.players), self.regularity(self.players[1:])
            is_clear = len(cells) > 2 or (mark(cells[0]) == 1 and len(self.players) > 3)
            if (is_clear and without > max(with_it, 1 / 2)) or (len(cells) > 3 and with_it <= 1 / 2):
                self._drop(first, "round")
            elif without >= with_it and len(cells) > 2:
                raise self._doubt(first)
        if self.regularity(self.players) < 1:
            self._drop_other_numbers()

    def _drop_other_numbers(self) -> None:
        size, rounds = len(self.players), len(self.rows(self.players))
        for count in range(1, min(MOST_OTHER_NUMBERS, size - 2 - (rounds < 2)) + 1):
            for start in range(count + 1):
                kept = self.players[start : start + size - count]
                dropped, rows = [at for at in self.players if at not in kept], self.rows(kept)
                are_places = patterns.share_of_places(rows) == 1 and all(all(row.values()) for row in rows)
                are_alike = len(kept) > 2 and rounds > 2 and self.regularity(kept) == 1
                if not (are_places or are_alike) or any(map(self.account.chosen, dropped)):
                    continue
                # The others' points may be 1, 2 and 3 by chance, if this player always comes last.
                is_last = all(value in (0, 1) for row in self.rows(dropped) for value in row.values())
                are_points = are_places and Hints.of(self.account.said).numbers - {"places"}
                if len(kept) < 3 or rounds < 2 or is_last or are_points or self.regularity(self.players) > 1 / 3:
                    raise self._doubt(dropped[0])
                for at in dropped:
                    self._drop(at, "other_numbers")
                return

    def _adds_up(self, total: int, parts: Sequence[int]) -> bool:
        rows = [patterns.numbers_in(row) for row in self.rows([total, *parts])]
        return len(rows) > 1 and all(2 * row.get(total, -1) == sum(row.values()) != 2 * len(parts) for row in rows)

    def _try_as_player(self, at: int) -> None:
        """A player may be called Deal, be ill on most evenings, or have no heading."""
        heading = self.head.cells[at]
        without, with_it = self.regularity(self.players), self.regularity([*self.players, at])
        if label(heading):
            places = [patterns.share_of_places(self.rows(some)) for some in (self.players, [*self.players, at])]
            if not places[0] <= 1 / 2 < places[1] or counts_up(column(self.body, at)):
                return
        elif not heading:
            if self._adds_up(at, self.players):
                self.others[at] = "total"
            elif with_it > max(without, 1 / 2):
                raise misfit(self.account.sheet.across[at], "no_name")
            return
        elif with_it < without or with_it <= 1 / 2:
            return
        self.context.pop(at, None)
        self.others.pop(at, None)
        self.players.append(at)

    def _add_unknown_titles(self) -> None:
        """Among titles, one word in every round may be a title of the group's own, which never changed hands."""
        for at, reason in list(self.others.items()):
            heading = self.head.cells[at]
            cells = column(self.body, at)
            is_full = len(cells) >= len(self.rows(self.players)) and len(set(cells)) == 1
            if reason == "note" and is_full and is_name(heading) and mark(heading) is None:
                if not self.players[0] < at < self.players[-1]:
                    raise self._doubt(at)
                del self.others[at]
                self.players = sorted([*self.players, at])
