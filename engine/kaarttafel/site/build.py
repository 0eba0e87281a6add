"""Building both editions, when the build that is there is stale or damaged."""

import errno
import shutil
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatch
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock, Timeout

from kaarttafel.analysis.cache import cache_folder
from kaarttafel.core.folders import PACKAGE, sources
from kaarttafel.site import draft, edition, editions, frame, manifest
from kaarttafel.words import LANGUAGES, BadInput, quoted, say

KIND = "build"
FEWEST_FREE_BYTES = 1_000_000
# Libraries whose version shows in the built pages.
LIBRARIES = ("jupyter-book", "myst-nb", "pandas", "plotly", "sphinx", "sphinx-design")


class BuildFailed(Exception):
    """Carries what Sphinx said. If it names `pages`, such as `nl/analysis/odds`, all others were built."""

    def __init__(self, report: str, pages: frozenset[str] = frozenset()) -> None:
        super().__init__(report)
        self.pages = pages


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
    work = Build(folder, only, editions, lang)
    with work.locked():
        return work.folder, work.finish()


class Build:
    """The steps of a build: within `locked`, a `draft` if one is wanted, and then `finish`."""

    def __init__(self, folder: Path | None, only: Sequence[str], languages: Sequence[str], lang: str) -> None:
        for pattern in only:
            if not any(fnmatch(page, pattern) for page in edition.pages()):
                raise BadInput("hosting.no_page", typed=quoted(pattern))
        self.folder, self.lang = (folder or usual_folder()).resolve(), lang
        self._only, self._languages = list(only), list(languages)
        self._wanted: dict[str, str] = {}
        self._current: manifest.Manifest | None = None
        self._is_from_nothing = False

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other builds out, and mark a stale folder as unfinished. Another thread may end this."""
        lock = FileLock(self.folder.with_name(f".{self.folder.name}.lock"), thread_local=False)
        try:
            with self._writing():
                if self.folder != usual_folder().resolve():
                    manifest.refuse_if_foreign(self.folder, KIND)
                try:
                    lock.acquire(timeout=0)
                except Timeout:
                    print(say("hosting.waiting", self.lang), file=sys.stderr)
                    lock.acquire()
                self._begin()
            yield
        finally:
            lock.release()

    def draft(self, meanwhile: Callable[[], object]) -> frozenset[str]:
        """Make a draft, if that saves a wait, and name the pages that it lacks. `finish` reports any trouble."""
        if not self._is_from_nothing:
            return frozenset()
        with self._writing():
            slow = frozenset(
                f"{lang}/{page}"
                for lang in self._languages
                for page in edition.chosen(self._only)
                if (source := sources() / "book" / lang / f"{page}.md").is_file()
                and draft.is_slow(page, source.read_text(encoding="utf-8-sig", errors="replace"))
            )
            if slow:
                statuses, _ = editions.run(self.folder / edition.DRAFT, self._only, self._languages, "draft", meanwhile)
                return slow if statuses <= {0, edition.WARNED} else frozenset()
        return frozenset()

    def finish(self, stopping: threading.Event | None = None) -> str:
        """Build all that is stale, and give the warnings. With `stopping` it runs in the background, until that."""
        if self._current:
            return self._current.warnings
        with self._writing():
            mode: edition.Mode = "background" if stopping else "whole"
            statuses, report = editions.run(self.folder, self._only, self._languages, mode, stopping=stopping)
            if not statuses <= {0, edition.WARNED}:
                raise self._failure(statuses, report)
            shutil.copyfile(frame.plotly_script(), self.folder / "plotly.min.js")
            shutil.copytree(frame.THEME / "static", self.folder / "_static", dirs_exist_ok=True)
            (self.folder / "index.html").write_text(frame.render("languages.html", "en"), encoding="utf-8")
            manifest.Manifest(KIND, self._wanted, report).finish(self.folder)
        return report

    def _begin(self) -> None:
        self._wanted = {**stamps(), "selection": repr((self._only, self._languages, edition.pages()))}
        found = manifest.verified(self.folder) or manifest.Manifest()
        changed = {key for key, value in self._wanted.items() if found.made_from.get(key) != value}
        if not changed:
            self._current = found
            return
        manifest.Manifest(KIND).begin(self.folder)
        # Sphinx redoes the pages that were edited. It cannot know that the engine changed, and it warns only once.
        self._is_from_nothing = changed != {"pages"} or bool(found.warnings)
        if self._is_from_nothing:
            manifest.empty(self.folder)
        print(say("hosting.building", self.lang), file=sys.stderr)

    def _failure(self, statuses: set[int], report: str) -> Exception:
        # Sphinx reports a full disk as a traceback, if there is still room to write one.
        if f"[Errno {errno.ENOSPC}]" in report or shutil.disk_usage(self.folder).free < FEWEST_FREE_BYTES:
            return BadInput("hosting.disk_full")
        if not statuses <= {0, edition.WARNED, edition.INCOMPLETE}:
            return BuildFailed(report)
        pages = (f"{lang}/{page}" for lang in self._languages for page in edition.failed(self.folder / lang))
        return BuildFailed(report, frozenset(pages))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BadInput("hosting.cannot_write", folder=self.folder, cause=error.strerror or error) from None
