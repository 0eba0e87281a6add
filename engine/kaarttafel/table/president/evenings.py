"""Evenings in links, in match records and in text: all the ways in that a browser can read too."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from kaarttafel import documents
from kaarttafel.president import Rules, read_match
from kaarttafel.president.records import Record
from kaarttafel.president.scorebook import copies
from kaarttafel.president.scorebook.evening import FORMAT, MOST_ROUNDS, Evening, Result, check_size, code_of
from kaarttafel.president.scorebook.reader.reading import Reading
from kaarttafel.president.scorebook.reader.sheet import Sheet
from kaarttafel.president.scorebook.reader.text import rows_of
from kaarttafel.table import wire
from kaarttafel.table.president.titles import bot_name
from kaarttafel.table.wire import AtMost, Json
from kaarttafel.words import BadInput, say

# The parameter of a link that holds evenings, with a full stop between their tokens. It stands in the fragment,
# which a browser sends to no server.
PARAMETER = "evening"
# How an Excel file starts: a new one, and an old or locked one.
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# For the tokens of one link together, with room left for its other parameters.
LONGEST = documents.MAX_LINK - 200
_IN_A_LINK = re.compile(rf"[?&#]{PARAMETER}=([\w.-]*)")


def pack(evening: Evening) -> str:
    return documents.pack_link({"format": FORMAT, **wire.write(evening)})


def unpack(tokens: str) -> list[Evening]:
    """A short token can hold very many rounds, so they are counted on the way."""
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
    """Links to evenings amid any other words, match records, or else a sheet. `lang` is for players without a name."""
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
    # The first round as it was played is the match's id, and each round is a change by a writer of its own.
    marks = [repr([record.get("hands"), record.get("moves")]).encode() for record in played]
    revision = " ".join(f"{copies.fingerprint(mark, copies.WRITER_LETTERS)}1" for mark in marks)
    identity = copies.fingerprint(marks[0] + repr([seat.name for seat in seats]).encode())
    return Evening(tuple(unique), rounds, scoring=match.scoring, id=identity, revision=revision)


def _name(seat: _Seat, number: int, lang: str) -> str:
    unnamed = say("match.player", lang, number=number + 1) if seat.kind == "person" else bot_name(number, lang)
    return seat.name or unnamed
