"""Each dashboard of Presidenten on the real server: change a control, and read the new figure from the chart itself."""

import csv

from playwright.sync_api import expect


def verdict(page):
    return page.locator(".kt-results .kt-status").first


def first_trace(page):
    return page.locator(".kt-plot.js-plotly-plot").first.evaluate("plot => plot.data[0]")


def test_the_exchange_follows_its_sliders_and_deals_a_round_to_play(page):
    page.goto("/dashboards/exchange?lang=en&bots=lowest&cards=1")
    expect(verdict(page)).to_contain_text("one card exchanged")
    assert first_trace(page)["z"][0][0] > 35
    page.locator("[name=cards]").press("ArrowLeft")
    page.wait_for_function("document.querySelector('.kt-plot').data[0].z[0][0] < 30")
    expect(verdict(page)).to_contain_text("4 players and no exchange")
    page.locator("[name=players]").press("ArrowRight")
    page.wait_for_function("document.querySelector('.kt-plot').data[0].z.length == 5")
    expect(page.locator("[data-card]").first).to_be_visible()


def test_a_debate_can_be_stopped_and_its_link_repeats_the_result(page):
    page.goto("/dashboards/debate?lang=nl&players=3&b=revolution=true&precision=fine")
    expect(verdict(page)).to_contain_text("Tussenstand")
    page.click("[data-action=stop]")
    expect(page.locator("[data-action=run]")).to_be_visible()
    page.click("[data-fold='Steekproef en voorbeeld'] summary")
    page.select_option("[name=precision]", "quick")
    page.select_option("[name=measure]", "moves_per_round")
    expect(page.locator(".kt-plot").first).to_contain_text("Zetten per ronde")
    expect(verdict(page)).not_to_contain_text("Tussenstand")
    said, drawn = verdict(page).inner_text(), page.locator(".kt-tiles").inner_text()
    page.reload()
    expect(verdict(page)).to_have_text(said)
    assert page.locator(".kt-tiles").inner_text() == drawn
    with page.expect_download() as download:
        page.click("[data-action=csv]")
    rows = list(csv.reader(download.value.path().read_text(encoding="utf-8-sig").splitlines(), delimiter=";"))
    assert rows[1][:3] == ["President blijft", "players=3", "players=3,revolution=true"]


def test_found_rules_follow_the_wishes_and_lead_to_their_debate(page):
    page.goto("/dashboards/find?lang=en&changes=1&players=3&keep_exchange=false")
    expect(verdict(page)).to_contain_text("Try this: Exchange: 0")
    page.check("[name=shorter]")
    page.uncheck("[name=comebacks]")
    expect(verdict(page)).to_contain_text("a round takes")
    expect(page.locator(".kt-plot")).to_have_count(1)
    expect(page.locator(".kt-plot")).to_contain_text("Moves per round")
    now, best, *_ = first_trace(page)["x"]
    assert best < now
    page.goto(page.get_by_role("link", name="See the whole debate").first.get_attribute("href"))
    expect(verdict(page)).to_contain_text("a round takes")
