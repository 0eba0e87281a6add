"""The changes to a set of rules that are worth measuring."""

from collections.abc import Iterator

from kaarttafel.core.options import Settings as Settings
from kaarttafel.core.options import Value
from kaarttafel.president import Rules

NO_EXCHANGE: Settings = {"exchange": 0, "vice_exchange": 0}
# What it takes to get there from any rules.
NOBODY_SWAPS: Settings = NO_EXCHANGE | {"third_exchange": 0}


def house_rules() -> Iterator[tuple[str, Value]]:
    """The common values of every house rule that can move a card, the default included."""
    for name, option in Rules.options().items():
        if option.group not in ("table", "party"):
            yield from ((name, value) for value in option.common_values)


def exchanging(cards: int) -> Settings:
    """President and beggar swap this many cards. With none, nobody else swaps either."""
    return {"exchange": cards} if cards else NOBODY_SWAPS


def setting(name: str, value: Value) -> Settings:
    return NOBODY_SWAPS if (name, value) == ("exchange", 0) else {name: value}


def as_text(settings: Settings) -> str:
    """`jokers=2,bomb=true`, as a debate's link has it."""
    return ",".join(f"{name}={str(value).lower()}" for name, value in settings.items())


def debate_query(a: Rules, b: Rules) -> dict[str, str]:
    """The parameters of the link to the debate between two sets of rules."""
    usual = Rules(players=a.players)
    return {"players": str(a.players), "a": as_text(usual.changes_to(a)), "b": as_text(usual.changes_to(b))}


def is_no_exchange(settings: Settings) -> bool:
    return NO_EXCHANGE.items() <= settings.items() and not settings.get("third_exchange")


def count(before: Rules, after: Rules) -> int:
    """How many changes a reader sees. "No exchange" is one, although it takes more settings."""
    settings = before.changes_to(after)
    return len(settings.keys() - NOBODY_SWAPS.keys()) + 1 if is_no_exchange(settings) else len(settings)
