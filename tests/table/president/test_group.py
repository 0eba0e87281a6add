"""One group for every page: what may change it, what may not, and the way back."""

import json
import random

import pytest

from kaarttafel.president import Rules
from kaarttafel.president.codes import write_code
from kaarttafel.table import present
from kaarttafel.table.president.screens.referee.case import EXAMPLES
from tests.damage import damaged
from tests.released.seeing import samples
from tests.table.tools import Tool

PAGES = ["match", "allowed", "our_rules", "draw"]
STRAIGHTS = {"rules": write_code(Rules(straights=True))}


def club():
    return Tool("our_rules").enter(name="Club", rule_bomb=True, title_beggar="Kees", note_0="Phones off")


FIRST_RELEASE = [case for release, case in samples("stored", "tables") if release == "37a1f56"]


def released(about):
    return next(case["request"]["state"] for case in FIRST_RELEASE if case["about"] == about)


@pytest.mark.parametrize("page", PAGES)
def test_every_page_reads_and_changes_the_one_group(page):
    tool = club().open(page)
    assert (tool.fields["rule_bomb"], tool.fields["title_beggar"]) == (True, "Kees")
    sheet = tool.enter(rule_jokers="2").open("our_rules")
    assert (sheet.fields["name"], sheet.group.rules) == ("Club", Rules(bomb=True, jokers=2))


@pytest.mark.parametrize("page", PAGES)
def test_a_link_always_applies_says_so_and_offers_the_way_back(page):
    own = club()
    before, tool = own.group.agreed, own.open(page, STRAIGHTS)
    assert "You now play by the rules of this link: Club (4 players, Straights)." in tool.text
    assert tool.press("Back to your earlier rules").group.agreed == before
    changed = tool.open(page, STRAIGHTS).enter(rule_straights=False)
    assert "of this link" not in changed.text
    assert changed.open(page).group.rules == Rules()
    assert changed.open(page, STRAIGHTS).fields["rule_straights"]


def test_the_notice_of_a_link_stays_while_a_question_is_typed():
    assert "of this link" in Tool("allowed", STRAIGHTS).enter(trick="5", play="7").text


def test_a_row_of_links_does_not_lose_the_groups_own_rules():
    tool = club()
    for players in range(5, 9):
        tool = tool.open("match", {"rules": write_code(Rules(players=players))})
    assert tool.press("Club (4 players, Bomb)").group.rules == Rules(bomb=True)


def test_from_the_sheet_to_a_match_and_back_nothing_is_dropped_or_announced():
    sheet = club()
    match = sheet.open("match", sheet.query("match"))
    back = match.open("our_rules", match.query("our-rules"))
    assert (back.text, "of this link" in match.text) == (sheet.text, False)


def test_a_sheets_link_hands_over_the_whole_group_and_nothing_of_the_readers():
    theirs = Tool("our_rules").enter(rule_jokers="2", note_0="Winner picks the music")
    for page, screen in (("our-rules", "our_rules"), ("match", "match")):
        assert club().open(screen, theirs.query(page)).group.agreed == theirs.group.agreed


@pytest.mark.parametrize("way", [("code", {"code": STRAIGHTS["rules"]}), ("afresh", {})])
def test_a_code_or_a_fresh_start_keeps_the_way_back(way):
    tool = club().send(way[0], **way[1])
    assert not tool.group.rules.bomb
    assert tool.press("Back to your earlier rules").group.agreed == club().group.agreed


def test_a_tab_that_is_out_of_date_does_not_undo_the_other():
    first = club()
    first.open("match").enter(rule_jokers="2")
    assert first.answer("show")["group"]["changed"] is None
    assert first.enter(rule_straights=True).group.rules == Rules(bomb=True, jokers=2, straights=True)


def test_an_example_is_judged_by_the_groups_rules():
    tool = Tool("allowed", {"rules": "AMNH2-D0A0V"}).press("A joker in a pair")
    assert tool.status.startswith("Yes")


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_leaves_nothing_behind(name):
    own = club().open("allowed")
    tried = own.open("allowed").send("example", {"name": name}).enter(trick="5", play="7")
    assert (tried.group, tried.view) == (club().group, club().open("allowed").enter(trick="5", play="7").view)


