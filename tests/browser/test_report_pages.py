"""The reports as pages of the book, and what a dashboard does when a part of it fails."""

import re

import pytest
from playwright.sync_api import expect

from kaarttafel.core.jobs import Busy
from kaarttafel.reports.presenter import refusal_line
from kaarttafel.site import reports
from tests.browser.dashboards import button, chart, download, finished, open_live, verdict
from tests.browser.slow_device import missing_parts


def test_a_page_follows_its_controls_without_a_kernel_and_back_and_reload_keep_them(page):
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    page.goto("/en/dashboards/hand.html?hand=K+Q+8&dealer_stands=99&class=4B")
    expect(page.get_by_role("alert").filter(has_text="Part of the link")).to_contain_text("99")
    page.get_by_label("The dealer stands on").select_option(label="27")
    expect(chart(page)).to_contain_text("−0.652")
    said = finished(page)
    assert all(part in page.url for part in ("hand=K+Q+8", "dealer_stands=27", "class=4B"))

    page.get_by_role("link", name="All dashboards").click()
    page.go_back()
    assert finished(page) == said
    page.reload()
    assert finished(page) == said
    name, rows = download(page, "Download CSV")
    assert "dealer_stands=27" in name and "K Q 8" in rows[1][-1]
    assert sockets == []

    open_live(page, f"hand?{page.url.partition('?')[2]}")
    assert finished(page) == said


def test_a_run_can_be_stopped_and_a_change_cancels_it(page):
    cancelled = []
    page.on("requestfailed", lambda request: cancelled.append(request.url))
    page.goto("/en/dashboards/debate.html?precision=fine&b=bomb&seed=11")
    expect(verdict(page)).to_contain_text("So far")
    button(page, "Stop").click()
    expect(button(page, "Run again")).to_be_visible()
    assert finished(page).startswith("So far")
    button(page, "Run again").click()
    expect(verdict(page)).to_have_attribute("data-verdict", "running")
    page.get_by_text("Rules and settings").click()
    page.get_by_label("Seed").fill("-1")
    expect(page.locator(".kt-controls [role=alert]")).to_contain_text("whole number")
    page.get_by_role("slider", name="Players").press("ArrowLeft")
    expect(page.locator(".kt-tile").first).to_contain_text("3 players")
    assert len(cancelled) == 2
    expect(page.locator(".kt-example [data-card]").first).to_be_visible()


@pytest.mark.slow
def test_a_page_says_when_its_server_is_out_of_reach_and_goes_on_when_it_is_back(page, faults):
    page.goto("/nl/dashboards/hand.html")
    finished(page)
    page.route("**/api/report*", lambda route: route.abort())
    page.get_by_role("textbox", name="Jouw kaarten").fill("9 9")
    expect(verdict(page)).to_have_attribute("data-verdict", "failed")
    expect(page.get_by_text("De site is niet bereikbaar")).to_be_visible()
    expect(verdict(page)).to_have_css("opacity", "0.4")
    page.unroute("**/api/report*")
    expect(verdict(page)).to_contain_text("Koop op 18")
    expect(page.get_by_text("De site is niet bereikbaar")).to_be_hidden()
    faults.provoked.append("ERR_FAILED")


@pytest.mark.slow
def test_a_page_says_when_its_server_is_busy_and_asks_again_by_itself(page, faults):
    page.goto("/nl/dashboards/hand.html")
    finished(page)
    refusal = refusal_line(Busy("site.busy.requests"), "nl")
    page.route("**/api/report*", lambda route: route.fulfill(status=429, json=refusal))
    page.get_by_role("textbox", name="Jouw kaarten").fill("9 9")
    expect(page.get_by_text(refusal["error"])).to_be_visible()
    page.unroute("**/api/report*")
    expect(verdict(page)).to_contain_text("Koop op 18")
    expect(page.get_by_text(refusal["error"])).to_be_hidden()

    def refuse_runs(route):
        route.fulfill(json=refusal) if route.request.post_data_json["action"] == "run" else route.continue_()

    page.route("**/api/report*", refuse_runs)
    page.get_by_role("textbox", name="Jouw kaarten").fill("9 8")
    expect(page.get_by_text(refusal["error"])).to_be_visible()
    button(page, "Stop").click()
    expect(page.get_by_text(refusal["error"])).to_be_hidden()
    faults.provoked.append("429")


