"""The file of “Save everything”, format 1: what this browser keeps, by its keys, without Undo and without views."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from kaarttafel import documents
from kaarttafel.table import wire
from kaarttafel.table.president.group import Group, read_group, write_group
from kaarttafel.table.screens.match import MatchScreen
from kaarttafel.table.screens.match.state import State as MatchState
from kaarttafel.table.screens.scorebook.state import Book, Copy, to_format_2
from kaarttafel.table.wire import Json
from kaarttafel.words import BadInput

FORMAT, KIND = 1, "kaarttafel backup"
PREFIX = "kaarttafel."
# The book that made the file stands under a key of its own. What a page has set aside has a mark after its key.
EVENINGS, SET_ASIDE = f"{PREFIX}evenings", ".refused"
Kind = Literal["evenings", "group", "match", "progress", "lesson", "other"]


def _state(kept: object) -> Json:
    state = kept.get("state") if isinstance(kept, dict) else None
    return state if isinstance(state, dict) else {}


def _kept(state: object, format_: int) -> Json:
    return {"format": 1, "state": {"format": format_, **wire.write(state)}}


def _kind(key: str, kept: object) -> Kind:
    """A table's key is that of its page, so its state must tell what it is."""
    name, state = key.removeprefix(PREFIX).partition(".")[0], _state(kept)
    if name in ("group", "progress", "lesson"):
        return "group" if name == "group" else "progress" if name == "progress" else "lesson"
    return "evenings" if "shelf" in state else "match" if "plan" in state else "other"


def write(book: Book, stored: Json) -> str:
    saved = {key: _safe(key, kept) for key, kept in stored.items()}
    own = _kept(Book(shelf=book.played), 2)
    return json.dumps(
        {"format": FORMAT, "kind": KIND, "stored": {EVENINGS: own} | {k: v for k, v in saved.items() if v}}
    )


def _safe(key: str, kept: object) -> object:
    """Friends who are playing can open this file, so it has only the finished rounds of their match."""
    if _kind(key, kept) != "match":
        return kept
    try:
        state = wire.read(MatchScreen.migrated(_state(kept)), MatchState)
    except BadInput:
        return None
    record = state.record and state.record.for_saving()
    return record and _kept(MatchState("play", state.plan, record), MatchScreen.format())


def read(text: str) -> Json | None:
    """What a backup holds, by key; None for any other file."""
    if KIND not in text[:200]:
        return None
    found = wire.read(documents.read_json(text), Json, KIND)
    if found.get("format") != FORMAT:
        raise BadInput("documents.unknown_format", found=found.get("format"), known=FORMAT)
    return {key: kept for key, kept in wire.read(found.get("stored"), Json, "stored").items() if key.startswith(PREFIX)}


def evenings_in(backup: Json) -> Iterator[Copy]:
    """Of every scorebook in it, also that of a class or one that was set aside."""
    for state in (_state(kept) for key, kept in backup.items() if _kind(key, kept) == "evenings"):
        shelf = (to_format_2(state) if state.get("format") == 1 else state)["shelf"]
        yield from (replace(copy, is_saved=True) for copy in wire.read({"shelf": shelf}, Book).played.values())


class Restored(NamedTuple):
    """`writes` costs this browser nothing that it has. `offered` would take the place of something."""

    writes: Json
    offered: Json


def restored(backup: Json, stored: Json) -> Restored:
    writes, offered = {}, {}
    for key, saved in backup.items():
        kind, key = _kind(key, saved), key.partition(SET_ASIDE)[0]
        if kind == "evenings" or not isinstance(saved, dict):
            continue
        # A page draws a kept view before anything has checked it.
        saved = {name: part for name, part in saved.items() if name not in ("view", "lang")}
        present = stored.get(key)
        if kind == "progress":
            solved = (wire.read(one.get("solved", []), list[str], "solved") for one in (saved, _table(present)))
            writes[key] = {"format": 1, "solved": list(dict.fromkeys(lesson for some in solved for lesson in some))}
        elif _is_blank(kind, present):
            writes[key] = saved
        elif kind != "lesson" and not _is_blank(kind, saved) and saved not in (present, _safe(key, present)):
            offered[key] = _with_way_back(saved, present) if kind == "group" else saved
    return Restored(writes, {key: saved for key, saved in offered.items() if saved != stored[key]})


def _table(kept: object) -> Json:
    return kept if isinstance(kept, dict) else {}


def _is_blank(kind: Kind, kept: object) -> bool:
    """A page keeps something as soon as it is opened."""
    if kind == "group":
        return _state(kept) in ({}, write_group(Group()))
    return not (_state(kept).get("record") if kind == "match" else kept)


def _with_way_back(saved: object, present: object) -> Json:
    group = read_group(_state(present)).taking(read_group(_state(saved)).agreed, "")
    return {"format": 1, "state": write_group(group)}


def kinds_in(offered: Json) -> list[Kind]:
    return list(dict.fromkeys(_kind(key, kept) for key, kept in offered.items()))
