"""The dashboards' kernels: capped, preheated, and ended when their page is gone.

Voilà preheats per notebook, which would keep a kernel waiting for every dashboard. These are all alike until a visitor
takes one.
"""

import asyncio
import logging
import os
import sys
from collections import deque
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager

from kaarttafel.site.server import lean_kernel
from kaarttafel.site.server.connections import KERNEL_CHANNELS, PER_KERNEL
from kaarttafel.site.server.visitors import Allowance, Quota

PREHEATED = 2
# A page that has not reported by now never loaded.
CLAIM_SECONDS = 30
START_SECONDS = 120
OPENING_SECONDS = 3
# One address may hold three quarters of the kernels, or else as many as a class needs.
CLASS_SIZE = 35
# Each start costs seconds of a core.
STARTS_AT_ONCE, STARTS_PER_SECOND = 200, 0.2

_log = logging.getLogger(__name__)


class OwnPython(KernelSpecManager):
    """Always the server's Python, whatever else this computer calls `python3`."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        command = [sys.executable, "-P", "-m", lean_kernel.__name__, "-f", "{connection_file}"]
        return KernelSpec(argv=command, language="python", display_name="Kaarttafel")


@dataclass
class Kernel:
    name: str
    manager: Any
    client: Any
    address: str = ""
    # Set once a page has claimed the kernel. It tells that page that the kernel is gone.
    farewell: Callable[[], None] | None = None


class Kernels:
    def __init__(self, manager: Any, limit: int, environment: dict[str, str], sockets: Quota) -> None:
        self._manager = manager
        self._sockets = sockets
        self._places = Quota(limit, max(CLASS_SIZE, 3 * limit // 4))
        self._starts = Allowance(STARTS_AT_ONCE, STARTS_PER_SECOND)
        self._limit = limit
        self._environment = environment
        self._spare: deque[asyncio.Task[Kernel]] = deque()
        self._taken: dict[str, Kernel] = {}
        self._waiting = 0
        self._tasks: set[asyncio.Task[Any]] = set()
        # Jupyter loses track of a process whose launch or shutdown is cancelled halfway, so these always finish.
        self._finishing: set[asyncio.Task[Any]] = set()
        # Thirty kernels that start together would all be late. Started in turn, the first ones are ready soon.
        self._starting = asyncio.Semaphore(os.cpu_count() or 1)
        self._preheat()
        self._spawn(self._watch())

    def has_room(self, address: str) -> bool:
        sockets = PER_KERNEL - (KERNEL_CHANNELS if self._spare else 0)
        return self._places.has_room(address) and self._starts.has_room(address) and self._has_sockets(sockets)

    def take(self, address: str) -> "asyncio.Task[Kernel]":
        """A kernel for one page, which must `claim` it in time. Its place counts as taken from this call on."""
        self._waiting += 1
        self._places.take(address)
        self._starts.take(address)
        return self._spawn(self._hand_over(self._spare.popleft() if self._spare else self._launch(), address))

    async def _hand_over(self, start: "asyncio.Task[Kernel]", address: str) -> Kernel:
        try:
            kernel = await start
            if not await kernel.manager.is_alive():
                await self._end(kernel)
                kernel = await self._start()
        except BaseException:
            self._give_back(address)
            raise
        finally:
            self._waiting -= 1
        kernel.address = address
        self._taken[kernel.name] = kernel
        return kernel

    def _has_sockets(self, count: int) -> bool:
        return self._sockets.has_room(None, count)

    def _launch(self) -> "asyncio.Task[Kernel]":
        self._sockets.take(None, KERNEL_CHANNELS)
        return self._spawn(self._start())

    def _give_back(self, address: str) -> None:
        self._places.give_back(address)
        self._sockets.give_back(None, KERNEL_CHANNELS)

    def await_claim(self, kernel: Kernel) -> None:
        """The page is on its way to the browser."""

        def end_if_unclaimed() -> None:
            if not kernel.farewell:
                self.release(kernel.name)

        loop = asyncio.get_running_loop()
        loop.call_later(CLAIM_SECONDS, end_if_unclaimed)
        # On a teacher's laptop the browser needs the same cores right now, so wait if there is still a spare kernel.
        loop.call_later(OPENING_SECONDS if self._spare else 0, self._preheat)

    def claim(self, name: str, farewell: Callable[[], None]) -> bool:
        kernel = self._taken.get(name)
        if kernel is None or kernel.farewell:
            return False
        kernel.farewell = farewell
        return True

    def release(self, name: str) -> None:
        if kernel := self._taken.pop(name, None):
            if kernel.farewell:
                kernel.farewell()
            self._give_back(kernel.address)
            self._spawn(self._end(kernel))
            self._preheat()

    async def stop(self) -> None:
        self._limit = 0
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await asyncio.gather(*self._finishing, return_exceptions=True)
        await self._manager.shutdown_all(now=True)

    def _preheat(self) -> None:
        wanted = min(PREHEATED, self._limit - len(self._taken) - self._waiting)
        while len(self._spare) < wanted and self._has_sockets(KERNEL_CHANNELS):
            self._spare.append(self._launch())

    async def _start(self) -> Kernel:
        async with self._starting:
            environment = {**os.environ, **self._environment}
            name = await self._finish(self._manager.start_kernel(kernel_name="python3", env=environment))
            manager = self._manager.get_kernel(name)
            kernel = Kernel(name, manager, manager.client())
            try:
                kernel.client.start_channels(hb=False, stdin=False, control=False)
                await kernel.client.wait_for_ready(START_SECONDS)
                await run_quietly(kernel, "import kaarttafel.widgets.dashboards; del kaarttafel")
            except BaseException:
                await self._end(kernel)
                raise
            return kernel

    async def _end(self, kernel: Kernel) -> None:
        kernel.client.stop_channels()
        if kernel.name in self._manager:
            await self._finish(self._manager.shutdown_kernel(kernel.name, now=True))

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(1)
            for kernel in list(self._taken.values()):
                if not await kernel.manager.is_alive():
                    self.release(kernel.name)

    def _spawn(self, work: Coroutine[Any, Any, Any]) -> "asyncio.Task[Any]":
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _finish(self, work: Coroutine[Any, Any, Any]) -> Any:
        task = asyncio.create_task(work)
        self._finishing.add(task)
        task.add_done_callback(self._finishing.discard)
        return await asyncio.shield(task)


async def run_quietly(kernel: Kernel, code: str) -> None:
    reply = await kernel.client.execute(code, silent=True, reply=True, timeout=START_SECONDS)
    if reply["content"]["status"] != "ok":
        _log.warning("A kernel could not be prepared: %s", reply["content"].get("ename"))