@pytest.mark.parametrize("players", [2, 3, 7, 16])
@pytest.mark.parametrize("pass_once", [False, True])
def test_coming_back_after_a_pass_is_asked_at_a_table_of_any_size(players, pass_once):
    tool = Tool("allowed", {"rules": write_code(Rules(players=players, pass_once=pass_once))}).press("Back in after")
    assert ("You passed, so you are out" if pass_once and players > 2 else "Yes") in tool.status


def test_a_friends_position_is_judged_by_their_rules_and_leaves_yours_alone():
    friend = Tool("allowed").enter(rule_equal="skips", trick="7", play="7")
    tool = club().open("allowed", friend.query("allowed"))
    assert tool.status.startswith("Yes")
    assert "Other rules than your own hold here: “Equal rank: skips”, “Bomb” off" in tool.text
    assert tool.enter(rule_jokers="2").group == club().group
    assert tool.press("Back to your rules").status.startswith("No")


def test_a_friends_rules_hold_whatever_is_typed_until_they_are_put_away():
    friend = Tool("allowed").enter(rule_equal="allowed", trick="7", play="7")
    tool = club().open("allowed", friend.query("allowed"))
    for trick, play in (("7♥", "7"), ("", "7"), ("9", "9")):
        assert tool.enter(trick=trick, play=play).open("allowed").status.startswith("Yes")
        assert "Other rules than your own" in tool.text
    assert tool.press("Back to your rules").status.startswith("No")


def test_what_was_set_for_a_trick_outlasts_a_suit_but_not_the_next_dispute():
    tool = Tool("allowed").enter(trick="7♣", play="7").press("Equal rank").enter(player="4", left="0")
    assert (tool.enter(trick="7♥").fields["player"], "For this question only" in tool.text) == ("4", True)
    tool.enter(trick="9")
    assert (tool.fields["player"], tool.fields["left"], "For this question only" in tool.text) == ("0", "2", False)
    assert "no longer holds" in tool.text


def test_a_friends_position_under_the_base_game_outlasts_a_reload():
    friend = Tool("allowed").enter(trick="9", play="4 4 4 4")
    assert club().open("allowed", friend.query("allowed")).open("allowed").status.startswith("No")


def test_a_rule_that_is_switched_under_a_verdict_joins_the_group_only_when_asked():
    tool = club().open("allowed").enter(trick="9 9", play="2").press("“A 2 clears” on")
    assert (tool.status[:3], tool.group) == ("Yes", club().group)
    assert tool.press("from now on").group.rules == Rules(bomb=True, two_clears=True)


def test_the_sheet_of_the_first_release_becomes_the_group():
    kept = released("a sheet") | {"replaced": {"format": 1, "game": "president", "rules": {"jokers": 2}}}
    match = Tool("our_rules", state=kept).open("match")
    assert (match.group.name, match.fields["title_beggar"], match.fields["rule_bomb"]) == (
        "Café 't Hoekje",
        "kéés",
        True,
    )
    assert match.press("2 jokers").group.rules == Rules(jokers=2)


@pytest.mark.parametrize(
    ("page", "about"),
    [("draw", "the rule deck"), ("match", "the form of a match"), ("allowed", "a question to the referee")],
)
def test_rules_that_a_page_of_the_first_release_kept_join_the_group_once(page, about):
    tool = Tool(page, state=released(about), storage=club().storage)
    assert "This page had kept rules of its own" in tool.text
    assert (tool.group.name, tool.group.rules.revolution) == ("Club", True)
    assert tool.press("Back to your earlier rules").open(page).group.agreed == club().group.agreed


def test_a_group_that_cannot_be_read_is_set_aside_and_the_page_still_opens():
    dice, tool = random.Random(3), club().open("draw", STRAIGHTS)
    newer = tool.ask({"group": tool.storage["group"] | {"format": 2}})
    assert newer["group"]["refused"]
    assert "set aside" in json.dumps(newer["view"])
    assert all("view" in tool.ask({"group": damaged(tool.storage["group"], dice)}) for _ in range(40))


def test_for_a_host_that_keeps_no_group_it_travels_in_the_state():
    first = present({"screen": "our_rules", "visit": {"query": STRAIGHTS}})
    again = present({"screen": "our_rules", "state": first["state"], "action": {"type": "go_back"}})
    assert (first["state"]["group"]["code"], again["state"]["group"]["rules"]) == (STRAIGHTS["rules"], {})
