"""A disk cache of answers. If it is damaged or unwritable, answers are just computed again."""

import contextlib
import hashlib
import json
from pathlib import Path
from typing import Any

from kaarttafel.analysis.cache import cache_folder


def recall(question: str) -> Any:
    """The answer that was kept, or None. `question` must name all that it depends on, the code included."""
    with contextlib.suppress(OSError):
        check, _, body = _path(question).read_bytes().partition(b"\n")
        if check == _checksum(question, body):
            return json.loads(body)
    return None


def keep(question: str, answer: object) -> None:
    """A write that is cut short fails its checksum later."""
    body = json.dumps(answer, allow_nan=False).encode()
    with contextlib.suppress(OSError):
        _path(question).parent.mkdir(parents=True, exist_ok=True)
        _path(question).write_bytes(_checksum(question, body) + b"\n" + body)


def _path(question: str) -> Path:
    return cache_folder() / "results" / hashlib.sha256(question.encode()).hexdigest()[:32]


def _checksum(question: str, body: bytes) -> bytes:
    return hashlib.sha256(question.encode() + body).hexdigest().encode()
