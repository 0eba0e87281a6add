"""The flags, exit statuses and output that several commands share."""

import json
from collections.abc import Sequence
from typing import Annotated

import typer

from kaarttafel.cli.usage import BadValue
from kaarttafel.core.options import RuleSet
from kaarttafel.words import LANGUAGES, Series, quoted

# The exit statuses other than 0.
ILLEGAL, BAD_INPUT, INTERRUPTED = 1, 2, 130


def read_language(typed: str) -> str:
    if typed.lower() not in LANGUAGES:
        raise BadValue("usage.not_a_choice", typed=quoted(typed), choices=Series(LANGUAGES, "or"))
    return typed.lower()


Lang = Annotated[str, typer.Option(metavar="en|nl", parser=read_language, help="The language of the answer.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]
RuleFlags = Annotated[
    list[str] | None, typer.Option("--rule", metavar="NAME=VALUE", help="Set one of the rules below. Repeatable.")
]


def print_json(answer: object) -> None:
    print(json.dumps(answer, allow_nan=False))


def print_columns(rows: Sequence[Sequence[str]]) -> None:
    """Print a table with its first column aligned left and the others right, followed by an empty line."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *others in rows:
        cells = [cell.rjust(width) for cell, width in zip(others, widths[1:], strict=True)]
        print("  ".join([first.ljust(widths[0]), *cells]).rstrip())
    print()


def rules_help(rule_set: type[RuleSet]) -> str:
    """The closing part of a command's help: every rule with its values. Set it as the module's `EPILOG`."""
    return "\n\n".join(f"{name} ({found.choices}): {found.rule}" for name, found in rule_set.options().items())
