"""The draft: the book without its slow chapters, which a first start serves while those are computed.

A slow chapter is read without its cells and facts, so that the contents, the search and all links to it are right. A
notice then takes the place of its text.
"""

import re
from html import escape
from typing import TYPE_CHECKING, Any

from kaarttafel.site import frame
from kaarttafel.site.book import facts

if TYPE_CHECKING:
    from sphinx.application import Sphinx

# Their facts need no figures.
QUICK_TOPICS = {"glossary"}
_NOTICE = re.compile(r"<!-- not ready -->.*?<!-- /not ready -->", re.DOTALL)


def is_slow(page: str, source: str) -> bool:
    """Whether a page has cells to run, or figures to work out. The front page and the lessons never wait for those."""
    has_figures = any(topic not in QUICK_TOPICS for topic, _ in facts.BLANK.findall(source))
    return "{code-cell}" in source or (has_figures and page != "index" and "{lesson}" not in source)


def as_failed(html: str, lang: str) -> str:
    """A slow chapter's page in the draft, with a notice that it will not come."""
    return _NOTICE.sub(lambda _: frame.render("not-ready.html", lang, failed=True), html)


def leave_out(app: "Sphinx", docname: str, source: list[str]) -> None:
    app.env.metadata[docname]["left-out"] = True
    source[0] = facts.BLANK.sub("…", source[0])


def left_out(app: "Sphinx", docname: str) -> bool:
    return "left-out" in app.env.metadata.get(docname, {})


def setup(app: "Sphinx") -> None:
    app.add_config_value("kaarttafel_draft", False, "env")
    # Before the facts are filled in, and after the rest of the page is known.
    app.connect("source-read", _leave_out_if_slow, priority=100)
    app.connect("html-page-context", _show_notice, priority=900)


def _leave_out_if_slow(app: "Sphinx", docname: str, source: list[str]) -> None:
    if app.config.kaarttafel_draft and is_slow(docname, source[0]):
        leave_out(app, docname, source)


def _show_notice(app: "Sphinx", docname: str, template: str, context: dict[str, Any], doctree: object) -> None:
    if left_out(app, docname):
        notice = frame.render("not-ready.html", app.config.language, failed=not app.config.kaarttafel_draft)
        context.update(body=f"<h1>{escape(app.env.titles[docname].astext())}</h1>{notice}", sections=[], notebook=None)
