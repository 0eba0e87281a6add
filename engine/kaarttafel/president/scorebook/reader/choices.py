"""What the maker of a sheet can say about it, to answer a question or to correct a reading."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from kaarttafel.president.rulebook.state import MAX_PLAYERS
from kaarttafel.president.scorebook.evening import person
from kaarttafel.president.scorebook.reader.sheet import Sheet, where_words
from kaarttafel.words import BadInput, Sentence, Series, quoted

# The values of each setting. One that is left empty is for the reader to find out.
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
    """`titles` are the group's own, the highest first. `roles` go by column, row or cell, or by a column's heading."""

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
        """The later ones go on top."""
        return replace(replace(self, **later.given()), roles={**self.roles, **later.roles})

    def having(self, name: str, typed: str) -> Self:
        """With one setting as a person types it. Titles have commas between them."""
        titles = tuple(filter(None, map(str.strip, typed.split(","))))
        changes: dict[str, Any] = {name: titles if name == "titles" else typed.strip().lower()}
        return replace(self, **changes)

    def given(self) -> dict[str, Any]:
        return {part.name: getattr(self, part.name) for part in fields(self) if getattr(self, part.name)}

    def on(self, sheet: Sheet) -> Self:
        """With each role under its reference. A column that this sheet does not have is passed over."""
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
    """The reference of what someone calls `C`, `5`, `C5` or `Notes`; empty if the sheet has no such thing."""
    column, row = found.groups() if (found := re.fullmatch(r"([A-Z]*)(\d*)", typed.strip())) else ("?", "")
    if (not column or column in sheet.across) and (not row or any(line.where == row for line in sheet.lines)):
        return column + row
    headed = (at for line in sheet.lines[:30] for at, cell in enumerate(line.cells) if person(cell) == person(typed))
    return next((sheet.across[at] for at in headed), typed.upper() if typed.upper() in sheet.across else "")
