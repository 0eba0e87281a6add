"""What the search page looks through: the text of every section, as a script beside the pages.

Sphinx's own index drops numbers, and is stemmed by another stemmer than the one it gives the browser. Here the browser
stems both the text and the query, so the two cannot disagree.
"""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from kaarttafel.site import frame
from kaarttafel.site.book.addresses import page_of
from kaarttafel.site.book.contents import NOT_IN_CLASS
from kaarttafel.words import say

# The parts of `_toc.yml` that are about figures and about teaching.
ASIDES = ("contents.analysis", "contents.teachers")
GLOSSARY = "look-up/glossary"


@dataclass(frozen=True)
class Passage:
    """One section without those under it, or one word of a glossary.

    `page` is the page's title, and empty for the section that bears it. That section has the page's `found_by` words,
    and any other has those of its paragraphs of class `found-by`.
    An `aside` lies within a page that uses the words of the games without explaining them.
    `class_text` is what a class may read of it, where that differs; a class finds no passage that has none.
    """

    address: str
    page: str
    title: str
    text: str
    class_text: str | None
    found_by: str
    aside: bool


def anchor_terms(app: Sphinx, doctree: nodes.document) -> None:
    if page_of(app.env.docname) == GLOSSARY:
        for entry in doctree.findall(nodes.definition_list_item):
            entry["ids"].append(f"term-{nodes.make_id(entry[0].astext())}")


def write_passages(app: Sphinx) -> None:
    in_order = [docname for docname in app.config.external_site_map if docname in app.env.found_docs]
    parts = app.config.external_site_map[app.config.root_doc].subtrees
    asides = {str(name) for part in parts if part.caption in ASIDES for name in part.files()}
    found = [asdict(passage) for docname in in_order for passage in _passages(app, docname, docname in asides)]
    alike = [line.split(", ") for line in say("site.alike", app.config.language).strip().splitlines()]
    data = frame.script_json({"passages": found, "alike": alike})
    (Path(app.outdir) / "passages.js").write_text(f"window.searchable = {data};\n", encoding="utf-8")


def _passages(app: Sphinx, docname: str, is_aside: bool) -> Iterator[Passage]:
    doctree, address = app.env.get_doctree(docname), app.builder.get_target_uri(docname)
    front_matter = app.env.metadata[docname]
    for block in filter(_is_passage, doctree.findall(nodes.Element)):
        is_top = block.parent is doctree
        text, mild = _text(block, ()), mild_text(block)
        if NOT_IN_CLASS in front_matter or lies_in(block, NOT_IN_CLASS):
            mild = ""
        yield Passage(
            address if is_top else f"{address}#{block['ids'][0]}",
            "" if is_top else app.env.titles[docname].astext(),
            # The glossary has the other language after a dot.
            block[0].astext().partition(" · ")[0],
            text,
            None if mild == text else mild,
            found_by=front_matter.get("found-by", "") if is_top else " ".join(_found_by(block)),
            aside=is_aside and not is_top,
        )


def _found_by(block: nodes.Element) -> Iterator[str]:
    return (
        part.astext() for part in block.children if isinstance(part, nodes.Element) and "found-by" in part["classes"]
    )


def _is_passage(block: nodes.Element) -> bool:
    return isinstance(block, nodes.section | nodes.definition_list_item) and bool(block["ids"])


def lies_in(node: nodes.Element | None, mark: str) -> bool:
    return node is not None and (mark in node["classes"] or lies_in(node.parent, mark))


def mild_text(block: nodes.Element) -> str:
    """The plain text of a block as a class sees it."""
    return _text(block, (NOT_IN_CLASS,))


def _text(block: nodes.Element, left_out: tuple[str, ...]) -> str:
    return " ".join("".join(_words(block, left_out)).split())


def _words(block: nodes.Element, left_out: tuple[str, ...]) -> Iterator[str]:
    for part in block.children:
        if isinstance(part, nodes.Text):
            yield part.astext()
        elif isinstance(part, nodes.Element) and not (isinstance(part, nodes.raw | nodes.comment) or _is_passage(part)):
            is_heading = isinstance(part, nodes.title) and isinstance(block, nodes.section)
            if not is_heading and not {"no-search", *left_out} & set(part["classes"]):
                yield from _words(part, left_out)
                yield "" if isinstance(part, nodes.Inline) else ": " if isinstance(part, nodes.term) else " "
