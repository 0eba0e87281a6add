"""What the commands about the odds of 31 share."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated

import typer

from kaarttafel.core.options import ignoring
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.exact_odds.chances import ODDS_OPTIONS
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


def ignored(rules: Rules, *also_used: str) -> dict[str, Sentence]:
    """The changed settings that do not affect the odds of one hand of one player, by name."""
    used = {*ODDS_OPTIONS, *also_used}
    if rules.deck_count != rules.replace(players=Rules().players).deck_count:
        used.add("players")
    return {name: rules.in_words(name) for name in rules.settings() if name not in used}


def print_ignored(settings: Mapping[str, Sentence], lang: str) -> None:
    if settings:
        print(ignoring(settings.values()).text(lang))


@contextmanager
def remedies_as_flags() -> Iterator[None]:
    """Append to an `Impossible` error the flag that would make the situation possible."""
    try:
        yield
    except Impossible as error:
        if not error.remedy:
            raise
        name, value = error.remedy
        flags = {"dealer_stands": f"--dealer-stands {value}", "dealer": f'--dealer "{value}"'}
        advice = Sentence("odds.try", flag=flags.get(name, f"--rule {name}={value}"))
        raise BadInput(Series([error.sentence, advice], "space")) from None
