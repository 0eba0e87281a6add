"""A server with the rooms and nothing else, which starts in a second: `python -m tests.rooms.bare_server FOLDER`."""

import asyncio
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from kaarttafel.rooms import jump_window, president, thirty_one
from kaarttafel.site.server.lanes import Lane
from kaarttafel.site.server.rooms import sockets
from kaarttafel.table import Host


@asynccontextmanager
async def serving(folder):
    """Gives the address of the rooms' socket."""
    with Lane(20, 20, 4) as lane:
        async with sockets.room_routes(folder, lambda _: Host(), lane) as routes:
            server, listening = HTTPServer(Application(routes)), bind_sockets(0, "127.0.0.1")
            server.add_sockets(listening)
            yield f"ws://127.0.0.1:{listening[0].getsockname()[1]}/api/room"
            server.stop()


async def main(folder):
    president.bot_pause = thirty_one.bot_pause = lambda _: 1
    jump_window.BOT_PAUSE_MS, sockets.MESSAGES = 1, (1000, 1000)
    async with serving(folder) as address:
        print(address, flush=True)
        await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
