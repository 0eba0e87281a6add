"""Jokers that go on anything, and end the trick."""

import pytest

from kaarttafel.president import Rules, bot_move
from kaarttafel.president.house_rules.idle import companions, idle
from tests.president.mixes import played

RULES = {"jokers": 4, "joker_clears": True}


@pytest.mark.parametrize(
    ("hands", "moves", "rules"),
    [
        ("X 3C|4C|5D", "X", {}),
        ("KC 3C|X X 4C|5D", "KC,X X", {}),
        ("JC QC KC 3C|X 4C|5D", "JC QC KC,X", {"straights": True}),
        ("4C 4D 3C|5C 5D 3D|X 3H", "4C 4D,5C 5D,X", {"suit_lock": True}),
        ("3C 3D 4C|X 4D|5D", "3C 3D,X", {"reversed": True}),
        ("7C 3C|X 4D|5D", "7C,X", {"lower_rank": "7"}),
        ("2C 3C|X 4D|5D", "2C,X", {"twos_rank": "above_jokers"}),
        ("X 3C|3S 4D|5D", "X", {"spade_three": True}),
    ],
)
def test_jokers_go_on_anything_and_their_player_leads(hands, moves, rules):
    step = played(hands, moves, **RULES, **rules).steps[-1]
    assert (step.effects, step.next_turn) == (("joker_clears", "trick_over"), step.seat)


def test_a_joker_that_stands_for_a_card_must_follow_as_that_card():
    game = played("9C 9D 3C|5H KH X", "9C 9D", wild_jokers=True, **RULES)
    assert game.options() == ["KH X", "X", "pass"]
    assert game.play("KH X").steps[-1].effects == ()


def test_four_jokers_clear_and_start_a_revolution():
    game = played("KC 3C|X X X X 4C|5D", "KC,X X X X", revolution=True, **RULES)
    assert (game.reversed, game.turn) == (True, 1)


def test_a_refusal_names_the_jokers_and_does_not_rule_them_out():
    said = played("7C 3C|4C X", "7C", lower_rank="7", reversed=True, **RULES).refusal("4C").text("en")
    assert "an 8 or higher. The order is reversed: low beats high. This may go on it too: any number of jokers." in said


@pytest.mark.parametrize(("bot", "move"), [("lowest", "pass"), ("careful", "X"), ("searcher", "X")])
def test_only_lowest_needs_as_many_jokers_as_there_are_cards(bot, move):
    assert bot_move(played("AC AD 3C|X 4C|5D 6D", "AC AD", **RULES), bot) == move


def test_it_needs_jokers_and_leaves_the_three_of_spades_nothing_to_beat():
    assert (list(idle(Rules(joker_clears=True))), companions("joker_clears")) == (["joker_clears"], {"jokers": 2})
    assert list(idle(Rules(spade_three=True, **RULES))) == ["spade_three"]
