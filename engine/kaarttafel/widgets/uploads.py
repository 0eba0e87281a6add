"""The settings that hold what a user brings. They stay out of queries, file names and summaries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import anywidget
import ipywidgets as w
from traitlets import Int, Unicode

from kaarttafel import documents
from kaarttafel.table import assets, wire
from kaarttafel.widgets.settings import Setting
from kaarttafel.widgets.table import STATIC
from kaarttafel.words import BadInput, quoted

if TYPE_CHECKING:
    from kaarttafel.widgets.dashboard import Dashboard

T = TypeVar("T")
MOST_FILES, MOST_BYTES = 200, 4 * documents.MAX_BYTES


class Upload(NamedTuple):
    name: str
    content: bytes


class Private(Setting[T]):
    def read(self, typed: object) -> T:
        return typed  # type: ignore[return-value]

    def words(self, value: T, board: "Dashboard") -> str:
        return ""

    def parameters(self, value: T, start: T | None) -> dict[str, str]:
        return {}

    def claim(self, key: str, text: str, now: T) -> T | None:
        return None


class Files(Private[tuple[Upload, ...]]):
    """Paths, or pairs of a name and bytes."""

    def read(self, typed: object) -> tuple[Upload, ...]:
        given = typed if isinstance(typed, list | tuple) else [typed]
        if len(given) > MOST_FILES:
            raise BadInput("scores.too_many_files", limit=MOST_FILES)
        files = tuple(Upload(*one) if isinstance(one, tuple) else _upload(Path(str(one))) for one in given)
        if sum(len(file.content) for file in files) > MOST_BYTES:
            raise BadInput("games.too_much", limit=MOST_BYTES // 1_000_000)
        return files

    def control(self, board: "Dashboard") -> w.ValueWidget:
        return FileChooser(self.label.text(board.lang), board)


def _upload(path: Path) -> Upload:
    return Upload(path.name, documents.read_bytes(path))


@dataclass(frozen=True)
class _Sent:
    name: str
    size: int
    last: bool


class FileChooser(anywidget.AnyWidget, w.ValueWidget):  # type: ignore[misc]
    """Its files add up. The stock button sends all in one message, and a socket closes on one over 10 MiB."""

    _esm = assets.joined(STATIC / "files_widget.js")
    description = Unicode().tag(sync=True)
    largest = Int(documents.MAX_BYTES).tag(sync=True)
    most = Int(MOST_BYTES).tag(sync=True)
    value: tuple[Upload, ...]

    def __init__(self, label: str, board: "Dashboard") -> None:
        super().__init__(description=label)
        self._board = board
        self._coming: list[Upload] = []
        self._refusal: BadInput | None = None
        self.on_msg(self._hear)

    def _hear(self, _widget: object, content: Mapping[str, object], buffers: Sequence[memoryview]) -> None:
        sent = wire.read(content, _Sent)
        if buffers or not sent.size:
            self._coming.append(Upload(sent.name, b"".join(buffers)))
        else:
            is_large = sent.size > documents.MAX_BYTES
            key, limit = ("too_large", documents.MAX_BYTES) if is_large else ("not_taken", MOST_BYTES)
            self._refusal = BadInput(f"games.{key}", name=quoted(sent.name), limit=limit // 1_000_000)
        if sent.last:
            self._add(self._coming, self._refusal)
            self._coming, self._refusal = [], None

    def _add(self, new: Sequence[Upload], refusal: BadInput | None) -> None:
        """Two phones may well give their files one name."""
        try:
            self.value = tuple(dict.fromkeys((*self.value, *new)))
        except BadInput as fault:
            refusal = fault
        if refusal:
            self._board.refuse(refusal)
