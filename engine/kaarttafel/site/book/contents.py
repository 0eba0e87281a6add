"""The contents beside every page, and the list of a page's own sections."""

from dataclasses import dataclass

from docutils import nodes
from sphinx.environment import BuildEnvironment

from kaarttafel.words import known, say


@dataclass(frozen=True)
class Entry:
    docname: str
    title: str
    lessons: list[str]
    below: list["Entry"]

    def leads_to(self, docname: str) -> bool:
        return docname == self.docname or any(entry.leads_to(docname) for entry in self.below)


def front(env: BuildEnvironment) -> Entry:
    docname = env.config.root_doc
    return Entry(docname, say("site.home", env.config.language), env.metadata[docname].get("lessons", []), [])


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
    return Entry(docname, env.titles[docname].astext(), env.metadata[docname].get("lessons", []), below)


def sections(doctree: nodes.document) -> list[tuple[str, str]]:
    """The anchor and title of each section right under the page's title."""
    return [
        (section["ids"][0], section[0].astext())
        for section in doctree.findall(nodes.section)
        if isinstance(section.parent, nodes.section) and section.parent.parent is doctree
    ]
