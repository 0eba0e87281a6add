"""Where Numba keeps compiled code, made safe to share and to damage.

Numba trusts what it reads, so a damaged file is a traceback or a crash. It also lets two processes compile the same
code at once, and write to one index. So each signature of a function gets a folder, with a lock and a checksum.
"""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import numba
from filelock import FileLock
from numba.core.compiler_lock import global_compiler_lock

# One version of the product fills four.
MOST_FOLDERS = 12


class Locator:
    """For Numba's hook `CACHE_LOCATOR_CLASSES`. The folder's name is the whole cache key; file dates do not count."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    @classmethod
    def from_function(cls, function: Any, source: str) -> Self:
        return cls(function.cache_folder)

    def get_cache_path(self) -> str:
        return self._folder

    def ensure_cache_path(self) -> None:
        Path(self._folder).mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return ""

    def get_disambiguator(self) -> str:
        return ""


def keep_in(root: Path, entry_point: Any) -> None:
    """Keep a Numba function's code under `root`. If that cannot be written, the code lasts as long as the process."""
    compile_for, name = entry_point.compile, f"{entry_point.__module__}.{entry_point.__qualname__}"

    def compile_once(signature: object) -> object:
        folder = root / hashlib.sha256(f"{name}{signature}".encode()).hexdigest()[:16]
        with global_compiler_lock, suppress(OSError), ExitStack() as stack:
            with suppress(OSError):
                stack.enter_context(_checked(folder))
                _cache_in(folder, entry_point)
                _remove_oldest(root)
            compile_for(signature)
        # Numba has the code by now, also if saving it failed.
        return compile_for(signature)

    # Numba has no hook around loading and saving, so this wraps the public method that does both.
    entry_point.compile = compile_once


def _remove_oldest(used: Path) -> None:
    """Each version of the sources leaves a folder beside this one."""
    used.touch()
    for folder in sorted(used.parent.iterdir(), key=lambda one: one.stat().st_mtime)[:-MOST_FOLDERS]:
        shutil.rmtree(folder, ignore_errors=True)


def _cache_in(folder: Path, entry_point: Any) -> None:
    settings: Any = numba.config
    usual, settings.CACHE_LOCATOR_CLASSES = settings.CACHE_LOCATOR_CLASSES, f"{__name__}.{Locator.__name__}"
    try:
        entry_point.py_func.cache_folder = str(folder)
        entry_point.enable_caching()
    finally:
        settings.CACHE_LOCATOR_CLASSES = usual


@contextmanager
def _checked(folder: Path) -> Iterator[None]:
    """Lock a folder, so that one process compiles and the others load its work. Delete files with a wrong checksum."""
    folder.mkdir(parents=True, exist_ok=True)
    checksum = folder / "checksum"
    with FileLock(folder / "lock"):
        if not checksum.exists() or checksum.read_bytes() != _digest(folder):
            for path in folder.glob("*.nb?"):
                path.unlink()
        yield
        checksum.write_bytes(_digest(folder))


def _digest(folder: Path) -> bytes:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(folder.glob("*.nb?")))).digest()
