import errno
import json
import os
import posixpath
import re
import subprocess
import sys
import zipfile
import zlib
from io import BytesIO

import pytest
import yaml

from kaarttafel.cli import run
from kaarttafel.core.folders import sources
from kaarttafel.site import manifest
from kaarttafel.site.export import archives, assembling, python_parts, tools, writing
from kaarttafel.words import BadInput
from kaarttafel.words.sentences import known


@pytest.mark.parametrize("content", ["thesis.txt", ".git/HEAD"])
def test_an_export_never_writes_in_a_folder_of_someone_else(tmp_path, capsys, content):
    (tmp_path / content).parent.mkdir(exist_ok=True)
    (tmp_path / content).write_text("mine")
    for target in (tmp_path, tmp_path / content):
        assert run(["export", str(target)]) == 2
        assert "new or empty folder" in capsys.readouterr().err
    assert list(manifest.files_in(tmp_path)) == [content]


def test_without_npm_the_export_says_so_and_writes_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("KAARTTAFEL_CACHE", str(tmp_path / "cache"))
    assert run(["export", str(tmp_path / "out")]) == 2
    assert capsys.readouterr().err.startswith("This needs npm")
    assert not (tmp_path / "out").exists()


def test_a_second_export_drops_old_pages_and_keeps_what_its_owner_added(tmp_path):
    out = tmp_path / "out"
    writing.write_folder({"old.html": b""}, out)
    (out / "CNAME").write_text("mine")
    writing.write_folder({"new.html": b""}, out)
    assert [(out / name).exists() for name in ("old.html", "new.html", "CNAME")] == [False, True, True]


def test_an_archive_unpacks_to_an_earlier_export_that_a_web_server_may_read(tmp_path):
    file = tmp_path / "new folder" / "site.ZIP"
    for page in ("old.html", "en/new.html"):
        assert writing.is_archive(file)
        assert writing.write_archive({page: b"page"}, file) == file.stat().st_size
    with zipfile.ZipFile(file) as archive:
        assert {entry.external_attr >> 16 for entry in archive.infolist()} == {0o100644}
        archive.extractall(tmp_path / "web")
    assert manifest.read(tmp_path / "web") == manifest.Manifest("export", files=["en/new.html"])
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("kind", ["text", "empty", "other zip", "export with more", "damaged export"])
def test_an_archive_never_replaces_a_file_of_someone_else(tmp_path, capsys, kind):
    file = tmp_path / "site.zip"
    file.write_text("" if kind == "empty" else "mine")
    if "export" in kind:
        writing.write_archive({"index.html": b"page"}, file)
    if kind in ("other zip", "export with more"):
        with zipfile.ZipFile(file, "a") as archive:
            archive.writestr("CNAME", "mine")
    if kind == "damaged export":
        file.write_bytes(file.read_bytes()[:50] + b"\xff" * 20 + file.read_bytes()[70:])
    before = file.read_bytes()
    assert run(["export", str(file)]) == 2
    assert "Choose another name" in capsys.readouterr().err
    assert file.read_bytes() == before


def test_an_archive_that_cannot_be_finished_leaves_the_earlier_one(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = tmp_path / "site.zip"
    writing.write_archive({"old.html": b""}, file)
    before = file.read_bytes()
    monkeypatch.setattr(assembling, "assembled", lambda site: {"new.html": b""})
    monkeypatch.setattr(tools, "packages", lambda lang: tmp_path)
    monkeypatch.setattr(python_parts, "prepare", lambda lang: None)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(BadInput, match="No space left"):
        writing.export(tmp_path, file)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {file: before}


def test_every_sentence_that_a_script_of_the_export_says_is_in_the_catalog():
    scripts = "".join(path.read_text(encoding="utf-8") for path in assembling.HERE.glob("*.js"))
    said = set(re.findall(r'(?:sentence\("|Trouble\("|WORDS\.)(\w+)', scripts))
    assert {"connection", "page_cut", "retry"} <= said
    assert [key for key in said if not known(f"export.page.{key}")] == []


@pytest.mark.slow
def test_the_workflow_s_command_writes_the_whole_site_as_one_version(built, tmp_path):
    jobs = yaml.safe_load((sources() / ".github/workflows/publish.yml").read_text(encoding="utf-8"))["jobs"]
    (command,) = [step["run"].split() for step in jobs["export"]["steps"] if "run" in step]
    assert command[:3] == ["python", "run.py", "export"]
    environment = {**os.environ, "KAARTTAFEL_SITE": str(built)}
    subprocess.run([sys.executable, sources() / "run.py", *command[2:]], cwd=tmp_path, env=environment, check=True)
    files = archives.unzipped(tmp_path / command[3])
    assert {"index.html", "nl/index.html", "icons/apple.png", "service-worker.js"} <= files.keys()
    version = b'data-version="%b"' % files["version.txt"]
    for name in (name for name in files if name.endswith(".html")):
        assert version in files[name], name
        for address in re.findall(
            r'<(?:script|link rel="(?:styles|module)\w+")[^>]* (?:src|href)="(.*?)"', files[name].decode()
        ):
            path, _, revision = address.partition("?v=")
            loaded = files[posixpath.normpath(posixpath.join(posixpath.dirname(name), path))]
            assert revision == f"{zlib.crc32(loaded):08x}", (name, address)


def test_the_engine_for_the_browser_carries_lessons_and_no_server():
    names = list(python_parts.table_files())
    assert any(name.startswith("kaarttafel/sources/book/lessons/") for name in names)
    assert not [name for name in names if "analysis/" in name or "server/" in name or "__pycache__" in name]


def test_the_engine_for_the_browser_needs_no_installed_package(tmp_path):
    zipfile.ZipFile(BytesIO(archives.zipped(python_parts.table_files()))).extractall(tmp_path)
    code = (
        "import sys; sys.path.insert(0, '.'); from kaarttafel import documents; from kaarttafel.table import presenter;"
        "import kaarttafel.site.export.answering; assert documents.decode(b'Zo\\xeb en Jan') == 'Zo\\xeb en Jan';"
        "[presenter.present({'screen': name}) for name in presenter.SCREENS]"
    )
    subprocess.run([sys.executable, "-I", "-S", "-c", code], cwd=tmp_path, check=True)


def test_the_lock_names_no_registry():
    lock = json.loads((assembling.HERE / "package-lock.json").read_text())
    assert all("integrity" in entry and "resolved" not in entry for name, entry in lock["packages"].items() if name)
