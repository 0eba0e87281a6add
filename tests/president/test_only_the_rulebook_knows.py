"""Code outside the rulebook asks it what can happen in a trick, and does not read an option to find out."""

import ast
from pathlib import Path

import kaarttafel
from kaarttafel.president import Rules

ENGINE = Path(kaarttafel.__file__).parent
# `jokers` is also a number of cards.
OF_A_TRICK = {
    *(name for name, option in Rules.options().items() if option.group in ("playing", "powers", "ending")),
    *("wild_twos", "more_cards"),
} - {"jokers"}


def reads_an_option(node):
    owner = getattr(node, "value", None)
    is_rules = getattr(owner, "id", getattr(owner, "attr", "")) in ("rules", "core")
    return isinstance(node, ast.Attribute) and node.attr in OF_A_TRICK and is_rules


def test_no_bot_referee_or_screen_reads_an_option_of_the_trick():
    files = [file for folder in ("president", "table") for file in (ENGINE / folder).rglob("*.py")]
    reading = {file.parent.name for file in files if any(map(reads_an_option, ast.walk(ast.parse(file.read_bytes()))))}
    assert reading == {"rulebook"}
