"""A larger set that goes on a smaller one, whatever the ranks."""

import pytest

from kaarttafel.president import Rules, bot_move
from kaarttafel.president.advice.hints import advise
from kaarttafel.president.house_rules.idle import idle
from kaarttafel.president.referee import read_question, rule_on
from tests.president.mixes import played


def game(hands, moves="", **rules):
    return played(hands, moves, count_beats_rank=True, **rules)


@pytest.mark.parametrize(
    ("hands", "moves", "rules", "options"),
    [
        ("AC 3C|4C 4D AD 2S", "AC", {}, "4C 4D,2S"),
        ("9C 9D 3C|4C 4D 4H 2S", "9C 9D", {}, "4C 4D 4H"),
        ("X 3C|4C 4D", "X", {"jokers": 1}, "4C 4D"),
        ("7C 3C|KC KD", "7C", {"lower_rank": "7"}, "KC KD"),
        ("4C 3C|KC KD", "4C", {"reversed": True}, "KC KD"),
        ("2C 3C|4C X", "2C", {"jokers": 1, "wild_jokers": True}, "4C X,X"),
        ("AC 3C|4H 5H 6H", "AC", {"straights": True}, ""),
        ("4C 5C 6C 3D|9C 9D 9H 9S", "4C 5C 6C", {"straights": True}, ""),
        ("9H 3C|KH 3D|4C 4D 5C 5H", "9H,KH", {"suit_lock": True}, "5C 5H"),
        ("9C 9D 9H 9S 3C|4C 4D 4H 4S X", "9C 9D 9H 9S", {"jokers": 1, "wild_jokers": True}, ""),
    ],
)
def test_what_goes_on_a_pile(hands, moves, rules, options):
    assert game(hands, moves, **rules).options() == [*filter(None, options.split(",")), "pass"]


@pytest.mark.parametrize(
    ("lead", "answer", "rules", "skips"),
    [
        ("7C", "7D 7H", {}, True),
        ("7C", "5D 5H", {}, False),
        ("AC", "2C 2S", {"twos_rank": "as_aces"}, True),
        ("2H", "2C 2S", {"red_twos": True}, False),
    ],
)
def test_a_larger_set_skips_if_it_is_equal(lead, answer, rules, skips):
    after = game(f"{lead} 3C|{answer} 3D|4C|4D", f"{lead},{answer}", equal="skips", **rules)
    assert after.turn == (3 if skips else 2)


def test_whoever_must_play_must_play_a_larger_set():
    assert game("2C 3C|4C 4D 5C", "2C", must_play=True).options() == ["4C 4D"]


def test_a_refusal_names_the_larger_sets_unless_there_can_be_none():
    said = game("AC 3C|4C 4D 6C", "AC").refusal("6C").text("en")
    assert said.endswith(
        "one card: a 2. This may go on it too: any set of two or more cards. You could play 4♣ 4♦. Or pass."
    )
    assert "any set" not in game("9C 9D 9H 9S 3C|6C", "9C 9D 9H 9S").refusal("6C").text("en")


def test_the_referee_does_not_call_a_low_pair_higher():
    ruling = rule_on(read_question(Rules(count_beats_rank=True), "A", "4 4"))
    assert (ruling.reason, ruling.outcome.step.effects) == ("count_beats_rank", ("count_beats_rank",))


@pytest.mark.parametrize(("bot", "move"), [("lowest", "pass"), ("careful", "4C 4D"), ("searcher", "4C 4D")])
def test_only_lowest_keeps_to_the_number_of_cards(bot, move):
    assert bot_move(game("2C 3C|4C 4D 9S|5D", "2C"), bot) == move


def test_a_lone_two_is_unbeatable_only_if_nobody_has_two_cards():
    assert "Nobody can beat this" in advise(game("4C 2S|5D|8H"))[1].text("en")
    assert "Nobody can beat this" not in advise(game("4C 2S|5D 6D|8H"))[1].text("en")


def test_it_takes_the_place_of_more_cards():
    assert list(idle(Rules(count_beats_rank=True, more_cards=True))) == ["more_cards"]
