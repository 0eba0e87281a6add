"""Reading evenings from links, match records and plain text. Unlike workbooks, these also work in a browser."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from kaarttafel import documents
from kaarttafel.core import wire
from kaarttafel.core.wire import AtMost, Json
from kaarttafel.president import Rules, read_match
from kaarttafel.president.records import Record
from kaarttafel.president.scorebook import copies
from kaarttafel.president.scorebook.evening import FORMAT, MOST_ROUNDS, Evening, Result, check_size, code_of
from kaarttafel.president.scorebook.reader.reading import Reading
from kaarttafel.president.scorebook.reader.sheet import Sheet
from kaarttafel.president.scorebook.reader.text import rows_of
from kaarttafel.table.president.titles import bot_name
from kaarttafel.words import BadInput, say

# The link parameter that holds evenings, as tokens separated by full stops. It goes in the URL's fragment, which
# browsers never send to a server.
PARAMETER = "evening"
# The magic bytes of an Excel file: `.xlsx`, and `.xls` or an encrypted workbook.
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# The longest that a link's tokens may be together, leaving room for its other parameters.
LONGEST = documents.MAX_LINK - 200
_IN_A_LINK = re.compile(rf"[?&#]{PARAMETER}=([\w.-]*)")


def pack(evening: Evening) -> str:
    return documents.pack_link({"format": FORMAT, **wire.write(evening)})


def unpack(tokens: str) -> list[Evening]:
    """The evenings in a link. A short token can expand to very many rounds, so the limit is checked after each."""
    found, rounds = [], 0
    for token in filter(None, tokens.split(".")):
        found.append(unpack_one(token))
        check_size(rounds := rounds + len(found[-1].rounds), 0)
    return found


def unpack_one(token: str) -> Evening:
    kept = wire.read(documents.unpack_link(token), Json, PARAMETER)
    # Format 1 is format 2 without an id, a revision and a time.
    if kept.get("format") not in (1, FORMAT):
        raise BadInput("documents.unknown_format", found=kept.get("format"), known=FORMAT)
    documents.list_field(kept, "rounds", dict, MOST_ROUNDS, [])
    return wire.read(kept, Evening)


def open_text(text: str, lang: str = "en") -> Reading | Sheet:
    """Read text as links to evenings, as match records, or else as a sheet. `lang` is for naming unnamed players."""
    documents.check_size(text)
    if links := _IN_A_LINK.findall(text):
        return Reading(unpack(".".join(links)), kind="link")
    if re.match(r'[\ufeff\s\[]*\{\s*"', text):
        found = documents.read_json(text)
        records = found if isinstance(found, list) else [found]
        return Reading([_of_match(record, lang) for record in records], kind="match")
    return Sheet.of(rows_of(text))


@dataclass(frozen=True)
class _Seat:
    kind: str = "person"
    name: str = ""


@dataclass(frozen=True)
class _Lineup:
    lineup: Annotated[tuple[_Seat, ...], AtMost(16)] = field(default=())


def _of_match(record: Record, lang: str) -> Evening:
    match = read_match(record)
    seats: Sequence[_Seat] = wire.read(record, _Lineup).lineup
    names = [_name(seats[at] if at < len(seats) else _Seat(), at, lang) for at in range(match.rules.players)]
    held = [Rules.read(past.record.get("rules") or {}) for past in match.past] + [match.round.rules]
    rounds = tuple(Result(places, code_of(rules)) for places, rules in zip(match.results, held, strict=False))
    if not rounds:
        raise BadInput("scores.no_finished_round")
    unique = [name if names.count(name) == 1 else f"{name[:36]} {at}" for at, name in enumerate(names, 1)]
    played = [*(past.record for past in match.past), match.round.record()][: len(rounds)]
    # The id is a hash of the first round. Each round adds a writer to the revision, so a longer match is newer.
    marks = [repr([record.get("hands"), record.get("moves")]).encode() for record in played]
    revision = " ".join(f"{copies.fingerprint(mark, copies.WRITER_LETTERS)}1" for mark in marks)
    identity = copies.fingerprint(marks[0] + repr([seat.name for seat in seats]).encode())
    return Evening(tuple(unique), rounds, scoring=match.scoring, id=identity, revision=revision)


def _name(seat: _Seat, number: int, lang: str) -> str:
    unnamed = say("match.player", lang, number=number + 1) if seat.kind == "person" else bot_name(number, lang)
    return seat.name or unnamed
