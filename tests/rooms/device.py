"""A device on a room's socket, for tests and benchmarks."""

import asyncio
import json
import secrets

from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from tests.rooms.party import Seen

PATIENCE_SECONDS = 60


class Device:
    """`frames` has all that it was sent, and `frame` the latest with a view."""

    def __init__(self, name="", secret=None):
        self.name, self.secret, self.tab = name, secret or secrets.token_hex(16), secrets.token_hex(4)
        self.frames, self.frame, self.number, self.socket = [], {}, 0, None

    @property
    def seen(self):
        return Seen(self.frame["view"])

    async def connect(self, address, headers=None, **hello):
        """Gives the first frame."""
        self.socket = await websocket_connect(HTTPRequest(address, headers=headers))
        self.write({"secret": self.secret, "tab": self.tab, **hello})
        return await self.read()

    async def open(self, address, game="president", **settings):
        """Gives the invitation."""
        frame = await self.connect(address, new={"game": game, "name": self.name, "settings": settings})
        return frame["invitation"]

    async def join(self, address, room):
        await self.connect(address, room=room)
        await self.send("join", fields={"name": self.name})
        return self

    def write(self, message):
        self.socket.write_message(json.dumps(message)).add_done_callback(lambda done: done.exception())

    async def read(self):
        if (text := await asyncio.wait_for(self.socket.read_message(), PATIENCE_SECONDS)) is None:
            raise ConnectionError
        self.frames.append(frame := json.loads(text))
        self.frame = frame if "view" in frame else self.frame
        return frame

    async def until(self, holds):
        while not holds(self.frame):
            await self.read()
        return self

    def message(self, kind, **parts):
        self.number += 1
        return {"number": self.number, "step": self.frame["step"], "action": {"type": kind, **parts}}

    async def answer_to(self, message):
        self.write(message)
        while (frame := await self.read()).get("re") != message["number"]:
            pass
        return frame

    async def send(self, kind, **parts):
        return await self.answer_to(self.message(kind, **parts))

    def close(self):
        if self.socket:
            self.socket.close()
