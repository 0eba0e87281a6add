"""The part of “Our games” that shows how each sheet was read, and lets the reader correct that."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from kaarttafel.analysis.scorebook.files import Source
from kaarttafel.president.scorebook.reader.choices import ROLES, VALUES, Choices
from kaarttafel.president.scorebook.reader.reading import Reading
from kaarttafel.president.scorebook.reader.sheet import Line, Sheet, where_words
from kaarttafel.table.blocks import Field, Grid, Text
from kaarttafel.widgets.results import Input, Part, Shortcut, Shortcuts
from kaarttafel.words import quoted, say

FIRST_ROWS, LAST_ROWS, MOST_COLUMNS, LONGEST_CELL = 8, 4, 26, 14


@dataclass(frozen=True)
class Correction:
    """`rules` are as the reader typed them."""

    choices: Choices = field(default_factory=Choices)
    rules: str = ""


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@dataclass(frozen=True)
class SheetView:
    """`correct` takes the source's new correction. `ready_rules` are codes to pick from, with their words."""

    source: Source
    correction: Correction
    correct: Callable[[Correction], None]
    ready_rules: Mapping[str, str]
    lang: str

    def words(self, key: str, /, **values: object) -> str:
        return say(f"games.sheet.{key}", self.lang, **values)

    @property
    def _reading(self) -> Reading:
        """Under a question, the first of its answers."""
        return next(iter(self.source.possible), Reading([]))

    def _choose(self, choices: Choices) -> None:
        self.correct(replace(self.correction, choices=choices))

    def answers(self) -> Part | None:
        """To the question, each with what it would give."""
        options = [
            Shortcut(
                _capital(one.choices.words().text(self.lang)),
                partial(self._choose, self.correction.choices.then(one.choices)),
                one.reading.outcome().text(self.lang),
            )
            for one in self.source.options
        ]
        return Shortcuts(options) if options else None

    def _roles(self) -> dict[str, str]:
        """By row, column or cell."""
        reading = self._reading
        return {**reading.roles, **{one.where: "aside" for one in reading.asides}, **self.correction.choices.roles}

    def _shown(self, sheet: Sheet) -> list[Line]:
        """The top, the end, and the row that a fault names."""
        where = self.source.fault_row
        named = [line for line in sheet.lines[FIRST_ROWS:-LAST_ROWS] if line.where == where]
        return [*sheet.lines[:FIRST_ROWS], *named, *sheet.lines[FIRST_ROWS:][-LAST_ROWS:]]

    def grid(self) -> Part | None:
        if not (sheet := self.source.sheet) or not sheet.lines:
            return None
        roles, shown = self._roles(), self._shown(sheet)

        def marked(text: str, where: str) -> str:
            return f"{text}\n{say(f'sheets.roles.{roles[where]}', self.lang)}" if where in roles else text

        def cell(line: Line, at: int) -> str:
            text = line.cells[at]
            return marked(text if len(text) <= LONGEST_CELL else f"{text[: LONGEST_CELL - 1]}…", sheet.cell(line, at))

        columns = range(min(len(sheet.across), MOST_COLUMNS))
        head = ["", *(marked(sheet.across[at], sheet.across[at]) for at in columns)]
        rows = [[marked(line.where, line.where), *(cell(line, at) for at in columns)] for line in shown]
        is_whole = len(shown) == len(sheet.lines) and len(columns) == len(sheet.across)
        return Grid(self.source.name if is_whole else self.words("part", name=self.source.name), head, rows)

    def controls(self) -> Iterator[Part]:
        sheet, choices = self.source.sheet, self.correction.choices
        if sheet and not (self.source.reading and self.source.reading.kind == "saved"):
            yield from map(self._setting, self._settings())
            titles = ", ".join(choices.titles or self._reading.how.titles)
            if titles or self._reading.has_titles or not self.source.reading:
                yield Input(Field("text", "titles", self.words("titles"), titles), self._set_titles)
            yield from (self._role(where, text) for where, text in self._rows_and_columns(sheet))
        yield from self._rules()
        if self.correction != Correction():
            yield Shortcuts([Shortcut(self.words("forget"), partial(self.correct, Correction()))])

    def _settings(self) -> list[str]:
        """Those that can matter to this sheet."""
        reading, choices = self._reading, self.correction.choices
        has_numbers = bool(reading.how.numbers) or not reading.evenings
        matters = {"layout": True, "order": reading.how.order, "numbers": has_numbers, "totals": has_numbers}
        matters["blanks"] = has_numbers and (reading.has_blanks or not reading.evenings)
        return [name for name in VALUES if matters[name] or getattr(choices, name)]

    def _automatic(self, key: str) -> str:
        """The words for leaving it to the reader, with what that gave."""
        return (
            self.words("found", found=say(key, self.lang)) if key and self.source.reading else self.words("automatic")
        )

    def _setting(self, name: str) -> Input:
        choices, found = self.correction.choices, getattr(self._reading.how, name)
        chosen = getattr(choices, name)
        values = {"": self._automatic(f"sheets.{name}.{found}" if found and not chosen else "")}
        values |= {value: _capital(say(f"sheets.{name}.{value}", self.lang)) for value in VALUES[name]}
        box = Field("choice", name, self.words(name), chosen, choices=values)
        return Input(box, lambda value: self._choose(choices.having(name, value)))

    def _set_titles(self, typed: str) -> None:
        self._choose(self.correction.choices.having("titles", typed))

    def _rows_and_columns(self, sheet: Sheet) -> Iterator[tuple[str, str]]:
        """Every column, and the rows that have a role, a fault, or stand last. Each with its first word."""
        roles = self._roles()
        head = next((line for line in sheet.lines if line.where not in roles and len(line.filled) > 1), sheet.lines[0])
        for at, where in enumerate(sheet.across[:MOST_COLUMNS]):
            if any(line.cells[at] for line in sheet.lines):
                yield where, head.cells[at]
        for line in self._shown(sheet):
            if line.where in (*roles, self.source.fault_row, sheet.lines[-1].where):
                yield line.where, line.filled[0]

    def _role(self, where: str, text: str) -> Input:
        choices = self.correction.choices
        chosen, found = choices.roles.get(where, ""), self._roles().get(where)
        values = {"": self._automatic(f"sheets.roles.{found}" if found and not chosen else "")}
        values |= {role: _capital(say(f"sheets.roles.{role}", self.lang)) for role in ROLES}
        label = _capital(f"{where_words(where).text(self.lang)} {quoted(text) if text else ''}".strip())

        def change(role: str) -> None:
            self._choose(replace(choices, roles={at: one for at, one in {**choices.roles, where: role}.items() if one}))

        return Input(Field("choice", where, label, chosen, choices=values), change)

    def _rules(self) -> Iterator[Part]:
        def change(typed: str) -> None:
            self.correct(replace(self.correction, rules=typed.strip()))

        typed = self.correction.rules
        values = {"": self.words("rules_of_settings"), **self.ready_rules}
        values |= {} if typed in values else {typed: typed}
        yield Input(Field("choice", "rules", self.words("rules"), typed, choices=values), change)
        yield Input(Field("text", "code", self.words("code"), typed), change)
        yield Text(self.words("rules_about"), "quiet")
