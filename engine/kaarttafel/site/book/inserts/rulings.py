"""`{rulings} FOLDER`: every box "Our ruling" on the pages of one game, each under a link to its section."""

import re
from collections.abc import Iterator

import yaml
from myst_parser.mdit_to_docutils.base import default_slugify

from kaarttafel.core.folders import sources
from kaarttafel.site.book.inserts import house_rules

_HEADING_OR_RULING = re.compile(
    r"(?ms)^(?:\(([\w-]+)\)=\n(?:\{[^\n]*\}\n)?)?(#{1,3}) ([^\n]+)$|^:class: ruling\n(.*?)\n:::$"
)
_LINK_TO_A_NEIGHBOUR = re.compile(r"\]\((?=[\w-]+\.md)")


def markdown(argument: str, lang: str) -> str:
    return "\n\n".join(entry for page in _pages_in(argument) for entry in _entries(page, lang))


def _pages_in(folder: str) -> list[str]:
    parts = yaml.safe_load((sources() / "_toc.yml").read_text(encoding="utf-8"))["parts"]
    pages = [chapter["file"].removeprefix("book/en/") for part in parts for chapter in part["chapters"]]
    return [page for page in pages if page.startswith(f"{folder}/")]


def _entries(page: str, lang: str) -> Iterator[str]:
    link = ""
    text = (sources() / "book" / lang / f"{page}.md").read_text(encoding="utf-8")
    text = text.replace("```{house-rules}\n```", house_rules.markdown("", lang)) if "{house-rules}" in text else text
    for label, level, title, ruling in _HEADING_OR_RULING.findall(text):
        if label:
            link = f"[{title}](#{label})"
        elif title:
            link = f"[{title}](../{page}.md{'' if level == '#' else f'#{default_slugify(title)}'})"
        else:
            yield f"**{link}**\n\n" + _LINK_TO_A_NEIGHBOUR.sub(f"](../{page.partition('/')[0]}/", ruling)
