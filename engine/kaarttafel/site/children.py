"""Priority and lifetime of the processes that the server and the build start."""

import os
import sys
import threading
import time
from contextlib import suppress

import psutil

NICENESS = 5


def step_back(steps: int = 1) -> None:
    """Lower this process's priority, so that the server's own process, which answers the lessons, comes first."""
    with suppress(psutil.Error):
        process = psutil.Process()
        lower = process.nice() + steps * NICENESS
        process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS if sys.platform == "win32" else lower)


def end_with(parent_id: int) -> None:
    """End this process as soon as its parent has ended, even by a crash."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(parent_id)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