@pytest.mark.slow
def test_a_chart_and_a_table_that_fail_to_load_are_tried_again(page, faults):
    page.route(re.compile("plotly.min.js|api/table"), lambda route: route.abort())
    page.goto("/en/dashboards/exchange.html")
    expect(chart(page)).to_contain_text("could not be loaded")
    expect(page.locator(".kt-example")).to_contain_text("got no answer")
    page.unroute_all()
    expect(chart(page).locator(".main-svg").first).to_be_visible()
    expect(page.locator(".kt-example [data-card]").first).to_be_visible()
    faults.provoked.append("ERR_FAILED")


def test_the_first_verdict_needs_no_script(new_page):
    page = new_page(java_script_enabled=False)
    for address in ("/en/dashboards/edge.html", "/dashboards/edge?lang=en"):
        page.goto(address, wait_until="commit")
        expect(page.locator("[data-verdict=done]")).to_contain_text("the dealer wins 1.0 per 100")


@pytest.mark.slow
def test_without_voila_the_opening_view_works_and_leads_to_the_page_of_the_book(page, faults):
    page.route("**/voila.js*", lambda route: route.abort())
    page.goto("/dashboards/hand?lang=en&hand=K+Q")
    expect(page.get_by_text("did not start")).to_be_visible()
    button(page, "Reset").click()
    expect(verdict(page)).to_contain_text("Draw on 27")
    page.get_by_role("textbox", name="Your cards").fill("9 9")
    expect(verdict(page)).to_contain_text("Draw on 18")
    page.get_by_role("link", name="page of the book").click()
    expect(page).to_have_url(re.compile(r"/en/dashboards/hand\.html\?.*hand=9\+9"))
    faults.provoked.append("ERR_FAILED")


@pytest.mark.slow
def test_widgets_whose_scripts_load_too_late_for_anywidget_still_work(page):
    page.add_init_script("""{
      const usual = AbortSignal.timeout;
      AbortSignal.timeout = (ms) => usual.call(AbortSignal, ms === 2000 ? 0 : ms);
    }""")
    open_live(page, "hand?lang=en")
    page.get_by_role("textbox", name="Your cards").fill("9 9")
    expect(verdict(page)).to_contain_text("Draw on 18")
    button(page, "Reset").click()
    expect(page.get_by_role("textbox", name="Your cards")).to_have_value("10 10 7")


def test_two_reports_in_a_chapter_keep_their_own_settings_and_leave_the_address_alone(page, built):
    def chapter(route):
        asked = ({"report": "hand", "lang": "en", "query": f"hand={hand}", "controls": ["hand"]} for hand in ("9", "8"))
        inside = "".join(reports.html(request, root="../../") for request in asked)
        whole = (built / "en/dashboards/hand.html").read_text(encoding="utf-8")
        route.fulfill(
            body=re.sub("(?s)<!-- report -->.*<!-- /report -->", lambda _: inside, whole), content_type="text/html"
        )

    page.route("**/chapter.html*", chapter)
    page.goto("/en/play/chapter.html?hand=K")
    page.get_by_role("textbox").first.fill("9 9")
    expect(verdict(page)).to_contain_text(["Draw on 18", "Draw on 8"])
    expect(page.get_by_role("combobox")).to_have_count(0)
    button(page, "Reset").first.click()
    expect(verdict(page)).to_contain_text(["Draw on 9", "Draw on 8"])
    assert page.url.endswith("chapter.html?hand=K")


def test_the_odds_page_opens_what_an_earlier_release_kept(page):
    kept = '{"format":1,"state":{"format":1,"hand":"A 10 8","dealer":"? K K","gone":"4 5","dealer_stands":"27",'
    kept += '"decks":"2","twos":"fourteen","aces":"alternating","fourteen":"special"}}'
    page.add_init_script(f"localStorage['kaarttafel.play/odds.0'] ??= '{kept}'")
    page.goto("/en/play/odds.html")
    expect(page.get_by_role("textbox", name="Your cards")).to_have_value("A 10 8")
    expect(button(page, "Decks: 2")).to_be_visible()
    page.goto("/en/play/odds.html?hand=9+9&dealer=")
    assert finished(page).startswith("You have 18")


@pytest.mark.slow
@pytest.mark.parametrize("address", ["/dashboards/exchange?lang=nl", "/nl/dashboards/exchange.html"])
def test_a_dashboard_gets_all_its_parts_on_a_slow_device(page, address):
    assert missing_parts(page, address, "exchange") == []
