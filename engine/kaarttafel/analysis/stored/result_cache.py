"""A disk cache of answers. If it is full, damaged or unwritable, answers are just computed again."""

import contextlib
import hashlib
import json
import os
from pathlib import Path
from typing import Any

from kaarttafel.analysis.cache import cache_folder

MOST_BYTES = 200_000_000
# The least that a file takes on a disk.
_BLOCK = 4096


def recall(question: str) -> Any:
    """The answer that was kept, or None. `question` must name all that it depends on, the code included."""
    with contextlib.suppress(OSError):
        check, _, body = _path(question).read_bytes().partition(b"\n")
        if check == _checksum(question, body):
            with contextlib.suppress(OSError):
                os.utime(_path(question))
            return json.loads(body)
    return None


def keep(question: str, answer: object) -> None:
    """A write that is cut short fails its checksum later."""
    body = json.dumps(answer, allow_nan=False).encode()
    with contextlib.suppress(OSError):
        _path(question).parent.mkdir(parents=True, exist_ok=True)
        _path(question).write_bytes(_checksum(question, body) + b"\n" + body)
        _make_room(_path(question).parent)


def _make_room(folder: Path) -> None:
    """The answers that were used longest ago go first. Another process may be removing them too."""
    files = []
    for path in folder.iterdir():
        with contextlib.suppress(OSError):
            facts = path.stat()
            files.append((facts.st_mtime_ns, max(facts.st_size, _BLOCK), path))
    total = 0
    for _, size, path in sorted(files, reverse=True):
        total += size
        if total > MOST_BYTES:
            path.unlink(missing_ok=True)


def _path(question: str) -> Path:
    return cache_folder() / "results" / hashlib.sha256(question.encode()).hexdigest()[:32]


def _checksum(question: str, body: bytes) -> bytes:
    return hashlib.sha256(question.encode() + body).hexdigest().encode()
