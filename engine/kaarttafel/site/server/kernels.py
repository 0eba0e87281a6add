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

PREHEATED = 2
# A page that has not reported by now never loaded.
CLAIM_SECONDS = 30
START_SECONDS = 120
OPENING_SECONDS = 3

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
    # Set once a page has claimed the kernel. It tells that page that the kernel is gone.
    farewell: Callable[[], None] | None = None


class Kernels:
    def __init__(self, manager: Any, limit: int, environment: dict[str, str]) -> None:
        self._manager = manager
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

    def is_full(self) -> bool:
        return len(self._taken) + self._waiting >= self._limit

    def take(self) -> "asyncio.Task[Kernel]":
        """A kernel for one page, which must `claim` it in time. Its place counts as taken from this call on."""
        self._waiting += 1
        return self._spawn(self._hand_over(self._spare.popleft() if self._spare else self._spawn(self._start())))

    async def _hand_over(self, start: "asyncio.Task[Kernel]") -> Kernel:
        try:
            kernel = await start
            if not await kernel.manager.is_alive():
                await self._end(kernel)
                kernel = await self._start()
        finally:
            self._waiting -= 1
        self._taken[kernel.name] = kernel
        return kernel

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
        while len(self._spare) < min(PREHEATED, self._limit - len(self._taken) - self._waiting):
            self._spare.append(self._spawn(self._start()))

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
        _log.warning("A kernel could not be prepared: %s", reply["content"].get("evalue"))
