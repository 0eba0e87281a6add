"""The server's own process answers the lessons; all that it starts steps back for it."""

import sys
from contextlib import suppress

import psutil

NICENESS = 5


def step_back() -> None:
    with suppress(psutil.Error):
        process = psutil.Process()
        process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS if sys.platform == "win32" else process.nice() + NICENESS)
