"""What a reader has corrected about each sheet, as entries under `SOURCE|NAME`, and as the choices that they make."""

from collections.abc import Mapping

from kaarttafel.president.scorebook.reader.choices import VALUES, Choices
from kaarttafel.reports.report import Report
from kaarttafel.reports.scorebook.settings import Entries

ROLE = "role "


class Corrections(Entries):
    """NAME is a setting of `Choices`, `role` with a row or a column, or `rules`. An empty entry corrects nothing."""

    def edited(self, value: Mapping[str, str], part: str, typed: str, report: Report) -> Mapping[str, str]:
        source, _, name = part.rpartition("|")
        # The rules have a list and a text box.
        entries = {**value, f"{source}|{'rules' if name == 'code' else name}": typed.strip()}
        choices_of(corrected(entries, source))
        return {key: text for key, text in entries.items() if text}


def corrected(entries: Mapping[str, str], source: str) -> dict[str, str]:
    """The entries of one source, by name."""
    return {key.rpartition("|")[2]: text for key, text in entries.items() if key.rpartition("|")[0] == source}


def choices_of(entries: Mapping[str, str]) -> Choices:
    roles = {name.removeprefix(ROLE): role for name, role in entries.items() if name.startswith(ROLE) and role}
    choices = Choices(roles=roles)
    for name in (*VALUES, "titles"):
        choices = choices.having(name, entries.get(name, ""))
    return choices


def entries_of(choices: Choices) -> dict[str, str]:
    entries = {name: getattr(choices, name) for name in VALUES} | {"titles": ", ".join(choices.titles)}
    entries |= {ROLE + where: role for where, role in choices.roles.items()}
    return {name: text for name, text in entries.items() if text}
