"""A chapter as a Jupyter notebook: its hands become ipywidgets, and its MyST becomes plain Markdown."""

import ast
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from markdown_it import MarkdownIt
from mdit_py_plugins.colon_fence import colon_fence_plugin

from kaarttafel import documents
from kaarttafel.core import wire
from kaarttafel.reports import REPORTS, named
from kaarttafel.site.book import inserts
from kaarttafel.site.book.directives import dashboard_address
from kaarttafel.words import say

WIDGETS = ("Answer", "Table")
ONLY_IN_A_BROWSER = {"report", "progress", "class-link", "live-class", "raw", "tableofcontents", "image", "figure"}
# The argument of these is a setting; that of the others is a title.
UNTITLED = {"door", "grid", "grid-item", "div", "container", "tab-set", "card-carousel", "glossary"}

_PARSER = MarkdownIt().use(colon_fence_plugin)
_DIRECTIVE = re.compile(r"\{([\w:-]+)\}\s*(.*)")
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_OPTIONS = re.compile(r"\A(?::[\w-]+:.*\n?)+")
_ANSWER = re.compile(r'^<details class="answer"><summary>(.*?)</summary>$(.*?)^</details>$', re.MULTILINE | re.DOTALL)
_ONLY_MYST = [
    (re.compile(r"^(\(.+\)=|\+\+\+.*|%.*|\{[.#].*\})$", re.MULTILINE), ""),
    (re.compile(r"\{[\w:-]+\}`([^`<]*?)\s*(?:<[^`]*>)?`"), r"\1"),
    # The other chapters are not there, so a link to one keeps only its words.
    (re.compile(r"!?\[([^\]]*)\](?:\((?!https?:)[^)]*\)(?:\{[^}]*\})?|\{[^}]*\})"), r"\1"),
    (re.compile(r"^: +", re.MULTILINE), "— "),
]


class Cell(NamedTuple):
    kind: str
    source: str


def notebook(page: str, lang: str) -> dict[str, Any]:
    """The notebook of a page, given as MyST text."""
    cells = list(_with_answers(_FRONT_MATTER.sub("", page), lang))
    opening = [Cell("markdown", say("site.notebook_opening", lang))]
    if needed := [
        name
        for name in WIDGETS
        if any(cell.kind in ("answer", "table") and f"{name}(" in cell.source for cell in cells)
    ]:
        opening.append(Cell("code", f"from kaarttafel.widgets import {', '.join(needed)}"))
    joined: list[dict[str, object]] = []
    for kind, run in groupby([*opening, *cells], key=lambda cell: cell.kind):
        texts = [cell.source for cell in run if cell.source]
        if kind == "markdown":
            joined.append({"cell_type": kind, "source": "\n\n".join(texts)})
        else:
            # The code of an answer would give it away.
            metadata = {"jupyter": {"source_hidden": True}} if kind == "answer" else {}
            unrun: dict[str, object] = {"metadata": metadata, "outputs": [], "execution_count": None}
            joined += [{"cell_type": "code", "source": text, **unrun} for text in texts]
    return {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
        "cells": [
            {"id": f"cell-{place}", "metadata": {}, **cell} for place, cell in enumerate(joined) if cell["source"]
        ],
    }


def _with_answers(text: str, lang: str) -> Iterator[Cell]:
    first, *rest = _ANSWER.split(text)
    yield from _cells(first, lang)
    for title, answer, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        yield from _folded(title, list(_cells(answer, lang)))
        yield from _cells(after, lang)


def _folded(title: str, inside: list[Cell]) -> Iterator[Cell]:
    """An answer that the reader unfolds stays folded. With code in it, that takes a widget."""
    if all(cell.kind == "markdown" for cell in inside):
        yield from (Cell("markdown", f"<details><summary>{title}</summary>"), *inside, Cell("markdown", "</details>"))
        return
    lines = [f"answer = Answer({title!r})"]
    for kind, source in (cell for cell in inside if cell.source):
        if kind == "markdown":
            text = source.replace("\\", "\\\\").replace('"""', r'\"""')
            lines.append(f'answer.add("""\n{text}\n""")')
        elif isinstance(last := ast.parse(source).body[-1], ast.Expr):
            lines += [*source.splitlines()[: last.lineno - 1], f"answer.add({ast.get_source_segment(source, last)})"]
        else:
            lines.append(source)
    yield Cell("answer", "\n".join([*lines, "answer"]))


def _cells(text: str, lang: str) -> Iterator[Cell]:
    lines, done = text.split("\n"), 0
    for token in _PARSER.parse(text):
        directive = _DIRECTIVE.match(token.info.strip())
        if token.type in ("fence", "colon_fence") and token.map and directive:
            yield _prose(lines[done : token.map[0]])
            body = _OPTIONS.sub("", _FRONT_MATTER.sub("", token.content)).strip("\n")
            yield from _directive(directive[1], directive[2], body, lang)
            done = token.map[1]
    yield _prose(lines[done:])


def _prose(lines: list[str]) -> Cell:
    text = "\n".join(lines)
    for pattern, replacement in _ONLY_MYST:
        text = pattern.sub(replacement, text)
    return Cell("markdown", text.strip())


def _directive(name: str, argument: str, body: str, lang: str) -> Iterator[Cell]:
    if name == "code-cell":
        yield Cell("code", body)
    elif name == "lesson":
        yield _table("lesson", lang, {"id": argument})
    elif name == "live":
        yield _table(argument, lang, documents.read_json(body or "{}"))
    elif name == "dashboard":
        address = dashboard_address(argument, lang)
        yield Cell("markdown", say("site.notebook_dashboard", lang, words=body, address=address))
    elif name == "report" and argument.partition("?")[0] in REPORTS:
        report, _, query = argument.partition("?")
        widget, link = f"{report.title()}Dashboard", dict(parse_qsl(query, keep_blank_values=True))
        opening = "".join(f", {key}={wire.write(value)!r}" for key, value in named(report).OPENING.items())
        yield Cell("code", f"from kaarttafel.widgets import {widget}\n\n{widget}({lang!r}, {link!r}{opening})")
    elif name == "guess":
        yield from _box(name, say("site.guess_first", lang), list(_cells(body, lang)))
    elif name in ("code", "code-block"):
        yield Cell("markdown", f"```{argument}\n{body}\n```")
    elif name in inserts.names():
        yield from _cells(inserts.markdown(name, argument, lang), lang)
    elif name not in ONLY_IN_A_BROWSER:
        yield from _box(name, "" if name in UNTITLED else argument, list(_cells(body, lang)))


def _box(name: str, title: str, inside: list[Cell]) -> Iterator[Cell]:
    if name == "dropdown":
        yield from _folded(title, inside)
    else:
        yield _prose([f"**{title}**" if title else ""])
        yield from inside


def _table(screen: str, lang: str, setup: dict[str, Any]) -> Cell:
    settings = "".join(f", {key}={value!r}" for key, value in setup.items())
    return Cell("table", f"Table({screen!r}, lang={lang!r}{settings})")
