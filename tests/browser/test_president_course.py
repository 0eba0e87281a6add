"""The base course of Presidenten, from the front page to its last hand, by tapping on a phone."""

import re

import pytest
from playwright.sync_api import expect

from kaarttafel.table.lessons import find_lesson
from kaarttafel.words import LANGUAGES
from tests.browser.phone import make, phone

BASE_COURSE = (
    *("card-order", "leading", "following", "tricks", "going-out", "exchange", "whole-round"),
    "running-a-game",
)


def expect_goal_and_buttons_in_view(table):
    for part in ('[data-tone="goal"]', '[data-action="play"]', '[data-action="undo"]'):
        expect(table.locator(part)).to_be_in_viewport(ratio=1)
    assert table.bounding_box()["y"] >= table.page.locator(".bar").bounding_box()["height"]


def solve_page(page, arrived=False):
    expect(page.locator("[data-lesson] [data-card]").first).to_be_attached()
    tables = page.locator("[data-lesson]").all()
    assert tables
    for place, table in enumerate(tables):
        if place:
            page.locator(".onward a").nth(place - 1).tap()
        if place or arrived:
            expect_goal_and_buttons_in_view(table)
        table.scroll_into_view_if_needed()
        for move in find_lesson(table.get_attribute("data-lesson")).solution:
            make(table, move)
        expect(table.get_by_role("status")).to_contain_text("Well done!")


@pytest.mark.slow
def test_a_newcomer_finishes_the_base_course_and_the_contents_show_it(new_page):
    page = phone(new_page)
    page.goto("/en/")
    solve_page(page)
    page.locator(".onward a").tap()
    page.wait_for_url("**/president/five-minutes.html")
    page.locator("[rel=next]").tap()
    solve_page(page)
    for name in BASE_COURSE[1:]:
        onward = page.locator(".onward a").last
        expect(onward).to_be_in_viewport()
        onward.tap()
        page.wait_for_url(f"**/president/{name}.html")
        solve_page(page, arrived=True)
        expect(page.locator("#contents a[aria-current] .tick.whole")).to_have_count(1)

    page.goto("/nl/")
    expect(page.locator("#contents a[href*='president/'] .tick.whole")).to_have_count(len(BASE_COURSE))
    expect(page.locator(".map details").first.locator(".tick.whole")).to_have_count(len(BASE_COURSE))
    expect(page.locator(".map [aria-current]")).to_have_attribute("href", "president/house-rules.html")
    page.once("dialog", lambda question: question.accept())
    page.locator("article .progress button").tap()
    expect(page.locator("#contents .tick")).to_have_count(0)
    expect(page.locator("[data-solved], .resume:visible, .onward:visible")).to_have_count(0)


def test_progress_kept_by_the_first_release_shows_as_solved_and_leads_on(new_page):
    page = phone(new_page)
    page.goto("/nl/president/card-order.html")
    kept = '{"format":1,"solved":["first-hand","beat-the-jack"]}'
    page.evaluate("kept => localStorage.setItem('kaarttafel.progress', kept)", kept)
    page.goto("/nl/")
    page.locator(".resume a").tap()
    expect_goal_and_buttons_in_view(page.locator('[data-lesson="two-is-highest"]'))
    expect(page.locator(".onward:visible")).to_have_text(["✓ OpgelostVolgende opgave ↓"])


def test_the_text_that_a_phone_has_no_room_for_is_one_tap_away(new_page):
    page = phone(new_page)
    page.goto("/nl/president/card-order.html#hand-beat-the-jack")
    expect_goal_and_buttons_in_view(page.locator("[data-lesson]").first)
    page.get_by_role("button", name="Uitleg").tap()
    expect(page.locator("h1")).to_be_in_viewport(ratio=1)
    expect(page.locator(".bar .brand")).to_be_visible()


def test_an_endless_puzzle_arrives_with_its_goal_and_buttons_in_view(new_page):
    page = phone(new_page)
    page.goto("/nl/president/puzzles.html?class=4A#endless")
    table = page.locator('[data-screen="puzzles"]')
    table.scroll_into_view_if_needed()
    expect_goal_and_buttons_in_view(table)


def test_a_solved_hand_and_a_half_played_round_outlast_a_reload_and_the_language(new_page):
    page = phone(new_page)
    page.goto("/en/president/leading.html")
    solve_page(page)
    page.goto("/nl/president/leading.html")
    expect(page.locator("[data-solved]")).to_contain_text("Goed gedaan!")

    page.goto("/en/president/whole-round.html")
    make(page.locator("[data-lesson]"), "3C 3D 3S")
    page.reload()
    expect(page.locator('[data-action="undo"]')).to_be_enabled()
    expect(page.locator('[data-card="3C"][aria-pressed]')).to_have_count(0)


@pytest.mark.parametrize(("lang", "words"), [("en", "Try this: A♠."), ("nl", "Probeer dit: A♠.")])
def test_after_the_jack_the_first_hand_hints_at_the_ace(new_page, lang, words):
    page = phone(new_page)
    page.goto(f"/{lang}/")
    table = page.locator("[data-lesson]")
    make(table, "9H")
    for _ in range(2):
        expect(table).not_to_have_attribute("data-busy", "")
        table.locator('[data-action="hint"]').tap()
    expect(table.get_by_role("status")).to_have_text(words)


def test_a_switch_replays_the_same_hand_without_the_rule(new_page):
    page = phone(new_page)
    page.goto("/nl/president/house-rules.html#rule-eight-cuts")
    table = page.locator('[data-lesson="rule-eight-cuts"]')
    table.scroll_into_view_if_needed()
    make(table, "8C")
    expect(table.get_by_role("status")).to_contain_text("snijdt de slag af")

    table.get_by_label("Met deze regel").tap()
    expect(table).to_contain_text("Zonder de regel")
    make(table, "8C")
    expect(table).to_contain_text("Vos is uit, als president")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_summary_prints_on_one_page(page, lang):
    page.goto(f"/{lang}/president/five-minutes.html")
    expect(page.locator("#summary-of-the-rules [data-style=sheet]")).to_be_visible()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, paper
