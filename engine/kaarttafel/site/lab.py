"""The notebooks in JupyterLab, as copies that the reader may change."""

import importlib.util
import json
import shutil
import sys
from pathlib import Path

from kaarttafel.core.folders import sources
from kaarttafel.site.book import facts
from kaarttafel.site.book.notebooks import notebook
from kaarttafel.words import BadInput

FIRST = "workbench"
# JupyterLab would ask other hosts for news, updates and extensions.
_OFFLINE = (
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)


def copy_notebooks(folder: Path, lang: str) -> None:
    """The analysis chapters, and the dashboards in a folder of their own. A file that is there already stays."""
    try:
        (folder / "dashboards").mkdir(parents=True, exist_ok=True)
        for original in (sources() / "notebooks").glob("*.ipynb"):
            if not (copy := folder / "dashboards" / original.name).exists():
                shutil.copyfile(original, copy)
        for page in (sources() / "book" / lang / "analysis").glob("*.md"):
            if not (copy := folder / f"{page.stem}.ipynb").exists():
                chapter = notebook(facts.fill(page.read_text(encoding="utf-8"), lang), lang)
                copy.write_text(json.dumps(chapter, ensure_ascii=False, indent=1), encoding="utf-8")
    except OSError as error:
        raise BadInput("hosting.cannot_write", folder=folder, cause=error.strerror) from None


def command(folder: Path, port: int, browser: bool) -> list[str]:
    """What starts JupyterLab on the workbench."""
    if not importlib.util.find_spec("jupyterlab"):
        raise BadInput("hosting.no_lab")
    place = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{FIRST}.ipynb", f"--port={port}"]
    # Root is usual in a container, where JupyterLab would otherwise refuse to start.
    return [sys.executable, "-m", "jupyterlab", *place, *_OFFLINE, "--allow-root", *["--no-browser"] * (not browser)]
