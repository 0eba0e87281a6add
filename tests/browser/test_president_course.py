"""The base course of Presidenten, from the front page to its last hand, by tapping on a phone."""

import re

import pytest
from playwright.sync_api import expect

from kaarttafel.table.lessons import find_lesson
from kaarttafel.words import LANGUAGES

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
BASE_COURSE = (
    *("card-order", "leading", "following", "tricks", "going-out", "exchange", "whole-round"),
    *("titles", "dealing", "seating", "points", "players"),
)


def phone(new_page):
    page = new_page(**PHONE, reduced_motion="reduce")
    # The bots pause between moves, so that a reader can follow them.
    page.add_init_script("{ const wait = setTimeout; window.setTimeout = (then, ms) => wait(then, ms / 50); }")
    return page


def make(table, move):
    button = table.locator(f'[data-action="{"pass" if move == "pass" else "play"}"]')
    expect(table).not_to_have_attribute("data-busy", "")
    expect(button).to_be_enabled()
    for card in move.removeprefix("pass").split():
        table.locator(f'[data-card="{card}"][aria-pressed="false"]').first.tap()
    told = table.get_by_role("status").text_content()
    button.tap()
    expect(table.get_by_role("status")).not_to_have_text(told)


def solve_page(page):
    tables = page.locator("[data-lesson]").all()
    assert tables
    for table in tables:
        table.scroll_into_view_if_needed()
        for move in find_lesson(table.get_attribute("data-lesson")).solution:
            make(table, move)
        expect(table.get_by_role("status")).to_contain_text("Well done!")


def test_a_newcomer_finishes_the_base_course_and_the_contents_show_it(new_page):
    page = phone(new_page)
    page.goto("/en/")
    solve_page(page)
    for name in BASE_COURSE:
        page.locator("#menu").tap()
        page.locator(f"#contents a:is([href='{name}.html'], [href='president/{name}.html'])").tap()
        page.wait_for_url(f"**/president/{name}.html")
        solve_page(page)
        expect(page.locator("#contents a[aria-current] .tick.whole")).to_have_count(1)

    page.goto("/nl/")
    expect(page.locator("#contents a[href*='president/'] .tick.whole")).to_have_count(len(BASE_COURSE))
    page.once("dialog", lambda question: question.accept())
    page.locator("article .progress button").tap()
    expect(page.locator("#contents .tick")).to_have_count(0)


def test_a_switch_replays_the_same_hand_without_the_rule(new_page):
    page = phone(new_page)
    page.goto("/nl/president/ending-tricks.html")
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
    page.goto(f"/{lang}/president/summary.html")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, paper
