"""The book's pages, also while its slow chapters are still being computed."""

import asyncio
from pathlib import PurePosixPath

from kaarttafel.site import draft
from kaarttafel.site.background_build import Book
from kaarttafel.site.server.pages import TYPES, Files

# How long a reader looks at the previous page, before the notice that a chapter is not ready.
PATIENCE_SECONDS = 0.5
_POLL_SECONDS = 0.1


class BookFiles(Files):
    """A program that asks for a chapter waits until it is there. A reader gets the draft's page, which asks again."""

    def initialize(self, book: Book) -> None:  # type: ignore[override]
        self._book, self._has_left = book, False

    def on_connection_close(self) -> None:
        self._has_left = True

    async def get(self, name: str) -> None:
        page, suffix = name.rpartition(".")[0], PurePosixPath(name).suffix
        is_chapter = page in self._book.slow and suffix in (".html", ".ipynb")
        if is_chapter:
            await self._wait(PATIENCE_SECONDS if suffix == ".html" and self._is_reader() else float("inf"))
        has_ended, folder = self._book.failed.done(), self._book.folder_for(page)
        if not is_chapter or folder == self._book.folder:
            super().initialize([folder])
            await super().get(name)
            return
        html = (folder / f"{page}.html").read_text(encoding="utf-8")
        self.set_status(500 if has_ended else 202)
        self.set_header("Content-Type", TYPES[".html"])
        self.set_header("Cache-Control", "no-store")
        self.finish(draft.as_failed(html, self.language()) if has_ended else html)

    head = get

    async def _wait(self, seconds: float) -> None:
        while seconds > 0 and not (self._book.failed.done() or self._has_left):
            await asyncio.sleep(_POLL_SECONDS)
            seconds -= _POLL_SECONDS

    def _is_reader(self) -> bool:
        """A browser that opens a page sends the first only to this computer or over HTTPS, and the second elsewhere."""
        marks = {"Sec-Fetch-Mode": "navigate", "Upgrade-Insecure-Requests": "1", "Prefer": "respond-async"}
        return any(self.request.headers.get(header) == value for header, value in marks.items())
