"""The built book, the way in, and what a wrong address gets."""

import gzip
import mimetypes
from functools import lru_cache
from pathlib import Path
from typing import Any

from tornado.ioloop import IOLoop
from tornado.web import HTTPError, RequestHandler

from kaarttafel.site import frame
from kaarttafel.words import LANGUAGES

# Windows takes these from its registry, where other programs change them; a browser then refuses a module.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".ipynb": "application/x-ipynb+json",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


def preferred_language(header: str) -> str:
    """The edition that an `Accept-Language` header puts highest, and otherwise English."""
    wishes = []
    for wish in header.lower().replace(" ", "").split(","):
        tag, _, weight = wish.partition(";q=")
        try:
            wishes.append((float(weight or 1), tag.partition("-")[0]))
        except ValueError:
            continue
    ours = [(weight, lang) for weight, lang in wishes if lang in LANGUAGES and weight > 0]
    return max(ours, key=lambda wish: wish[0], default=(0, "en"))[1]


class Page(RequestHandler):
    def set_default_headers(self) -> None:
        self.set_header("X-Content-Type-Options", "nosniff")

    @property
    def root(self) -> str:
        """The path of the site in the visitor's browser. `request.path` comes without it."""
        return str(self.settings.get("root", "/"))

    def language(self) -> str:
        typed = self.request.query_arguments.get("lang", [b""])[-1].decode(errors="replace").lower()
        asked = [lang for lang in (self.request.path.split("/")[1], typed) if lang in LANGUAGES]
        return asked[0] if asked else preferred_language(self.request.headers.get("Accept-Language", ""))

    def notice(self, title: str, text: str, retry: int = 0) -> None:
        self.set_header("Content-Type", TYPES[".html"])
        self.finish(frame.render("notice.html", self.language(), root=self.root, title=title, text=text, retry=retry))

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        if status_code == 404:
            self.notice("missing.title", "missing.text")
        else:
            self.finish(f"{status_code} {self._reason}")

    def log_exception(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        """A wrong request is no news for whoever runs the server."""
        if not (isinstance(error, HTTPError) and error.status_code < 500):
            super().log_exception(kind, error, traceback)

    def go_to(self, path: str) -> None:
        """`path` is from the root of the site."""
        self.redirect(self.root + path.removeprefix("/") + (f"?{self.request.query}" if self.request.query else ""))


class Entrance(Page):
    def get(self) -> None:
        self.set_header("Vary", "Accept-Language")
        self.go_to(f"/{self.language()}/")

    head = get


class Files(Page):
    """The files under one of some folders, apart from hidden ones, and compressed once: a class shares one Wi-Fi."""

    def initialize(self, folders: list[Path]) -> None:
        self._folders = folders

    async def get(self, name: str) -> None:
        if name in LANGUAGES:
            self.go_to(f"/{name}/")
            return
        path = self._find(f"{name}index.html" if name.endswith("/") else name)
        facts = path.stat()
        self.set_header("Content-Type", TYPES.get(path.suffix) or mimetypes.guess_type(path)[0] or "text/plain")
        self.set_header("Cache-Control", "no-cache")
        self.set_header("Vary", "Accept-Encoding")
        self.set_header("Etag", f'W/"{facts.st_mtime_ns:x}-{facts.st_size:x}"')
        if self.check_etag_header():
            self.set_status(304)
        elif path.suffix in TYPES and "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(await IOLoop.current().run_in_executor(None, _compressed, path, facts.st_mtime_ns))
        else:
            self.write(path.read_bytes())

    head = get

    def _find(self, name: str) -> Path:
        # No step up, no hidden file, and neither a drive nor a backslash, which Windows would follow.
        if all(step and not step.startswith(".") and not {"\\", ":", "\0"} & set(step) for step in name.split("/")):
            for folder in self._folders:
                try:
                    if (folder / name).is_file():
                        return folder / name
                except OSError:
                    break
        raise HTTPError(404)


class Missing(Page):
    def prepare(self) -> None:
        raise HTTPError(404)


class Refused(Page):
    """`words` names the title and the text in the catalog."""

    def initialize(self, words: str) -> None:
        self._words = words

    def prepare(self) -> None:
        self.set_status(403)
        self.notice(f"{self._words}.title", f"{self._words}.text")


@lru_cache(maxsize=512)
def _compressed(path: Path, changed: int) -> bytes:
    return gzip.compress(path.read_bytes(), compresslevel=5)
