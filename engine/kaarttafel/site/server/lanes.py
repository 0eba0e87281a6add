"""The requests that need computing: how many may be under way, and the threads on which they run."""

import asyncio
import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from kaarttafel.core.jobs import Busy
from kaarttafel.site.server.turns import Visitor, computing
from kaarttafel.site.server.visitors import Quota

T = TypeVar("T")
COMPUTING_AT_ONCE = 3


class Lane(ThreadPoolExecutor):
    """Every request that is let in can have a thread, so that none waits behind those that wait for a worker."""

    def __init__(self, most: int, per_address: int, per_device: int) -> None:
        super().__init__(most)
        self._addresses, self._devices = Quota(most, per_address), Quota(most, per_device)
        self._permits: WeakValueDictionary[Hashable, threading.Semaphore] = WeakValueDictionary()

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

    def run(self, key: Hashable, work: Callable[[], T]) -> "asyncio.Future[T]":
        """Of the work under one key, only a few pieces compute at a time."""
        permits = self._permits.setdefault(key, threading.Semaphore(COMPUTING_AT_ONCE))

        def in_turn() -> T:
            with computing(permits):
                return work()

        return asyncio.wrap_future(self.submit(in_turn))
