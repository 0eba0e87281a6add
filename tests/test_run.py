"""The launcher, with pip and the hand-over to Python replaced by a record of what it asked."""

import shutil
from pathlib import Path

import pytest

import run


@pytest.fixture
def asked(tmp_path, monkeypatch):
    for name in ("requirements.txt", "pyproject.toml"):
        shutil.copy(run.ROOT / name, tmp_path)
    commands = []

    def succeeds(*command):
        if "venv" in command:
            (tmp_path / "has pip").write_text(str("--without-pip" not in command))
            Path(run.PYTHON).parent.mkdir(exist_ok=True)
            Path(run.PYTHON).touch()
        else:
            commands.append(f"install {command[-1]}")
        return "venv" in command or not (tmp_path / "offline").exists()

    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path / ".venv")
    monkeypatch.setattr(run, "PYTHON", str(tmp_path / ".venv/python"))
    monkeypatch.setattr(run, "succeeds", succeeds)
    monkeypatch.setattr(run, "quickly", lambda *_: False)
    monkeypatch.setattr(run, "install_test_programs", lambda: None)
    monkeypatch.setattr(run, "become", lambda *arguments: commands.append(" ".join(arguments).partition("-m ")[2]))
    monkeypatch.chdir(tmp_path)
    return commands


def test_the_launcher_installs_once_and_passes_arguments_on(asked):
    for arguments in ([], ["--port", "1"], ["odds", "--json"]):
        run.main(arguments)
    assert asked == ["install .", "kaarttafel serve", "kaarttafel serve --port 1", "kaarttafel odds --json"]


def test_an_install_for_the_tests_also_serves_the_site_until_the_lock_changes(asked):
    run.main(["test"])
    run.main(["build"])
    (run.ROOT / "requirements.txt").write_text("other==1")
    run.main(["build"])
    assert [command for command in asked if command.startswith("install")] == ["install .[test]", "install ."]


def test_an_install_that_failed_says_so_and_is_tried_again(asked):
    (run.ROOT / "offline").touch()
    with pytest.raises(SystemExit, match="the cause is above"):
        run.main([])
    (run.ROOT / "offline").unlink()
    run.main([])
    assert asked == ["install .", "install .", "kaarttafel serve"]


def test_pip_has_nothing_to_do_after_uv(asked, monkeypatch):
    monkeypatch.setattr(run, "quickly", lambda *_: True)
    run.main([])
    assert asked == ["kaarttafel serve"]


@pytest.mark.parametrize(("command", "has_uv"), [("serve", True), ("serve", False), ("lab", True), ("test", True)])
def test_only_the_site_installed_by_uv_does_without_pip(asked, monkeypatch, command, has_uv):
    monkeypatch.setattr(run, "quickly", lambda *_: has_uv)
    run.main([command])
    assert (run.ROOT / "has pip").read_text() == str((command, has_uv) != ("serve", True))


@pytest.mark.parametrize(
    ("built_for", "machine", "minor", "cause"),
    [
        ("macosx-10.15-universal2", "x86_64", 14, "an Intel Mac.*Install Python 3.13"),
        ("win-arm64", "ARM64", 11, "Windows on Arm.*3.12 to"),
        ("linux-x86_64", "x86_64", 16, "this is 3.16"),
        ("win32", "AMD64", 12, "64-bit"),
    ],
)
def test_a_system_without_wheels_is_told_the_real_cause(monkeypatch, built_for, machine, minor, cause):
    monkeypatch.setattr(run.sysconfig, "get_platform", lambda: built_for)
    monkeypatch.setattr(run.platform, "machine", lambda: machine)
    with pytest.raises(SystemExit, match=cause):
        run.refuse_without_wheels(run.this_system(), minor)
