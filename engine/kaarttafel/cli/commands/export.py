from pathlib import Path
from typing import Annotated

import typer

from kaarttafel.cli.commands.build import Output, built
from kaarttafel.cli.flags import AsJson, Lang, Language, print_json
from kaarttafel.words import number, say


def export(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new or empty folder, or an earlier export.")],
    output: Output = None,
    lang: Lang = Language.en,
    as_json: AsJson = False,
) -> None:
    """Write both editions as plain files, for any web host. The tables stay live; the dashboards need `serve`."""
    from kaarttafel.site.export import writing

    folder = folder.expanduser().resolve()
    writing.prepare(folder, lang)
    size = writing.export(built(output, None, None, lang)[0], folder, lang)
    if as_json:
        print_json({"folder": str(folder), "bytes": size})
    else:
        print(say("hosting.exported", lang, folder=folder, size=number(size / 1e6, lang)))
