"""The layout with a header of names, and under it a row of places or points for each round."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader import patterns
from kaarttafel.president.scorebook.reader.cells import (
    Mark,
    is_absent,
    is_also_a_name,
    is_name,
    is_number,
    label,
    mark,
    owner,
    place_heading,
    says_absent,
)
from kaarttafel.president.scorebook.reader.dates import is_moment, moment
from kaarttafel.president.scorebook.reader.hints import Hints
from kaarttafel.president.scorebook.reader.layout import (
    HEADER_WITHIN,
    Account,
    ContextColumns,
    column,
    is_summary,
    misfit,
    most,
    role_doubt,
)
from kaarttafel.president.scorebook.reader.player_columns import Columns
from kaarttafel.president.scorebook.reader.sheet import Line, Sheet
from kaarttafel.words import quoted

LOOK_AHEAD = 6
_UNFINISHED = re.compile(r"(?i)unfinished|not finished|broken off|niet af|niet uitgesp")


def read(account: Account) -> None:
    sheet, lines = account.sheet, list(account.sheet.lines)
    start = next((at for at in range(min(len(lines), HEADER_WITHIN)) if _is_header(sheet, lines, at)), None)
    if start is None:
        return
    if start and (joined := _two_rows_joined(lines[start - 1], lines[start])):
        account.use(lines[start - 1])
        lines[start - 1 : start + 1], start = [joined], start - 1
    for line in lines[:start]:
        if sum(sheet.mark(cell) is not None for cell in line.cells) <= 2:
            account.words_between(line)
        elif label(line.filled[0]) in (None, "round") and not _ranks_the_players(line):
            raise misfit(line.where, "above_header")
        else:
            account.leave_row(line, "note")
    for head, *body in _blocks(sheet, lines[start:]):
        if not _Block(account, head, body).read():
            account.entries.clear()
            return
        account.new_evening()


def _ranks_the_players(line: Line) -> bool:
    """`#`, 1, 2, 3 before a list of names."""
    return not line.where.isdigit() and line.filled[0] == "#" and mark(line.filled[1]) == 1


def _names(line: Line) -> list[int]:
    plain = (at for at, cell in enumerate(line.cells) if mark(cell) is None and not is_absent(cell))
    return [at for at in plain if is_name(owner(line.cells[at])[0]) or is_also_a_name(line.cells[at])]


def _is_header(sheet: Sheet, lines: Sequence[Line], at: int) -> bool:
    """Whether this row names columns in which the next rows have marks."""
    cells, names = lines[at].cells, _names(lines[at])
    numbers = [mark(cell) for cell in cells if is_number(cell)]
    if numbers and not names:
        # Numbers name players if they count from 0, or follow the word `round`.
        firsts = (0, 1) if label(cells[0]) == "round" and cells[0].isalpha() else () if cells[0] else (0,)
        if not any(numbers == [*range(first, first + len(numbers))] for first in firsts):
            return False
    elif len(names) <= len(numbers) and not (at and _two_rows_joined(lines[at - 1], lines[at])):
        return False
    if len(names) > 2 and 2 * len({cells[position] for position in names[1:]}) <= len(names[1:]):
        return False
    marked = set[int]()
    for line in lines[at + 1 : at + 1 + LOOK_AHEAD]:
        own = {position for position, cell in enumerate(line.cells) if sheet.mark(cell) is not None}
        is_wordy = len(line.filled) > max(1, 2 * len(own)) and not own & {*names}
        # Words that repeat, such as who has paid, name no players.
        words = [line.cells[position] for position in _names(line)]
        is_answers = len(set(words)) < len(words) or _is_a_fact(line.cells[0], cells[0])
        if is_wordy and not is_answers and (not marked or len(words) > 1):
            break
        marked |= own
    headed = [position for position in marked if cells[position]]
    # A player may be called King, but a row with a number and a title is a result.
    return sum(not names or one in names or (cells[one][0].isalpha() and not numbers) for one in headed) >= 2


def _two_rows_joined(upper: Line, lower: Line) -> Line | None:
    """One header, where each name stands over columns such as `place` and `points`."""
    measured = [at for at, cell in enumerate(lower.cells) if label(cell) in ("place", "points", "total")]
    if len(names := _names(upper)) < 2 or not {*names} <= {*measured}:
        return None
    cells = [own or above for above, own in zip(upper.cells, lower.cells, strict=True)]
    for at in measured:
        if at >= names[0]:
            cells[at] = f"{upper.cells[max(name for name in names if name <= at)]} ({lower.cells[at]})"
    return lower._replace(cells=cells)


def _blocks(sheet: Sheet, lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Each header with the rows under it. A later one must show that it is a header, and no spoilt round."""
    block = [lines[0]]
    known = {person(cell) for cell in lines[0].filled}
    for at, line in enumerate(lines[1:], 1):
        if not any(map(is_number, line.cells)) and line.cells != block[0].cells:
            said = {person(cell) for cell in line.filled}
            has_titles = any(sheet.mark(cell) is not None and person(cell) not in known for cell in line.cells)
            stands_apart = line.after_gap or len(lines[at - 1].filled) == 1 or is_summary(lines[at - 1].filled[0])
            if not has_titles and (said & known or stands_apart) and _heads_all(sheet, lines, at):
                yield block
                block, known = [], known | said
        block.append(line)
    yield block


