"""“We deal in five minutes” holds under any group's rules."""

import json
import random

import pytest

from kaarttafel.president import Rules
from kaarttafel.president.codes import write_code
from kaarttafel.table import present
from kaarttafel.table.host import Host
from kaarttafel.table.president.screens.five_minutes import BASICS, MOST_HOUSE_RULES, hands_for
from tests.president.mixes import random_rules


class Newcomer:
    def __init__(self, rules):
        self.state, self.group = None, {}
        self.send("show", visit={"query": {"rules": write_code(rules)}})

    def send(self, kind, visit=None, **more):
        request = {"screen": "five_minutes", "state": self.state, "group": self.group, "visit": visit or {}}
        answer = present(request | {"action": {"type": kind, **more}}, Host(has_book=True))
        self.state, self.view = answer["state"], answer["view"]
        self.group = answer["group"]["changed"] or self.group
        self.words = json.dumps(self.view, ensure_ascii=False)
        if self.view["auto"]:
            self.send(self.view["auto"]["action"]["type"])

    def make(self, move):
        self.send("pass") if move == "pass" else self.send("play", cards=move.split())


@pytest.mark.parametrize("seed", range(12))
def test_under_any_rules_the_first_hands_can_be_solved_and_lead_to_a_real_round(seed):
    rules = random_rules(random.Random(seed))
    newcomer, hands = Newcomer(rules), hands_for(rules)
    assert len(hands) <= len(BASICS) + MOST_HOUSE_RULES
    for hand in hands:
        if not hand.rule:
            for move in hand.lesson.solution:
                newcomer.make(move)
            assert newcomer.view["solved"]
        newcomer.send("next_hand")
    assert "You can join in now" in newcomer.words
    newcomer.send("deal_round")
    departure = newcomer.view["departure"]
    assert departure["address"] == "en/play/match.html"
    match = present({"screen": "match", "group": newcomer.group, "action": departure["action"]})
    assert match["state"]["stage"] == "play"


def test_the_first_hands_are_played_under_the_group_s_rules():
    newcomer = Newcomer(Rules(count_beats_rank=True))
    newcomer.make("9C 9D")
    with pytest.raises(KeyError):
        Newcomer(Rules()).make("9C 9D")


def test_a_rule_under_which_a_hand_has_no_solution_is_left_out_and_named():
    assert "This hand is played without “" in Newcomer(Rules(lower_rank="Q", bomb=True)).words
    assert hands_for(Rules(lower_rank="Q", bomb=True))[0].left_out == ("lower_rank",)


def test_a_house_rule_gets_a_hand_only_if_that_shows_the_group_s_own_value():
    hands = hands_for(Rules(jokers=4, equal="skips", cut_rank="5", lower_rank="7"))[len(BASICS) :]
    assert [hand.lesson.id for hand in hands] == ["rule-jokers", "rule-equal-skips", "rule-lower-rank"]


@pytest.mark.parametrize(
    ("settings", "taught"),
    [
        ({"jokers": 2, "twos_rank": "above_jokers"}, []),
        ({"pack": "piquet", "two_clears": True, "pass_once": True}, ["pass_once", "pack"]),
        ({"opener": "diamonds", "open_with_card": True}, []),
        ({"open_with_card": True, "two_clears": True}, ["open_with_card", "two_clears"]),
    ],
)
def test_no_hand_contradicts_the_rule_as_this_group_plays_it(settings, taught):
    assert {hand.rule for hand in hands_for(Rules(**settings))} - {"", "opener"} == set(taught)


def test_the_summary_is_true_of_the_group_s_rules():
    usual, ours = Newcomer(Rules()).words, Newcomer(Rules(pack="piquet", pass_once=True, first_lead="president")).words
    for words in ("After a pass you may play again", "The beggar leads", "K\xa0A\xa02", "Suits do not count"):
        assert words in usual
        assert words not in ours
    assert "The president leads" in ours


def test_another_size_of_table_keeps_the_reader_at_the_summary():
    newcomer = Newcomer(Rules())
    for _ in BASICS:
        newcomer.send("next_hand")
    newcomer.send("change", changed="rule_players", fields={"rule_players": "6"})
    assert "You can join in now" in newcomer.words
    assert "6 players" in newcomer.words


def test_dealing_asks_before_it_replaces_a_running_match():
    running = present({"screen": "match", "action": {"type": "start"}})["state"]
    asked = present({"screen": "match", "state": running, "action": {"type": "start"}})
    assert asked["state"] == running
    assert '"confirm"' in json.dumps(asked["view"])
