"""Building both editions side by side, when the build that is there is stale or damaged."""

import errno
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from fnmatch import fnmatch
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock, Timeout
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from kaarttafel.analysis.cache import cache_folder
from kaarttafel.core.folders import PACKAGE, sources
from kaarttafel.site import edition, frame, manifest
from kaarttafel.words import LANGUAGES, BadInput, quoted, say

KIND = "build"
FEWEST_FREE_BYTES = 1_000_000
# Libraries whose version shows in the built pages.
LIBRARIES = ("jupyter-book", "myst-nb", "pandas", "plotly", "sphinx", "sphinx-design")
# Sphinx reports `reading sources... [ 40%] page`. Reading runs the chapters, and takes most of the time.
_STEP = re.compile(r"\.\.\. \[ *(\d+)%\] (\S+)")
# Lines that Jupyter logs whenever it starts a kernel.
_CHATTER = re.compile(r"\[IPKernelApp\]|# .* INFO traitlets|\s*$")


class BuildFailed(Exception):
    """Carries what Sphinx said."""


def usual_folder() -> Path:
    """`_build/site` in a checkout, and the user's cache for an installed package."""
    if sources().is_relative_to(PACKAGE):
        return cache_folder() / "site" / version("kaarttafel")
    return sources() / "_build" / "site"


def stamps() -> dict[str, str]:
    """Hashes of the pages, and of all else that affects the build. A checkout and its wheel give the same."""
    book = manifest.files_in(sources() / "book")
    pages = {name: path for name, path in book.items() if name.endswith(".md")} | {"toc": sources() / "_toc.yml"}
    engine = {name: path for name, path in manifest.files_in(PACKAGE).items() if not name.startswith("sources/")}
    rest = {name: path for name, path in book.items() if name not in pages} | {"config": sources() / "_config.yml"}
    libraries = " ".join(version(name) for name in LIBRARIES)
    return {
        "pages": manifest.digest(pages.items()),
        "engine": f"{manifest.digest([*engine.items(), *rest.items()])} {libraries}",
    }


def build(
    folder: Path | None = None, *, only: Sequence[str] = (), editions: Sequence[str] = LANGUAGES, lang: str = "en"
) -> tuple[Path, str]:
    """Bring the site up to date, and give its folder and Sphinx's warnings.

    `only` holds patterns of pages, such as `play/*`, for a quick preview. `lang` is the language of the progress.
    """
    for pattern in only:
        if not any(fnmatch(page, pattern) for page in edition.pages()):
            raise BadInput("hosting.no_page", typed=quoted(pattern))
    folder = (folder or usual_folder()).resolve()
    try:
        if folder != usual_folder().resolve():
            manifest.refuse_if_foreign(folder, KIND)
        with _lock(folder, lang):
            return folder, _refresh(folder, list(only), list(editions), lang)
    except OSError as error:
        raise BadInput("hosting.cannot_write", folder=folder, cause=error.strerror or error) from None


def _lock(folder: Path, lang: str) -> FileLock:
    lock = FileLock(folder.with_name(f".{folder.name}.lock"))
    try:
        with lock.acquire(timeout=0):
            pass
    except Timeout:
        print(say("hosting.waiting", lang), file=sys.stderr)
    return lock


def _refresh(folder: Path, only: list[str], editions: list[str], lang: str) -> str:
    wanted = {**stamps(), "selection": repr((only, editions, edition.pages()))}
    found = manifest.verified(folder) or manifest.Manifest()
    changed = {key for key, value in wanted.items() if found.made_from.get(key) != value}
    if not changed:
        return found.warnings
    manifest.Manifest(KIND).begin(folder)
    # Sphinx redoes the pages that were edited. It cannot know that the engine changed, and it warns only once.
    if changed != {"pages"} or found.warnings:
        manifest.empty(folder)
    print(say("hosting.building", lang), file=sys.stderr)
    warnings = _run_editions(folder, only, editions)
    shutil.copyfile(frame.plotly_script(), folder / "plotly.min.js")
    shutil.copytree(frame.THEME / "static", folder / "_static", dirs_exist_ok=True)
    (folder / "index.html").write_text(frame.render("languages.html", "en"), encoding="utf-8")
    manifest.Manifest(KIND, wanted, warnings).finish(folder)
    return warnings


def _run_editions(folder: Path, only: list[str], editions: list[str]) -> str:
    columns = TextColumn("{task.description:<10}"), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    progress = Progress(*columns, TextColumn("{task.fields[page]}"), console=Console(stderr=True))
    environment = {**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"}
    with progress, ThreadPoolExecutor() as threads, ExitStack() as stack:
        runs = []
        for lang in editions:
            said = stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace"))
            command = [sys.executable, "-P", "-m", edition.__name__, str(os.getpid()), lang, str(folder), *only]
            process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=said,
                env=environment,
                encoding="utf-8",
                errors="replace",
            )
            stack.callback(process.terminate)
            runs.append((threads.submit(_follow, process, progress, lang), said))
        report = ""
        for run, said in runs:
            if run.result():
                said.seek(0)
                report += "".join(line for line in said if not _CHATTER.match(line))
    if any(run.result() not in (0, edition.WARNED) for run, _ in runs):
        # Sphinx reports a full disk as a traceback, if there is still room to write one.
        if f"[Errno {errno.ENOSPC}]" in report or shutil.disk_usage(folder).free < FEWEST_FREE_BYTES:
            raise BadInput("hosting.disk_full")
        raise BuildFailed(report)
    return report


def _follow(process: "subprocess.Popen[str]", progress: Progress, lang: str) -> int:
    task = progress.add_task(say("site.language", lang), total=100, page="")
    reached = 0
    with process:
        for line in process.stdout or ():
            step = _STEP.search(line)
            if step and int(step[1]) > reached:
                before, reached = reached, int(step[1])
                progress.update(task, completed=0.95 * reached, page=step[2])
                if not progress.console.is_terminal and reached // 10 > before // 10:
                    print(f"{lang} {reached:3}% {step[2]}", file=sys.stderr)
    progress.update(task, completed=100, page="", visible=progress.console.is_terminal)
    return process.returncode
