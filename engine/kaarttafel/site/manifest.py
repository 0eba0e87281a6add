"""A built folder's manifest: what it was made from and what it holds. It reveals a stale or damaged build."""

import hashlib
import json
import shutil
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import cattrs

from kaarttafel.words import BadInput

NAME = ".kaarttafel.json"
# Files that desktops and tools leave behind, and that do not count as contents.
LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__", ".ipynb_checkpoints"}


def files_in(folder: Path) -> dict[str, Path]:
    """Every file by its name within the folder."""
    named = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {name: path for name, path in named.items() if LITTER.isdisjoint(name.split("/")) and name != NAME}


def digest(files: Iterable[tuple[str, Path]]) -> str:
    total = hashlib.sha256()
    for name, path in sorted(files):
        total.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return total.hexdigest()


@dataclass(frozen=True)
class Manifest:
    """`kind` is the folder's purpose. A manifest without a `digest` marks the folder as ours, but unfinished."""

    kind: str = ""
    made_from: dict[str, str] = field(default_factory=dict)
    warnings: str = ""
    files: list[str] = field(default_factory=list)
    digest: str = ""
    format: int = 1

    def begin(self, folder: Path) -> None:
        """Write the manifest."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / NAME).write_text(json.dumps(asdict(self), indent=1), encoding="utf-8")

    def finish(self, folder: Path) -> None:
        """Write the manifest with a hash of the folder's files, which marks it as complete."""
        held = files_in(folder)
        replace(self, files=list(held), digest=digest(held.items())).begin(folder)


def read(folder: Path) -> Manifest:
    """The manifest, unchecked; an empty one if it is missing or damaged."""
    try:
        return cattrs.structure(dict(json.loads((folder / NAME).read_bytes())), Manifest)
    except (OSError, ValueError, TypeError, cattrs.BaseValidationError):
        return Manifest()


def verified(folder: Path) -> Manifest | None:
    """The manifest, if every file that it lists is as it was."""
    found = read(folder)
    try:
        return found if digest((name, folder / name) for name in found.files) == found.digest else None
    except OSError:
        return None


def refuse_if_foreign(folder: Path, kind: str) -> None:
    """We write in a folder that a user names only if it is empty, or if we made it for the same purpose."""
    ours = (folder / NAME).exists() and read(folder).kind in (kind, "")
    if folder.exists() and not ours and (not folder.is_dir() or {path.name for path in folder.iterdir()} - LITTER):
        raise BadInput("hosting.not_ours", folder=folder)


def empty(folder: Path) -> None:
    """Remove all but the manifest, which keeps the folder ours if this is cut short."""
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        elif path.name != NAME:
            path.unlink()
