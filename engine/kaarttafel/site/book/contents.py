"""The contents beside every page, and the list of a page's own sections."""

from dataclasses import dataclass

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from kaarttafel.words import known, say

NOT_IN_CLASS = "not-in-class"


@dataclass(frozen=True)
class Entry:
    docname: str
    title: str
    lessons: list[str]
    class_lessons: list[str]
    below: list["Entry"]

    def leads_to(self, docname: str) -> bool:
        return docname == self.docname or any(entry.leads_to(docname) for entry in self.below)


def note_lessons(app: Sphinx, doctree: nodes.document) -> None:
    """Keeps a page's lessons, and those of them that a class gets to see."""
    lessons = _lessons_in(doctree)
    blocks = [block for block in doctree.findall(nodes.Element) if NOT_IN_CLASS in block["classes"]]
    hidden = {lesson for block in blocks for lesson in _lessons_in(block)}
    app.env.metadata[app.env.docname]["lessons"] = lessons, [lesson for lesson in lessons if lesson not in hidden]


def _lessons_in(block: nodes.Element) -> list[str]:
    return [table["lesson"] for table in block.findall(nodes.raw) if "lesson" in table]


def not_in_class(env: BuildEnvironment) -> list[str]:
    """The pages that the contents and the previous and next links skip under a class link."""
    return [docname for docname, front_matter in env.metadata.items() if NOT_IN_CLASS in front_matter]


def front(env: BuildEnvironment) -> Entry:
    return _titled(env, env.config.root_doc, say("site.home", env.config.language), [])


def parts(env: BuildEnvironment, docname: str) -> list[tuple[str, list[Entry]]]:
    """The captions and pages that `_toc.yml` puts under this page."""
    found = []
    for tree in env.config.external_site_map[docname].subtrees:
        entries = [_entry(env, str(name)) for name in tree.files() if name in env.titles]
        found.append((_caption(tree.caption, env.config.language), entries))
    return found


def _caption(key: str | None, lang: str) -> str:
    if key and not ("." in key and known(key)):
        raise LookupError(f"The caption {key!r} in _toc.yml is no key of the catalog")
    return say(key, lang) if key else ""


def _entry(env: BuildEnvironment, docname: str) -> Entry:
    below = [entry for _, entries in parts(env, docname) for entry in entries]
    return _titled(env, docname, env.titles[docname].astext(), below)


def _titled(env: BuildEnvironment, docname: str, title: str, below: list[Entry]) -> Entry:
    lessons, class_lessons = env.metadata[docname]["lessons"]
    return Entry(docname, title, lessons, class_lessons, below)


def sections(doctree: nodes.document) -> list[tuple[str, str]]:
    """The anchor and title of each section right under the page's title."""
    return [
        (section["ids"][0], section[0].astext())
        for section in doctree.findall(nodes.section)
        if isinstance(section.parent, nodes.section) and section.parent.parent is doctree
    ]
