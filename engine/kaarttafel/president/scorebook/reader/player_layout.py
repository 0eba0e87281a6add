"""The layouts `player-columns` and `player-rows`: a header of names, then a row of places or points for each round."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader import patterns
from kaarttafel.president.scorebook.reader.cells import (
    Mark,
    is_absent,
    is_name,
    is_number,
    is_summary,
    label,
    mark,
    place_heading,
    says_absent,
)
from kaarttafel.president.scorebook.reader.columns import ContextColumns, column, majority
from kaarttafel.president.scorebook.reader.dates import is_moment, moment
from kaarttafel.president.scorebook.reader.draft import HEADER_WITHIN, Draft, misfit, role_doubt
from kaarttafel.president.scorebook.reader.hints import Hints
from kaarttafel.president.scorebook.reader.player_columns import Columns
from kaarttafel.president.scorebook.reader.player_headers import (
    is_attribute_row,
    is_header,
    joined_header,
    split_at_headers,
)
from kaarttafel.president.scorebook.reader.sheet import Line
from kaarttafel.words import quoted

_UNFINISHED = re.compile(r"(?i)unfinished|not finished|broken off|niet af|niet uitgesp")


def read(draft: Draft) -> None:
    sheet, lines = draft.sheet, list(draft.sheet.lines)
    start = next((at for at in range(min(len(lines), HEADER_WITHIN)) if is_header(sheet, lines, at)), None)
    if start is None:
        return
    if start and (joined := joined_header(lines[start - 1], lines[start])):
        draft.use(lines[start - 1])
        lines[start - 1 : start + 1], start = [joined], start - 1
    for line in lines[:start]:
        if sum(sheet.mark(cell) is not None for cell in line.cells) <= 2:
            draft.read_text_row(line)
        elif label(line.filled[0]) in (None, "round") and not _ranks_the_players(line):
            raise misfit(line.where, "above_header")
        else:
            draft.leave_row(line, "note")
    for head, *body in split_at_headers(sheet, lines[start:]):
        if not _Block(draft, head, body).read():
            draft.entries.clear()
            return
        draft.part += 1


def _ranks_the_players(line: Line) -> bool:
    """Whether this is a column `#`, 1, 2, 3 that numbers the names on a transposed sheet."""
    return not line.where.isdigit() and line.filled[0] == "#" and mark(line.filled[1]) == 1


@dataclass
class _Block:
    """One header and the rows under it. `sums` has the column sums since the header, and since the last total row."""

    draft: Draft
    head: Line
    body: Sequence[Line]
    rounds: list[dict[int, Mark]] = field(default_factory=list)
    sums: list[dict[int, float]] = field(default_factory=lambda: [{}, {}])
    since_total: int = 0

    def read(self) -> bool:
        """Add the block's rounds to the draft. False if the sheet starts with something else, such as standings."""
        draft, head, read = self.draft, self.head, self.draft.sheet.mark
        draft.clues += [cell for cell in head.cells[:1] if not is_name(cell) or " " in cell]
        marked = [line for line in self.body if any(read(cell) is not None for cell in line.cells)]
        marked = [one for one in marked if not self._summary_word(one)]
        self.columns = columns = Columns(draft, head, marked[:-1] if _ends_in_sums(marked) else marked)
        columns.classify()
        is_table = columns.body and columns.players and len(columns.players) + len(columns.empty) > 1
        if not is_table or self._is_about_players():
            for line in [head, *self.body]:
                draft.leave_row(line, "standings")
            return bool(draft.entries)
        self.context = ContextColumns(columns.context)
        self.labels = [at for at in range(columns.players[0]) if columns.context.get(at, "round") == "round"]
        named = [at for at in self.labels if majority(label(line.cells[at]) == "round" for line in columns.body)]
        self.labels = [at for at in self.labels if at not in columns.others or not head.cells[at] or at in named]
        self.numbered = [at for at in self.labels if majority(_is_round_label(line.cells[at]) for line in columns.body)]
        self.last = max(at for at, line in enumerate(self.body) if line is columns.body[-1])
        gaps = [line.cells[at] for line in columns.body for at in columns.players if is_absent(line.cells[at])]
        draft.says_absent = bool(gaps) and all(map(says_absent, gaps))
        draft.use(head)
        draft.assign(columns.context | dict.fromkeys(columns.players, "player"))
        for at, line in enumerate(self.body):
            self._row(line, at >= self.last)
        for at, reason in (columns.others | dict.fromkeys(columns.empty, "empty")).items():
            draft.leave_column(at, head.cells[at], reason, self.body)
        return True

    def _summary_word(self, line: Line) -> str:
        """A word such as `Total` before the row's first number, or an empty string."""
        for at, cell in enumerate(line.cells):
            is_about_each = at == 0 and is_attribute_row(cell, self.head.cells[0])
            if (is_summary(cell) or is_about_each) and self.draft.choices.roles.get(line.where) != "round":
                return "" if label(self.head.cells[at]) == "aside" else cell
            if is_number(cell) and label(self.head.cells[at]) not in ("round", "date", "evening", "table"):
                break
        return ""

    def _is_about_players(self) -> bool:
        """Whether the rows are players instead of rounds, or the headings are places instead of names."""
        columns, cells = self.columns, self.head.cells
        if self.draft.choices.layout:
            return False
        names = {person(columns.name(at)) for at in columns.players}
        if all(place_heading(cells[at]) is not None and not is_number(cells[at]) for at in columns.players):
            return True
        for at in columns.others:
            said = column(columns.body, at)
            is_left, kind = at < columns.players[0], label(cells[at])
            under_a_place = place_heading(cells[at]) is not None and not names & {*map(person, said)}
            is_list = len(set(said)) == len(columns.body) and kind in (None, "points", "place", "total", "round")
            are_names = majority(is_name(cell) and mark(cell) is None for cell in said)
            if are_names and (under_a_place or (is_left and (kind == "player" or is_list))):
                return columns.regularity(columns.players) <= 1 / 2
        by_number = sum(is_number(cells[at]) for at in columns.players) > 1
        return by_number and any(is_name(cell) for at in columns.context for cell in column(columns.body, at))

    def _row(self, line: Line, is_closing: bool) -> None:
        draft, players, read = self.draft, self.columns.players, self.draft.sheet.mark
        marks = {at: value for at in players if (value := read(line.cells[at])) is not None}
        words = [line.cells[at] for at in players if at not in marks and not is_absent(line.cells[at])]
        if words and not marks:
            # Such words can be clues, as when "champion" stands under a player's total.
            draft.clues += [f"{line.cells[at]}: {self.columns.name(at)}" for at in players if line.cells[at]]
        if line.cells == self.head.cells:
            draft.use(line)
        elif draft.choices.roles.get(line.where) == "round":
            self._round(line, marks)
        elif word := self._summary_word(line):
            draft.clues += line.filled * (not marks)
            self._total(line, marks, word)
        elif words and self._is_standing(line):
            draft.leave_row(line, "standings")
        elif not any(marks.values()) and not words:
            self.context.of(line)
            is_heading = len(line.filled) == 1 and not _only_names_a_round(line.filled[0])
            draft.read_text_row(line) if is_heading else draft.leave_row(line, "unplayed")
        elif not marks and (len(words) < len(players) or is_closing):
            draft.read_text_row(line)
        elif self._adds_up(marks):
            self._total(line, marks, "")
        else:
            self._round_or_other(line, marks, bool(words), is_closing)

    def _is_standing(self, line: Line) -> bool:
        """Whether the row is a line of standings: a player's name, possibly after a rank, and figures."""
        names = {person(self.columns.name(at)) for at in self.columns.players}
        follows_standings = any(aside.reason == "standings" for aside in self.draft.asides[-1:])
        named = line.filled[: 2 if line.after_gap or not self.since_total or follows_standings else 1]
        return any(person(cell) in names for cell in named) and any(map(is_number, line.cells))

    def _round_or_other(self, line: Line, marks: dict[int, Mark], has_words: bool, is_closing: bool) -> None:
        """Add the row as a round, unless its label or its numbers suggest a total or a note. If unsure, ask."""
        labels = [line.cells[at] for at in self.numbered]
        said = next((cell for cell in labels if cell and not _is_round_label(cell)), "")
        if not self.numbered and has_words and line.filled[0] == line.cells[self.columns.players[0]]:
            said = line.filled[0] if len(marks) == 1 and len(self.columns.players) > 2 and is_closing else ""
        said = said or next((cell for cell in line.cells[self.columns.players[-1] + 1 :] if _is_total(cell)), "")
        is_after_total = self.rounds and not self.since_total and not any(line.cells[at] for at in self.labels)
        numbers = patterns.numbers_in(marks)
        if is_closing and self.rounds and not said and not any(labels):
            means = {at: total / len(self.rounds) for at, total in self.sums[0].items()}
            if any(value % 1 for value in numbers.values()) and _alike(numbers, means, 0.051):
                return self._total(line, marks, "")
            if is_after_total or (self.numbered and len(self.rounds) > 1) or self._is_far_larger(numbers):
                said = line.filled[0]
        if not said and self._is_broken_off(line, marks, is_closing):
            raise role_doubt(line.where, " ".join(line.filled), "round")
        if not said:
            return self._round(line, marks)
        is_regular = self.columns.regularity(self.columns.players) > 1 / 2
        if has_words or len(marks) < 2 or (is_regular and not self._is_like_others(marks)):
            return self.draft.leave_row(line, "total" if len(marks) > 1 else "note")
        if is_closing or not self.since_total or _is_total(said):
            raise role_doubt(line.where, said, "round")
        return self._round(line, marks)

    def _is_broken_off(self, line: Line, marks: dict[int, Mark], is_closing: bool) -> bool:
        """Whether the round looks unfinished: fewer players have a place than in the round before."""
        if len(marks) < 2 or not self.rounds or len(marks) >= len(self.rounds[-1]):
            return False
        is_sudden = is_closing and len(marks) == 2 and all(len(row) > 3 for row in self.rounds)
        return is_sudden or any(map(_UNFINISHED.search, line.filled))

    def _is_like_others(self, marks: dict[int, Mark]) -> bool:
        gain = list(patterns.gains(map(patterns.numbers_in, [*self.rounds, marks])))
        pairs = ((marks, self.rounds), (gain[-1], gain[:-1]))
        alike = (patterns.multiset(own) in map(patterns.multiset, earlier) for own, earlier in pairs)
        return not self.rounds or patterns.are_places(marks.values()) or any(alike)

    def _is_far_larger(self, numbers: dict[int, float]) -> bool:
        sizes = [sum(map(abs, patterns.numbers_in(row).values())) for row in self.rounds]
        return (
            len(sizes) > 1
            and sum(map(abs, numbers.values())) > 1.8 * max(sizes)
            and not self._could_be_running(numbers)
        )

    def _could_be_running(self, numbers: dict[int, float]) -> bool:
        """Whether the rounds so far, with this one, could be running totals."""
        gains = list(patterns.gains([*map(patterns.numbers_in, self.rounds), numbers]))
        return all(any(row.values()) and min(row.values()) >= 0 for row in gains)

    def _adds_up(self, marks: dict[int, Mark]) -> bool:
        """Whether the row is the sum of the rounds above it, and so a total even without a label."""
        numbers = patterns.numbers_in(marks)
        counts = len(self.rounds), self.since_total
        is_sum = bool(numbers) and any(
            count > 1 and _alike(numbers, sums) for count, sums in zip(counts, self.sums, strict=True)
        )
        # Points that add up to zero can equal their own sums by chance. They then look like the round before.
        is_sum = is_sum and patterns.multiset(marks) != patterns.multiset(self.rounds[-1])
        return is_sum and not self._could_be_running(numbers)

    def _total(self, line: Line, marks: dict[int, Mark], word: str) -> None:
        numbers = patterns.numbers_in(marks)
        if word and numbers and any(_alike(numbers, sums) for sums in self.sums):
            # A sheet of penalties may well call their sum "points".
            self.draft.clues += [word] * ("penalties" not in Hints.of(self.draft.clues).numbers)
        elif word and len(set(self.sums[0].values())) > 1 and numbers.keys() == self.sums[0].keys():
            by_most = patterns.ranked([-self.sums[0][at] for at in numbers])
            is_ranking = label(word) == "place" or word.casefold().startswith(("rank", "rang", "klassement", "eindst"))
            self.draft.clues += ["points"] * (is_ranking and by_most == list(numbers.values()))
        self.draft.leave_row(line, "total")
        self.sums[1].clear()
        self.since_total = 0

    def _round(self, line: Line, marks: dict[int, Mark]) -> None:
        draft, columns = self.draft, self.columns
        written = [(columns.name(at), "" if is_absent(line.cells[at]) else line.cells[at]) for at in columns.players]
        for at, (name, cell) in zip(columns.players, written, strict=True):
            if cell and at not in marks:
                raise misfit(line.where, "no_place", name=quoted(name), typed=quoted(cell))
        context = self.context.of(line)
        winner = "" if columns.winner is None else line.cells[columns.winner]
        draft.add(line, [*written, *((columns.name(at), "") for at in columns.empty)], context, winner)
        draft.use(line, [*columns.players, *columns.context, *self.labels])
        self.rounds.append(marks)
        self.since_total += 1
        for sums in self.sums:
            sums |= {at: sums.get(at, 0) + value for at, value in marks.items() if isinstance(value, float)}


def _ends_in_sums(lines: Sequence[Line]) -> bool:
    """Whether most numbers of the last row are the sums of their columns."""
    if len(lines) < 3:
        return False
    *above, last = lines
    totals = {at: value for at, cell in enumerate(last.cells) if isinstance(value := mark(cell), float) and value}
    columns = ([value for line in above if isinstance(value := mark(line.cells[at]), float)] for at in totals)
    return len(totals) > 1 and majority(
        sum(cells) == total for cells, total in zip(columns, totals.values(), strict=True)
    )


def _is_round_label(cell: str) -> bool:
    return cell[:1].isdigit() or is_number(cell) or label(cell) == "round"


def _only_names_a_round(cell: str) -> bool:
    """Whether the cell is just a round's number or time. A date is not, since it applies to the rounds below."""
    return is_number(cell) or label(cell) == "round" or (is_moment(cell) and not moment(cell).day)


def _is_total(cell: str) -> bool:
    return label(cell) == "total" and is_summary(cell) and len(cell.split()) == 1


def _alike(numbers: dict[int, float], others: dict[int, float], margin: float = 1e-6) -> bool:
    return all(abs(numbers.get(at, 0) - others.get(at, 0)) < margin for at in {*numbers, *others})
