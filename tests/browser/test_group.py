"""One group on every page, through links, reloads, Back and a second tab."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from kaarttafel.documents import unpack_link
from kaarttafel.words import LANGUAGES, say
from tests.table.president.test_group import released

BOMB = "AKRVM-2HQ16"


def status(page):
    return page.locator(".kaarttafel [role=status]")


def press(page, key, lang):
    page.get_by_role("button", name=say(key, lang)).click()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_link_applies_each_time_and_a_reload_keeps_what_was_changed(page, lang):
    link, bomb = f"/{lang}/play/match.html?rules={BOMB}", page.locator("[name=rule_bomb]")
    for _ in range(2):
        page.goto(link)
        expect(page.locator('[data-style="notice"]')).to_contain_text(say("group.go_back", lang))
        expect(bomb).to_be_checked()
        page.get_by_role("button", name=re.compile(r"^Bomb?\s×")).click()
        expect(bomb).not_to_be_checked()
        page.reload()
        expect(page.locator("[name=rule_revolution]")).to_be_checked()
        expect(bomb).not_to_be_checked()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_an_example_and_a_friends_position_leave_the_groups_rules_alone(new_page, lang):
    friend, page = new_page(), new_page()
    yes, no = (say(f"allowed.verdict.{verdict}", lang, why="") for verdict in ("allowed", "refused"))
    friend.goto(f"/{lang}/play/allowed.html")
    press(friend, "allowed.examples.joker_pair", lang)
    position = friend.get_by_role("link", name=say("allowed.link", lang)).get_attribute("href")

    page.goto(f"/{lang}/play/allowed.html?rules=AMNH2-D0A0V")
    press(page, "allowed.examples.joker_pair", lang)
    expect(status(page)).to_contain_text(yes)
    page.goto(position)
    expect(status(page)).to_contain_text(no)
    page.goto(f"/{lang}/play/our-rules.html")
    expect(page.locator('[data-style="sheet"]')).to_contain_text("AMNH2-D0A0V")
    page.go_back()
    press(page, "allowed.own_rules", lang)
    expect(status(page)).to_contain_text(yes)


def test_copying_printing_and_a_link_take_the_text_that_was_just_typed(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/nl/play/our-rules.html")
    page.evaluate(
        "() => { window.print = () => (window.printed = document.querySelector('[data-style=sheet]').innerText) }"
    )
    page.fill("[name=name]", "Vrijdag")
    page.click('[data-action="copy"]')
    expect(status(page)).to_contain_text("Link gekopieerd")
    query = parse_qs(urlsplit(page.evaluate("navigator.clipboard.readText()")).query)
    assert unpack_link(query["group"][0]) == {"name": "Vrijdag"}
    page.fill("[name=name]", "Zaterdag")
    page.click('[data-action="print"]')
    assert "Zaterdag" in page.wait_for_function("window.printed").json_value()
    page.fill("[name=name]", "Zondag")
    page.locator('[data-style="sheet"] a').click()
    page.get_by_role("link", name=say("match.sheet", "nl")).click()
    expect(page.locator('[data-style="sheet"]')).to_contain_text("De regels van Zondag")


def test_a_sheet_of_the_first_release_reaches_a_second_tab(page):
    page.goto("/en/play/draw.html")
    kept = json.dumps({"format": 1, "state": released("a sheet")})
    page.evaluate("(kept) => localStorage.setItem('kaarttafel.play/our-rules.0', kept)", kept)
    other = page.context.new_page()
    other.goto("/en/play/our-rules.html")
    expect(other.locator('[data-style="sheet"]')).to_contain_text("Café 't Hoekje")
    expect(page.locator('[data-fold="rules"] > summary')).to_contain_text("Bomb")
