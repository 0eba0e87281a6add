"""The way from a page to the root of the site, where the editions, the dashboards and Plotly are.

An edition is built from `book/LANG`, so its page `play/match` lies two folders below the root. Plain `jupyter-book
build` starts at the project's folder: the page is then `book/en/play/match`, and `book/` serves as the root.
"""

import json
import posixpath
from collections.abc import Iterator
from pathlib import Path

from sphinx.application import Sphinx

from kaarttafel.site import frame

PLAIN_PREFIX = "book/en/"


def page_of(docname: str) -> str:
    """The name of a page within its edition."""
    return docname.removeprefix(PLAIN_PREFIX)


def is_plain(app: Sphinx) -> bool:
    return bool(app.config.root_doc.startswith(PLAIN_PREFIX))


def root_folder(app: Sphinx) -> Path:
    return Path(app.outdir) / "book" if is_plain(app) else Path(app.outdir).parent


def root_from(app: Sphinx, docname: str) -> str:
    if is_plain(app) and not docname.startswith(PLAIN_PREFIX):
        return "book/"
    return "../" * (page_of(docname).count("/") + 1)


def moved_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, object], str]]:
    """Redirects. `was: {PATH: ANCHOR}` in front matter sends the old page at that relative path to this section.

    In place of ANCHOR may stand `[ANCHOR, {OLD: NEW}]`, if some of the old page's own anchors have been renamed.
    """
    for docname, front_matter in app.env.metadata.items():
        for former, place in json.loads(front_matter.get("was", "{}")).items():
            old = posixpath.normpath(posixpath.join(posixpath.dirname(docname), former))
            anchor, renamed = (place, {}) if isinstance(place, str) else place
            page = {
                "title": app.env.titles[docname].astext(),
                "target": app.builder.get_relative_uri(old, docname),
                "anchor": anchor,
                "anchors": frame.script_json({name: name for name in app.env.get_doctree(docname).ids} | renamed),
            }
            yield old, page, "moved.html"
