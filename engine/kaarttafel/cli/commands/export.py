from pathlib import Path
from typing import Annotated

import typer

from kaarttafel.cli.commands.build import Output, build_if_stale
from kaarttafel.cli.flags import AsJson, Lang, print_json
from kaarttafel.words import number, say


def export(
    folder: Annotated[
        Path,
        typer.Argument(metavar="FOLDER|FILE.zip", help="A new or empty folder, a new zip file, or an earlier export."),
    ],
    output: Output = None,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Write both editions as plain files, or as one zip file of them, for any web host."""
    from kaarttafel.site.export import writing

    folder = folder.expanduser().resolve()
    writing.prepare(folder, lang)
    size = writing.export(build_if_stale(output, None, None, lang)[0], folder, lang)
    is_archive = writing.is_archive(folder)
    if as_json:
        print_json({"file" if is_archive else "folder": str(folder), "bytes": size})
    else:
        sentence = "hosting.exported_archive" if is_archive else "hosting.exported"
        print(say(sentence, lang, folder=folder, size=number(size / 1e6, lang)))
