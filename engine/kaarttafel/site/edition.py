"""Builds one edition with Jupyter Book. Sphinx keeps global state, so each edition is a process of its own.

It is run as `python -m kaarttafel.site.edition PARENT LANG FOLDER [PAGE ...]`, and reports the way Sphinx does.
"""

import sys
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import yaml

from kaarttafel.core.folders import sources
from kaarttafel.site import children

PREFIX = "book/en/"
WORK = ".work"
WARNED = 3


def contents(only: list[str]) -> dict[str, Any]:
    """`_toc.yml` as seen from an edition's folder. Given patterns, it is a flat list of the pages that match."""
    if not only:
        text = (sources() / "_toc.yml").read_text(encoding="utf-8")
        return dict(yaml.safe_load(text.replace(PREFIX, "")))
    chosen = [page for page in pages() if any(fnmatch(page, pattern) for pattern in only) and page != "index"]
    return {"format": "jb-book", "root": "index"} | ({"chapters": [{"file": p} for p in chosen]} if chosen else {})


def pages() -> list[str]:
    folder = sources() / PREFIX
    return sorted(path.relative_to(folder).with_suffix("").as_posix() for path in folder.rglob("*.md"))


def build_edition(lang: str, folder: Path, only: list[str]) -> int:
    """0 for a clean build, `WARNED` for a whole build with warnings, and 1 for none."""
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
    }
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
    if not isinstance(outcome, BaseException):
        return WARNED if outcome else 0
    # Sphinx names the chapter that failed, but not the cell or what it raised.
    print(outcome.__cause__ or "", file=sys.stderr)
    return 1


if __name__ == "__main__":
    # An orphan would keep writing while the next build runs. A chapter's kernel ends with this process.
    children.end_with(int(sys.argv[1]))
    sys.exit(build_edition(sys.argv[2], Path(sys.argv[3]), sys.argv[4:]))
