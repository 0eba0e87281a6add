"""Typer's usage errors, translated into one plain line in the user's language."""

from itertools import pairwise
from typing import Any

import typer
from typer.core import TyperCommand, TyperOption

from kaarttafel.core.options import nearest
from kaarttafel.words import BadInput, Series, quoted, read_whole


class BadValue(typer.BadParameter):
    """A parser's refusal, as a key of the catalog and its values. Typer attaches the flag that it is about."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.values = values


def whole_number(about: str, low: int | None = None, high: int | None = None, **settings: Any) -> Any:
    """A flag for a whole number as either language writes it: `2.000` is two thousand."""

    def parse(typed: str) -> int:
        if (value := read_whole(typed)) is None:
            raise BadValue("usage.not_a_number", typed=quoted(typed))
        if low is not None and high is not None and not low <= value <= high:
            raise BadValue("documents.out_of_range", value=value, low=low, high=high)
        return value

    return typer.Option(metavar="N", help=about, parser=parse, min=low, max=high, **settings)


class Command(TyperCommand):
    """A command whose usage errors are `BadInput`."""

    allow_extra_args = True

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options = [one for one in self.get_params(ctx) if isinstance(one, TyperOption)]
        flags = {flag: one for one in options for flag in (*one.opts, *one.secondary_opts)}
        # Typer would take a flag for the missing value before it, and `--output --json` would make a folder.
        for word, following in pairwise(args):
            if word in flags and not flags[word].is_flag and following.startswith("--"):
                raise BadInput("usage.needs_a_value", flag=word)
        try:
            if extra := super().parse_args(ctx, args):
                raise BadInput("usage.extra", typed=quoted(" ".join(extra)))
        except typer.TyperException as error:
            raise self._translated(error, flags) from None
        return extra

    def _translated(self, error: Any, flags: dict[str, TyperOption]) -> BadInput:
        # Typer exports only `BadParameter`, so the other errors are told apart by their attributes.
        if flag := getattr(error, "option_name", None):
            if flag in flags:
                return BadInput("usage.takes_no_value" if flags[flag].is_flag else "usage.needs_a_value", flag=flag)
            return BadInput("usage.unknown_flag", command=self.name, typed=quoted(flag), nearest=nearest(flag, flags))
        name = error.param.opts[0] if isinstance(error.param, TyperOption) else error.param.name.upper()
        if isinstance(error, BadValue):
            return BadInput(error.message, flag=name, key=name, **error.values)
        if hasattr(error, "param_type"):
            return BadInput("usage.missing", command=self.name, name=name)
        return BadInput(Series([error.format_message()]))
