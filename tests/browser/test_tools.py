"""The referee, the rule sheet and the deck of rules, as a visitor uses them."""

import re

import pytest
from playwright.sync_api import expect

from kaarttafel.documents import pack_link
from kaarttafel.president import Rules
from kaarttafel.president.codes import write_code

PHONE = {"width": 360, "height": 740}


def test_a_position_that_is_picked_and_switched_opens_again_from_its_link(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/en/play/allowed.html")
    status = page.locator(".kaarttafel [role=status]")
    page.fill("[name=trick]", "9 9")
    page.get_by_role("button", name="Pick: You want to play").click()
    page.click('[data-pick="2S"]')
    expect(status).to_contain_text("No, that is not allowed")
    page.get_by_role("button", name="“A 2 clears” on").click()
    expect(status).to_contain_text("Yes, that is allowed")
    address = page.get_by_role("link", name="Link to this position").get_attribute("href")

    friend = new_page(viewport=PHONE)
    friend.goto(address.replace("/en/", "/nl/"))
    expect(friend.locator(".kaarttafel [role=status]")).to_contain_text("Ja, dat mag")
    expect(friend.locator('[data-shown="2S"]')).to_be_visible()


def printed(page, paper):
    """The number of pages, and the size in points of the smallest letters."""
    page.evaluate("""addEventListener("beforeprint", () => {
        const sheet = document.querySelector(".kt-paper > *");
        const sizes = [...sheet.querySelectorAll("*")].map((part) => parseFloat(getComputedStyle(part).fontSize));
        window.points = Math.min(...sizes) * sheet.style.zoom * 0.75;
    })""")
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))), page.evaluate("window.points")


@pytest.mark.parametrize(("lang", "paper"), [("en", "Letter"), ("nl", "A4")])
def test_a_usual_sheet_prints_on_one_page_and_a_full_one_on_two_in_letters_of_8_points(page, lang, paper):
    usual = write_code(Rules(jokers=2, revolution=True, bomb=True, equal="skips", pass_once=True))
    page.goto(f"/{lang}/play/our-rules.html?rules={usual}")
    expect(page.locator('[data-style="sheet"]')).to_contain_text(usual)
    pages, points = printed(page, paper)
    assert pages == 1 and points >= 8

    switches = {name: True for name, option in Rules.options().items() if option.is_switch}
    values = {"players": 9, "jokers": 4, "equal": "skips", "exchange": 4, "vice_exchange": 2, "first_lead": "president"}
    values |= {"cut_rank": "T", "lower_rank": "7", "skip_rank": "5", "flip_rank": "J", "third_exchange": 1}
    values |= {"opener": "queen_of_hearts", "twos_rank": "above_jokers"}
    own = pack_link({"name": "W" * 40, "notes": ["word " * 24] * 5, "scoring": {"target": 11}})
    code = write_code(Rules.read(switches | values))
    page.goto(f"/{lang}/play/our-rules.html?rules={code}&group={own}")
    expect(page.locator('[data-style="sheet"]')).to_contain_text(code)
    pages, points = printed(page, paper)
    assert pages == 2 and points >= 8


def test_a_groups_choices_survive_a_reload_and_reach_the_match(page):
    page.goto("/en/play/our-rules.html")
    page.fill("[name=name]", "<i>Friday</i>")
    page.click('[data-fold="all-rules"] > summary')
    page.click('[data-fold="rules-playing"] > summary')
    page.check("[name=rule_bomb]")
    sheet = page.locator('[data-style="sheet"]')
    expect(sheet).to_contain_text("Bomb.")
    page.reload()
    expect(sheet).to_contain_text("The rules of <i>Friday</i>")
    sheet.get_by_role("link").click()
    expect(page).to_have_url(re.compile("match"))
    expect(page.locator("[name=rule_bomb]")).to_be_checked()


def test_a_group_with_32_cards_and_two_rules_of_its_own_has_its_sheet_in_four_steps(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/nl/play/our-rules.html")
    page.get_by_label("Met hoeveel kaarten spelen jullie?").select_option(label="32, van 7 tot en met aas")
    page.get_by_text("Een eigen regel").click()
    own = page.locator('[data-fold="own-rules"]')
    own.get_by_label("dwingt de volgende lager te leggen").select_option(label="Een 7")
    own.get_by_label("snijdt af: de slag is voorbij").select_option(label="Een 10")
    code = write_code(Rules(pack="piquet", lower_rank="7", cut_rank="T"))
    expect(page.locator('[data-style="sheet"]')).to_contain_text(code)
    debate = page.get_by_role("link", name="Beslecht een discussie")
    expect(debate).to_have_attribute("href", re.compile(rf"/dashboards/debate\?lang=nl&rules={code}$"))


def test_a_drawn_rule_is_still_up_after_a_reload(page):
    page.goto("/nl/play/draw.html")
    page.click('[data-action="draw"]')
    expect(page.locator(".kaarttafel [role=status]")).to_contain_text("Deze ronde geldt")
    face = page.locator('[data-style="card"]').text_content()
    page.reload()
    expect(page.locator('[data-style="card"]')).to_have_text(face)
