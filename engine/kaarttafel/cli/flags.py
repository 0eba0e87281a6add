"""The flags that several commands share."""

import json
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

import typer

from kaarttafel.options import RuleSet


class Language(StrEnum):
    en = "en"
    nl = "nl"


Lang = Annotated[Language, typer.Option("--lang", case_sensitive=False, help="The language of the answer.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]
RuleFlags = Annotated[
    list[str] | None, typer.Option("--rule", metavar="NAME=VALUE", help="Set one of the rules below. Repeatable.")
]


def print_json(answer: object) -> None:
    print(json.dumps(answer, allow_nan=False))


def print_columns(rows: Sequence[Sequence[str]]) -> None:
    """Words on the left and figures on the right, with an empty line after them."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *others in rows:
        cells = [cell.rjust(width) for cell, width in zip(others, widths[1:], strict=True)]
        print("  ".join([first.ljust(widths[0]), *cells]).rstrip())
    print()


def rules_help(rule_set: type[RuleSet]) -> str:
    """The closing part of a command's help: every rule with its values. Set it as the module's `EPILOG`."""
    return "\n\n".join(f"{name} ({found.choices}): {found.rule}" for name, found in rule_set.options().items())
