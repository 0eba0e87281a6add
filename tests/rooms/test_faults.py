"""Whole games while connections drop, messages come twice, and the server is killed. The seed decides the faults."""

import asyncio
import random
import sys
from contextlib import suppress

import pytest
from tornado.websocket import WebSocketError

from kaarttafel import documents
from kaarttafel.core import wire
from kaarttafel.rooms import kinds
from kaarttafel.rooms.reviews import LONGEST_RECORD
from kaarttafel.rooms.room import Visit
from kaarttafel.site.server.rooms.hub import key_in
from kaarttafel.site.server.rooms.store import Store
from kaarttafel.table.screen import Context
from tests.rig import run_apart
from tests.rooms.device import Device
from tests.rooms.party import some_move

ROUNDS = 2


class Trial:
    def __init__(self, folder, seed, kills):
        self.folder, self.dice, self.kills = folder, random.Random(seed), kills
        self.store, self.confirmed, self.faults = Store(folder), [], set()

    @property
    def room(self):
        return self.store.load(self.invitation[:6]).room

    async def start(self):
        command = (sys.executable, "-m", "tests.rooms.bare_server", self.folder)
        self.process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
        self.address = (await self.process.stdout.readline()).decode().strip()

    async def kill(self):
        self.process.kill()
        await self.process.wait()

    async def deliver(self, device, message):
        """As a browser does: send it again, after reconnecting, until it is answered."""
        while True:
            with suppress(OSError, WebSocketError):
                return await device.answer_to(message)
            await device.connect(self.address, room=self.invitation)

    async def deliver_badly(self, device, message):
        fault = self.dice.choices(["none", "drop", "repeat", "kill"], [10, 3, 3, 1 if self.kills else 0])[0]
        self.faults.add(fault)
        if fault != "none":
            device.write(message)
            await asyncio.sleep(self.dice.choice([0, 0.001, 0.003, 0.01]))
        if fault == "drop":
            device.socket.stream.close()
        if fault == "kill":
            self.kills -= 1
            await self.kill()
            await self.start()
        return await self.deliver(device, message)

    def has_seen_enough(self):
        """The deals are random, and two hands of 31 may be over in a few moves."""
        return len(self.confirmed) > 10 and len(self.faults) == 4

    async def play(self, devices):
        seated = {key_in(self.invitation, device.secret): device for device in devices}
        while len((room := self.room).played) < ROUNDS or self.kills or not self.has_seen_enough():
            window = getattr(room, "window", None)
            asked = window.unanswered(room.people) if window else []
            if room.due() and not asked:
                await self.deliver(devices[0], devices[0].message("show"))
                continue
            seat = asked[0] if asked else self.dice.choice(room.people) if room.turn is None else room.turn
            device = seated[room.member(room.seats[seat]).key]
            await self.deliver(device, device.message("show"))
            if device.frame["step"] != room.step:
                continue
            action = (
                {"kind": "let_go" if asked else "deal"} if asked or room.turn is None else some_move(room, self.dice)
            )
            answer = await self.deliver_badly(device, device.message(**action))
            assert "error" not in answer
            if not asked and room.turn is not None:
                after = room.answer(
                    {"type": action.pop("kind"), **action}, room.step, Visit(Context(), seated_key(room, seat))
                )
                self.confirmed.append((len(room.played), moves_of(after)))


def seated_key(room, seat):
    return room.member(room.seats[seat]).key


def moves_of(room):
    return list(room.round.moves) if room.game == "president" else list(map(str, room.position.history[-1].moves))


async def run(trial, game, settings):
    await trial.start()
    try:
        devices = [Device(name) for name in ("Ann", "Bo", "Cy")]
        trial.invitation = await devices[0].open(trial.address, game, **settings)
        for device in devices[1:]:
            await device.join(trial.address, trial.invitation)
        await devices[0].send("settings", changed="jump_seconds", fields={"jump_seconds": "0"})
        await devices[0].send("start")
        await trial.play(devices)
        while trial.room.due():
            await trial.deliver(devices[0], devices[0].message("show"))
        for device in devices * 2:
            await trial.deliver(device, device.message("show"))
        return devices
    finally:
        await trial.kill()


GAMES = {
    "president": {"rules": {"players": 4, "hand_size": 6, "jump_in": True, "call_last_card": True}},
    "thirty-one": {"players": 4, "chips": 200},
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("seed", "kills"), [(0, 2), *(pytest.param(n, 8, marks=pytest.mark.slow) for n in (1, 2))])
def test_every_confirmed_move_survives_and_all_devices_end_with_the_same_game(tmp_path, game, seed, kills):
    trial = Trial(tmp_path, seed, kills)
    devices = run_apart(run(trial, game, GAMES[game]))
    assert trial.faults == {"none", "drop", "repeat", "kill"}

    room = trial.room
    rounds = [documents.unpack_link(played.record, LONGEST_RECORD)["moves"] for played in room.played]
    rounds.append(moves_of(room))
    assert len(trial.confirmed) > 10
    for number, moves in trial.confirmed:
        assert rounds[number][: len(moves)] == moves
    keys = [key_in(room.code, device.secret) for device in devices]
    for key, device in zip(keys, devices, strict=True):
        assert device.frame["view"] == wire.write(kinds.view(room, Visit(Context(), key, frozenset(keys))))
