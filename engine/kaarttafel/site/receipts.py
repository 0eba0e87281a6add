"""What a built folder was made from and what it holds, so that a stale, half-made or damaged one is noticed."""

import hashlib
import json
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from kaarttafel.words import BadInput

RECEIPT = ".kaarttafel.json"
# What a desktop leaves in any folder that it has shown.
LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", "__pycache__", ".ipynb_checkpoints"}


def files_in(folder: Path) -> dict[str, Path]:
    """Every file by its name within the folder."""
    named = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {name: path for name, path in named.items() if LITTER.isdisjoint(name.split("/")) and name != RECEIPT}


def digest(files: Iterable[tuple[str, Path]]) -> str:
    total = hashlib.sha256()
    for name, path in sorted(files):
        total.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return total.hexdigest()


def write(folder: Path, kind: str, **facts: Any) -> None:
    """Note that the folder is complete as it stands."""
    held = files_in(folder)
    receipt = {"format": 1, "kind": kind, **facts, "files": list(held), "digest": digest(held.items())}
    (folder / RECEIPT).write_text(json.dumps(receipt, indent=1), encoding="utf-8")


def begin(folder: Path, kind: str, **facts: Any) -> None:
    """Note that the folder is ours, without vouching for what it holds."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / RECEIPT).write_text(json.dumps({"format": 1, "kind": kind, **facts}), encoding="utf-8")


def read(folder: Path) -> dict[str, Any]:
    """The receipt, whether or not it still holds; empty if there is none to read."""
    try:
        return dict(json.loads((folder / RECEIPT).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def verified(folder: Path) -> dict[str, Any]:
    """The receipt if every file that it lists is as it was; otherwise empty."""
    receipt = read(folder)
    try:
        return receipt if digest((name, folder / name) for name in receipt["files"]) == receipt["digest"] else {}
    except (OSError, KeyError, TypeError):
        return {}


def refuse_if_foreign(folder: Path, kind: str) -> None:
    """We write in a folder that a user names only if it is empty, or if we made it for the same purpose."""
    ours = (folder / RECEIPT).exists() and read(folder).get("kind", kind) == kind
    if folder.exists() and not ours and (not folder.is_dir() or {path.name for path in folder.iterdir()} - LITTER):
        raise BadInput("hosting.not_ours", folder=folder)


def empty(folder: Path) -> None:
    """Remove all but the receipt, which keeps the folder ours if this is cut short."""
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        elif path.name != RECEIPT:
            path.unlink()
