"""A rank that goes on anything, and ends the trick."""

import pytest

from kaarttafel.president import Round, Rules, bot_move
from kaarttafel.president.advice.hints import advise
from kaarttafel.president.house_rules.idle import idle
from tests.president.mixes import played


@pytest.mark.parametrize(
    ("hands", "moves", "rules"),
    [
        ("KC KD KS 3C|TH TS 4C|5D", "KC KD KS,TH TS", {}),
        ("X X 3C|TH 4C|5D", "X X,TH", {"jokers": 2}),
        ("JC QC KC 3C|TH 4C|5D", "JC QC KC,TH", {"straights": True}),
        ("4C 3C|5C 3D|TH 3H", "4C,5C,TH", {"suit_lock": True}),
        ("4C 3C|TH 4D|5D", "4C,TH", {"reversed": True}),
        ("7C 3C|TH 4D|5D", "7C,TH", {"lower_rank": "7"}),
        ("AC 3C|TH X 4D|5D", "AC,TH X", {"jokers": 1, "wild_jokers": True}),
        ("AC 3C|TH 2S 4D|5D", "AC,TH 2S", {"wild_twos": True}),
    ],
)
def test_a_ten_goes_on_anything_and_its_player_leads(hands, moves, rules):
    step = played(hands, moves, clear_rank="T", **rules).steps[-1]
    assert (step.effects, step.next_turn) == (("clear_rank", "trick_over"), step.seat)


def test_it_gives_no_right_to_play_out_of_turn_or_more_than_four():
    assert played("KC 3C|4C|TH 5D", "KC", clear_rank="T").refusal("2: TH").reason == "out_of_turn"
    assert played("KC 3C|TC TC TD TH TS", "KC", clear_rank="T", decks=2).refusal("TC TC TD TH TS")


def test_a_straight_with_a_ten_does_not_go_on_a_set():
    assert played("KC 3C|9H TH JH", "KC", clear_rank="T", straights=True).options() == ["TH", "pass"]


def test_four_tens_clear_and_start_a_revolution():
    game = played("KC 3C|TC TD TH TS 4C|5D", "KC,TC TD TH TS", clear_rank="T", revolution=True)
    assert (game.reversed, game.turn) == (True, 1)


def test_a_wild_two_does_not_clear_even_if_twos_do():
    assert played("5C 2C 3C|4C", "5C 2C", clear_rank="2", wild_twos=True).steps[-1].effects == ()


def test_a_refusal_names_the_tens():
    said = played("KC KD 3C|4C 4D TH", "KC KD", clear_rank="T").refusal("4C 4D").text("en")
    assert "This may go on it too: any number of 10s. You could play 10♥." in said


def test_lowest_follows_with_as_many_tens_as_lie_there():
    assert bot_move(played("KC KD 3C|TH TS AC AD", "KC KD", clear_rank="T")) == "TH TS"
    assert bot_move(played("KC KD 3C|TH 4C", "KC KD", clear_rank="T")) == "pass"


def test_careful_spends_one_ten_at_a_time_and_returns_none():
    assert bot_move(played("KC KD 3C|TH TS 4C|5D 6D", "KC KD", clear_rank="T"), "careful") in ("TH", "TS")
    game = Round.from_hands(Rules(clear_rank="3", exchange=1), ["3H 9C KD", "5C", "4D AS"], ranking=(0, 1, 2))
    assert bot_move(game, "careful") == "9C"


def test_a_hint_calls_no_two_unbeatable_while_a_ten_is_unseen():
    hands = "4C 2S|5D 6D 7D|8H 9H JH"
    assert "Nobody can beat this" in advise(played(hands))[1].text("en")
    assert "Nobody can beat this" not in advise(played(hands, clear_rank="T"))[1].text("en")


def test_other_powers_of_the_same_rank_are_idle():
    assert list(idle(Rules(clear_rank="T", cut_rank="T", lower_rank="T"))) == ["cut_rank", "lower_rank"]
    assert idle(Rules(clear_rank="T", cut_rank="T", straights=True)) == {}
