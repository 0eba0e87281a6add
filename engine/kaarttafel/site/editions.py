"""Running the editions' processes side by side, and showing how far they are."""

import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from kaarttafel.site import edition
from kaarttafel.words import say

# Sphinx reports `reading sources... [ 40%] page`. Reading runs the chapters, and takes most of the time.
_STEP = re.compile(r"\.\.\. \[ *(\d+)%\] (\S+)")
# Lines that Jupyter logs whenever it starts a kernel.
_CHATTER = re.compile(r"\[IPKernelApp\]|# .* INFO traitlets|\s*$")


def run(
    folder: Path,
    only: Sequence[str],
    editions: Sequence[str],
    mode: edition.Mode,
    meanwhile: Callable[[], object] | None = None,
    stopping: threading.Event | None = None,
) -> tuple[set[int], str]:
    """Give the exit statuses, and what the editions that had any trouble said. `stopping` ends them early."""
    columns = TextColumn("{task.description:<10}"), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    console = Console(stderr=True)
    progress = Progress(*columns, TextColumn("{task.fields[page]}"), console=console, disable=mode == "background")
    environment = {**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"}
    with progress, ThreadPoolExecutor() as threads, ExitStack() as stack:
        runs = {}
        for lang in editions:
            said = stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace"))
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", edition.__name__, str(os.getpid()), mode, lang, str(folder), *only],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=said,
                env=environment,
                encoding="utf-8",
                errors="replace",
                # Ctrl+C is for the command, which ends them. They would report it as a failure of their own.
                process_group=0,
            )
            stack.callback(_end, process)
            runs[threads.submit(_follow, process, progress, lang)] = said
        if meanwhile:
            meanwhile()
        while wait(runs, timeout=0.1).not_done:
            if stopping and stopping.is_set():
                return {edition.BROKEN}, ""
        report = ""
        for status, said in runs.items():
            if status.result():
                said.seek(0)
                report += "".join(line for line in said if not _CHATTER.match(line))
    return {status.result() for status in runs}, report


def _end(process: "subprocess.Popen[str]") -> None:
    """With the kernel of its chapter, which would take a second to notice."""
    if process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            kernels = psutil.Process(process.pid).children(recursive=True)
            process.kill()
            for kernel in kernels:
                kernel.kill()


def _follow(process: "subprocess.Popen[str]", progress: Progress, lang: str) -> int:
    task = progress.add_task(say("site.language", lang), total=100, page="")
    reached = 0
    with process:
        for line in process.stdout or ():
            step = _STEP.search(line)
            if step and int(step[1]) > reached:
                before, reached = reached, int(step[1])
                progress.update(task, completed=0.95 * reached, page=step[2])
                if not (progress.console.is_terminal or progress.disable) and reached // 10 > before // 10:
                    print(f"{lang} {reached:3}% {step[2]}", file=sys.stderr)
    progress.update(task, completed=100, page="", visible=progress.console.is_terminal)
    return process.returncode
