"""The flags that say how to read a score sheet. A value that starts with `FILE:` holds for that file or tab alone."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kaarttafel.president.scorebook.evening import read_rules
from kaarttafel.president.scorebook.reader.choices import ROLES, VALUES, Choices
from kaarttafel.words import BadInput, quoted

if TYPE_CHECKING:
    from kaarttafel.analysis.scorebook.files import Source

_PANEL = "How to read a sheet (put FILE: before a value for one file or tab)"


def _option(metavar: str, about: str, values: Sequence[str] = ()) -> object:
    return typer.Option(metavar=metavar, help=f"{about} {', '.join(values)}".strip(), rich_help_panel=_PANEL)


Numbers = Annotated[list[str] | None, _option("KIND", "What the numbers are:", VALUES["numbers"])]
Totals = Annotated[list[str] | None, _option("KIND", "Whether they add up:", VALUES["totals"])]
Blanks = Annotated[list[str] | None, _option("KIND", "What a blank is:", VALUES["blanks"])]
Layout = Annotated[list[str] | None, _option("KIND", "How the rounds are laid out:", VALUES["layout"])]
Order = Annotated[list[str] | None, _option("END", "For a row of names:", VALUES["order"])]
Titles = Annotated[list[str] | None, _option("A,B,C", "Your own titles, the highest first.")]
Role = Annotated[list[str] | None, _option("WHERE=ROLE", "What a column (D), row (7) or cell (D7) is:", ROLES)]
SheetRules = Annotated[list[str] | None, _option("FILE:RULES", "The rules of one file, as a code or as settings.")]


@dataclass(frozen=True)
class SheetFlags:
    """`given` maps each flag's name to the values typed for it."""

    given: Mapping[str, Sequence[str] | None]

    def _values(self, flag: str, source: "Source | None") -> Iterator[str]:
        """A flag's values for this source. General values come first, so that those for one file override them."""
        parts = [typed.rpartition(":") for typed in self.given[flag] or ()]
        for name, _, value in sorted(parts, key=lambda part: len(part[0])):
            if not name or source is None or _is_named(source, name):
                yield value.strip()

    def choices(self, source: "Source | None" = None) -> Choices:
        """The choices for this source; without one, the choices of all files merged."""
        found = Choices()
        for name in (*VALUES, "titles"):
            for value in self._values(name, source):
                found = found.having(name, "" if value.lower() == "auto" else value)
        for typed in self._values("role", source):
            where, _, role = typed.rpartition("=")
            if not where:
                raise BadInput("scores.bad_role", typed=quoted(typed))
            found = found.then(Choices(roles={where: role.lower()}))
        return found

    def rules(self, source: "Source") -> str:
        return next(map(read_rules, reversed([*self._values("sheet_rules", source)])), "")

    def check_files(self, sources: Sequence["Source"]) -> None:
        for name in (typed.rpartition(":")[0] for values in self.given.values() for typed in values or ()):
            if name and not any(_is_named(source, name) for source in sources):
                raise BadInput("scores.no_such_file", typed=quoted(name))


def _is_named(source: "Source", name: str) -> bool:
    return name in (source.name, source.file, source.tab) or Path(name).name == source.file


def as_flags(choices: Choices, only: str = "") -> str:
    """The flags that make these choices, for all files or `only` for the named one."""
    values = [(name, getattr(choices, name)) for name in VALUES] + [("titles", ",".join(choices.titles))]
    values += [("role", f"{where}={role}") for where, role in choices.roles.items()]
    return " ".join(f"--{name} {shlex.quote(f'{only}:{value}' if only else value)}" for name, value in values if value)
