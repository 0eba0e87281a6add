"""The form in which a group says what it plays."""

import random

import pytest

from kaarttafel.president import Rules
from kaarttafel.president.codes import write_code
from kaarttafel.president.house_rules.versions import VERSIONS
from kaarttafel.president.scoring import Scoring
from kaarttafel.table.president.rule_search import find_options
from kaarttafel.words import LANGUAGES
from tests.president.mixes import random_rules
from tests.table.tools import Tool


def test_the_form_gives_back_the_rules_that_it_shows():
    dice = random.Random(1)
    for _ in range(10):
        rules = random_rules(dice)
        shown = Tool("our_rules", {"rules": write_code(rules)}, lang="nl").fields
        listed = {name: value for name, value in shown.items() if name.startswith("rule_")}
        assert Tool("our_rules").send("change", **listed).group.rules == rules


def test_a_newcomer_meets_a_handful_of_fields():
    def in_sight(blocks):
        shown = [block for block in blocks if block.get("open", True)]
        return sum((block["type"] == "field") + in_sight(block.get("blocks", ())) for block in shown)

    assert in_sight(Tool("our_rules").view["blocks"]) <= 10
    assert in_sight(Tool("match").view["blocks"]) <= 4


def test_a_question_sets_its_option():
    tool = Tool("our_rules").enter(ask_equal="skips")
    assert (tool.group.rules, tool.fields["rule_equal"]) == (Rules(equal="skips"), "skips")


def test_the_form_shows_what_differs_from_the_base_game_and_drops_it_in_one_tap():
    tool = Tool("our_rules").enter(rule_wild_jokers=True, rule_bomb=True)
    assert "Playing (2 on)" in [block.get("label") for block in tool.blocks]
    assert "“Wild jokers” does nothing here: there are no jokers in the deck." in tool.text
    assert tool.press("Wild jokers\u00a0×").group.rules == Rules(bomb=True)


def test_an_eleventh_player_brings_the_second_deck():
    assert Tool("our_rules").enter(rule_decks="1", rule_players="11").group.rules.deck_count == 2


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_option_is_found_by_its_name(lang):
    for name, option in Rules.options().items():
        assert name in find_options(option.title.text(lang)), name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("four of a kind beats anything", "bomb"),
        ("vier dezelfde", "bomb"),
        ("twos are wild", "wild_twos"),
        ("bijleggen", "equal"),
        ("you can't end on a two", "no_finish_on_two"),
        ("REEKS", "straights"),
        ("revol", "revolution"),
        ("stoelendans", "reseat"),
        ("we play with 32 cards", "pack"),
        ("na een zeven moet je lager", "lower_rank"),
        ("a ten burns the pile", "cut_rank"),
        ("hartenvrouw begint", "opener"),
        ("playing out of turn", "jump_in"),
    ],
)
def test_a_rule_is_found_in_everyday_words(typed, name):
    assert name in find_options(typed)[:2]


def test_what_is_found_can_be_set_on_the_spot_and_a_miss_points_to_free_text():
    tool = Tool("our_rules").enter(sought="runs", found_straights=True)
    assert (tool.group.rules, tool.fields["found_straights"]) == (Rules(straights=True), True)
    assert "No rule fits “xyzzy”" in tool.enter(sought="xyzzy").text


def test_a_code_is_compared_in_words_before_it_is_loaded():
    tool = Tool("our_rules").enter(rule_bomb=True, code=write_code(Rules(straights=True, jokers=2)))
    for line in (
        "They play with “Straights”; you do not.",
        "You play with “Bomb”; they do not.",
        "Jokers: they have “2”, you have “0”.",
    ):
        assert line in tool.text
    assert tool.group.rules == Rules(bomb=True)
    assert "typing error" in tool.enter(code="AKRVQ-K7CHA").text


def test_free_text_stands_on_the_sheet_as_not_simulated():
    tool = Tool("our_rules").enter(note_0="Phones off", note_1="<b>Loser</b> cooks").enter(note_0="")
    assert "(not played or simulated by Kaarttafel)" in tool.text
    assert (tool.fields["note_1"], "<b>Loser</b> cooks" in tool.text) == ("<b>Loser</b> cooks", True)
    assert "120" in tool.answer("change", note_0="x" * 121)["error"]


