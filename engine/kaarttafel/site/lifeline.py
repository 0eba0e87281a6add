"""A child process learns that its parent is gone, however it went, from the end of its standard input."""

import os
from typing import IO


def take_input() -> IO[bytes]:
    """Standard input under a handle of its own: on Windows, a thread that waits on the usual one blocks imports."""
    line = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return line


def end_with(line: IO[bytes]) -> None:
    os.read(line.fileno(), 1)
    os._exit(1)
