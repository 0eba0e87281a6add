import json
import re

import pytest
from playwright.sync_api import expect

RECORD = {"format": 1, "game": "thirty-one", "you": 1, "hands": ["", "TH"], "deck": "8S KD QC 9C 8D 4S", "rest": True}


def press(table, action, **options):
    table.locator(f'[data-action="{action}"]:not([aria-disabled])', **options).click()
    expect(table).not_to_have_attribute("data-busy", "")


def test_a_hand_is_played_with_the_coach_survives_a_reload_and_is_downloaded(new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto("/nl/play/thirty-one.html")
    table, status = page.locator(".kaarttafel"), page.locator(".kaarttafel [role=status]")
    table.locator("[data-fold=more] summary").click()
    upload = {"name": "31.json", "mimeType": "application/json", "buffer": json.dumps(RECORD).encode()}
    table.locator("[name=record]").set_input_files(upload)
    press(table, "play_on")
    press(table, "bet", has_text="3 fiches")
    expect(status).to_contain_text("Je hebt 10. Kopen of passen?")
    expect(table.locator('[data-shown="8S"]')).to_have_count(0)
    for card in ("9C", "8D"):
        press(table, "draw")
        expect(table.locator(f'[data-card="{card}"]')).to_be_visible()

    page.reload()
    expect(status).to_contain_text("hebt 27")
    press(table, "hint")
    expect(status).to_contain_text("Kopen is beter")
    press(table, "stand")
    expect(status).to_contain_text("Je verliest 3 fiches")
    expect(table).to_contain_text("Op 27 was kopen beter")
    expect(table.locator('[data-shown="8S"]')).to_be_visible()

    table.locator("[data-fold=more] summary").click()
    with page.expect_download() as saved:
        press(table, "download")
    assert json.loads(saved.value.path().read_text(encoding="utf-8"))["moves"][-3:] == ["draw", "draw", "stand"]


def test_an_old_address_leads_to_its_section_where_the_dealer_taps_the_card_to_hide(page):
    page.goto("/en/thirty-one/dealer.html?class=4A")
    expect(page).to_have_url(re.compile(r"/hand\.html\?class=4A#the-dealer-goes-first$"))
    table = page.locator('[data-lesson="31-dealer-hides"]')
    press(table, "draw")
    expect(table.locator('[data-card="TS"]')).to_be_visible()
    table.locator('[data-card="8C"]').click()
    press(table, "stand")
    expect(table).to_have_attribute("data-solved", "")


@pytest.mark.parametrize("lang", ["en", "nl"])
def test_the_dealer_is_beaten_until_the_open_cards_are_sorted(page, lang):
    page.goto(f"/{lang}/thirty-one/hiding.html")
    table = page.locator('[data-lesson="31-sort-well"]')
    table.locator('[data-card="8C"]').click()
    press(table, "stand")
    expect(table.get_by_role("status")).to_contain_text("14")
    press(table, "undo")
    table.locator("[name=sort]").check()
    table.locator('[data-card="8C"]').click()
    press(table, "stand")
    expect(table).to_have_attribute("data-solved", "")


@pytest.mark.parametrize(("lang", "read"), [("en", "read as a 9 and a 10"), ("nl", "gelezen als een 9 en een 10")])
def test_cards_typed_on_the_odds_page_are_read_as_spoken_and_survive_a_reload(page, lang, read):
    page.goto(f"/{lang}/play/odds.html")
    page.locator("[name=hand]").fill("a 9 and a 10")
    page.keyboard.press("Tab")
    expect(page.locator("[data-verdict]")).to_contain_text(read)
    page.goto(f"/{lang}/play/odds.html")
    expect(page.locator("[name=hand]")).to_have_value("a 9 and a 10")


def test_a_link_is_followed_on_a_kept_drill_every_time(page):
    page.goto("/en/play/drill.html")
    table = page.locator('[data-screen="drill"]')
    press(table, "draw")
    for _ in range(2):
        page.goto("/en/play/drill.html?dealer_stands=28")
        expect(table.get_by_role("status")).to_contain_text("stands on 28")
        press(table, "undo")
        page.reload()
        expect(table).to_contain_text("of 1 right")
