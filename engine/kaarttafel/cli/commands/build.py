import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kaarttafel.cli.flags import AsJson, Lang, print_json, read_language
from kaarttafel.words import LANGUAGES, BadInput, say

if TYPE_CHECKING:
    from kaarttafel.site.background_build import Book

Output = Annotated[
    Path | None,
    typer.Option("--output", envvar="KAARTTAFEL_SITE", metavar="FOLDER", help="Keep the built book in this folder."),
]
Pages = Annotated[
    list[str] | None,
    typer.Option("--page", metavar="PATTERN", help="For a preview, only these pages, such as 'play/*'. Repeatable."),
]
Edition = Annotated[
    str | None, typer.Option(metavar="en|nl", parser=read_language, help="For a preview, only this language.")
]


def build(
    output: Output = None,
    page: Pages = None,
    edition: Edition = None,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Build the book in both languages, if it is not up to date. A warning counts as a failure."""
    folder, warned = build_if_stale(output, page, edition, lang)
    if warned:
        raise BadInput("hosting.warned")
    if as_json:
        print_json({"folder": str(folder)})
    else:
        print(say("hosting.built", lang, folder=folder))


def build_if_stale(output: Path | None, page: list[str] | None, edition: str | None, lang: str) -> tuple[Path, bool]:
    """Give the built book's folder, and whether there were warnings. Those are printed on standard error."""
    from kaarttafel.site import build

    editions = [edition] if edition else LANGUAGES
    with _telling_failure():
        folder, warnings = build.build(output, only=page or [], editions=editions, lang=lang)
    if warnings:
        print(warnings, file=sys.stderr)
    return folder, bool(warnings)


@contextmanager
def book_to_serve(
    output: Path | None, page: list[str] | None, edition: str | None, lang: str, as_it_is: bool
) -> Iterator["Book"]:
    """The book as soon as its lessons are built. The server's own code is loaded meanwhile."""
    from kaarttafel.site import background_build, build

    if as_it_is:
        yield background_build.Book((output or build.usual_folder()).resolve())
        return
    work = build.Build(output, page or [], [edition] if edition else LANGUAGES, lang)
    loading = partial(importlib.import_module, "kaarttafel.site.server.application")
    with _telling_failure(), background_build.opened(work, loading) as book:
        yield book


@contextmanager
def _telling_failure() -> Iterator[None]:
    from kaarttafel.site.build import BuildFailed

    try:
        yield
    except BuildFailed as failure:
        print(failure, file=sys.stderr)
        raise BadInput("hosting.failed") from None
