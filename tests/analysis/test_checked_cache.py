import errno
import importlib
import os
import subprocess
import sys

import pytest

from kaarttafel.analysis.compiler import native
from kaarttafel.analysis.compiler.checked_cache import MOST_FOLDERS


def double(value):
    return 2 * value


@pytest.mark.parametrize("suffix", [".nbi", ".nbc"])
@pytest.mark.parametrize(
    "damage", [lambda data: data[:20], lambda data: data[:40] + bytes(40) + data[80:]], ids=["cut short", "overwritten"]
)
def test_damaged_compiled_code_is_made_again_and_saved(tmp_path, monkeypatch, suffix, damage):
    def loaded_from_cache():
        function = native.entry_point([])(double)
        assert function(21) == 42
        return bool(function.stats.cache_hits)

    monkeypatch.setenv("KAARTTAFEL_CACHE", str(tmp_path))
    assert [loaded_from_cache(), loaded_from_cache()] == [False, True]
    (path,) = tmp_path.rglob(f"*{suffix}")
    path.write_bytes(damage(path.read_bytes()))
    assert [loaded_from_cache(), loaded_from_cache()] == [False, True]


@pytest.mark.slow
def test_two_processes_that_start_together_compile_once(tmp_path, monkeypatch):
    monkeypatch.setenv("KAARTTAFEL_CACHE", str(tmp_path))
    (tmp_path / "both.py").write_text(
        "import sys\nfrom kaarttafel.analysis.compiler import native\n"
        "@native.entry_point([])\ndef total(limit):\n    return sum(range(limit))\n"
        "print(flush=True)\nsys.stdin.readline()\nprint(total(4), len(total.stats.cache_hits))\n"
    )
    command, pipes = [sys.executable, tmp_path / "both.py"], {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as first, subprocess.Popen(command, **pipes) as second:
        for process in (first, second):
            process.stdout.readline()
        for process in (first, second):
            process.stdin.close()
        assert sorted(process.stdout.read().split() for process in (first, second)) == [[b"6", b"0"], [b"6", b"1"]]


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("KAARTTAFEL_CACHE", str(tmp_path / "a file"))
    function = native.entry_point([])(double)
    assert (function(21), function.stats.cache_path) == (42, None)


def test_a_disk_that_fills_up_loses_only_the_saved_copy(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setenv("KAARTTAFEL_CACHE", str(tmp_path))
    monkeypatch.setattr(os, "replace", full)
    assert native.entry_point([])(double)(21) == 42
    assert not list(tmp_path.rglob("*.nb?"))


def test_a_copy_elsewhere_with_other_comments_finds_the_same_code(tmp_path, monkeypatch):
    monkeypatch.setenv("KAARTTAFEL_CACHE", str(tmp_path))
    hits = []
    for folder in (tmp_path / "here", tmp_path / "there"):
        folder.mkdir()
        (folder / "rules.py").write_text(
            f"# {folder.name}\n" * len(hits) + "def triple(value):\n    return 3 * value\n"
        )
        monkeypatch.syspath_prepend(folder)
        module = importlib.import_module("rules")
        function = native.entry_point([module])(module.triple)
        hits.append((function(2), len(function.stats.cache_hits)))
        del sys.modules["rules"]
    assert hits == [(6, 0), (6, 1)]


def test_only_the_folders_that_were_used_last_are_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("KAARTTAFEL_CACHE", str(tmp_path))
    native.entry_point([])(double)(21)
    (own,) = (tmp_path / "compiled").iterdir()
    os.utime(own, (0, 0))
    others = [own.with_name(f"other{age}") for age in range(20)]
    for age, folder in enumerate(others):
        folder.mkdir()
        os.utime(folder, (1000 - age, 1000 - age))
    native.entry_point([])(double)(21)
    assert set(own.parent.iterdir()) == {own, *others[: MOST_FOLDERS - 1]}
