"""The `kaarttafel` command."""

import importlib
import io
import pkgutil
import sys
from collections.abc import Sequence
from typing import Any

import typer

from kaarttafel.cli import commands, usage
from kaarttafel.words import BadInput

BAD_INPUT = 2
INTERRUPTED = 130


def application() -> typer.Typer:
    app = typer.Typer(
        help="Learn, play and argue about Presidenten (Klootzakken) and 31.",
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback()(lambda: None)
    for found in pkgutil.iter_modules(commands.__path__):
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        app.command(epilog=getattr(module, "EPILOG", None))(getattr(module, found.name))
    return app


def run(arguments: Sequence[str]) -> int:
    """Run one command line and give its exit status. Bad input is one line on standard error."""
    try:
        group: Any = typer.main.get_command(application())
        return int(group(usage.checked(arguments, group.commands), prog_name="kaarttafel", standalone_mode=False) or 0)
    except BadInput as error:
        message = error.text(_language(arguments))
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except Exception as error:
        # Typer's usage errors have no public base class.
        if not hasattr(error, "format_message"):
            raise
        message = error.format_message()
    print(" ".join(message.split()), file=sys.stderr)
    return BAD_INPUT


def _language(arguments: Sequence[str]) -> str:
    return "nl" if "--lang nl" in " ".join(arguments).lower().replace("=", " ") else "en"


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A Windows console or pipe may have no ♥.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    sys.exit(run(sys.argv[1:]))
