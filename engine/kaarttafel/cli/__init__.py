"""The `kaarttafel` command."""

import errno
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from typing import Any

import typer

from kaarttafel.cli import commands, usage
from kaarttafel.cli.flags import BAD_INPUT, INTERRUPTED
from kaarttafel.words import BadInput, Series, quoted, say


def application() -> typer.Typer:
    app = typer.Typer(
        help="Learn, play and argue about Presidenten (Klootzakken) and 31.",
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback()(lambda: None)
    for found in pkgutil.iter_modules(commands.__path__):
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        app.command(cls=usage.Command, epilog=getattr(module, "EPILOG", None))(getattr(module, found.name))
    return app


def run(arguments: Sequence[str]) -> int:
    """Run one command line and give its exit status. Bad input is one line on standard error."""
    try:
        group: Any = typer.main.get_command(application())
        status = group(arguments or ["--help"], prog_name="kaarttafel", standalone_mode=False)
        sys.stdout.flush()
        return int(status or 0)
    except BadInput as error:
        message = error.text(_language(arguments))
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT) and not error.filename:
            raise
        key = "disk_full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "file_failed"
        message = say(f"hosting.{key}", _language(arguments), path=error.filename, cause=error.strerror)
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except typer.TyperException:
        # A command translates its own usage errors, so this one is about the name of the command.
        choices = Series(group.commands, "or")
        message = say("usage.unknown_command", _language(arguments), typed=quoted(arguments[0]), commands=choices)
    print(" ".join(message.split()), file=sys.stderr)
    return BAD_INPUT


def _language(arguments: Sequence[str]) -> str:
    return "nl" if "--lang nl" in " ".join(arguments).lower().replace("=", " ") else "en"


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A Windows console or pipe may have no ♥.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:
        # `run` has reported this. Python would flush again at exit, fail, and replace our exit status.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)
