"""The requests that need computing: how many may be under way, and the threads on which they run."""

import asyncio
import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from kaarttafel.core.jobs import Busy
from kaarttafel.site.server.turns import Visitor
from kaarttafel.site.server.visitors import Quota

T = TypeVar("T")
COMPUTING_AT_ONCE = 3

_thread = threading.local()


class Lane(ThreadPoolExecutor):
    """Every request that is let in can have a thread, so that none waits behind those that wait for a worker."""

    def __init__(self, most: int, per_address: int, per_device: int) -> None:
        super().__init__(most)
        self._addresses, self._devices = Quota(most, per_address), Quota(most, per_device)
        self._permits: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
        self._is_closed = False

    @contextmanager
    def place_for(self, visitor: Visitor) -> Iterator[None]:
        """Programs that name no device cannot be told apart, and have only the limit of their address."""
        device = visitor if visitor.device else object()
        if not (self._devices.has_room(device) and self._addresses.take(visitor.address)):
            raise Busy("site.busy.requests")
        self._devices.take(device)
        try:
            yield
        finally:
            self._addresses.give_back(visitor.address)
            self._devices.give_back(device)

    async def run(self, key: Hashable, work: Callable[[], T]) -> T:
        """Of the work under one key, only a few pieces compute at a time.

        Threads share the GIL. Since the event loop hands out the permits, it first hears everyone who has come.
        """
        loop = asyncio.get_running_loop()
        permits = self._permits.setdefault(key, asyncio.Semaphore(COMPUTING_AT_ONCE))

        def with_permit() -> T:
            _thread.permit = loop, permits
            try:
                return work()
            finally:
                _thread.permit = None

        async with permits:
            if self._is_closed:
                raise Busy("site.busy.requests")
            return await asyncio.wrap_future(self.submit(with_permit))

    async def __aenter__(self) -> "Lane":
        return self

    async def __aexit__(self, *_: object) -> None:
        """The threads need the event loop until they have ended."""
        self._is_closed = True
        await asyncio.to_thread(self.shutdown)


@contextmanager
def waiting() -> Iterator[None]:
    """A lane's thread that waits for a worker lends its permit to another."""
    loop, permits = getattr(_thread, "permit", None) or (None, None)
    if loop and permits:
        loop.call_soon_threadsafe(permits.release)
    try:
        yield
    finally:
        if loop and permits:
            asyncio.run_coroutine_threadsafe(permits.acquire(), loop).result()
