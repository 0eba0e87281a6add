"""The Python that the export runs: what every table needs, and the parts that are loaded when they are first imported.

`answering.PARTS` names the modules of each part.
"""

import importlib.util
import re
import subprocess
import sys
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

from filelock import FileLock

from kaarttafel.analysis import stored
from kaarttafel.analysis.cache import cache_folder
from kaarttafel.core.folders import PACKAGE, sources
from kaarttafel.site import manifest
from kaarttafel.site.export.archives import unzipped
from kaarttafel.words import BadInput, say

Files = dict[str, bytes]

ANALYSIS = ("analysis/", "reports/")
NOT_IN_THE_BROWSER = ("cli/", "rooms/", "site/", "sources/", "widgets/")
ONLY_FOR_THE_BUILD = "analysis/stored/topics/house_rules.json"
JOINING = ("widgets/qr.py", "site/export/answering.py", "site/export/web_workers.py")
# NumPy's own wheel for the Pyodide of `package-lock.json`.
NUMPY, NUMPY_HASH = "numpy==2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
PYODIDE_TAGS = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
# Its tests, type stubs, files for C programs, and the subpackages that we never import.
_NOT_OF_NUMPY = re.compile(
    r"/(tests|include|_examples|f2py|fft|polynomial|testing|_pyinstaller)/|\.(pyi|a|pxd)$|_tests\."
)


def prepare(lang: str = "en") -> None:
    """Refuse at once if something is missing."""
    if not importlib.util.find_spec("ziglang"):
        raise BadInput("hosting.no_linker")
    if stale := [name for name in stored.topic_names() if not stored.is_fresh(name)]:
        raise BadInput("hosting.stale_figures", topic=stale[0])
    _numpy_wheel(lang)


def table_files() -> Files:
    """The presenter with all that it needs, laid out as the wheel is."""
    lessons = manifest.files_in(sources() / "book/lessons")
    own = _own(name for name in _package() if name in JOINING or not name.startswith(NOT_IN_THE_BROWSER + ANALYSIS))
    own |= {f"kaarttafel/sources/book/lessons/{name}": path.read_bytes() for name, path in lessons.items()}
    return own | _libraries("attrs", "beautifulsoup4", "cattrs", "segno", "typing-extensions")


def parts() -> dict[str, Files]:
    numpy = {name: content for name, content in unzipped(_numpy_wheel()).items() if not _NOT_OF_NUMPY.search(name)}
    analysis = _own(name for name in _package() if name.startswith(ANALYSIS) and name != ONLY_FOR_THE_BUILD)
    analysis |= _libraries("platformdirs")
    analysis["kaarttafel/analysis/compiler/compiled.so"] = _compiled_library()
    return {"analysis": analysis, "numpy": numpy, "openpyxl": _libraries("openpyxl", "et-xmlfile")}


def _compiled_library() -> bytes:
    from kaarttafel.analysis.compiler import webassembly
    from kaarttafel.analysis.president.simulator import compiled, table_tasks
    from kaarttafel.analysis.thirty_one.best_play import walks
    from kaarttafel.analysis.thirty_one.evening import compiled as evenings
    from kaarttafel.analysis.thirty_one.exact_edge import sweep

    return webassembly.library([compiled, table_tasks, sweep, walks, evenings])


def _package() -> list[str]:
    return [name for name in manifest.files_in(PACKAGE) if not name.endswith((".js", ".ts", ".css"))]


def _own(names: Iterable[str]) -> Files:
    return {f"kaarttafel/{name}": (PACKAGE / name).read_bytes() for name in names}


def _libraries(*names: str) -> Files:
    """Installed libraries in pure Python, with their licences."""
    files = (file for name in names for file in distribution(name).files or ())
    return {file.as_posix(): file.read_binary() for file in files if file.suffix == ".py" or "LICEN" in file.name}


def _numpy_wheel(lang: str = "en") -> Path:
    """Fetched once by pip, which knows this computer's mirror and checks the hash."""
    folder = cache_folder() / "wheels" / NUMPY_HASH[:16]
    with FileLock(folder.with_suffix(".lock")):
        if not manifest.verified(folder):
            print(say("hosting.fetching_wheel", lang, package="NumPy"), file=sys.stderr)
            manifest.Manifest("wheel").begin(folder)
            manifest.empty(folder)
            (folder / "pin.txt").write_text(f"{NUMPY} --hash=sha256:{NUMPY_HASH}", encoding="utf-8")
            options = ("--disable-pip-version-check", "--no-deps", "--only-binary=:all:", *PYODIDE_TAGS)
            command = [sys.executable, "-m", "pip", "download", *options, "--requirement", "pin.txt"]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
            if done.returncode:
                raise BadInput("hosting.pip_failed", package="NumPy", cause=done.stderr.strip().rpartition("\n")[2])
            manifest.Manifest("wheel").finish(folder)
    return next(folder.glob("*.whl"))
