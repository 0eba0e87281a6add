"""The real server and a real browser, for tests and benchmarks."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Coroutine, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import psutil
from playwright.sync_api import Browser, sync_playwright

from run import BROWSERS

T = TypeVar("T")
# Generous, since a first visit to a dashboard may wait for the compiler on a busy machine.
PATIENCE_MS = 90_000
# The command, listening to Ctrl+C even if the tests run in the background of a shell, which turns that signal off.
_HEAR = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
INTERRUPTIBLE = (sys.executable, "-c", f"{_HEAR}; from kaarttafel.cli import main; main()")


@dataclass(frozen=True)
class Server:
    """`url` ends in a slash."""

    url: str
    process: psutil.Process

    def family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def kernels(self) -> list[psutil.Process]:
        return [child for child in self.process.children(recursive=True) if "lean_kernel" in _command(child)]

    def wait_until_idle(self) -> None:
        """Until the workers have warmed up and the spare kernels wait: two seconds without work."""
        used = -1.0
        while True:
            before, used = used, 0.0
            for process in self.family():
                with suppress(psutil.NoSuchProcess):
                    used += sum(process.cpu_times()[:2])
            if abs(used - before) < 0.05:
                return
            time.sleep(2)


def kill_family(pid: int) -> None:
    """A process and all that it has started, some of which may end by themselves meanwhile."""
    parent = psutil.Process(pid)
    for process in [parent, *parent.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def survivors(processes: list[psutil.Process]) -> list[psutil.Process]:
    """Those that still run after a minute. In a container nobody may collect an orphan that has ended."""

    def runs(process: psutil.Process) -> bool:
        with suppress(psutil.NoSuchProcess):
            return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
        return False

    deadline = time.monotonic() + 60
    while any(map(runs, processes)) and time.monotonic() < deadline:
        time.sleep(0.1)
    return list(filter(runs, processes))


def _command(process: psutil.Process) -> str:
    try:
        return " ".join(process.cmdline())
    except psutil.NoSuchProcess:
        return ""


@contextmanager
def serving(
    *flags: str | Path,
    python: str = sys.executable,
    env: Mapping[str, str] | None = None,
    program: Sequence[str] = ("-m", "kaarttafel"),
) -> Iterator[Server]:
    """`kaarttafel serve` on a free port of loopback. Its rooms are thrown away, unless `--data` is given."""
    command = [python, *program, "serve", "--port", "0", "--no-browser", "--json", *flags]
    rooms = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    variables = {**os.environ, "KAARTTAFEL_DATA": rooms.name, **(env or {})}
    with rooms, subprocess.Popen(command, stdout=subprocess.PIPE, env=variables, text=True) as process:
        try:
            announced = process.stdout.readline() if process.stdout else ""
            if not announced:
                raise RuntimeError("The server did not start")
            yield Server(json.loads(announced)["url"], psutil.Process(process.pid))
        finally:
            process.terminate()


def chromium_program() -> str | None:
    """The browser that `KAARTTAFEL_BROWSER` names, else Chromium or Chrome on the path, else Playwright's own."""
    return os.environ.get("KAARTTAFEL_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)


def run_apart(work: Coroutine[Any, Any, T]) -> T:
    """`asyncio.run` on a thread of its own: after a browser test, Playwright's loop occupies this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_program())
        yield browser
        browser.close()
