"""The rules of play, one ruling at a time."""

import pytest

from kaarttafel.president import IllegalMove, Round, Rules
from tests.president.mixes import played

WILD = {"jokers": 4, "wild_jokers": True}


def reason(game, move):
    refusal = game.refusal(move)
    return refusal and refusal.reason


def test_a_refusal_names_what_lies_there_the_rule_and_what_would_work():
    game = played("9C 9D 3C|TH TS KS|4D", "9C 9D")
    with pytest.raises(IllegalMove) as refused:
        game.play("KS")
    assert str(refused.value) == (
        "A pair of 9s lies on the table, so you need two cards of one rank: 10s or higher. "
        "You could play 10♥ 10♠. Or pass."
    )


def test_the_first_reason_that_applies_is_given():
    game = played("5S 3C|7S 3D|4H 4D 6H 9H", "5S,7S", suit_lock=True)
    moves = ["KS 3H", "4H 6H", "4H 4D", "4H", "9H", "9H 9H", "9H 9H 9H", "X"]
    reasons = ["not_held", "not_a_combination", "wrong_shape", "too_low", "wrong_suit", *["not_held"] * 3]
    assert [reason(game, move) for move in moves] == reasons
    assert reason(played("3C|4C", "3C"), "pass") == "round_over"


def test_the_turn_never_goes_to_a_player_who_is_out():
    assert played("4C 9C|5C|6C 3D", "4C,5C,6C,pass").turn == 2


def test_a_skip_never_falls_on_a_player_who_is_out_or_locked_out():
    game = played("4C 9C 3C|5C|3H 3S|6D 9D 3D|KC KD", "4C,5C,pass,6D,pass,9C,9D", equal="skips", pass_once=True)
    assert (game.steps[-1].skipped, game.turn) == (0, 3)


def test_being_skipped_locks_nobody_out():
    game = played("9C 3C|9H 4H|KS 6S|QD 7D", "9C,9H,QD,pass,pass", equal="skips", pass_once=True)
    assert (game.turn, sorted(game.options())) == (2, ["KS", "pass"])


def test_a_trick_ends_after_its_winner_went_out_even_if_all_others_are_locked_out():
    game = played("4C KC|3D 3H|5C 3S", "4C,pass,5C,KC,pass", pass_once=True)
    assert (game.turn, "pass" in game.options()) == (1, False)


def test_the_last_player_gets_a_place_after_a_fall_or_a_foul():
    assert played("3C 4C|KH|6D", "KH", turn=1, president=0, president_falls=True).places == (3, 1, 2)
    assert played("2C|2H|6D", "2C,pass,pass,2H", no_finish_on_two=True).places == (3, 2, 1)


def test_a_president_falls_when_first_place_is_taken_after_a_foul():
    game = played("2C|4H|5C 6C|7C 8C", "2C,pass,pass,pass,4H", president=2, no_finish_on_two=True, president_falls=True)
    assert game.places == (4, 1, 3, 2)


def test_a_lock_does_not_leak_into_the_next_trick():
    game = played("5S 9H 3C|7S 4S 4H", "5S,7S,pass,4S", suit_lock=True)
    assert "9H" in game.options()


def test_passes_between_two_plays_do_not_stop_a_lock():
    assert reason(played("5S 9H|3C 3D|7S 4H", "5S,pass,7S", suit_lock=True), "9H") == "wrong_suit"


@pytest.mark.parametrize("moves", ["5S X,7S 7H", "5S 5H,7S X"])
def test_a_play_with_a_wild_card_starts_no_lock(moves):
    assert reason(played("5S 5H X|7S 7H X|9C 9D", moves, suit_lock=True, **WILD), "9C 9D") is None


def test_wild_cards_fill_any_suit_of_a_lock():
    game = played("5S 5H 3C|7S 7H 3D|9S 9C X 2D", "5S 5H,7S 7H", suit_lock=True, wild_twos=True, **WILD)
    assert sorted(game.options()) == ["9S 2D", "9S X", "pass"]


def test_a_larger_set_must_include_the_locked_suits():
    game = played("5S 3C|7S 3D|9S 9C 9D", "5S,7S", suit_lock=True, more_cards=True)
    assert sorted(game.options()) == ["9C 9D 9S", "9C 9S", "9D 9S", "9S", "pass"]


def test_with_two_decks_a_lock_counts_each_suit():
    game = played("5S 5S 3C|7S 7S 3D|9S 9S 9H", "5S 5S,7S 7S", suit_lock=True, decks=2)
    assert sorted(game.options()) == ["9S 9S", "pass"]


def test_one_of_two_twin_cards_stays_in_the_hand():
    game = played("9C 9C 3D|4H", decks=2)
    assert game.play("9C").hand(0) == ("3D", "9C")
    assert game.play("9C 9C").hand(0) == ("3D",)


def test_a_joker_at_the_end_of_a_straight_takes_the_stronger_reading():
    hands, rules = "6H 7H X 3C|6S 7S 8S 4S 5S", {"straights": True, "eight_cuts": True, **WILD}
    assert "eight_cuts" in played(hands, "6H 7H X", **rules).steps[-1].effects
    assert sorted(played(hands, "6H 7H X=5H", **rules).options()) == ["6S 7S 8S", "pass"]
    assert played(hands, "6H 7H X", reversed=True, **rules).steps[-1].stand_for == ("5H", "", "")


