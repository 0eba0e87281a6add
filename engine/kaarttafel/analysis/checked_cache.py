"""Numba's cache files with a checksum. Numba trusts what it reads: a damaged file is a traceback, or a crash."""

# Numba's cache has no annotations.
# mypy: allow-untyped-calls

import hashlib
from pathlib import Path
from typing import Any

from numba.core.caching import IndexDataCacheFile

SUM_BYTES = hashlib.sha256().digest_size


class CheckedFiles(IndexDataCacheFile):
    """A damaged file counts as a missing one, so its code is compiled and saved again."""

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
    if hasattr(function, "_cache"):
        function._cache._cache_file.__class__ = CheckedFiles
