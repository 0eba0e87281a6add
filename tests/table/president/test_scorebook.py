"""Keeping score on a phone."""

import pytest

from kaarttafel.president import Match, Rules, bot_move
from kaarttafel.president.codes import write_code
from kaarttafel.president.scorebook.evening import code_of
from kaarttafel.president.scorebook.next_round import opening
from kaarttafel.table.president.scorebook_links import unpack
from tests.table.president.phone import book, enter, link_of, started, upload
from tests.table.tools import Tool


def standings(page):
    return [row[:2] for row in next(block for block in page.blocks if block["type"] == "grid")["rows"]]


def test_a_round_is_a_tap_for_each_player_and_then_the_page_prepares_the_next():
    page = enter(started(), "Cy Ann Ed Bo Di")
    assert page.status == "Round 1 is noted. Who was out first?"
    assert "Di deals. Di (beggar) gives the 2 highest cards to Cy (president), and gets 2 back." in page.text
    assert "Bo (vice-beggar) gives the highest card to Ann (vice-president), and gets one back. Di leads." in page.text
    assert standings(page)[:3] == [["Cy", "2"], ["Ann", "1"], ["Ed", "0"]]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"players": 2},
        {"players": 3, "first_lead": "president"},
        {"players": 7, "three_card_exchange": True, "third_exchange": 1},
        {"exchange": 0},
    ],
    ids=str,
)
def test_the_next_round_opens_as_it_does_at_the_live_table(settings):
    match = Match.start(Rules(**settings), seed=2)
    while not match.past or match.round.owed:
        match = match.next_round() if match.round.over else match.play(bot_move(match.round))
    found = opening(match.rules, match.round.start.ranking)
    given = {(gift.seat, gift.to, len(gift.cards)) for gift in match.round.gifts}
    assert given == {*found.swaps, *((upper, lower, cards) for lower, upper, cards in found.swaps)}
    assert found.leader == match.round.turn


@pytest.mark.parametrize("typed", ["Ann Bo Cy", "Ann, Bo en Cy", " Ann;Bo ; Cy,", "Ann\nBo\nCy", "Ann Bo and Cy"])
def test_names_are_read_as_people_list_them(typed):
    assert book(started(typed)).evening.names == ("Ann", "Bo", "Cy")


@pytest.mark.parametrize(
    ("typed", "cause"), [("", "2 to 16"), ("Ann", "2 to 16"), ("Ann, Bo, ANN", "“ANN” is there twice")]
)
def test_names_that_make_no_table_are_refused(typed, cause):
    assert cause in Tool("scorebook").answer("start", names=typed)["error"]


def test_a_slip_is_undone_tap_by_tap_or_corrected_later():
    page = enter(started("Ann Bo Cy"), "Ann Bo Cy").send("undo").send("undo")
    enter(page, "Cy Bo", "Bo Ann Cy", "Cy Bo Ann")
    enter(page.send("correct", round="1"), "Bo Cy Ann")
    assert "1: Bo, Cy, Ann 2: Bo, Ann, Cy 3: Cy, Bo, Ann" in page.text
    assert "1: Bo, Cy, Ann 2: Cy, Bo, Ann" in page.send("correct", round="2").press("Strike").text
    assert "3: Cy, Bo, Ann" in page.send("undo").press("Leave it").text


def test_a_second_tap_on_a_name_changes_nothing():
    assert enter(started(), "Bo").send("out", {"player": 1}).state["tapped"] == [1]


def test_whoever_joins_starts_in_the_middle_and_a_leaver_s_gap_closes():
    page = enter(started("Ann Bo Cy Di"), "Ann Bo Cy Di").send("join", joiner="Ed").enter(**{"plays-0": False})
    assert "Di (beggar) gives the 2 highest cards to Bo (president)" in page.text
    assert "Ed (vice-beggar) gives the highest card to Cy (vice-president)" in page.text
    enter(page, "Ed Bo Cy Di").send("join", joiner="ann")
    assert book(page).evening.names == ("Ann", "Bo", "Cy", "Di", "Ed")
    assert "already playing" in page.answer("join", joiner="Bo")["error"]


def test_a_rule_change_is_noted_from_that_round_on_and_can_be_turned_down():
    page = enter(started("Ann Bo Cy"), "Ann Bo Cy")
    page.open("our_rules", {"rules": write_code(Rules(exchange=0))})
    page = page.open("scorebook")
    assert "From round 2:" in page.text
    assert "Nobody swaps cards." in page.text
    (evening,) = unpack(link_of(enter(page, "Bo Ann Cy"))["evening"])
    assert [result.rules for result in evening.rounds] == [code_of(Rules()), code_of(Rules(exchange=0))]
    page.open("our_rules", {"rules": write_code(Rules(bomb=True))})
    assert page.open("scorebook").press("Keep the rules").group.rules == Rules(players=3, exchange=0)


def test_a_link_never_costs_a_round_or_an_evening():
    theirs = enter(started("Ann Bo Cy"), "Ann Bo Cy")
    early, late = link_of(theirs), link_of(enter(theirs, "Cy Bo Ann"))
    ours = enter(started("Di Ed"), "Di Ed")
    for link, rounds in ((early, 1), (late, 2), (early, 2), (late, 2)):
        ours = ours.open("scorebook", link)
        assert (len(book(ours).evening.rounds), len(book(ours).shelf)) == (rounds, 2)
    together = next(block for block in ours.blocks if "all 2" in block.get("label", ""))
    assert len(unpack(together["address"].split("#evening=")[1])) == 2
    assert standings(ours.press("Di, Ed (1 round)")) == [["Di", "2"], ["Ed", "0"]]


def test_an_evening_that_was_saved_as_a_file_opens_whole_on_another_phone():
    page = enter(started("Zoë, =Bo, Cy"), "Cy Zoë =Bo").enter(title="Friday 13/3")
    saved = page.press("Save as CSV").view["download"]
    other = upload(Tool("scorebook"), saved["text"])
    assert (saved["name"], book(other).evening) == ("Friday-13-3.csv", book(page).evening)


def test_an_evening_that_is_thrown_away_comes_back_with_undo():
    page = enter(started("Ann Bo"), "Ann Bo").press("Throw")
    assert (book(page).evening, book(page).shelf) == (None, {})
    assert standings(page.send("undo"))[0] == ["Ann", "2"]


def test_a_table_in_the_experiment_keeps_its_side_and_leaves_the_group_alone():
    page = Tool("scorebook", {"rules": write_code(Rules(bomb=True))}).send(
        "start", {"exchange": False}, names="A B C D"
    )
    assert "Nobody swaps cards." in enter(page, "A B C D").text
    assert page.group.rules == Rules(bomb=True)


def test_a_format_1_link_still_opens():
    (evening,) = unpack(
        "1eNpdj80KwjAQhN9lzimkKgi9aS-FIqhID_4gscYSSRNJk4OUvLubHkRkYWFnZr9lRzys64VHkTMY0csBxQlHew6cyxsY1pZa-ca"
        "Fwdlg7skf8dKinaI5m7F58oJOM1b1vtll9bKsakT2E-QUzP-Cm-ywLasFIuleeS1Jb5x63kVHR4fWOmU6FESxyvhEIQbjqWhjQl-"
        "_VmII10l6xQStY_wAd2VDxw"
    )
    assert (evening.title, evening.names, evening.rounds[1].places) == ("Vrijdag", ("Zoë", "Bo", "Cy"), (0, 2, 1))
