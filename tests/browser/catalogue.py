"""Using the catalogue of house rules, on the served site or in the export."""

from playwright.sync_api import expect

from tests.browser.site.visiting import solve


def card(page, label):
    return page.locator(f".house-rule:has(#rule-{label})")


def shown(page):
    return page.locator(".house-rule:visible > [id^=rule-]").evaluate_all("all => all.map(({id}) => id.slice(5))")


def find_try_and_add_a_rule(page):
    page.goto("nl/president/house-rules.html")
    page.get_by_role("searchbox").fill("revolutie")
    assert shown(page) == ["revolution", "straight-revolution"]
    revolution = card(page, "revolution")
    expect(revolution.locator(".effect")).to_contain_text("4 spelers")
    revolution.locator(".more > summary").click()
    solve(page, "rule-revolution")
    revolution.get_by_role("button", name="Zet bij onze regels").click()
    expect(revolution.locator(".adding button")).to_have_attribute("aria-pressed", "true")
    page.goto("nl/play/match.html")
    expect(page.get_by_role("status")).to_contain_text("Revolutie")
