"""Staying under the number of sockets that the event loop can watch. On Windows, one more ends the server."""

import sys
from collections import deque
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPHeaders
from tornado.iostream import IOStream
from tornado.web import Application, OutputTransform

# Python's `select` on Windows; the other systems have no such limit.
MOST_SOCKETS = 512 if sys.platform == "win32" else None
# A dashboard's channels to its kernel, and with those its two web sockets. A test counts them.
KERNEL_CHANNELS = 8
PER_KERNEL = KERNEL_CHANNELS + 2
# The listening sockets, the loop's own, and kernels that are just starting or ending.
RESERVED = 32
FEWEST_CONNECTIONS = 64
IDLE_SECONDS, SCARCE_IDLE_SECONDS = 60, 3
BODY_SECONDS = 300
# A route that takes more says so itself.
BODY_BYTES = 64_000


def lasting_sockets(wanted: int) -> int:
    """How many there may be of the sockets that stay open: web sockets, and the channels to kernels."""
    return wanted if MOST_SOCKETS is None else min(wanted, MOST_SOCKETS - RESERVED - FEWEST_CONNECTIONS)


def most_kernels(wanted: int) -> int:
    return lasting_sockets(wanted * PER_KERNEL) // PER_KERNEL


class _Closing(OutputTransform):
    """Tornado's own `no_keep_alive` would also close a connection that is to become a web socket."""

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        headers.setdefault("Connection", "close")
        return status_code, headers, chunk


class Server(HTTPServer):
    """Where sockets are scarce, a connection ends with its answer, and any that do not fit wait unwatched."""

    def initialize(self, application: Application) -> None:  # type: ignore[override]
        self._room = MOST_SOCKETS and FEWEST_CONNECTIONS
        self._waiting: deque[tuple[IOStream, tuple[Any, ...]]] = deque()
        if self._room is not None:
            application.add_transform(_Closing)
        super().initialize(
            application,
            max_body_size=BODY_BYTES,
            idle_connection_timeout=IDLE_SECONDS if self._room is None else SCARCE_IDLE_SECONDS,
            body_timeout=BODY_SECONDS,
        )

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        if self._room == 0:
            self._waiting.append((stream, address))
            return
        if self._room:
            self._room -= 1
        super().handle_stream(stream, address)

    def on_close(self, server_conn: object) -> None:
        """Also when a connection has become a web socket, which counts among the `lasting_sockets`."""
        super().on_close(server_conn)
        if self._waiting:
            super().handle_stream(*self._waiting.popleft())
        elif self._room is not None:
            self._room += 1
