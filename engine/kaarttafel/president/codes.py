"""A rule set as a few characters that people can read aloud and type.

The first character names the layout, and the last is a check. Layout A has 40 bits: a digit in mixed radix for each of
the first options. Layout B, for all other rules, has its length and then one number: the table as in A, the count of
house rules, and which they are, in the combinatorial number system.
"""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from math import ceil, comb

from kaarttafel.core.options import Settings, Value
from kaarttafel.documents import MAX_LINK
from kaarttafel.president.rules import Rules
from kaarttafel.words import BadInput, quoted

__all__ = ["read_code", "write_code"]

# Crockford's base 32 leaves out the letters that look like another character.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OILU", "011V")
# Without it, a plain game would be a row of zeros, and nobody can count those by ear.
_MASK = 0x9E3779B97F
_FIELD_POLYNOMIAL = 0b100101

# Codes have been printed, so never edit these tables. Layout A has a digit for each of these options.
Layout = dict[str, Sequence[Value]]
_TABLE: Layout = {"telling": ("presidenten", "klootzakken"), "players": range(2, 17), "decks": (None, 1, 2)}
_SWITCHES = """wild_jokers two_clears revolution eight_cuts straights suit_lock bomb red_twos big_sets pass_once
    no_finish_on_two president_falls call_last_card three_card_exchange uprising reseat wild_twos more_cards
    return_lowest throne chores presidents_law toast"""
_FIRST: Layout = {
    "jokers": range(5),
    "equal": ("no", "allowed", "skips"),
    "exchange": range(5),
    "vice_exchange": range(4),
    "first_lead": ("beggar", "president"),
    **dict.fromkeys(_SWITCHES.split(), (False, True)),
}


def _numbered_changes() -> list[tuple[str, Value]]:
    """Layout B numbers every value that is not a default: those of layout A first, and the others by their `code`."""
    options = Rules.options()
    first = [(name, value) for name, values in _FIRST.items() for value in values if value != options[name].default]
    later = []
    for name, option in options.items():
        values = [value for value in option.values if value != option.default and (name, value) not in first]
        numbers = option.code if isinstance(option.code, tuple) else range(option.code, option.code + len(values))
        later += [(number, name, value) for number, value in zip(numbers, values, strict=False)]
    return first + [(name, value) for _, name, value in sorted(later)]


CHANGES = _numbered_changes()
_MOST_CHANGES = 128
_A_DIGITS, _GROUP = 8, 5


def _number(layout: Layout, rules: Rules, rest: int = 0) -> int:
    for name, values in reversed(layout.items()):
        rest = rest * len(values) + values.index(getattr(rules, name))
    return rest


def _settings(layout: Layout, number: int) -> tuple[Settings, int]:
    settings = {}
    for name, values in layout.items():
        number, position = divmod(number, len(values))
        settings[name] = values[position]
    return settings, number


def _digits(number: int, count: int) -> str:
    return "".join(ALPHABET[number >> 5 * place & 31] for place in reversed(range(count)))


def _check_character(body: str) -> str:
    """Weighs the characters by the powers of x in GF(32), so that any one wrong or any two swapped show."""
    total = 0
    for character in body:
        total = (total ^ ALPHABET.index(character)) << 1
        if total >= len(ALPHABET):
            total ^= _FIELD_POLYNOMIAL
    return ALPHABET[total]


def write_code(rules: Rules) -> str:
    """The code of these rules, such as `AKRVM-2HQ16`. Rules that fit layout A always get that, so a code stays."""
    changed = {name: value for name, value in rules.settings().items() if name not in _TABLE}
    if all(value in _FIRST.get(name, ()) for name, value in changed.items()):
        body = "A" + _digits(_number(_TABLE | _FIRST, rules) ^ _MASK, _A_DIGITS)
    else:
        # Their place among all choices of so many changes, which a longer list of changes leaves as it is.
        place = sum(comb(at, nth) for nth, at in enumerate(sorted(map(CHANGES.index, changed.items())), 1))
        number = _number(_TABLE, rules, place * _MOST_CHANGES + len(changed))
        count = ceil(number.bit_length() / 5)
        body = "B" + _digits(count, 1) + _digits(number, count)
    code = body + _check_character(body)
    return "-".join(textwrap.wrap(code, ceil(len(code) / ceil(len(code) / _GROUP))))


def _characters(typed: str) -> str:
    """The characters of a code, in any case and spacing, or from a pasted link that holds one."""
    if len(typed) > MAX_LINK:
        raise BadInput("documents.link_too_long", limit=MAX_LINK)
    in_link = re.search(r"[?&]rules=([^&#\s]*)", typed)
    text = unicodedata.normalize("NFKD", in_link[1] if in_link else typed).upper()
    code = "".join(character for character in text if character.isalnum()).translate(_LOOK_ALIKES)
    checks_out = len(code) > 2 and set(code) <= set(ALPHABET) and _check_character(code[:-1]) == code[-1]
    if checks_out and code[0] not in "AB":
        raise BadInput("rule_codes.unknown_version", typed=quoted(typed))
    if code[:1] != "B" and len(code) != _A_DIGITS + 2:
        raise BadInput("rule_codes.length", typed=quoted(typed), length=_A_DIGITS + 2)
    if not checks_out or (code[0] == "B" and code[1] != _digits(len(code) - 3, 1)):
        raise BadInput("rule_codes.mistyped", typed=quoted(typed))
    return code


def read_code(typed: str) -> Rules:
    """The rules that a code stands for, or `BadInput`."""
    code = _characters(typed)
    digits = code[1:-1] if code[0] == "A" else code[2:-1]
    number = sum(ALPHABET.index(character) << 5 * place for place, character in enumerate(reversed(digits)))
    settings, rest = _settings(_TABLE | _FIRST, number ^ _MASK) if code[0] == "A" else _settings(_TABLE, number)
    place, count = divmod(rest, _MOST_CHANGES)
    if rest if code[0] == "A" else place >= comb(len(CHANGES), count):
        raise BadInput("rule_codes.unknown_version", typed=quoted(typed))
    for nth in range(count, 0, -1):
        at = max(at for at in range(len(CHANGES)) if comb(at, nth) <= place)
        place -= comb(at, nth)
        settings |= [CHANGES[at]]
    rules = Rules.read(settings)
    # A number that no rules are written as, such as one with two values for an option.
    if write_code(rules).replace("-", "") != code:
        raise BadInput("rule_codes.mistyped", typed=quoted(typed))
    return rules
