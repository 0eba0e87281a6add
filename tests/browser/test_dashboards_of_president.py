"""The dashboards of Presidenten on the real server: use a control, and read the new figure from the page."""

import json

from playwright.sync_api import expect

from kaarttafel.president import Rules
from kaarttafel.president.codes import write_code
from tests.browser.dashboards import button, chart, download, open_live, verdict


def test_the_exchange_opens_before_voila_does_and_an_opening_view_in_use_stays(page):
    held = []
    page.route("**/voila.js*", lambda route: held.append(route))
    page.goto("/dashboards/exchange?lang=en&bots=lowest&cards=1", wait_until="commit")
    expect(verdict(page)).to_contain_text("one card exchanged")
    expect(chart(page)).to_contain_text("%")
    page.get_by_role("slider", name="Cards exchanged").press("ArrowLeft")
    expect(verdict(page)).to_contain_text("4 players and no exchange")

    while not held:
        page.wait_for_timeout(50)
    held[-1].continue_()
    expect(page.locator("#rendered_cells .kt-control").first).to_be_attached()
    expect(page.get_by_role("slider", name="Cards exchanged")).to_be_focused()
    page.get_by_role("slider", name="Players").press("ArrowRight")
    page.wait_for_function("document.querySelector('.kt-plot').data?.[0].z.length == 5")
    expect(page.locator(".kt-example [data-card]").first).to_be_visible()


def test_a_debate_by_keyboard_starts_from_the_kept_group_and_its_link_repeats_the_result(page):
    group = {"format": 1, "state": {"format": 2, "code": write_code(Rules(players=3)), "name": "De Kroeg"}}
    page.add_init_script(f"localStorage['kaarttafel.group'] = {json.dumps(json.dumps(group))}")
    open_live(page, "debate?lang=nl")
    expect(page.locator(".kt-tile").first).to_contain_text("3 spelers")
    button(page, "Regels en instellingen").press("Enter")
    # The largest sample, so that a fast machine still has something to stop.
    page.get_by_label("Nauwkeurigheid").select_option(index=2)
    button(page, "Stop").press("Enter")
    expect(button(page, "Opnieuw rekenen")).to_be_visible()
    page.get_by_label("Nauwkeurigheid").select_option(index=0)
    page.locator("summary", has_text="Hun regels").press("Space")
    page.get_by_role("textbox", name="Zoek een andere regel").fill("revolutie")
    page.get_by_role("checkbox", name="Revolutie", exact=True).press("Space")
    expect(verdict(page)).to_contain_text("Niet ruilen + Revolutie")
    page.locator(".kt-report").get_by_role("button", name="Niet ruilen").press("Enter")
    expect(verdict(page)).to_contain_text("Met hun regels (Revolutie)")
    expect(verdict(page)).not_to_contain_text("Tussenstand")

    remover = page.locator(".kt-report").get_by_role("button", name="Revolutie")
    expect(remover).to_have_accessible_name("✕ Revolutie")
    page.emulate_media(media="print")
    expect(remover).to_have_accessible_name("Revolutie")
    page.emulate_media(media="screen")

    said = verdict(page).inner_text()
    page.reload()
    expect(verdict(page)).to_have_text(said)
    name, rows = download(page, "Download CSV", ";")
    assert write_code(Rules(players=3, revolution=True)) in name
    assert rows[1][:3] == ["President blijft", "3 spelers, het basisspel", "3 spelers, Revolutie"]


def test_found_rules_follow_the_wishes_and_lead_to_their_debate(page):
    page.goto("/en/dashboards/find.html?changes=1&players=3&shorter=true")
    page.get_by_role("checkbox", name="More comebacks").uncheck()
    expect(verdict(page)).to_contain_text("a round takes")
    expect(page.locator(".kt-plot")).to_have_count(1)
    expect(chart(page)).to_contain_text("Moves per round")
    page.get_by_role("link", name="See the whole debate").first.click()
    expect(verdict(page)).to_contain_text("With their rules")
