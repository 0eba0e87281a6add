"""The front page, where its ways lead, and the addresses of pages that were merged."""

import re

import pytest
from playwright.sync_api import expect

from kaarttafel.president import Rules
from kaarttafel.president.codes import write_code
from kaarttafel.table.president.screens.five_minutes import hands_for
from kaarttafel.words import LANGUAGES
from tests.browser import moved
from tests.browser.phone import make, phone

WAYS = ["president/five-minutes.html", "play/room.html", "dashboards/debate.html", "teachers/start.html"]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("width", "height"), [(360, 640), (1280, 800)])
def test_the_first_screen_says_what_this_is_with_four_ways_in_and_a_hand_to_play(new_page, lang, width, height):
    page = new_page(viewport={"width": width, "height": height})
    page.goto(f"/{lang}/")
    expect(page.locator(".lead")).to_contain_text("Klootzakken", use_inner_text=True)
    ways = [f'.door:has(a[href$="{lang}/{way}"])' for way in WAYS]
    for part in ('[data-card="AS"]', '[data-action="play"]', ".lead", *ways):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator(".resume:visible, .onward:visible")).to_have_count(0)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_pupil_who_follows_a_class_link_has_the_play_button_in_view(new_page, lang):
    page = new_page(viewport={"width": 360, "height": 640})
    page.goto(f"/{lang}/?class=4B")
    for part in ('[data-action="play"]', ".class-notice"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("taps", "reached"),
    [
        ([".shortcuts a:has-text('Huisregels')", ".house-rule:has(#rule-jump-in) .more > summary"], ".kt-felt"),
        ([".shortcuts a:has-text('Stand bijhouden')"], '[data-screen="scorebook"] [data-action] >> nth=0'),
        ([".door:has-text('Wie heeft gelijk?')"], "[data-verdict]"),
    ],
)
def test_a_rule_the_scorebook_and_a_debate_are_within_three_taps(new_page, taps, reached):
    page = phone(new_page)
    page.goto("/nl/")
    for target in taps:
        page.locator(target).tap()
    page.wait_for_url(re.compile(r"\.html"))
    expect(page.locator(reached)).to_be_visible()


def test_a_newcomer_goes_from_a_group_s_link_to_a_real_round_under_its_rules(new_page):
    rules = Rules(players=5, revolution=True, pass_once=True)
    page = phone(new_page)
    page.goto(f"/nl/president/five-minutes.html?rules={write_code(rules)}")
    table = page.locator('[data-screen="five_minutes"]')
    expect(table).to_contain_text("1 van 5")
    for number, hand in enumerate(hands_for(rules), 1):
        expect(table).to_contain_text(f"{number} van 5")
        expect(table.locator('[data-action="play"]')).to_be_in_viewport(ratio=1)
        for move in hand.lesson.solution:
            make(table, move)
        onward = table.locator('[data-action="next_hand"][data-primary]')
        expect(onward).to_be_in_viewport(ratio=1)
        onward.tap()
    summary = page.locator("#summary-of-the-rules")
    expect(summary).to_be_in_viewport()
    expect(summary).to_contain_text("Revolutie")
    expect(summary).not_to_contain_text("Na passen mag je weer meedoen")
    summary.locator('[data-action="deal_round"]').tap()
    page.wait_for_url("**/nl/play/match.html")
    expect(page.locator(".kt-hand [data-card]").nth(9)).to_be_visible()
    assert page.evaluate("JSON.parse(localStorage['kaarttafel.group']).state.code") == write_code(rules)


def test_old_addresses_lead_to_their_place(new_page):
    moved.follow_old_addresses(phone(new_page))
    moved.open_a_kept_puzzle_by_its_old_link(phone(new_page))


def test_a_drill_that_was_kept_on_its_old_page_goes_on(page):
    page.goto("/en/thirty-one/puzzles.html")
    page.locator('[data-screen="drill"] [data-action="draw"]').click()
    expect(page.locator('[data-screen="drill"]')).to_contain_text("of 1 right")
    assert page.evaluate("'kaarttafel.play/drill.0' in localStorage")
