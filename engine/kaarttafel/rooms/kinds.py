"""The kinds of room, with their views: opening one, showing one, and its stored form."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from kaarttafel.core import wire
from kaarttafel.core.wire import Json
from kaarttafel.rooms import people, president_view, thirty_one_view
from kaarttafel.rooms.classroom import board, phone, table
from kaarttafel.rooms.classroom.room import ClassRoom
from kaarttafel.rooms.president import PresidentRoom
from kaarttafel.rooms.room import Member, Room, Visit
from kaarttafel.rooms.thirty_one import ThirtyOneRoom
from kaarttafel.table import json_forms as json_forms
from kaarttafel.table.blocks import View
from kaarttafel.table.room_door import NewRoom
from kaarttafel.words import BadInput, Series, quoted, say

FORMAT = 1
NAMES_IN_A_LABEL = 3


class Kind(NamedTuple):
    """`view` is all that a member's device is sent."""

    room: type[Room]
    view: Callable[[Any, Member, Visit], View]
    join_page: Callable[[Any, Visit], View] = people.join_page


KINDS = {
    kind.room.game: kind
    for kind in (
        Kind(PresidentRoom, president_view.view),
        Kind(ThirtyOneRoom, thirty_one_view.view),
        Kind(ClassRoom, board.view, phone.join_page),
        Kind(table.ClassTable, table.view),
    )
}


def _kind(game: str) -> Kind:
    if game not in KINDS:
        raise BadInput("table.not_one_of", key="game", typed=quoted(game), values=Series(KINDS, "or"))
    return KINDS[game]


def opened(new: NewRoom, invitation: str, visit: Visit) -> Room:
    """A new room, with its opener in it."""
    return _kind(new.game).room.new(invitation, new.settings, visit.context).with_newcomer(new.name, visit)


def view(room: Room, visit: Visit) -> View:
    if (member := room.member_with(visit.key)) is None:
        return KINDS[room.game].join_page(room, visit)
    if member.claims is not None:
        return people.claim_page(member, visit.context.lang)
    shown = visit.private.question or KINDS[room.game].view(room, member, visit)
    return replace(shown, download=visit.private.download) if visit.private.download else shown


def label(room: Room, lang: str) -> str:
    """What a member's browser calls the room, in its list of rooms."""
    names = [member.name for member in room.players]
    listed = ", ".join(names[:NAMES_IN_A_LABEL]) + ", …" * (len(names) > NAMES_IN_A_LABEL)
    return say(f"rooms.labels.{room.game}", lang, names=listed)


def write_room(room: Room) -> Json:
    return {"format": FORMAT, "game": room.game, **wire.write(room)}


def read_room(kept: Json) -> Room:
    if kept.get("format") != FORMAT:
        raise BadInput("documents.unknown_format", found=kept.get("format"), known=FORMAT)
    return wire.read(kept, _kind(kept["game"]).room)
