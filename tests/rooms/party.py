"""Devices in a room without a server. They act on what their views offer, as people do."""

import json
import random
from dataclasses import replace

from kaarttafel.core import wire
from kaarttafel.rooms import kinds
from kaarttafel.rooms.room import Private, Room, Visit
from kaarttafel.table import Host
from kaarttafel.table.room_door import NewRoom
from kaarttafel.table.screen import Context
from kaarttafel.words import Audience, BadInput
from tests.president.mixes import random_move
from tests.released.seeing import parts

INVITATION = "BCDFGHJKLMNPQRST"


class Seen:
    """A view as JSON, with its parts laid out."""

    def __init__(self, view):
        self.view, self.status, self.json = view, view["status"]["text"], json.dumps(view, ensure_ascii=False)
        self.blocks = [part for part in parts(view["blocks"]) if "type" in part]
        self.buttons = [button for block in self.blocks for button in block.get("buttons", []) if button["enabled"]]
        self.actions = {button["action"] for button in self.buttons}
        self.hand = [card["card"] for block in self.of("hand") for card in block["shown"]]

    def of(self, kind):
        return [block for block in self.blocks if block["type"] == kind]


class Party:
    """A device's key is the name that it joins with. The first of `names` opens the room."""

    def __init__(self, names="Ann Bo Cy", game="president", seed=1, lang="en", class_code=None, **settings):
        first, *others = names.split()
        self.dice, self.private, self.present = random.Random(seed), {}, {first}
        self.context = Context(Audience(lang, class_code), host=Host(random_bits=self.dice.getrandbits))
        self.room = kinds.opened(NewRoom(game, first, settings), INVITATION, self.visit(first))
        for name in others:
            self.join(name)

    def visit(self, key=""):
        return Visit(self.context, key, frozenset(self.present), self.private.get(key, Private()))

    def sees(self, key):
        return Seen(wire.write(kinds.view(self.room, self.visit(key))))

    def join(self, key, name=None, how="join"):
        self.present.add(key)
        return self.send(key, how, fields={"name": key if name is None else name})

    def send(self, key, kind, step=None, **parts):
        after = self.room.answer({"type": kind, **parts}, self.room.step if step is None else step, self.visit(key))
        self.room, self.private[key] = (after, Private()) if isinstance(after, Room) else (self.room, after)
        return self

    def press(self, key, words, **parts):
        button = next(button for button in self.sees(key).buttons if words in button["label"])
        return self.send(key, button["action"], **button["args"] | parts)

    def enter(self, key, name, value):
        (field,) = [field for field in self.sees(key).of("field") if field["name"] == name]
        return self.send(key, field["sends"], changed=name, fields={name: value})

    def refusal(self, key, kind, **parts):
        """The sentence with which the room refuses this, having changed nothing."""
        before = self.room
        try:
            self.send(key, kind, **parts)
        except BadInput as refused:
            assert self.room is before
            return refused.text(self.context.lang)
        raise AssertionError(f"{kind} of {key} was not refused")

    def number(self, key):
        return self.room.member_with(key).number

    def key_in(self, seat):
        return self.room.member(self.room.seats[seat]).key

    def seat(self, key):
        return self.room.seat_of(self.room.member_with(key))

    @property
    def mover(self):
        return self.key_in(self.room.turn)

    def wait(self):
        """Until the room does nothing more by itself."""
        while self.room.due():
            self.room = self.room.advanced(self.visit())
        return self

    def step(self):
        """One thing happens: an answer about jumping in, something that is due, or a person's random move."""
        room, window = self.room, getattr(self.room, "window", None)
        if window and (asked := window.unanswered(room.people)) and self.dice.random() < 0.7:
            key = self.key_in(self.dice.choice(asked))
            return self.send(key, self.dice.choice(sorted(self.sees(key).actions & {"jump_in", "let_go"})))
        if room.due():
            self.room = room.advanced(self.visit())
            return self
        return self.send(self.mover, **some_move(room, self.dice))

    def finish_round(self):
        while self.room.turn is not None:
            self.step()
        return self

    def next_round(self):
        return self.send(next(key for key in sorted(self.present) if "deal" in self.sees(key).actions), "deal")

    def with_round(self, game):
        """Presidenten from a chosen position."""
        record = self.room.record
        self.room = replace(self.room, record=record.at(replace(record.match, round=game)))
        return self


def some_move(room, dice):
    """A legal action of the seat in turn."""
    if room.game != "thirty-one":
        while ":" in (move := random_move(room.round, dice)):
            pass
        return {"kind": "choose", "move": move}
    kind, _, number = dice.choice(room.position.options()).partition(" ")
    if kind == "hide":
        return {"kind": "stand", "cards": [room.position.hands[room.turn][int(number) - 1]]}
    return {"kind": kind, "chips": int(number)} if number else {"kind": kind}
