"""The way into a room: open a new one, type a code, or return to one. The rooms themselves are in `kaarttafel.rooms`.

Its answer is a `Departure`, which `static/room.js` turns into a connection.
"""

import re
from dataclasses import dataclass, field, replace
from typing import Annotated

from kaarttafel import documents
from kaarttafel.core import wire
from kaarttafel.core.games import PRESIDENT, THIRTY_ONE
from kaarttafel.core.wire import AtMost, Json, passing
from kaarttafel.president.scorebook.copies import LETTERS
from kaarttafel.table.actions import Action, Change, Show
from kaarttafel.table.addresses import own_page, with_fragment
from kaarttafel.table.blocks import Button, Buttons, Departure, Field, Heading, Link, Panel, Status, Text, View
from kaarttafel.table.president.group import Group
from kaarttafel.table.president.rule_words import for_audience
from kaarttafel.table.president.screens.match.form import rules_in_short
from kaarttafel.table.screen import Screen
from kaarttafel.words import BadInput, quoted, say

PAGE = "play/room"
# People type the code. An invitation is the code with more letters behind it, too many to guess.
CODE_LETTERS, INVITATION_LETTERS = 6, 16


class OpenRoom(Action):
    kind = "open-room"


class OpenThirtyOne(Action): ...


class Enter(Action):
    """Go to the room whose code is in the box."""


class NewRoom(Action):
    """What the door asks of the server: a room of this `game`, with the host's `name`."""

    game: str
    name: str = ""
    settings: Json = field(default_factory=dict)


def read_invitation(typed: str) -> str:
    """A code as people type it, such as `bcd fgh`, or a pasted link."""
    letters = re.sub(r"[\s.-]", "", typed.rpartition("#room=")[2]).upper()
    if len(letters) not in (CODE_LETTERS, INVITATION_LETTERS) or letters.strip(LETTERS.upper()):
        raise BadInput("rooms.door.bad_code" if letters else "rooms.door.no_code", typed=quoted(typed))
    return letters


def spaced(code: str) -> str:
    return f"{code[:3]} {code[3:CODE_LETTERS]}"


@dataclass(frozen=True)
class Visited:
    invitation: Annotated[str, AtMost(INVITATION_LETTERS)]
    label: Annotated[str, AtMost(200)]


@dataclass(frozen=True)
class Setup:
    """`rooms` are those in which this browser has a place, the latest first."""

    rooms: Annotated[tuple[Visited, ...], AtMost(20)] = ()


@dataclass(frozen=True)
class State:
    name: str = ""
    group: Group = field(default_factory=Group)
    departure: Departure | None = passing(None)


class RoomDoor(Screen[State, Setup]):
    actions = (Change, OpenRoom, OpenThirtyOne, Enter)

    def start(self) -> State:
        return State()

    def apply(self, state: State, action: Action) -> State:
        state = replace(state, name=documents.clean_text(action.fields.text("name", state.name)))
        page = own_page(self.context, PAGE)
        match action:
            case Enter():
                address = with_fragment(page, room=read_invitation(action.fields.text("code")))
                return replace(state, departure=Departure(address, Show()))
            case OpenRoom():
                new = NewRoom(PRESIDENT, state.name, wire.write(state.group.agreed))
            case OpenThirtyOne():
                new = NewRoom(THIRTY_ONE, state.name)
            case _:
                return state
        return replace(state, departure=Departure(page, new))

    def view(self, state: State, seat: int | None) -> View:
        context, lang = self.context, self.context.lang

        def words(key: str) -> str:
            return say(f"rooms.door.{key}", lang)

        page = own_page(context, PAGE)
        earlier = [
            Link(f"{spaced(room.invitation)} · {room.label}", with_fragment(page, room=room.invitation))
            for room in self.setup.rooms
        ]
        opening = [
            Field("text", "name", say("rooms.name", lang), state.name, about=say("rooms.or_made_up", lang)),
            Buttons([Button(OpenRoom(), words("president"), primary=True), Button(OpenThirtyOne(), words("31"))]),
            Text(rules_in_short(for_audience(state.group.rules, lang), context, state.group.rule_names), "quiet"),
        ]
        entering = [
            Field("text", "code", words("code")),
            Buttons([Button(Enter(), words("enter"), primary=True)]),
        ]
        blocks = [
            Panel([Heading(words("yours")), *earlier]) if earlier else None,
            Panel([Panel([Heading(words("open")), *opening]), Panel([Heading(words("join")), *entering])], "columns"),
            Status(),
        ]
        return View(blocks, words("status"), tone="quiet", departure=state.departure)


SCREEN = RoomDoor
