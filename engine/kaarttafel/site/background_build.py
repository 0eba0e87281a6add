"""The book for the server: a draft that opens early, and the rest of the build behind it."""

import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from kaarttafel.site import edition
from kaarttafel.site.build import Build, BuildFailed
from kaarttafel.words import BadInput, Series, say


@dataclass(frozen=True)
class Book:
    """`slow` names the pages that the draft lacks, as `nl/analysis/odds`. When the build ends, `failed` gets those of
    them that it lacks too, or None if it broke off.
    """

    folder: Path
    slow: frozenset[str] = frozenset()
    failed: "Future[frozenset[str] | None]" = field(default_factory=Future)

    def folder_for(self, page: str) -> Path:
        """Sphinx rewrites its files in place, so none of them is served until it has ended."""
        failed = self.failed.result() if self.failed.done() else None
        is_built = failed is not None and page not in failed
        return self.folder if is_built or not self.slow else self.folder / edition.DRAFT


@contextmanager
def opened(build: Build, meanwhile: Callable[[], object]) -> Iterator[Book]:
    """The book, as soon as its lessons can be read. Leaving ends a build that still runs, which then does not count.

    `meanwhile` is work of the caller that need not wait for the draft.
    """
    with ExitStack() as lock:
        lock.enter_context(build.locked())
        slow = build.draft(meanwhile)
        if not slow:
            if warnings := build.finish():
                print(warnings, file=sys.stderr)
            lock.close()
            yield Book(build.folder)
            return
        print(say("hosting.finishing", build.lang), file=sys.stderr)
        book, stopping = Book(build.folder, slow), threading.Event()

        def finish() -> None:
            failed = None
            try:
                with lock:
                    failed = _finish(build, slow, stopping)
            finally:
                book.failed.set_result(failed)

        finishing = threading.Thread(target=finish)
        finishing.start()
        try:
            yield book
        finally:
            stopping.set()
            finishing.join()


def _finish(build: Build, slow: frozenset[str], stopping: threading.Event) -> frozenset[str] | None:
    failed: frozenset[str] | None = None
    try:
        told = [build.finish(stopping), say("hosting.finished", build.lang)]
        failed = frozenset()
    except BuildFailed as failure:
        failed = failure.pages & slow if failure.pages else None
        key = "hosting.chapters_failed" if failure.pages else "hosting.not_finished"
        told = [str(failure), say(key, build.lang, pages=Series(sorted(failure.pages), "and"))]
    except BadInput as error:
        told = [error.text(build.lang)]
    if not stopping.is_set():
        print(*filter(None, told), sep="\n", file=sys.stderr)
    return failed
