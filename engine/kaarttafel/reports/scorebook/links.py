"""The fragment of the address of “Our games”: its tables, and what the reader has said of each."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import TYPE_CHECKING, Literal

from kaarttafel import documents
from kaarttafel.core import wire
from kaarttafel.president.scorebook import copies
from kaarttafel.table.president import scorebook_links
from kaarttafel.words import BadInput

if TYPE_CHECKING:
    from kaarttafel.analysis.scorebook.tables import Table

FORMAT, PARAMETER = 1, "tables"
# Safari takes an address of 80,000 characters.
LONGEST = 60_000


@dataclass(frozen=True)
class _About:
    """What a link says about a table besides its evening. A file that is chosen again replaces the table by `key`."""

    key: str
    source: str
    sheet: str
    slots: tuple[str, ...]
    decision: Literal["", "leave_out", "keep", "separate", "same_people"]


@dataclass(frozen=True)
class _Token:
    format: int
    tables: tuple[_About, ...]


def file_key(name: str, content: bytes) -> str:
    """The same whenever the same file is chosen."""
    return copies.fingerprint(name.encode(errors="replace") + content)


def joined(about_token: str, evenings: str) -> str:
    about = f"{PARAMETER}={about_token}&" if about_token else ""
    return evenings and f"{about}{scorebook_links.PARAMETER}={evenings}"


def fragment(tables: "Sequence[Table]", decisions: Mapping[str, str]) -> str:
    """Empty if they do not fit."""
    about = [
        {"key": one.key, "source": one.source, "sheet": one.sheet, "slots": sorted(one.slots)}
        | {"decision": decisions.get(one.key, "")}
        for one in tables
    ]
    with suppress(BadInput):
        token = documents.pack_link({"format": FORMAT, "tables": about})
        text = joined(token, ".".join(scorebook_links.pack(one.evening) for one in tables))
        return text if tables and len(text) <= LONGEST else ""
    return ""


def about(token: str) -> Sequence[_About]:
    found = wire.read(documents.unpack_link(token), _Token, PARAMETER) if token else _Token(FORMAT, ())
    if found.format != FORMAT:
        raise BadInput("documents.unknown_format", found=found.format, known=FORMAT)
    return found.tables


def linked(tokens: str, about_token: str, name: str) -> "tuple[list[Table], dict[str, str]]":
    """The tables of a link, and the decisions about them. One from the scorebook has only its evenings."""
    from kaarttafel.analysis.scorebook.tables import Table

    found, known, key = scorebook_links.unpack(tokens), about(about_token), copies.fingerprint(tokens.encode())
    pairs = [
        (one, told or _About(f"{key}/{at}", name, "", (), ""))
        for at, (one, told) in enumerate(zip_longest(found, known[: len(found)]))
    ]
    tables = [Table(one, told.key, told.source, told.sheet, frozenset(told.slots)) for one, told in pairs if one.rounds]
    return tables, {told.key: told.decision for _, told in pairs}
