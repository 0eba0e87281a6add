import hashlib
import itertools
import random

import pytest

from kaarttafel.president import Rules
from kaarttafel.president.codes import ALPHABET, CHANGES, read_code, write_code
from kaarttafel.words import BadInput
from tests.president.mixes import random_rules

# These have been printed. Never change them.
PRINTED = {
    "B597-A5R3": {"lower_rank": "7", "bomb": True},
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
    assert write_code(Rules(**settings)) == code


def test_the_numbers_of_changes_never_move():
    assert hashlib.sha256(repr(CHANGES[:37]).encode()).hexdigest()[:16] == "7c563554b0a5ca73"
    assert hashlib.sha256(repr(CHANGES[:112]).encode()).hexdigest()[:16] == "b42b7e1667e9b4e3"


def test_a_declared_code_is_the_number_that_its_value_gets():
    for name, option in Rules.options().items():
        numbers = tuple(at for at, change in enumerate(CHANGES) if change[0] == name and at >= 37)
        assert option.code in (numbers, *numbers[:1]), f"the numbers of {name} leave a gap or are taken"


def test_every_value_of_every_house_rule_has_its_number():
    options = [option for option in Rules.options().values() if option.group != "table"]
    declared = [(option.name, value) for option in options for value in option.values if value != option.default]
    assert sorted(CHANGES, key=str) == sorted(declared, key=str), f"the next free code is {len(CHANGES)}"


def test_any_five_house_rules_take_at_most_sixteen_characters():
    last = dict(list(dict(CHANGES).items())[-5:])
    assert len(write_code(Rules(telling="klootzakken", players=16, decks=2, **last))) <= 16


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
            code[:at] + other + code[at + cut :]
            for at in range(len(code) + 1)
            for other in ["", *ALPHABET]
            for cut in (0, 1)
        }
        for a, b in itertools.combinations(range(len(code)), 2):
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
