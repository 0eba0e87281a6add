"""A rule that is said to do nothing is played on the engine, and the rule deck offers no such rule."""

import random

import pytest

from kaarttafel.president import Match, Rules, bot_move
from kaarttafel.president.house_rules.idle import NEEDS, alone, chosen, companions, idle
from kaarttafel.president.house_rules.rule_deck import RuleChange, draw, drawable
from kaarttafel.words import known
from tests.president.mixes import HOUSE_RULES, mix_with, random_rules

IDLE = [
    ("wild_jokers", {"wild_jokers": True, "straights": True}, {"jokers": 1}),
    ("big_sets", {"big_sets": True, "jokers": 4}, {"wild_jokers": True}),
    ("big_sets", {"big_sets": True, "wild_jokers": True}, {"wild_twos": True}),
    ("big_sets", {"big_sets": True, "players": 8}, {"telling": "klootzakken"}),
    ("pass_once", {"pass_once": True, "players": 2}, {"players": 3}),
    ("president_falls", {"president_falls": True, "players": 2}, {"players": 3}),
    ("exchange", {"exchange": 3, "players": 2}, {"players": 3}),
    ("exchange", {"exchange": 1, "players": 6, "three_card_exchange": True}, {"players": 5}),
    ("vice_exchange", {"vice_exchange": 2, "players": 3}, {"players": 4}),
    ("three_card_exchange", {"three_card_exchange": True, "players": 5}, {"players": 6}),
    ("three_card_exchange", {"three_card_exchange": True, "players": 6, "exchange": 3}, {"exchange": 2}),
    ("uprising", {"uprising": True, "jokers": 4, "exchange": 0, "players": 3}, {"players": 4}),
    ("return_lowest", {"return_lowest": True, "exchange": 0, "vice_exchange": 0}, {"vice_exchange": 1}),
    ("red_twos", {"red_twos": True, "two_clears": True, "exchange": 0, "vice_exchange": 0}, {"revolution": True}),
    ("red_twos", {"red_twos": True, "two_clears": True, "jokers": 2}, {"twos_rank": "above_jokers"}),
    ("red_twos", {"red_twos": True, "pack": "ace_high"}, {"pack": "two_high"}),
    ("twos_rank", {"twos_rank": "as_aces", "two_clears": True}, {"flip_rank": "J"}),
    ("twos_rank", {"twos_rank": "as_aces", "red_twos": True}, {"red_twos": False}),
    ("twos_rank", {"twos_rank": "above_jokers"}, {"jokers": 1}),
    ("even_deal", {"even_deal": True}, {"jokers": 1}),
    ("open_with_card", {"open_with_card": True, "opener": "dealer"}, {"opener": "spades"}),
    ("spade_three", {"spade_three": True}, {"jokers": 1}),
    ("club_three", {"club_three": True, "pack": "piquet"}, {"pack": "ace_high"}),
    (
        "cut_rank",
        {"cut_rank": "6", "pack": "piquet", "straights": True, "jokers": 4, "wild_jokers": True},
        {"cut_rank": "7"},
    ),
    ("cut_rank", {"cut_rank": "8", "eight_cuts": True}, {"eight_cuts": False}),
    ("flip_rank", {"flip_rank": "T", "cut_rank": "T"}, {"flip_rank": "J"}),
    ("pass_once", {"pass_once": True, "one_lap": True}, {"one_lap": False}),
    ("out_clears", {"out_clears": True, "players": 2}, {"players": 3}),
    ("third_exchange", {"third_exchange": 1, "players": 5}, {"players": 6}),
    ("duel_exchange", {"duel_exchange": True}, {"players": 2}),
    ("blind_exchange", {"blind_exchange": True, "players": 2}, {"duel_exchange": True}),
]


def assert_changes_nothing(rules, name, rounds):
    without = rules.replace(**{name: Rules.options()[name].default})
    one, other = (Match.start(either, 4, rounds=rounds) for either in (rules, without))
    while not one.over:
        if one.round.over:
            one, other = one.next_round(), other.next_round()
        assert (one.round.turn, one.round.options()) == (other.round.turn, other.round.options())
        move = bot_move(one.round, "random", seed=1)
        one, other = one.play(move), other.play(move)
    assert one.results == other.results


