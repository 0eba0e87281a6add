"""The table above the catalogue, through which a card adds its rule to the group."""

import pytest

from kaarttafel.core.options import as_typed
from kaarttafel.president import Rules
from kaarttafel.table import present

HOUSE_RULES = [option for option in Rules.options().values() if option.group != "table"]


def send(action, group=None, **query):
    return present({"screen": "house_rules", "group": group or {}, "visit": {"query": query}, "action": action})


def add(name, value, group=None, **query):
    return send({"type": "add", "name": name, "value": value}, group, **query)


def test_every_house_rule_can_be_added_and_taken_out_again():
    for option in HOUSE_RULES:
        group = add(option.name, as_typed(option.typical))["group"]["changed"]
        assert group["rules"][option.name] == option.typical
        assert option.name not in send({"type": "take_out", "name": option.name}, group)["group"]["changed"]["rules"]


def test_a_rule_brings_the_rule_that_it_needs_and_leaves_the_rest_of_the_group():
    answer = add("wild_jokers", "true", {"format": 1, "rules": {"players": 6, "bomb": True}, "name": "Us"})
    group = answer["group"]["changed"]
    assert (group["name"], group["rules"]) == ("Us", {"players": 6, "jokers": 2, "wild_jokers": True, "bomb": True})
    assert "It needs “2 jokers”" in answer["view"]["status"]["text"]


def test_a_rule_that_does_nothing_at_this_table_says_so():
    assert "does nothing here" in add("three_card_exchange", "true")["view"]["status"]["text"]


def test_a_class_cannot_add_the_toast():
    assert add("toast", "true", **{"class": "4B"})["group"]["changed"] is None


@pytest.mark.parametrize(("name", "value"), [("no_such_rule", "true"), ("jokers", "many")])
def test_an_unknown_rule_or_value_is_refused(name, value):
    assert "error" in add(name, value)
