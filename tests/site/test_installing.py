"""The lock, the wheel, and what may run in a browser."""

import ast
import os
import shutil
import subprocess
import sys
import tomllib
import urllib.request
import venv
from importlib.metadata import packages_distributions, version

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from kaarttafel.core.folders import PACKAGE, sources
from kaarttafel.site import manifest
from kaarttafel.site.export.python_parts import ANALYSIS, JOINING, NOT_IN_THE_BROWSER
from run import NOT_FOR_THE_SITE
from tests.rig import serving

PROJECT = tomllib.loads((sources() / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PINS = [line for line in (sources() / "requirements.txt").read_text().splitlines() if "==" in line]


def test_the_lock_pins_every_dependency_within_its_range():
    here = [pin for pin in map(Requirement, PINS) if not pin.marker or pin.marker.evaluate()]
    pinned = {canonicalize_name(pin.name): str(pin.specifier)[2:] for pin in here}
    for wanted in map(Requirement, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["test"]):
        if not wanted.marker or wanted.marker.evaluate():
            assert pinned[canonicalize_name(wanted.name)] in wanted.specifier


def libraries_imported_by(is_chosen):
    imported = set()
    for name, path in manifest.files_in(PACKAGE).items():
        if name.endswith(".py") and is_chosen(name):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Import):
                    imported |= {alias.name.partition(".")[0] for alias in node.names}
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    imported.add(node.module.partition(".")[0])
    return imported - {*sys.stdlib_module_names, "kaarttafel"}


def test_every_library_that_is_imported_is_declared():
    declared = {canonicalize_name(Requirement(wanted).name) for wanted in PROJECT["dependencies"]}
    providers = packages_distributions()
    found = libraries_imported_by(lambda name: True)
    # That one comes with the extra `cluster`.
    assert {name for name in found if declared.isdisjoint(map(canonicalize_name, providers[name]))} == {"distributed"}


def test_a_table_in_a_browser_imports_only_the_libraries_that_the_export_ships():
    found = libraries_imported_by(lambda name: name in JOINING or not name.startswith(NOT_IN_THE_BROWSER + ANALYSIS))
    assert found == {"bs4", "cattrs", "segno"}


@pytest.mark.slow
def test_the_wheel_runs_the_whole_site_in_a_clean_environment(built, tmp_path, monkeypatch):
    def call(*command):
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        assert done.returncode == 0, done.stdout + done.stderr
        return done

    call(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, sources())
    venv.create(tmp_path / "clean", symlinks=os.name != "nt")
    python = str(tmp_path / "clean" / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
    (tmp_path / "pins.txt").write_text("\n".join(PINS))
    monkeypatch.chdir(tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    call(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", "-c", "pins.txt", wheel)

    monkeypatch.setenv("KAARTTAFEL_CACHE", str(tmp_path / "cache"))
    for name in ("KAARTTAFEL_SITE", "PYTHONPATH"):
        monkeypatch.delenv(name, raising=False)
    cached = tmp_path / "cache/site" / version("kaarttafel")
    with serving("--page", "play/match", "--kernels", "1", python=python) as server:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert b'class="kaarttafel"' in direct.open(f"{server.url}nl/play/match.html").read()
        assert b"widget-view+json" in direct.open(f"{server.url}dashboards/hand").read()

    # Equal stamps: the wheel holds every page, lesson and module of the checkout, byte for byte.
    ours, theirs = manifest.read(built), manifest.read(cached)
    assert all(theirs.made_from[part] == ours.made_from[part] for part in ("pages", "engine"))
    shutil.rmtree(tmp_path / "clean")


@pytest.mark.slow
def test_a_newcomers_install_leaves_out_what_the_site_does_not_use_and_runs_it(tmp_path, monkeypatch):
    copy = shutil.copytree(sources(), tmp_path / "a copy", ignore=shutil.ignore_patterns(".*", "_build", "tests"))
    for name in ("KAARTTAFEL_SITE", "PYTHONPATH"):
        monkeypatch.delenv(name, raising=False)
    flags = "--page", "analysis/odds", "--edition", "nl", "--kernels", "1"
    with serving(*flags, program=[str(copy / "run.py")]) as server:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert b'class="plot"' in direct.open(f"{server.url}nl/analysis/odds.html").read()
        assert b"widget-view+json" in direct.open(f"{server.url}dashboards/exchange").read()
    installed = {path.name.partition("-")[0] for path in (copy / ".venv").rglob("*.dist-info")}
    assert "voila" in installed
    assert installed.isdisjoint(name.replace("-", "_") for name in NOT_FOR_THE_SITE)
    shutil.rmtree(copy)


@pytest.mark.slow
@pytest.mark.skipif(sys.version_info >= (3, 14), reason="That Numba has no wheels for this Python")
def test_the_older_numba_of_an_intel_mac_compiles_the_same_matches(tmp_path):
    marker = "platform_machine == 'x86_64' and sys_platform == 'darwin'"
    older = [pin.partition(" ")[0] for pin in PINS if pin.startswith(("numba", "llvmlite", "numpy")) and marker in pin]
    assert len(older) == 3
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--target", tmp_path / "older"]
    subprocess.run([*install, *older], check=True)
    program = (
        "import numba, kaarttafel.analysis as analysis\n"
        "print(numba.__version__, analysis.rounds(bots='careful', matches=3, rounds=3, seed=1)['place'].tolist())"
    )
    elsewhere = {"PYTHONPATH": str(tmp_path / "older"), "KAARTTAFEL_CACHE": str(tmp_path / "cache")}
    (ours, places), (theirs, their_places) = (
        subprocess.check_output([sys.executable, "-c", program], env=os.environ | extra, text=True).split(maxsplit=1)
        for extra in ({}, elsewhere)
    )
    assert f"numba=={theirs}" in older and theirs != ours
    assert their_places == places
    shutil.rmtree(tmp_path / "older")
