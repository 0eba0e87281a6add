import os
import signal
import subprocess
from pathlib import Path
from typing import Annotated

import typer

from kaarttafel.cli.flags import Lang
from kaarttafel.cli.usage import whole_number
from kaarttafel.words import say


def lab(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where your copies are kept.")] = Path("workbench"),
    port: Annotated[int, whole_number("If it is taken, the next free one is used.", 0, 65535)] = 8888,
    browser: Annotated[bool, typer.Option(help="Open JupyterLab in the browser.")] = True,
    lang: Lang = "en",
) -> None:
    """Open the workbench, the analysis chapters and the dashboards as notebooks in JupyterLab."""
    from kaarttafel.site import lab

    folder = folder.expanduser().resolve()
    command = lab.command(folder, port, browser)
    lab.copy_notebooks(folder, lang)
    print(say("hosting.lab", lang, folder=folder), flush=True)
    # Let JupyterLab handle Ctrl+C.
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)
    raise typer.Exit(subprocess.call(command))
