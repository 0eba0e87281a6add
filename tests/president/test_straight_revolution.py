"""A long straight that starts a revolution."""

import dataclasses

import pytest

from kaarttafel.president import Rules, bot_move
from kaarttafel.president.house_rules.idle import companions, idle
from kaarttafel.president.house_rules.interplay import interplay
from kaarttafel.president.referee import read_question, rule_on
from tests.president.mixes import played

RULES = {"straights": True, "straight_revolution": True}
FIVE = "5C 6C 7C 8C 9C"


def test_a_lower_straight_follows_and_turns_the_order_back():
    game = played(f"{FIVE} 3C|4D 5D 6D 7D 8D 9D TD|AS", FIVE, **RULES)
    assert (game.reversed, game.options()) == (True, ["4D 5D 6D 7D 8D", "pass"])
    assert not game.play("4D 5D 6D 7D 8D").reversed


@pytest.mark.parametrize("revolution", [False, True])
def test_a_set_of_four_turns_it_back_only_under_revolution(revolution):
    game = played(f"{FIVE} KC KD KH KS 3C|4D", f"{FIVE},pass,KC KD KH KS", revolution=revolution, **RULES)
    assert game.reversed != revolution


def test_it_counts_as_a_revolution_for_the_other_rules():
    game = played(f"{FIVE} 3H|4D|5D", f"{FIVE},pass,pass,3H", two_clears=True, no_finish_on_two=True, **RULES)
    assert "revolution" in game.steps[0].effects
    assert {"two_clears", "foul_finish"} <= set(game.steps[-1].effects)


def test_the_referee_and_the_rulings_know_of_it():
    rules = Rules(two_clears=True, **RULES)
    assert rule_on(dataclasses.replace(read_question(rules, "9", "5"), reversed=True)).reason == "lower"
    shown = {found.name for found in interplay(rules)}
    assert "revolution_clear" in shown
    assert "revolution_straight" not in shown


def test_careful_turns_the_order_when_its_low_cards_gain():
    assert bot_move(played(f"3D 3H 4S {FIVE}|QD KD AD|AS 2S 2H", **RULES), "careful") == FIVE


def test_it_needs_straights():
    assert str(idle(Rules(straight_revolution=True))["straight_revolution"]) == "it needs “Straights”."
    assert companions("straight_revolution") == {"straights": True}
