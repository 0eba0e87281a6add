"""What the commands about the odds of 31 share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

import typer

from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.situation import Impossible
from kaarttafel.words import BadInput, Sentence, Series

Gone = Annotated[
    list[str] | None, typer.Option("--gone", metavar="CARDS", help="Other cards that are out of the deck. Repeatable.")
]
Players = Annotated[
    str | None, typer.Option("--players", metavar="N", help="With more than five, the table uses two decks.")
]


def read_rules(rule: Sequence[str] | None, players: str | None) -> Rules:
    return Rules.read([*(rule or ()), *([] if players is None else [f"players={players}"])])


@contextmanager
def remedies_as_flags() -> Iterator[None]:
    """End the refusal of an impossible situation with the flag that makes it possible."""
    try:
        yield
    except Impossible as error:
        if not error.remedy:
            raise
        name, value = error.remedy
        flags = {"dealer_stands": f"--dealer-stands {value}", "dealer": f'--dealer "{value}"'}
        advice = Sentence("odds.try", flag=flags.get(name, f"--rule {name}={value}"))
        raise BadInput(Series([error.sentence, advice], "space")) from None
