import sys
from pathlib import Path
from typing import Annotated

import typer

from kaarttafel.cli.flags import AsJson, Lang, print_json, read_language
from kaarttafel.words import LANGUAGES, BadInput, say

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
    try:
        folder, warnings = build.build(output, only=page or [], editions=editions, lang=lang)
    except build.BuildFailed as failure:
        print(failure, file=sys.stderr)
        raise BadInput("hosting.failed") from None
    if warnings:
        print(warnings, file=sys.stderr)
    return folder, bool(warnings)