def _heads_all(sheet: Sheet, lines: Sequence[Line], at: int) -> bool:
    if len(_names(lines[at])) < 2 or label(lines[at].cells[0]) == "aside" or not _is_header(sheet, lines, at):
        return False
    under = zip(lines[at].cells[1:], lines[at + 1].cells[1:], strict=True)
    return all(heading for heading, cell in under if sheet.mark(cell) is not None)


@dataclass
class _Block:
    """`sums` has what each column adds up to so far: since the header, and since the last total."""

    account: Account
    head: Line
    body: Sequence[Line]
    rounds: list[dict[int, Mark]] = field(default_factory=list)
    sums: list[dict[int, float]] = field(default_factory=lambda: [{}, {}])
    since_total: int = 0

    def read(self) -> bool:
        """False if this is a table of something else, such as standings."""
        account, head, read = self.account, self.head, self.account.sheet.mark
        account.said += [cell for cell in head.cells[:1] if not is_name(cell) or " " in cell]
        marked = [line for line in self.body if any(read(cell) is not None for cell in line.cells)]
        marked = [one for one in marked if not self._summary_word(one)]
        self.columns = columns = Columns(account, head, marked[:-1] if _ends_in_sums(marked) else marked)
        columns.sort_out()
        is_table = columns.body and columns.players and len(columns.players) + len(columns.empty) > 1
        if not is_table or self._is_about_players():
            for line in [head, *self.body]:
                account.leave_row(line, "standings")
            return bool(account.entries)
        self.context = ContextColumns(columns.context)
        self.context.note(account)
        self.labels = [at for at in range(columns.players[0]) if columns.context.get(at, "round") == "round"]
        named = [at for at in self.labels if most(label(line.cells[at]) == "round" for line in columns.body)]
        self.labels = [at for at in self.labels if at not in columns.others or not head.cells[at] or at in named]
        self.numbered = [at for at in self.labels if most(_is_round_label(line.cells[at]) for line in columns.body)]
        self.last = max(at for at, line in enumerate(self.body) if line is columns.body[-1])
        gaps = [line.cells[at] for line in columns.body for at in columns.players if is_absent(line.cells[at])]
        account.says_absent = bool(gaps) and all(map(says_absent, gaps))
        account.use(head)
        account.roles |= {account.sheet.across[at]: "player" for at in columns.players}
        for at, line in enumerate(self.body):
            self._row(line, at >= self.last)
        for at, reason in (columns.others | dict.fromkeys(columns.empty, "empty")).items():
            account.leave_column(at, head.cells[at], reason, self.body)
        return True

    def _summary_word(self, line: Line) -> str:
        """`Total` and the like, before the first mark of a row."""
        for at, cell in enumerate(line.cells):
            is_about_each = at == 0 and _is_a_fact(cell, self.head.cells[0])
            if (is_summary(cell) or is_about_each) and self.account.choices.roles.get(line.where) != "round":
                return "" if label(self.head.cells[at]) == "aside" else cell
            if is_number(cell) and label(self.head.cells[at]) not in ("round", "date", "evening", "table"):
                break
        return ""

    def _is_about_players(self) -> bool:
        """Whether the rows are people, or the places under the headings belong to names."""
        columns, cells = self.columns, self.head.cells
        if self.account.choices.layout:
            return False
        names = {person(columns.name(at)) for at in columns.players}
        if all(place_heading(cells[at]) is not None and not is_number(cells[at]) for at in columns.players):
            return True
        for at in columns.others:
            said = column(columns.body, at)
            are_names = most(is_name(cell) and mark(cell) is None for cell in said)
            if are_names and at < columns.players[0] and label(cells[at]) == "player":
                return columns.regularity(columns.players) <= 1 / 2
            if are_names and place_heading(cells[at]) is not None and not names & {*map(person, said)}:
                return columns.regularity(columns.players) <= 1 / 2
            is_list = are_names and at < columns.players[0] and len(set(said)) == len(columns.body)
            if is_list and (not label(cells[at]) or label(cells[at]) in ("points", "place", "total", "round")):
                return columns.regularity(columns.players) <= 1 / 2
        by_number = sum(is_number(cells[at]) for at in columns.players) > 1
        return by_number and any(is_name(cell) for at in columns.context for cell in column(columns.body, at))

    def _row(self, line: Line, is_closing: bool) -> None:
        account, players, read = self.account, self.columns.players, self.account.sheet.mark
        marks = {at: value for at in players if (value := read(line.cells[at])) is not None}
        words = [line.cells[at] for at in players if at not in marks and not is_absent(line.cells[at])]
        if words and not marks:
            # As when "champion" stands under a player's total.
            account.said += [f"{line.cells[at]}: {self.columns.name(at)}" for at in players if line.cells[at]]
        if line.cells == self.head.cells:
            account.use(line)
        elif account.choices.roles.get(line.where) == "round":
            self._round(line, marks)
        elif word := self._summary_word(line):
            account.said += line.filled * (not marks)
            self._total(line, marks, word)
        elif words and self._is_standing(line):
            account.leave_row(line, "standings")
        elif not any(marks.values()) and not words:
            self.context.of(line)
            is_heading = len(line.filled) == 1 and not _only_names_a_round(line.filled[0])
            account.words_between(line) if is_heading else account.leave_row(line, "unplayed")
        elif not marks and (len(words) < len(players) or is_closing):
            account.words_between(line)
        elif self._adds_up(marks):
            self._total(line, marks, "")
        else:
            self._unless_foreign(line, marks, bool(words), is_closing)

    def _is_standing(self, line: Line) -> bool:
        """A player's name and some figures, perhaps behind their rank."""
        names = {person(self.columns.name(at)) for at in self.columns.players}
        named = line.filled[: 2 if line.after_gap or not self.since_total or self._follows_standings() else 1]
        return any(person(cell) in names for cell in named) and any(map(is_number, line.cells))

    def _follows_standings(self) -> bool:
        return bool(self.account.asides) and self.account.asides[-1].reason == "standings"

    def _unless_foreign(self, line: Line, marks: dict[int, Mark], has_words: bool, is_closing: bool) -> None:
        """A row that is not labelled as the other rounds are may be something else."""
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
            return self.account.leave_row(line, "total" if len(marks) > 1 else "note")
        if is_closing or not self.since_total or _is_total(said):
            raise role_doubt(line.where, said, "round")
        return self._round(line, marks)

    def _is_broken_off(self, line: Line, marks: dict[int, Mark], is_closing: bool) -> bool:
        """Only the first few have a place, where all had one before."""
        if len(marks) < 2 or not self.rounds or len(marks) >= len(self.rounds[-1]):
            return False
        is_sudden = is_closing and len(marks) == 2 and all(len(row) > 3 for row in self.rounds)
        return is_sudden or any(map(_UNFINISHED.search, line.filled))

    def _is_like_others(self, marks: dict[int, Mark]) -> bool:
        gain = list(patterns.gains(map(patterns.numbers_in, [*self.rounds, marks])))
        pairs = ((marks, self.rounds), (gain[-1], gain[:-1]))
        alike = (
            sorted(map(str, own.values())) == sorted(map(str, one.values())) for own, all_ in pairs for one in all_
        )
        return not self.rounds or patterns.are_places(marks.values()) or any(alike)

    def _is_far_larger(self, numbers: dict[int, float]) -> bool:
        sizes = [sum(map(abs, patterns.numbers_in(row).values())) for row in self.rounds]
        return len(sizes) > 1 and sum(map(abs, numbers.values())) > 1.8 * max(sizes) and not self._runs_on(numbers)

    def _runs_on(self, numbers: dict[int, float]) -> bool:
        """Whether the rounds so far, with this one, could be running totals."""
        gains = list(patterns.gains([*map(patterns.numbers_in, self.rounds), numbers]))
        return all(any(row.values()) and min(row.values()) >= 0 for row in gains)

    def _adds_up(self, marks: dict[int, Mark]) -> bool:
        """A row that adds up the others is a total, also if it does not say so."""
        numbers = patterns.numbers_in(marks)
        counts = len(self.rounds), self.since_total
        is_sum = bool(numbers) and any(
            count > 1 and _alike(numbers, sums) for count, sums in zip(counts, self.sums, strict=True)
        )
        return is_sum and not self._runs_on(numbers) and not self._is_one_of_the_rounds(marks)

    def _is_one_of_the_rounds(self, marks: dict[int, Mark]) -> bool:
        """Points that add up to nothing can, by chance, equal their own sums."""
        return sorted(map(str, marks.values())) == sorted(map(str, self.rounds[-1].values()))

    def _total(self, line: Line, marks: dict[int, Mark], word: str) -> None:
        numbers = patterns.numbers_in(marks)
        if word and numbers and any(_alike(numbers, sums) for sums in self.sums):
            # A sheet of penalties may well call their sum "points".
            self.account.said += [word] * ("penalties" not in Hints.of(self.account.said).numbers)
        elif word and len(set(self.sums[0].values())) > 1 and numbers.keys() == self.sums[0].keys():
            by_most = patterns.ranked([-self.sums[0][at] for at in numbers])
            is_ranking = label(word) == "place" or word.casefold().startswith(("rank", "rang", "klassement", "eindst"))
            self.account.said += ["points"] * (is_ranking and by_most == list(numbers.values()))
        self.account.leave_row(line, "total")
        self.sums[1].clear()
        self.since_total = 0

    def _round(self, line: Line, marks: dict[int, Mark]) -> None:
        account, columns = self.account, self.columns
        written = [(columns.name(at), "" if is_absent(line.cells[at]) else line.cells[at]) for at in columns.players]
        for at in columns.players:
            if at not in marks and not is_absent(line.cells[at]):
                raise misfit(line.where, "no_place", name=quoted(columns.name(at)), typed=quoted(line.cells[at]))
        context = self.context.of(line)
        winner = "" if columns.winner is None else line.cells[columns.winner]
        account.add(line, [*written, *((columns.name(at), "") for at in columns.empty)], context, winner)
        account.use(line, [*columns.players, *columns.context, *self.labels])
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
    return len(totals) > 1 and most(sum(cells) == total for cells, total in zip(columns, totals.values(), strict=True))


def _is_round_label(cell: str) -> bool:
    return cell[:1].isdigit() or is_number(cell) or label(cell) == "round"


def _only_names_a_round(cell: str) -> bool:
    """Its number or its time. A day holds for the rounds below it."""
    return is_number(cell) or label(cell) == "round" or (is_moment(cell) and not moment(cell).day)


def _is_a_fact(cell: str, corner: str) -> bool:
    """A row such as `President`, which counts that title, or `Age` beside a list of players."""
    if isinstance(mark(cell), str):
        return not corner or label(corner) in ("player", "round", "date")
    return label(cell) == "aside" and label(corner) == "player"


def _is_total(cell: str) -> bool:
    return label(cell) == "total" and is_summary(cell) and len(cell.split()) == 1


def _alike(numbers: dict[int, float], others: dict[int, float], margin: float = 1e-6) -> bool:
    return all(abs(numbers.get(at, 0) - others.get(at, 0)) < margin for at in {*numbers, *others})
