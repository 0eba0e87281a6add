"""What the export takes from npm, and the steps that it runs under Node."""

import hashlib
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from filelock import FileLock

from kaarttafel.analysis.cache import cache_folder
from kaarttafel.site import manifest, npm
from kaarttafel.words import BadInput

HERE = Path(__file__).parent
KEPT_RESULTS = 12


def packages(lang: str = "en") -> Path:
    """The folder `node_modules` with all that `package-lock.json` pins."""
    folder = npm.fetched(HERE, "pyodide", lang).parent
    if shutil.which("node") is None:
        raise BadInput("hosting.no_npm", package="pyodide")
    return folder


def converted(step: Literal["bytecode", "png"], files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Each file after that step of `tools.mjs`. The latest results are kept in the user's cache."""
    key = hashlib.sha256(step.encode() + (HERE / "tools.mjs").read_bytes() + (HERE / "package-lock.json").read_bytes())
    for name, content in sorted(files.items()):
        key.update(name.encode() + hashlib.sha256(content).digest())
    results = cache_folder() / "export"
    folder = results / key.hexdigest()[:16]
    flat = {name: quote(name, safe="") for name in files}
    with FileLock(results.with_suffix(".lock")):
        if not manifest.verified(folder):
            manifest.Manifest(step).begin(folder)
            _run(step, {flat[name]: content for name, content in files.items()}, folder)
            manifest.Manifest(step).finish(folder)
        folder.touch()
        for old in sorted(results.iterdir(), key=lambda path: path.stat().st_mtime)[:-KEPT_RESULTS]:
            shutil.rmtree(old, ignore_errors=True)
        return {name: (folder / flat[name]).read_bytes() for name in files}


def _run(step: str, files: Mapping[str, bytes], target: Path) -> None:
    with tempfile.TemporaryDirectory() as source:
        for name, content in files.items():
            (Path(source) / name).write_bytes(content)
        command = [shutil.which("node") or "node", HERE / "tools.mjs", step, packages(), source, target]
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, errors="replace")
    if done.returncode:
        # Node prints the line of code first, and Python its traceback.
        errors = [line for line in done.stderr.splitlines() if "Error" in line and len(line) < 300]
        raise BadInput("hosting.node_failed", cause=errors[-1].strip() if errors else done.returncode)
