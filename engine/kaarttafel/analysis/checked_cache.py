"""Numba's cache, made safe to share and to damage.

Numba trusts what it reads, so a damaged file is a traceback or a crash. It also lets two processes compile the same
code at once, and write to one index.
"""

# Numba's cache has no annotations.
# mypy: allow-untyped-calls

import hashlib
from pathlib import Path
from typing import Any

from filelock import FileLock
from numba.core.caching import IndexDataCacheFile
from numba.core.compiler_lock import global_compiler_lock

SUM_BYTES = hashlib.sha256().digest_size


class CheckedFiles(IndexDataCacheFile):
    """A damaged file counts as a missing one, so its code is compiled and saved again."""

    def save(self, key: object, data: object) -> None:
        with FileLock(f"{self._index_path}.lock"):
            super().save(key, data)

    def _dump(self, value: object) -> bytes:
        # Unpickling ignores what follows the pickle.
        data: bytes = super()._dump(value)
        return data + hashlib.sha256(data).digest()

    def _load_data(self, name: str) -> Any:
        data = Path(self._data_path(name)).read_bytes()
        if hashlib.sha256(data[:-SUM_BYTES]).digest() != data[-SUM_BYTES:]:
            raise FileNotFoundError(name)
        return super()._load_data(name)

    def _load_index(self) -> Any:
        try:
            return super()._load_index()
        except Exception:
            return {}


def check_cache_of(function: Any) -> None:
    """Numba has no setting for this. With its compiler turned off, a function has no cache at all."""
    if not hasattr(function, "_cache"):
        return
    files, compile_for = function._cache._cache_file, function.compile
    files.__class__ = CheckedFiles

    def compile_once(signature: object) -> object:
        """A process that waits here then finds the other's work in the cache."""
        name = hashlib.sha256(str(signature).encode()).hexdigest()[:16]
        with global_compiler_lock, FileLock(f"{files._index_path}.{name}.lock"):
            return compile_for(signature)

    function.compile = compile_once
