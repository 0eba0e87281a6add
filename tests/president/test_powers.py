"""Powers that a group gives to a rank."""

import pytest

from kaarttafel.president import Rules, bot_move
from kaarttafel.president.advice.hints import advise
from tests.president.mixes import played


@pytest.mark.parametrize("bot", ["lowest", "careful", "searcher"])
def test_a_bot_goes_out_below_a_seven(bot):
    game = played("7C 9S|4H|5D 6D", "7C", lower_rank="7")
    assert bot_move(game, bot) == advise(game)[0] == "4H"


def test_a_higher_card_on_a_seven_is_refused_with_what_would_work():
    refusal = played("7C 9S|4H 8S|5D 6D", "7C", lower_rank="7").refusal("8S")
    assert refusal.reason == "too_high"
    assert refusal.text("en").endswith("so you need one card: a 6 or lower. You could play 4♥. Or pass.")


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ({}, "4H"),
        ({"equal": "allowed"}, "4H 7H"),
        ({"two_clears": True}, "4H 2S"),
        ({"reversed": True}, "8S 2S"),
    ],
)
def test_what_goes_on_a_seven(rules, options):
    game = played("7C 9S|4H 7H 8S 2S X", "7C", lower_rank="7", jokers=1, **rules)
    assert game.options() == [*options.split(), "pass"]


def test_an_equal_rank_on_a_seven_is_too_high_and_after_the_lower_play_it_climbs_again():
    game = played("7C 9S|4H 7H|3D 6D", "7C", lower_rank="7")
    assert game.refusal("7H").reason == "too_high"
    assert game.play("4H").options() == ["6D", "pass"]


def test_four_sevens_ask_for_lower_in_the_order_that_they_bring():
    game = played("7C 7D 7H 7S 3C|4C 4D 4H 4S 9C 9D 9H 9S", "7C 7D 7H 7S", lower_rank="7", revolution=True)
    assert game.options() == ["9C 9D 9H 9S", "pass"]


def test_a_straight_with_a_seven_asks_for_a_higher_one():
    game = played("7C 8C 9C 3D|4H 5H 6H 8S 9S TS", "7C 8C 9C", lower_rank="7", straights=True)
    assert game.options() == ["8S 9S TS", "pass"]


@pytest.mark.parametrize(
    ("typed", "rank"),
    [
        (7, "7"),
        ("zeven", "7"),
        (10, "T"),
        ("t", "T"),
        ("Boer", "J"),
        ("H", "K"),
        ("aces", "A"),
        (None, "none"),
        ("uit", "none"),
    ],
)
def test_a_rank_is_read_as_people_write_it(typed, rank):
    assert Rules(lower_rank=typed).lower_rank == rank