@pytest.mark.parametrize(("name", "settings", "remedy"), IDLE)
def test_a_rule_that_does_nothing_leaves_every_choice_of_a_match_as_it_was(name, settings, remedy):
    rules = Rules(**settings)
    assert idle(rules)[name].text("nl")
    assert name not in idle(rules.replace(**remedy))
    assert_changes_nothing(rules, name, rounds=3)


# Two players who change seats play the same game, but with other seat numbers.
@pytest.mark.parametrize("name", [name for name in HOUSE_RULES if Rules.options()[name].needs and name != "reseat"])
def test_a_rule_that_is_called_idle_in_a_random_mix_does_nothing_there(name):
    dice, values = random.Random(name), Rules.options()[name].values
    mixes = (mix_with(dice, {name: dice.choice(values)}, players=dice.choice([2, 3, 4, 6])) for _ in range(150))
    by_reason = {str(why): rules for rules in mixes if (why := idle(rules).get(name))}
    for rules in by_reason.values():
        # Among 2s that all do the same, an order still picks the one that is given away in the exchange.
        assert_changes_nothing(rules, name, rounds=1 if "twos_differ" in Rules.options()[name].needs else 2)


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_rule_does_something_with_its_companions(name):
    option = Rules.options()[name]
    assert name in chosen(alone(name, option.typical))
    assert idle(alone(name, option.typical)) == {}


def test_companions_follow_from_what_an_option_needs():
    assert companions("bomb") == {}
    assert companions("spade_three") == companions("twos_rank") == companions("uprising") == {"jokers": 2}
    assert companions("big_sets") == {"jokers": 2, "wild_jokers": True}
    assert companions("third_exchange") == {"players": 6}


def test_every_need_is_used_and_has_its_sentence():
    used = {need.rpartition(":")[2] for option in Rules.options().values() for need in option.needs.split()}
    assert {need for need in used if need.removeprefix("!") not in Rules.options()} == set(NEEDS)
    assert [need for need in NEEDS if not known(f"interplay.idle.{need}")] == []


def test_two_players_gain_nothing_by_moving_seats():
    assert list(idle(Rules(players=2, reseat=True))) == ["reseat"]
    assert idle(Rules(players=3, reseat=True)) == {}


def test_a_rule_that_is_not_chosen_gets_no_warning():
    assert idle(Rules(players=2)) == {}


def test_the_deck_holds_only_new_rules_that_do_something():
    dice = random.Random(5)
    for _ in range(40):
        rules = random_rules(dice)
        for card in drawable(rules):
            after = card.applied_to(rules)
            assert after != rules
            assert card.name in chosen(after)
            assert card.name not in idle(after)


def test_every_house_rule_can_be_drawn_at_some_table():
    assert [name for name in HOUSE_RULES if name not in dict(drawable(Rules.read(companions(name))))] == []


def test_party_rules_can_be_left_out_and_a_classroom_draws_no_toast():
    everything = set(drawable(Rules()))
    assert {card.name for card in everything - set(drawable(Rules(), party=False))} == {
        "throne",
        "chores",
        "presidents_law",
        "toast",
    }
    assert everything - set(drawable(Rules(), classroom=True)) == {RuleChange("toast", True)}


def test_a_draw_follows_from_its_seed_and_can_give_any_card_that_is_left():
    deck = drawable(Rules())
    drawn = [card.key for card in deck[5:]]
    assert {draw(deck, 7, number, drawn) for number in range(100)} == set(deck[:5])
    assert [draw(deck, 7, n) for n in range(9)] == [draw(deck, 7, n) for n in range(9)]
    assert [draw(deck, 7, n) for n in range(9)] != [draw(deck, 8, n) for n in range(9)]
    assert draw(deck, 7, 0, [card.key for card in deck]) is None
