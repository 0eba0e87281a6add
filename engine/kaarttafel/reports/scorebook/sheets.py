"""The part of “Our games” that shows how each sheet was read, and lets the reader correct that."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from kaarttafel.analysis.scorebook.files import Source
from kaarttafel.president.scorebook.reader.choices import ROLES, VALUES
from kaarttafel.president.scorebook.reader.reading import Reading
from kaarttafel.president.scorebook.reader.sheet import Line, Sheet, where_words
from kaarttafel.reports.results import Edit, Shortcut, Shortcuts
from kaarttafel.reports.scorebook.corrections import ROLE, choices_of, entries_of
from kaarttafel.table.blocks import Block, Field, Grid, Text
from kaarttafel.words import quoted, say

FIRST_ROWS, LAST_ROWS, MOST_COLUMNS, LONGEST_CELL = 8, 4, 26, 14


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@dataclass(frozen=True)
class SheetView:
    """`corrected` holds the entries of this source, whose key is `key`. `ready_rules` are codes to pick from."""

    source: Source
    key: str
    corrected: Mapping[str, str]
    ready_rules: Mapping[str, str]
    lang: str

    def words(self, key: str, /, **values: object) -> str:
        return say(f"games.sheet.{key}", self.lang, **values)

    @property
    def _reading(self) -> Reading:
        """While the source raises a question, the reading of its first answer."""
        return next(iter(self.source.possible), Reading([]))

    def _name(self, entry: str) -> str:
        return f"corrections.{self.key}|{entry}"

    def _field(self, entry: str, label: str, value: str, choices: Mapping[str, str] | None = None) -> Field:
        return Field(
            "choice" if choices else "text", self._name(entry), label, value, choices=choices or {}, sends=Edit
        )

    def answers(self) -> Block | None:
        """The answers to the source's question, each with the reading that it would give."""
        options = [
            Shortcut(
                _capital(one.choices.words().text(self.lang)),
                {self._name(entry): text for entry, text in entries_of(one.choices).items()},
                one.reading.outcome().text(self.lang),
            )
            for one in self.source.options
        ]
        return Shortcuts(options) if options else None

    def _roles(self) -> dict[str, str]:
        """By row, column or cell."""
        reading = self._reading
        return {**reading.roles, **{one.where: "aside" for one in reading.asides}, **choices_of(self.corrected).roles}

    def _shown(self, sheet: Sheet) -> list[Line]:
        """The top, the end, and the row that a fault names."""
        where = self.source.fault_row
        named = [line for line in sheet.lines[FIRST_ROWS:-LAST_ROWS] if line.where == where]
        return [*sheet.lines[:FIRST_ROWS], *named, *sheet.lines[FIRST_ROWS:][-LAST_ROWS:]]

    def grid(self) -> Block | None:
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

    def controls(self) -> Iterator[Block]:
        sheet, choices = self.source.sheet, choices_of(self.corrected)
        if sheet and not (self.source.reading and self.source.reading.kind == "saved"):
            yield from map(self._setting, self._settings())
            titles = ", ".join(choices.titles or self._reading.how.titles)
            if titles or self._reading.has_titles or not self.source.reading:
                yield self._field("titles", self.words("titles"), titles)
            yield from (self._role(where, text) for where, text in self._rows_and_columns(sheet))
        yield from self._rules()
        if self.corrected:
            yield Shortcuts([Shortcut(self.words("forget"), dict.fromkeys(map(self._name, self.corrected), ""))])

    def _settings(self) -> list[str]:
        """Those that can matter to this sheet."""
        reading, choices = self._reading, choices_of(self.corrected)
        has_numbers = bool(reading.how.numbers) or not reading.evenings
        matters = {"layout": True, "order": reading.how.order, "numbers": has_numbers, "totals": has_numbers}
        matters["blanks"] = has_numbers and (reading.has_blanks or not reading.evenings)
        return [name for name in VALUES if matters[name] or getattr(choices, name)]

    def _automatic(self, key: str) -> str:
        """The label of the choice that leaves it to the sheet reader, with what that found."""
        return (
            self.words("found", found=say(key, self.lang)) if key and self.source.reading else self.words("automatic")
        )

    def _setting(self, name: str) -> Field:
        choices, found = choices_of(self.corrected), getattr(self._reading.how, name)
        chosen = getattr(choices, name)
        values = {"": self._automatic(f"sheets.{name}.{found}" if found and not chosen else "")}
        values |= {value: _capital(say(f"sheets.{name}.{value}", self.lang)) for value in VALUES[name]}
        return self._field(name, self.words(name), chosen, values)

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

    def _role(self, where: str, text: str) -> Field:
        choices = choices_of(self.corrected)
        chosen, found = choices.roles.get(where, ""), self._roles().get(where)
        values = {"": self._automatic(f"sheets.roles.{found}" if found and not chosen else "")}
        values |= {role: _capital(say(f"sheets.roles.{role}", self.lang)) for role in ROLES}
        label = _capital(f"{where_words(where).text(self.lang)} {quoted(text) if text else ''}".strip())
        return self._field(ROLE + where, label, chosen, values)

    def _rules(self) -> Iterator[Block]:
        typed = self.corrected.get("rules", "")
        values = {"": self.words("rules_of_settings"), **self.ready_rules}
        values |= {} if typed in values else {typed: typed}
        yield self._field("rules", self.words("rules"), typed, values)
        yield self._field("code", self.words("code"), typed)
        yield Text(self.words("rules_about"), "quiet")
