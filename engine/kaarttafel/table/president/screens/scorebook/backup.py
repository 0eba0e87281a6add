"""The backup file of “Save everything”, format 1: the browser's storage by key, without undo histories and views."""

import json
from collections.abc import Iterator
from dataclasses import replace

from kaarttafel import documents
from kaarttafel.core import wire
from kaarttafel.core.wire import Json
from kaarttafel.table.president.group import Group, read_group, write_group
from kaarttafel.table.president.screens.match import MatchScreen
from kaarttafel.table.president.screens.match.state import State as MatchState
from kaarttafel.table.president.screens.scorebook.state import Book, Copy, to_format_2
from kaarttafel.words import BadInput

FORMAT, KIND = 1, "kaarttafel backup"
PREFIX = "kaarttafel."
# `EVENINGS` is the key of the scorebook that wrote the file. `SET_ASIDE` is the suffix of the key under which a page
# keeps a state that it could not read.
EVENINGS, SET_ASIDE = f"{PREFIX}evenings", ".refused"


def _state(kept: object) -> Json:
    return _table(_table(kept).get("state"))


def _kept(state: object, format_: int) -> Json:
    return {"format": 1, "state": {"format": format_, **wire.write(state)}}


def _kind(key: str, kept: object) -> str:
    """What a storage entry holds. A table's key is only its page's name, so the kind is inferred from its state."""
    name, state = key.removeprefix(PREFIX).partition(".")[0], _state(kept)
    if name in ("group", "progress", "lesson"):
        return name
    return "evenings" if "shelf" in state else "match" if "plan" in state else "other"


def write(book: Book, stored: Json) -> str:
    saved = {key: _without_secrets(key, kept) for key, kept in stored.items()}
    own = _kept(Book(shelf=book.played), 2)
    return json.dumps(
        {"format": FORMAT, "kind": KIND, "stored": {EVENINGS: own} | {k: v for k, v in saved.items() if v}}
    )


def _without_secrets(key: str, kept: object) -> object:
    """Cut a match between friends to its finished rounds, because the players can open the backup file."""
    if _kind(key, kept) != "match":
        return kept
    try:
        state = MatchScreen.read(_state(kept))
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
    """The evenings of every scorebook in the backup, including a classroom's and one that was set aside."""
    for state in (_state(kept) for key, kept in backup.items() if _kind(key, kept) == "evenings"):
        shelf = (to_format_2(state) if state.get("format") == 1 else state)["shelf"]
        yield from (replace(copy, is_saved=True) for copy in wire.read({"shelf": shelf}, Book).played.values())


def restored(backup: Json, stored: Json) -> tuple[Json, Json]:
    """Split a backup into entries that can be written without loss, and those that would overwrite something."""
    writes, offered = {}, {}
    for key, saved in backup.items():
        kind, key = _kind(key, saved), key.partition(SET_ASIDE)[0]
        if kind == "evenings" or not isinstance(saved, dict):
            continue
        # Never restore a stored view: a page would draw it before anything has validated it.
        saved = {name: part for name, part in saved.items() if name not in ("view", "lang")}
        present = stored.get(key)
        if kind == "progress":
            solved = (wire.read(one.get("solved", []), list[str], "solved") for one in (saved, _table(present)))
            writes[key] = {"format": 1, "solved": list(dict.fromkeys(lesson for some in solved for lesson in some))}
        elif _is_blank(kind, present):
            writes[key] = saved
        elif kind != "lesson" and not _is_blank(kind, saved) and saved not in (present, _without_secrets(key, present)):
            offered[key] = _replacing_group(saved, present) if kind == "group" else saved
    return writes, {key: saved for key, saved in offered.items() if saved != stored[key]}


def _table(kept: object) -> Json:
    return kept if isinstance(kept, dict) else {}


def _is_blank(kind: str, kept: object) -> bool:
    """Whether an entry holds nothing of the reader's. Merely opening a page already stores a default state."""
    if kind == "group":
        return _state(kept) in ({}, write_group(Group()))
    return not (_state(kept).get("record") if kind == "match" else kept)


def _replacing_group(saved: object, present: object) -> Json:
    group = read_group(_state(present)).taking(read_group(_state(saved)).agreed, "")
    return {"format": 1, "state": write_group(group)}


def kinds_in(offered: Json) -> list[str]:
    return list(dict.fromkeys(_kind(key, kept) for key, kept in offered.items()))
