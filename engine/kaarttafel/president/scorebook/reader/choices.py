"""The user's instructions for reading a sheet, given to answer a question or to correct a reading."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from kaarttafel.president.rulebook.state import MAX_PLAYERS
from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader.sheet import Sheet, where_words
from kaarttafel.words import BadInput, Sentence, Series, quoted

# The allowed values of each setting. The reader infers a setting that is left empty.
VALUES = {
    "layout": ("player-columns", "player-rows", "order-rows", "order-columns", "long", "pairs", "none"),
    "order": ("president-first", "president-last"),
    "numbers": ("places", "points", "penalties"),
    "totals": ("per-round", "running"),
    "blanks": ("absent", "zero", "citizen"),
}
ROLES = ("player", "place", "round", "date", "evening", "table", "rules", "aside")


@dataclass(frozen=True)
class Choices:
    """`titles` are the group's own, the highest first. The keys of `roles` are references, or column headings."""

    layout: str = ""
    order: str = ""
    numbers: str = ""
    totals: str = ""
    blanks: str = ""
    titles: tuple[str, ...] = ()
    roles: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        given = [(name, getattr(self, name), values) for name, values in VALUES.items() if getattr(self, name)]
        for name, value, values in [*given, *(("role", role, ROLES) for role in self.roles.values())]:
            if value not in values:
                raise BadInput("table.not_one_of", key=name, typed=quoted(value), values=Series(values, "or"))
        if self.titles and not 2 <= len(set(map(person, self.titles))) == len(self.titles) <= MAX_PLAYERS:
            raise BadInput("sheets.bad_titles", most=MAX_PLAYERS)

    def then(self, later: "Choices") -> Self:
        """These choices, overridden by those that `later` sets."""
        return replace(replace(self, **later.given()), roles={**self.roles, **later.roles})

    def having(self, name: str, typed: str) -> Self:
        """A copy with one setting parsed from text. Titles are separated by commas."""
        titles = tuple(filter(None, map(str.strip, typed.split(","))))
        changes: dict[str, Any] = {name: titles if name == "titles" else typed.strip().lower()}
        return replace(self, **changes)

    def given(self) -> dict[str, Any]:
        return {part.name: getattr(self, part.name) for part in fields(self) if getattr(self, part.name)}

    def on(self, sheet: Sheet) -> Self:
        """A copy with the keys of `roles` resolved to references. Keys that this sheet lacks are dropped."""
        roles = {where: role for typed, role in self.roles.items() if (where := find(typed, sheet))}
        return replace(self, roles=roles)

    def words(self) -> Sentence:
        return Series(self._phrases(), "semicolon")

    def _phrases(self) -> Iterator[Sentence]:
        for where, role in self.roles.items():
            yield Sentence("sheets.has_role", where=where_words(where), role=Sentence(f"sheets.roles.{role}"))
        if self.titles:
            yield Sentence("sheets.title_order", titles=", ".join(self.titles))
        yield from (Sentence(f"sheets.{name}.{getattr(self, name)}") for name in VALUES if getattr(self, name))


def find(typed: str, sheet: Sheet) -> str:
    """Resolve `C`, `5`, `C5` or a heading such as `Notes` to a reference; empty if the sheet does not have it."""
    column, row = found.groups() if (found := re.fullmatch(r"([A-Z]*)(\d*)", typed.strip())) else ("?", "")
    if (not column or column in sheet.across) and (not row or any(line.where == row for line in sheet.lines)):
        return column + row
    headed = (at for line in sheet.lines[:30] for at, cell in enumerate(line.cells) if person(cell) == person(typed))
    return next((sheet.across[at] for at in headed), typed.upper() if typed.upper() in sheet.across else "")
