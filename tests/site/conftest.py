"""A small project of its own, with the real engine, for tests that break the book on purpose."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from kaarttafel.core.folders import PACKAGE, sources


@dataclass
class Project:
    folder: Path

    @property
    def site(self):
        return self.folder / "_build/site"

    def write(self, page, text):
        (self.folder / f"book/en/{page}.md").write_text(text, encoding="utf-8")

    def html(self, page):
        return (self.site / f"en/{page}.html").read_text(encoding="utf-8")

    @property
    def environment(self):
        return {**os.environ, "PYTHONPATH": str(self.folder / "engine"), "KAARTTAFEL_SITE": ""}

    def start_build(self):
        command = [sys.executable, "-m", "kaarttafel", "build", "--edition", "en"]
        return subprocess.Popen(command, env=self.environment, stderr=subprocess.PIPE, encoding="utf-8")

    def build(self):
        process = self.start_build()
        _, said = process.communicate()
        return subprocess.CompletedProcess(process.args, process.returncode, stderr=said)


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "één map"
    shutil.copytree(PACKAGE, folder / "engine/kaarttafel")
    shutil.copytree(sources() / "book/lessons", folder / "book/lessons")
    shutil.copy(sources() / "_config.yml", folder)
    (folder / "_toc.yml").write_text("format: jb-book\nroot: book/en/index\nchapters:\n- file: book/en/second\n")
    (folder / "book/en").mkdir()
    made = Project(folder)
    made.write("index", "# Front\n")
    made.write("second", "# Second\n")
    return made
