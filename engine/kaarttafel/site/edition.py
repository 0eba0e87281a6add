"""Builds one edition with Jupyter Book. Sphinx keeps global state, so each edition is a process of its own.

It is run as `python -m kaarttafel.site.edition PARENT MODE LANG FOLDER [PAGE ...]`, and reports as Sphinx does.
"""

import signal
import sys
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, Literal

import yaml

from kaarttafel.core.folders import sources
from kaarttafel.site import children

PREFIX = "book/en/"
WORK = ".work"
DRAFT = f"{WORK}/draft"
# MyST-NB leaves the traceback of a chapter that failed in `reports/PAGE.err.log`.
FAILURES, FAILURE = "reports", ".err.log"
# Exit statuses: no edition; a whole one, with warnings; one in which only some pages failed.
BROKEN, WARNED, INCOMPLETE = 1, 3, 4
Mode = Literal["whole", "draft", "background"]


def contents(only: list[str]) -> dict[str, Any]:
    """`_toc.yml` as seen from an edition's folder. Given patterns, it is a flat list of the pages that match."""
    if not only:
        text = (sources() / "_toc.yml").read_text(encoding="utf-8")
        return dict(yaml.safe_load(text.replace(PREFIX, "")))
    chapters = [{"file": page} for page in chosen(only) if page != "index"]
    return {"format": "jb-book", "root": "index"} | ({"chapters": chapters} if chapters else {})


def pages() -> list[str]:
    folder = sources() / PREFIX
    return sorted(path.relative_to(folder).with_suffix("").as_posix() for path in folder.rglob("*.md"))


def chosen(only: list[str]) -> list[str]:
    return [page for page in pages() if page == "index" or any(fnmatch(page, pattern) for pattern in only or ["*"])]


def failed(built: Path) -> list[str]:
    """The pages of a built edition whose cells or facts raised an error."""
    logs = built / FAILURES
    return [log.relative_to(logs).as_posix().removesuffix(FAILURE) for log in logs.rglob(f"*{FAILURE}")]


def build_edition(lang: str, folder: Path, only: list[str], is_draft: bool) -> int:
    """Gives the exit status."""
    from jupyter_book.sphinx import build_sphinx
    from sphinx.util.console import nocolor

    nocolor()
    work = folder / WORK / lang
    work.mkdir(parents=True, exist_ok=True)
    toc = contents(only)
    (work / "_toc.yml").write_text(yaml.safe_dump(toc), encoding="utf-8")
    settings = {
        "language": lang,
        "include_patterns": ["**"],
        "external_toc_path": (work / "_toc.yml").as_posix(),
        "latex_individualpages": False,
        # One chapter that fails keeps no other from its readers.
        "nb_execution_raise_on_error": False,
    }
    if is_draft:
        settings |= {"nb_execution_mode": "off", "kaarttafel_draft": True}
    if only:
        settings["include_patterns"] = ["index.md", *(f"{page['file']}.md" for page in toc.get("chapters", []))]
        settings["suppress_warnings"] = ["myst.xref_missing", "ref"]
    outcome = build_sphinx(
        sources() / "book" / lang,
        folder / lang,
        noconfig=True,
        path_config=sources() / "_config.yml",
        confoverrides=settings,
        doctreedir=work / "doctrees",
        warningiserror=True,
        keep_going=True,
    )
    if isinstance(outcome, BaseException):
        print(outcome.__cause__ or "", file=sys.stderr)
        return BROKEN
    return INCOMPLETE if failed(folder / lang) else WARNED if outcome else 0


if __name__ == "__main__":
    parent, mode, language, target, *patterns = sys.argv[1:]
    # On Windows, Ctrl+C reaches this process too.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if mode == "background":
        children.step_back()
    # An orphan would keep writing while the next build runs. A chapter's kernel ends with this process.
    children.end_with(int(parent))
    sys.exit(build_edition(language, Path(target), patterns, mode == "draft"))
