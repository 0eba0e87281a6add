"""A plain file server that can be made to fail as a line or a web space does."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

# It knows nothing of WebAssembly or of modules, and compresses nothing.
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
PIECE = 20_000


@dataclass
class WebSpace:
    """`faults` has, by a file's name, what goes wrong the next times that it is asked for.

    `cut` and `stall` happen halfway, `hold` goes on from there once `released` is set, `portal` gives a page of
    its own, and a number is a status. A file's gzipped twin counts as the file.
    """

    folder: Path
    url: str = ""
    faults: dict[str, list[str | int]] = field(default_factory=dict)
    types: dict[str, str] = field(default_factory=TYPES.copy)
    is_down: bool = False
    resumes: bool = False
    bytes_per_second: float = 0
    cache_control: str = "max-age=600"
    released: threading.Event = field(default_factory=threading.Event)
    asked: Counter[str] = field(default_factory=Counter)
    resumed: Counter[str] = field(default_factory=Counter)
    sent: Counter[str] = field(default_factory=Counter)


class _Handler(BaseHTTPRequestHandler):
    space: WebSpace

    def do_GET(self) -> None:
        space, address = self.space, unquote(urlsplit(self.path).path)
        path = space.folder / address.lstrip("/") / ("index.html" if address.endswith("/") else "")
        name = path.name.removesuffix(".gz")
        if space.is_down:
            return None
        if path.is_dir():
            self.send_response(301)
            self.send_header("Location", urlsplit(self.path)._replace(path=f"{urlsplit(self.path).path}/").geturl())
            return self.end_headers()
        space.asked[name] += 1
        fault = space.faults[name].pop(0) if space.faults.get(name) else None
        if isinstance(fault, int) or not path.is_file():
            return self.send_error(fault if isinstance(fault, int) else 404)
        content = b"<h1>Sign in to this wifi</h1>" if fault == "portal" else path.read_bytes()
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if space.resumes else 0
        self.send_response(206 if start else 200)
        if start:
            space.resumed[name] += 1
            self.send_header("Content-Range", f"bytes {start}-{len(content) - 1}/{len(content)}")
        self.send_header("Content-Type", space.types.get(path.suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(content) - start))
        self.send_header("Cache-Control", space.cache_control)
        self.end_headers()
        half = (start + len(content)) // 2
        with suppress(ConnectionError):
            self.write(name, content[start:half])
            if fault == "cut" and space.resumes:
                # At a cut, a browser drops what the page has not read yet.
                time.sleep(0.5)
            if fault in ("stall", "hold"):
                space.released.wait(120)
            if fault not in ("stall", "cut"):
                self.write(name, content[half:])
        return None

    def write(self, name: str, content: bytes) -> None:
        for start in range(0, len(content), PIECE):
            self.space.sent[name] += self.wfile.write(content[start : start + PIECE])
            if self.space.bytes_per_second:
                time.sleep(min(PIECE, len(content) - start) / self.space.bytes_per_second)

    def log_message(self, format: str, *details: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def web_space(folder: Path) -> Iterator[WebSpace]:
    """It also answers as a proxy, which gives a browser a host that is not its own computer, without HTTPS."""
    space = WebSpace(folder)
    with _Server(("127.0.0.1", 0), type("Handler", (_Handler,), {"space": space})) as server:
        space.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        try:
            yield space
        finally:
            space.released.set()
            server.shutdown()