@pytest.mark.parametrize("move", ["6H 7H X=9H", "6H 7H X=8S", "6H X=7H X=8H", "X=6H", "6H X=7S", "6H 7H X=8H X=8H"])
def test_what_a_joker_stands_for_must_fit_the_play(move):
    assert reason(played("6H 7H X X|3C", straights=True, **WILD), move) == "not_a_combination"


def test_cards_that_can_be_a_set_are_a_set_unless_the_joker_says_otherwise():
    game = played("AH 2H X 3C|4C", straights=True, wild_twos=True, **WILD)
    assert game.readings("AH 2H X") == ["AH 2H X", "X=KH AH 2H"]


def test_a_two_is_not_wild_for_a_joker_or_in_a_straight():
    game = played("5H 6H 2H X|4C", straights=True, wild_twos=True, jokers=1)
    assert [reason(game, move) for move in ("2H X", "5H 6H 2H")] == ["not_a_combination"] * 2


def test_straights_are_never_equal_and_start_no_revolution():
    game = played("5H 6H 7H 8H 3C|5S 6S 7S 8S", "5H 6H 7H 8H", straights=True, equal="allowed", revolution=True)
    assert (game.reversed, game.options()) == (False, ["pass"])


def test_in_a_revolution_the_threes_clear_and_foul():
    game = played("9C 9D 4C|3H|5D 2S", "9C 9D,3H", reversed=True, two_clears=True, no_finish_on_two=True)
    assert (game.places, game.turn, "pass" in game.options()) == ((None, 3, None), 2, False)


def test_the_top_rank_is_judged_in_the_order_before_the_play():
    game = played("2C 2D 2H 2S|4H|5D", "2C 2D 2H 2S", revolution=True, two_clears=True, no_finish_on_two=True)
    assert (game.reversed, game.places[0], game.options()) == (True, 3, ["4H"])


def test_a_two_does_not_clear_jokers_but_a_bomb_does():
    game = played("X 3C|2H 5C 5D 5H 5S", "X", jokers=1, two_clears=True, bomb=True, revolution=True)
    assert reason(game, "2H") == "too_low"
    after = game.play("5C 5D 5H 5S")
    assert (after.reversed, after.turn, after.options()) == (True, 1, ["2H"])


def test_a_wild_card_fouls_as_the_card_that_it_is():
    assert played("5H 2S|4H|6D", "5H 2S", wild_twos=True, no_finish_on_two=True).places[0] == 3
    assert played("5H 2S|4H|6D", "5H 2S", wild_twos=True, no_finish_on_two=True, reversed=True).places[0] == 1


def test_the_red_twos_are_steps_for_equal_and_turn_in_a_revolution():
    hands, rules = "2H 3C|2C 2D 2H AS", {"red_twos": True, "decks": 2, "equal": "allowed"}
    assert sorted(played(hands, "2H", **rules).options()) == ["2D", "2H", "pass"]
    assert sorted(played(hands, "2H", reversed=True, **rules).options()) == ["2C", "2H", "AS", "pass"]


def test_a_joker_that_stands_for_a_two_is_a_black_one():
    assert reason(played("2H 2C 3C|2S X", "2H 2C", red_twos=True, **WILD), "2S X=2D") == "too_low"


def test_four_is_the_most_wild_cards_included():
    hands = "9C 9D 9H 9S X|3C"
    assert reason(played(hands, **WILD), "9C 9D 9H 9S X") == "not_a_combination"
    assert reason(played(hands, big_sets=True, **WILD), "9C 9D 9H 9S X") is None


def test_an_uncalled_lead_passes_the_lead_on_and_locks_nobody_out():
    game = played("9C KC|4H 5H 6H", "9C,4H", call_last_card=True, pass_once=True)
    assert (game.hand(0), sorted(game.options())) == (("9C", "KC"), ["9C", "KC", "pass"])


def test_an_uncalled_follow_counts_as_a_pass_and_a_needless_call_is_ignored():
    game = played("4C 7C 3C 3D|9H KH|5D 6D 3H", "4C!,9H,5D,7C", call_last_card=True, pass_once=True)
    assert (game.turn, game.moves[0]) == (2, "4C")


def test_a_hand_with_hundreds_of_plays_lists_each_once():
    game = played("3H 4H 5H 6H 7H 8H 9H TH JH X X X|3C", straights=True, **WILD)
    options = game.options()
    assert len(options) > 500
    assert [game.play(option).moves[-1] for option in options] == options == list(dict.fromkeys(options))


def test_a_seed_always_deals_the_same_cards():
    assert " ".join(Round.deal(Rules(), seed=7).hand(0)) == "3C 3S 4H 6H 7D 9H TH KD AC AD 2C 2H 2S"


def test_a_refusal_under_a_lock_names_what_ignores_the_lock():
    said = played("4H 9C|5H 9D|6S 2C", "4H,5H", suit_lock=True, two_clears=True).refusal("6S").text("en")
    assert said.endswith("must have ♥ too. This may go on it too: any number of 2s. You could play 2♣. Or pass.")
