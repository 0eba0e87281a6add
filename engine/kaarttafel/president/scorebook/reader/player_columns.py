"""Deciding which columns under a header of names are players, and what the other columns are."""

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
    place_heading,
    split_heading,
)
from kaarttafel.president.scorebook.reader.columns import CONTEXT, column, context_role, counts_up, majority
from kaarttafel.president.scorebook.reader.draft import Draft, misfit, role_doubt
from kaarttafel.president.scorebook.reader.hints import Hints
from kaarttafel.president.scorebook.reader.sheet import Line
from kaarttafel.president.scoring import TITLES

# Columns are classified on a sample of rounds. Every round is still checked afterwards.
SAMPLE = 200
MOST_OTHER_NUMBERS = 4


@dataclass
class Columns:
    """The columns of one table, by position. `others` maps each column that is set aside to the reason.

    `empty` has the named columns without any mark. They count as players only if a blank turns out to be a score.
    """

    draft: Draft
    head: Line
    body: Sequence[Line]
    players: list[int] = field(default_factory=list)
    context: dict[int, str] = field(default_factory=dict)
    others: dict[int, str] = field(default_factory=dict)
    empty: list[int] = field(default_factory=list)
    winner: int | None = None

    @cached_property
    def _marks(self) -> list[dict[int, Mark]]:
        step, read = 1 + len(self.body) // SAMPLE, self.draft.sheet.mark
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
        return split_heading(self.head.cells[at])[0]

    def classify(self) -> None:
        unsure = [at for at in range(len(self.head.cells)) if self._classify_column(at)]
        self._keep_one_measure()
        self._drop_what_does_not_fit()
        for at in unsure:
            self._try_as_player(at)
        self.players.sort()
        for at in self.players[:1] + self.players[-1:] if self.regularity(self.players) <= 1 / 2 else ():
            if is_also_a_name(self.head.cells[at]) and not self.draft.chosen_role(at):
                raise self._doubt(at)
        if patterns.has_titles(self.rows(self.players)):
            self._add_unknown_titles()

    def _classify_column(self, at: int) -> bool:
        """Classify a column by itself. True if it has marks but was not taken for a player, so needs a second look."""
        heading, cells, read = self.head.cells[at], column(self.body, at), self.draft.sheet.mark
        marked = [read(cell) is not None for cell in cells]
        is_named = is_name(split_heading(heading)[0]) or read(heading) is not None
        is_named |= is_also_a_name(heading) and all(
            cell.lstrip("-").isdigit() or mark(cell) in TITLES for cell in cells
        )
        if at == 0 and label(heading) == "round" and patterns.has_titles(self._marks) and all(map(is_number, cells)):
            is_named = False
        role = self.draft.chosen_role(at) or ("" if is_named and any(marked) else context_role(heading, cells))
        if role == "player" or (not role and is_named and 2 * sum(marked) >= len(cells) > 0):
            self.players.append(at)
        elif role in CONTEXT:
            self.context[at] = role
        elif not cells:
            self.empty += [at] * (is_name(heading) and place_heading(heading) is None)
        elif (not heading and counts_up(cells)) or (label(heading) == "player" and self._numbers_rounds(cells)):
            self.context[at] = "round"
        elif heading or not majority(marked) or self._stands_apart(at):
            self.others[at] = "total" if label(heading) in ("total", "points") and any(marked) else "note"
            self.winner = at if place_heading(heading) in (1, "president") else self.winner
        return at not in self.players and any(marked) and not self.draft.chosen_role(at)

    def _numbers_rounds(self, cells: Sequence[str]) -> bool:
        """On a transposed sheet, the round numbers share a line with the heading above the names."""
        numbers = [*filter(is_number, cells)]
        return not self.head.where.isdigit() and 2 * len(numbers) > len(cells) and counts_up(numbers)

    def _stands_apart(self, at: int) -> bool:
        """Whether an empty column separates this one from the players, as it does a legend."""
        gaps = range(self.players[-1] + 1, at) if self.players else ()
        return any(not any(line.cells[gap] for line in [self.head, *self.body]) for gap in gaps)

    def _keep_one_measure(self) -> None:
        """Given both `Ann place` and `Ann points`, keep one kind of column, preferably the places."""
        measures = {at: split_heading(self.head.cells[at])[1] for at in self.players if not self.draft.chosen_role(at)}
        best = next((kind for kind in ("place", None, "points", "total") if [*measures.values()].count(kind) > 1), None)
        for at, kind in measures.items():
            if kind != best:
                self._drop(at, "total")
            elif kind:
                self.draft.clues.append("places" if kind == "place" else self.head.cells[at])

    def _drop(self, at: int, reason: str) -> None:
        self.players.remove(at)
        if role := "round" if reason == "round" else context_role(self.head.cells[at], column(self.body, at)):
            self.context[at] = role
        else:
            self.others[at] = reason

    def _doubt(self, at: int) -> Exception:
        return role_doubt(self.draft.sheet.across[at], self.head.cells[at], "player")

    def _drop_what_does_not_fit(self) -> None:
        """Drop columns of round numbers, sums or other counts. They can have any heading, so only their values tell."""
        if len(self.players) < 3 or patterns.share_of_places(self.rows(self.players)) > 1 / 2:
            return
        first, last = self.players[0], self.players[-1]
        if not self.draft.chosen_role(last) and self._adds_up(last, self.players[:-1]):
            is_one_of_the_points = patterns.share_alike(self.rows(self.players)) > 1 / 2
            if is_one_of_the_points and patterns.share_of_places(self.rows(self.players[:-1])) < 1:
                raise self._doubt(last)
            self._drop(last, "total")
        cells = column(self.body, first)
        if not self.draft.chosen_role(first) and len(cells) > 1 and counts_up(cells) and len(self.players) > 2:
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
                if not (are_places or are_alike) or any(map(self.draft.chosen_role, dropped)):
                    continue
                # The dropped column may be a player who always comes last, leaving the others 1, 2 and 3 points.
                is_last = all(value in (0, 1) for row in self.rows(dropped) for value in row.values())
                are_points = are_places and Hints.of(self.draft.clues).numbers - {"places"}
                if len(kept) < 3 or rounds < 2 or is_last or are_points or self.regularity(self.players) > 1 / 3:
                    raise self._doubt(dropped[0])
                for at in dropped:
                    self._drop(at, "other_numbers")
                return

    def _adds_up(self, total: int, parts: Sequence[int]) -> bool:
        rows = [patterns.numbers_in(row) for row in self.rows([total, *parts])]
        return len(rows) > 1 and all(2 * row.get(total, -1) == sum(row.values()) != 2 * len(parts) for row in rows)

    def _try_as_player(self, at: int) -> None:
        """Reconsider a column: a player may have a name like `Deal`, be absent in most rounds, or lack a heading."""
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
                raise misfit(self.draft.sheet.across[at], "no_name")
            return
        elif with_it < without or with_it <= 1 / 2:
            return
        self.context.pop(at, None)
        self.others.pop(at, None)
        self.players.append(at)

    def _add_unknown_titles(self) -> None:
        """On a sheet of titles, a column with one unknown word throughout may be a player who kept a custom title."""
        for at, reason in list(self.others.items()):
            heading = self.head.cells[at]
            cells = column(self.body, at)
            is_full = len(cells) >= len(self.rows(self.players)) and len(set(cells)) == 1
            if reason == "note" and is_full and is_name(heading) and mark(heading) is None:
                if not self.players[0] < at < self.players[-1]:
                    raise self._doubt(at)
                del self.others[at]
                self.players = sorted([*self.players, at])
