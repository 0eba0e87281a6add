"""The zip files of the export, and the bytecode in them."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

from kaarttafel.site.export import tools

# The parts of the standard library that Pyodide and a table import when they start. Bytecode is nearly twice the
# download, so the rest stays source. `benchmarks/static_site.py` names any module that is missing here.
AT_THE_START = """
    __future__ _colorize _opcode_metadata _py_warnings _pyodide _ssl _weakrefset annotationlib ast asyncio base64 bisect
    bz2 codeop collections compression concurrent/__init__ concurrent/futures/__init__ concurrent/futures/_base
    concurrent/futures/thread contextlib contextvars copy copyreg csv dataclasses datetime decimal difflib dis
    encodings/__init__ encodings/aliases encodings/cp437 encodings/utf_8 enum fnmatch fractions functools glob hashlib
    heapq hmac html/__init__ html/entities importlib/__init__ importlib/_abc importlib/abc inspect ipaddress json
    keyword linecache locale logging/__init__ lzma numbers opcode operator pathlib platform pyodide/__init__
    pyodide/_package_loader pyodide/_state pyodide/code pyodide/common pyodide/ffi pyodide/webloop queue random re
    reprlib secrets selectors shutil signal socket ssl statistics string struct subprocess tempfile textwrap threading
    token tokenize tomllib traceback types typing urllib/__init__ urllib/parse warnings weakref zipfile
"""


def python_archive(files: Mapping[str, bytes]) -> bytes:
    """A zip for Pyodide, in which each `NAME.py` has become `NAME.pyc`. Compiling would take most of every start."""
    return zipped(compiled(files))


def standard_library(original: Path) -> bytes:
    """Pyodide's own archive, with bytecode for what every start imports."""
    files = unzipped(original)
    starts = tuple(f"{module}{end}" for module in AT_THE_START.split() for end in (".py", "/"))
    needed = {name: files.pop(name) for name in list(files) if name.startswith(starts)}
    return zipped(compiled(needed) | files)


def compiled(files: Mapping[str, bytes]) -> dict[str, bytes]:
    bytecode = tools.converted("bytecode", {name: content for name, content in files.items() if name.endswith(".py")})
    return {f"{name}c" if name in bytecode else name: bytecode.get(name, content) for name, content in files.items()}


def zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            # Without dates, the same files give the same archive.
            entry = zipfile.ZipInfo(name)
            # A web server must be able to read what is unpacked from it.
            entry.create_system, entry.external_attr = 3, (0o40755 if entry.is_dir() else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unzipped(archive: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}
