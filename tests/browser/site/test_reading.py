"""Getting around the book: language, contents, search, progress and the class link."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.site.visiting import page_with, plain_lesson, solve


def test_the_language_switch_keeps_page_query_and_section(page, built):
    name = page_with(built, 'class="sections"')
    page.goto(f"/en/{name}?from=here")
    page.locator(".sections a").nth(1).click()
    page.click("#language-switch")
    expect(page.locator("html")).to_have_attribute("lang", "nl")
    anchor = page.locator(".sections a").nth(1).get_attribute("href")
    expect(page).to_have_url(f"/nl/{name}?from=here{anchor}")


@pytest.mark.parametrize(("lang", "other"), [("en", "nl"), ("nl", "en")])
def test_the_language_switch_keeps_the_place_to_which_the_reader_scrolled(new_page, lang, other):
    page = new_page(viewport={"width": 360, "height": 640})
    page.goto(f"/{lang}/president/running-a-game.html")
    table = page.locator('[data-lesson="take-a-point"]')
    expect(table.locator("[data-card]").first).to_be_attached()
    table.evaluate("table => table.scrollIntoView()")
    top = table.bounding_box()["y"]
    page.click("#language-switch")
    expect(page.locator("html")).to_have_attribute("lang", other)
    expect(table.locator("[data-card]").first).to_be_attached()
    expect(table).to_be_in_viewport()
    assert table.bounding_box()["y"] == pytest.approx(top, abs=20)


def test_the_choice_for_dark_holds_on_the_next_page(page):
    page.goto("/en/")
    page.get_by_role("button", name="Dark colours").click()
    page.goto("/nl/search.html")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_on_a_phone_the_contents_open_and_close_by_keyboard(new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto("/en/")
    expect(page.locator("#contents")).to_be_hidden()
    page.press("#menu", "Enter")
    expect(page.locator("#contents")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#contents")).to_be_hidden()
    expect(page.locator("#menu")).to_be_focused()


def test_a_solved_lesson_is_ticked_in_both_editions_until_the_reader_resets(page, built):
    lesson, name = plain_lesson(built, "president")
    page.goto(f"/en/{name}")
    page.evaluate("localStorage.setItem('kaarttafel.progress', '{damaged')")
    solve(page, lesson)
    tick = page.locator(f'#contents [data-lessons~="{lesson}"] .tick').first
    expect(tick).to_be_attached()

    page.goto("/nl/" + page_with(built, 'class="progress"'))
    expect(tick).to_be_attached()
    expect(page.locator(".progress").first).to_contain_text("Je hebt 1 van de")
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator(".progress button").first.click()
    expect(page.locator(".progress").first).to_contain_text("Je hebt 0 van de")
    expect(tick).not_to_be_attached()


def test_a_class_link_gives_everyone_the_same_visit_on_every_page(new_page):
    def visit_of(page):
        with page.expect_request("**/api/table*") as asked:
            page.goto("/nl/play/match.html")
        return asked.value.post_data_json["visit"]

    pupils = [new_page() for _ in range(3)]
    for pupil, code in zip(pupils, ("4B", "+4b", "<i>5A"), strict=True):
        pupil.goto(f"/?class={code}")
    first, second, other = map(visit_of, pupils)
    assert first == second
    assert first["query"] == {"class": "4B"}
    assert other["seed"] != first["seed"]
    expect(pupils[2].locator(".class-notice")).to_contain_text("Klas <I>5A")

    pupils[0].get_by_role("button", name="Verlaat de klas").click()
    expect(pupils[0].locator(".class-notice")).to_be_hidden()
    assert visit_of(pupils[0])["query"] == {}


def test_the_class_link_has_a_qr_code_only_if_others_can_reach_it(page, built):
    page.goto("/en/" + page_with(built, 'class="class-link"'))
    box = page.locator(".class-link").first
    box.get_by_role("textbox").fill("4b")
    box.get_by_role("textbox").press("Enter")
    expect(box.locator("a")).to_have_attribute("href", re.compile(r"\?class=4B$"))
    expect(box).to_contain_text("this computer only")

    page.route("**/api/share*", lambda route: route.fulfill(json={"address": "http://a.example/", "qr": ["10", "01"]}))
    box.get_by_role("textbox").press("Enter")
    expect(box.get_by_role("img")).to_be_visible()


def test_a_phone_without_a_connection_is_told_to_check_it_and_then_plays_on(page, faults):
    page.goto("/nl/")
    page.context.set_offline(True)
    page.click('[data-action="hint"]')
    expect(page.get_by_role("status")).to_contain_text("Controleer je verbinding")
    page.context.set_offline(False)
    solve(page, "first-hand")
    faults.provoked.append("DISCONNECTED")


def test_paper_shows_the_text_without_the_frame(page):
    page.goto("/en/")
    page.emulate_media(media="print")
    expect(page.locator("h1")).to_be_visible()
    expect(page.locator(".bar")).to_be_hidden()
    expect(page.locator("#contents")).to_be_hidden()
