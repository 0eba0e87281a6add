"""The guesses of an edition with their answers, as a file beside the pages. A live class asks them from there."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from kaarttafel.core import wire
from kaarttafel.site import draft
from kaarttafel.site.book.addresses import page_of
from kaarttafel.site.book.contents import NOT_IN_CLASS
from kaarttafel.site.book.search import lies_in, mild_text
from kaarttafel.table.answers.guesses import FILE, Guess


def write_guesses(app: Sphinx) -> None:
    pages = [name for name in app.config.external_site_map if name in app.env.found_docs]
    found = [guess for name in pages if not draft.left_out(app, name) for guess in _guesses(app, name)]
    (Path(app.outdir) / FILE).write_text(json.dumps(wire.write(found), ensure_ascii=False), encoding="utf-8")


def _opening(paragraph: str) -> str:
    """Two sentences. Later ones may point at a chart that the class does not see."""
    return " ".join(re.split(r"(?<=[.!?]) (?=[A-Z])", paragraph)[:2])


def _guesses(app: Sphinx, docname: str) -> Iterator[Guess]:
    for box in app.env.get_doctree(docname).findall(nodes.container):
        if "guess" in box and not lies_in(box, NOT_IN_CLASS):
            name, answer, choices = box["guess"]
            section = box.parent
            while not isinstance(section, nodes.section):
                section = section.parent
            after = box.next_node(nodes.paragraph, descend=False, siblings=True)
            chapter, why = app.env.titles[docname].astext(), _opening(mild_text(after)) if after else ""
            yield Guess(
                f"{page_of(docname)}#{name}", chapter, section[0].astext(), mild_text(box), answer, choices, why
            )
