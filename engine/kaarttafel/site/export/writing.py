"""Writing the export to a folder or a zip file, without harm to anything else that is there."""

import json
import os
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from kaarttafel.site import manifest
from kaarttafel.site.export import archives, assembling, python_parts, tools
from kaarttafel.words import BadInput

KIND = "export"


def is_archive(target: Path) -> bool:
    return target.suffix.lower() == ".zip" and not target.is_dir()


def prepare(target: Path, lang: str = "en") -> None:
    """All that can refuse an export, done before the book is built."""
    with _writing_in(target):
        if not is_archive(target):
            manifest.refuse_if_foreign(target, KIND)
        elif target.exists() and not _is_earlier_archive(target):
            raise BadInput("hosting.not_our_file", file=target)
        tools.packages(lang)
        python_parts.prepare(lang)


def export(site: Path, target: Path, lang: str = "en") -> int:
    """Write the built `site` to a folder, or to a file that ends in `.zip`, and give its size in bytes."""
    prepare(target, lang)
    with _writing_in(target):
        files = assembling.assembled(site)
        return (write_archive if is_archive(target) else write_folder)(files, target)


def write_folder(files: Mapping[str, bytes], folder: Path) -> int:
    earlier = set(manifest.read(folder).files)
    manifest.Manifest(KIND, files=sorted(earlier | set(files))).begin(folder)
    # What its owner added to an earlier export, such as a CNAME file, stays.
    for name, path in manifest.files_in(folder).items():
        if name in earlier and name not in files:
            path.unlink()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    manifest.Manifest(KIND, files=sorted(files)).begin(folder)
    return sum(map(len, files.values()))


def write_archive(files: Mapping[str, bytes], file: Path) -> int:
    """Whole or not at all. Unpacked, it is the same as an export to a folder."""
    listing = json.dumps(asdict(manifest.Manifest(KIND, files=sorted(files))), indent=1).encode()
    archive = archives.zipped({manifest.NAME: listing, **files})
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = file.with_name(f".{file.name}.{os.getpid()}.part")
    try:
        with unfinished.open("wb") as opened:
            opened.write(archive)
            opened.flush()
            os.fsync(opened.fileno())
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)
    return len(archive)


def _is_earlier_archive(file: Path) -> bool:
    """One to which its owner has added a file is not: that file would be lost."""
    try:
        with zipfile.ZipFile(file) as archive:
            listing = json.loads(archive.read(manifest.NAME))
            held = {name for name in archive.namelist() if not name.endswith("/")}
        return bool(listing["kind"] == KIND and held <= {manifest.NAME, *listing["files"]})
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, TypeError, RuntimeError):
        return False


@contextmanager
def _writing_in(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput("hosting.cannot_write", folder=target, cause=error.strerror or error) from None
