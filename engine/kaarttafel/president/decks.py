"""A second deck for a table that has outgrown the agreed one."""

from kaarttafel.core.options import Settings
from kaarttafel.president.rules import Rules
from kaarttafel.words import BadInput


def with_enough_decks(rules: Rules, changes: Settings) -> Rules:
    """The changed rules. Someone who adds a player too many for one deck wants the second deck, not a refusal."""
    try:
        return rules.replace(**changes)
    except BadInput:
        return rules.replace(**{"decks": None} | changes)
