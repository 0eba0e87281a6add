"""The catalogue of house rules, on a phone."""

import json
import re

from playwright.sync_api import expect

from kaarttafel.analysis.president import rule_effects
from kaarttafel.analysis.president.statistics import wording
from tests.browser import catalogue
from tests.browser.catalogue import card, shown
from tests.browser.phone import phone

PAGE = "/nl/president/house-rules.html"


def test_a_rule_is_found_tried_and_added_to_the_rules_that_every_page_shares(new_page):
    catalogue.find_try_and_add_a_rule(phone(new_page))


def test_only_an_unfolded_hand_is_drawn_and_the_page_is_a_small_download(new_page):
    page = phone(new_page)
    assert int(page.goto(PAGE).headers["content-length"]) < 80_000
    expect(page.locator(".kt-surface.kaarttafel")).to_have_count(1)
    card(page, "bomb").locator(".more > summary").tap()
    expect(page.locator(".kt-felt")).to_have_count(1)


def test_the_effect_follows_the_size_of_the_table_and_outlasts_a_reload(new_page):
    page = phone(new_page)
    page.goto(PAGE)
    effect = card(page, "three-card-exchange").locator(".effect")
    expect(effect).to_contain_text("In het basisspel met 4 spelers doet dit niets")
    page.get_by_label("Spelers", exact=True).select_option("7")
    expect(page.get_by_role("status").first).to_contain_text("7 spelers")
    page.reload()
    found = rule_effects.effect("three_card_exchange", True, 7).difference("president_stays")
    before, after, *_ = wording.difference_cells("president_stays", found, "nl")
    expect(effect).to_contain_text(f"{before} → {after}")
    expect(card(page, "three-card-exchange").locator(".dashboard-link")).to_have_attribute(
        "href", re.compile("players=7")
    )


def test_filters_narrow_the_list_and_a_link_to_a_rule_lifts_them(new_page):
    page = phone(new_page)
    page.goto(PAGE)
    page.get_by_label("Vaker een nieuwe president").check()
    assert "exchange" in shown(page)
    assert not {"throne", "first-lead"} & set(shown(page))
    page.get_by_label("Soort regel").select_option("party")
    expect(page.locator("output")).to_have_text("Daar past geen huisregel bij.")
    page.get_by_role("button", name="Laat ze allemaal zien").tap()
    expect(card(page, "throne")).to_be_visible()
    page.get_by_role("searchbox").fill("zevens")
    assert "lower-rank" in shown(page)
    page.goto(f"{PAGE}#hand-rule-bomb")
    expect(card(page, "bomb").locator('[data-action="play"]')).to_be_in_viewport()


def test_a_rule_takes_the_value_that_is_picked_and_another_tab_follows(new_page):
    page = phone(new_page)
    other = page.context.new_page()
    for tab in (other, page):
        tab.goto(PAGE)
        tab.locator('.kt-surface[data-screen="house_rules"]:not([data-busy])').wait_for()
    cut = card(page, "cut-rank")
    cut.get_by_role("combobox").select_option("9")
    cut.locator(".adding button").tap()
    expect(card(other, "cut-rank").get_by_role("combobox")).to_have_value("9")
    other.get_by_label("Alleen de onze").check()
    assert shown(other) == ["cut-rank"]
    cut.get_by_role("button", name="✓ Bij onze regels").tap()
    expect(cut.locator(".adding button")).to_have_attribute("aria-pressed", "false")
    assert json.loads(page.evaluate("localStorage['kaarttafel.group']"))["state"]["rules"] == {}


def test_a_rule_that_is_added_before_the_table_s_script_has_arrived_is_kept(new_page):
    page, held = phone(new_page), []
    page.route("**/table.js*", lambda route: held.append(route))
    page.goto(PAGE, wait_until="domcontentloaded")
    add = card(page, "bomb").locator(".adding button")
    add.tap()
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    expect(add).to_have_attribute("aria-pressed", "true")
    assert list(json.loads(page.evaluate("localStorage['kaarttafel.group']"))["state"]["rules"]) == ["bomb"]


def test_an_amount_shows_its_own_effect_or_none(new_page):
    page = phone(new_page)
    page.goto(PAGE)
    for name, value in (("exchange", "4"), ("hand-size", "20")):
        card(page, name).get_by_role("combobox").select_option(value)
    expect(card(page, "exchange").locator(".change").first).to_have_attribute("data-change", "higher")
    expect(card(page, "hand-size").locator(".effect")).to_have_text("Deze keuze is niet gemeten.", use_inner_text=True)


def test_paper_has_each_rule_with_its_ruling_and_effect_but_no_buttons(page):
    page.goto(PAGE)
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    text = card(page, "bomb").inner_text()
    assert all(words in text for words in ("Bom", "Onze keuze", "President blijft"))
    expect(page.locator("article :is(button, select, input, .lesson):visible")).to_have_count(0)
