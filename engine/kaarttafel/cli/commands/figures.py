"""`kaarttafel figures`."""

import os
from typing import Annotated

import typer

from kaarttafel.cli.flags import AsJson, Lang, print_json
from kaarttafel.words import BadInput, say


def figures(
    topic: Annotated[str | None, typer.Argument(help="One topic; without it, every topic that is out of date.")] = None,
    full: Annotated[bool, typer.Option("--full", help="Also compute those that a spot check finds unchanged.")] = False,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Recompute the slow figures that ship with the book. Needed only after changing the code behind them."""
    from kaarttafel.analysis import stored
    from kaarttafel.analysis.progress import progress_bar
    from kaarttafel.analysis.stored.updating import update
    from kaarttafel.analysis.workers import LocalWorkers

    written: dict[str, str | None] = {}
    for name in [topic] if topic else stored.topic_names():
        written[name], told = None, say("figures.fresh", lang, topic=name)
        if not stored.is_fresh(name) or topic or full:
            if not os.access(stored.FOLDER, os.W_OK):
                raise BadInput("figures.unwritable", path=stored.FOLDER)
            with progress_bar(say("figures.working", lang, topic=name)) as progress:
                counts = update(name, LocalWorkers(), progress, full=full)
            written[name] = str(stored.data_file(name))
            told = say("figures.written", lang, path=written[name], **counts._asdict())
        if not as_json:
            print(told)
    if as_json:
        print_json({"written": written})
