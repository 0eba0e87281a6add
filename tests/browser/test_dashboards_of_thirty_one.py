"""Each dashboard of 31 on the real server: change a control, and read the new figure from the chart itself."""

import csv

from playwright.sync_api import expect


def drawn(page, number=0):
    """The labels that Plotly has drawn in one chart."""
    return page.locator(".kt-plot").nth(number)


def verdict(page):
    return page.locator(".kt-results .kt-status")


def test_this_hand_follows_the_cards_and_its_link_restores_them(page):
    page.goto("/dashboards/hand?lang=en")
    expect(drawn(page)).to_contain_text("−0.704")
    page.fill("[name=hand]", "K Q 8")
    page.select_option("[name=dealer_stands]", "27")
    expect(drawn(page)).to_contain_text("−0.652")
    page.reload()
    expect(drawn(page)).to_contain_text("−0.652")
    page.fill("[name=hand]", "K K K K K")
    expect(verdict(page)).to_contain_text("5 kings")
    page.click("[data-action=set]")
    expect(verdict(page)).to_contain_text("You are bust")


def test_the_strategy_chart_is_worked_out_for_another_dealer_and_prints_without_the_controls(page):
    page.goto("/dashboards/strategy?lang=nl")
    expect(drawn(page, 1)).to_contain_text("+24,0")
    page.select_option("[name=hides]", "last")
    expect(drawn(page, 1)).to_contain_text("+23,3")
    expect(verdict(page)).to_contain_text("1,48")
    page.emulate_media(media="print")
    expect(page.locator("[name=hides]")).to_be_hidden()
    expect(drawn(page)).to_contain_text("zachte 30")


def test_the_edge_follows_the_dealer_and_downloads_its_figures(page):
    page.goto("/dashboards/edge?lang=en")
    expect(drawn(page, 1)).to_contain_text("17.1%")
    page.locator("[name=dealer_stands]").press("ArrowRight")
    expect(verdict(page)).to_contain_text("stands on 27")
    expect(drawn(page, 1)).not_to_contain_text("17.1%")
    with page.expect_download() as download:
        page.click("[data-action=csv]")
    rows = list(csv.reader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert ["Your settings", "27", "the first card"] in [row[:3] for row in rows]


def test_an_evening_is_played_again_for_another_table(page):
    def last_hand():
        return page.locator(".kt-plot").first.evaluate("plot => plot.data.at(-1).x.at(-1)")

    page.goto("/dashboards/evening?lang=en&evenings=100")
    expect(drawn(page)).to_contain_text("Average")
    assert last_hand() == 60
    page.locator("[name=hands]").press("Home")
    expect(verdict(page)).to_contain_text("After 20 hands")
    page.wait_for_function("document.querySelector('.kt-plot').data.at(-1).x.at(-1) === 20")