@pytest.mark.parametrize("name", VERSIONS)
def test_a_version_fills_in_the_rules_and_the_scoring_and_keeps_the_people(name):
    tool = Tool("our_rules").send("change", name="Club", rule_players="5", rule_throne=True).enter(version=name)
    assert (tool.group.rules, tool.group.scoring) == (Rules.preset(name, players=5), VERSIONS[name].scoring(5))
    assert (tool.fields["version"], tool.group.name) == (name, "Club")
    assert tool.send("go_back").group.rules.throne


def test_a_changed_version_is_your_own_mix():
    assert Tool("match").enter(version="piket", rule_bomb=True).fields["version"] == ""


def test_an_option_that_would_do_nothing_says_so_before_it_is_chosen():
    def about(tool):
        return next(block["about"] for block in tool.blocks if block.get("name") == "rule_club_three")

    assert "Does nothing" not in about(Tool("our_rules"))
    assert about(Tool("our_rules").enter(ask_pack="piquet")).startswith("Does nothing here:")


def test_a_rule_of_your_own_is_a_sentence_under_your_own_name():
    tool = Tool("our_rules").enter(ask_pack="piquet", ask_lower_rank="7", called_lower_rank="Limbo", ask_cut_rank="T")
    field = next(block for block in tool.blocks if block.get("name") == "ask_lower_rank")
    assert f"{dict(field['choices'])['7']} {field['label']}" == "A 7 makes the next play go lower"
    assert ("3" in dict(field["choices"]), "no lower card can follow" in field["about"]) == (False, True)
    assert tool.status == "Your sheet is ready: 4 players, 32 cards, A 10 cuts and Limbo."
    assert "Limbo. On a 7, alone or in a set" in tool.text
    assert "Limbo. On a 7" in tool.open("allowed").enter(trick="7", play="8").text
    assert tool.enter(ask_lower_rank="9").group.rule_names == {"lower_rank=9": "Limbo"}


def test_scoring_travels_in_the_sheets_link_to_the_match():
    sheet = Tool("our_rules").enter(points_by="beaten", target="7", rule_players="3")
    assert "Points. By place: 2, 1, 0. Play to 7 points." in sheet.text
    match = Tool("match", sheet.query("match"))
    assert "rounds" not in match.fields
    agreed = match.send("start").state["record"]["match"]
    assert (agreed["place_points"], agreed["target"]) == ([2, 1, 0], 7)


def test_points_by_place_start_from_the_titles_and_follow_the_size_of_the_table():
    tool = Tool("our_rules").enter(points_president="5", points_by="place", points_4="-1", rule_players="5")
    assert tool.group.scoring.place_points == (5, 1, 0, -1, 0)
    assert "Points for place 2" in tool.answer("change", points_2="two")["error"]
    assert tool.enter(target="9").enter(target="", points_by="title").group.scoring == Scoring((5, 1, 0, 0, 0))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_known_versions_stand_side_by_side(lang):
    tool = Tool("versions", lang=lang)
    grid = next(block for block in tool.blocks if block["type"] == "grid")
    rows = {row[0]: dict(zip(grid["head"], row, strict=True)) for row in grid["rows"]}
    scoring = {row[0] for row in grid["rows"][-2:]}
    for version in list(VERSIONS.values())[2:]:
        filled = {title for title, row in rows.items() if row[version.title.text(lang)]} - scoring
        assert filled == {Rules.options()[name].title.text(lang) for name in version.settings}


def test_a_group_finds_the_nearest_version_and_starts_from_it():
    tool = Tool("our_rules").enter(ask_pack="piquet", rule_blind_exchange=True).open("versions")
    assert tool.status.startswith("Nearest to your game, with one rule different: Piket.")
    assert "Who starts: they have “the player on the dealer's left”" in tool.text
    assert tool.press("Start from this version").group.rules == Rules.preset("piket")
