import hashlib
import itertools
import random

import pytest

from kaarttafel.president import Rules
from kaarttafel.president.codes import ALPHABET, LAYOUTS, read_code, write_code
from kaarttafel.words import BadInput
from tests.president.mixes import random_rules

# These have been printed. Never change them.
PRINTED = {
    "AKRVQ-K7CHK": {},
    "AKRVM-2HQ16": {"wild_jokers": True, "revolution": True, "bomb": True},
    "AK2GB-Z5YZZ": {
        "players": 5,
        "wild_jokers": True,
        "revolution": True,
        "straights": True,
        "bomb": True,
        "throne": True,
    },
}


@pytest.mark.parametrize(("code", "settings"), PRINTED.items())
def test_a_printed_code_opens_for_ever(code, settings):
    assert read_code(code).settings() == settings


def test_the_first_layout_never_changes():
    assert hashlib.sha256(repr(LAYOUTS["A"]).encode()).hexdigest()[:16] == "0db5aa284b6d3c77"


def test_the_newest_layout_holds_every_value_of_every_option():
    layout = LAYOUTS[max(LAYOUTS)]
    declared = {name: {*option.values, option.default} for name, option in Rules.options().items()}
    assert {name: set(values) for name, values in layout.items()} == declared


def test_an_old_code_opens_after_a_newer_layout_has_come(monkeypatch):
    monkeypatch.setitem(LAYOUTS, "B", dict(reversed(LAYOUTS["A"].items())) | {"players": tuple(range(2, 200))})
    rules = read_code("AKRVM-2HQ16")
    assert rules.settings() == PRINTED["AKRVM-2HQ16"]
    assert write_code(rules).startswith("B")
    assert len(write_code(rules)) == len("AKRVM-2HQ16") + 1
    assert read_code(write_code(rules)) == rules


def test_any_rules_come_back_from_their_code():
    dice = random.Random(1)
    for _ in range(300):
        rules = random_rules(dice)
        assert read_code(write_code(rules)) == rules


@pytest.mark.parametrize(
    "typed",
    [
        "akrvm2hq16",
        " a k r v m – 2 h q 1 6.\n",
        "AKRUM-2HQI6",
        "akrvm-2hql6",
        "ＡＫＲＶＭ-2HQ16",
        "http://192.0.2.7/nl/play/match.html?class=x&rules=AKRVM-2HQ16&titles=1abc",
    ],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert read_code(typed) == read_code("AKRVM-2HQ16")


def test_the_letter_o_is_read_as_a_zero():
    assert read_code("AYXO8-CQ199") == read_code("AYX08-CQ199")


def test_one_wrong_missing_extra_or_swapped_character_is_always_noticed():
    dice = random.Random(2)
    for _ in range(5):
        code = write_code(random_rules(dice)).replace("-", "")
        slips = {
            code[:at] + other + code[at + cut :] for at in range(10) for other in ["", *ALPHABET] for cut in (0, 1)
        }
        for a, b in itertools.combinations(range(10), 2):
            slips.add(code[:a] + code[b] + code[a + 1 : b] + code[a] + code[b + 1 :])
        for slip in slips - {code}:
            with pytest.raises(BadInput):
                read_code(slip)


def test_any_text_gives_rules_or_a_refusal_of_one_line():
    dice, opened = random.Random(3), 0
    odd = ALPHABET + "oil -\n\0ßé²٣🃏\ud800?&="
    for _ in range(4000):
        noise = "".join(dice.choices(odd, k=dice.choice([0, 9, 10, 11, 500])))
        try:
            rules = read_code(typed := dice.choice([noise, "A" + "".join(dice.choices(ALPHABET, k=9))]))
        except BadInput as refusal:
            assert all(refusal.text(lang).isprintable() for lang in ("en", "nl"))
        else:
            opened += 1
            assert write_code(rules).replace("-", "") == typed
    assert opened
