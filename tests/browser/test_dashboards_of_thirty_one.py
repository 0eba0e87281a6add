"""The dashboards of 31 on the real server: use a control, and read the new figure from the chart itself."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.dashboards import button, chart, download, open_live, verdict


@pytest.mark.slow
def test_this_hand_follows_the_cards_and_looks_stale_while_the_kernel_is_out_of_reach(page):
    is_offline = False

    def connect(line):
        kernel = line.connect_to_server()
        line.on_message(lambda message: is_offline or kernel.send(message))

    page.route_web_socket("**/channels*", connect)
    open_live(page, "hand?lang=en")
    expect(chart(page)).to_contain_text("−0.704")
    cards = page.get_by_role("textbox", name="Your cards")
    cards.fill("K Q 8")
    page.get_by_label("The dealer stands on").select_option(label="27")
    expect(chart(page)).to_contain_text("−0.652")
    assert "hand=K+Q+8" in page.url
    cards.fill("K K K K K")
    expect(verdict(page)).to_contain_text("5 kings")
    page.locator(".kt-report button").click()
    expect(verdict(page)).to_contain_text("You are bust")
    expect(verdict(page)).to_have_css("opacity", "1")

    is_offline = True
    cards.fill("9 9")
    expect(page.get_by_text("belongs to your earlier settings")).to_be_visible()
    expect(page.get_by_role("link", name="page of the book")).to_be_visible()
    expect(verdict(page)).to_have_attribute("data-verdict", "failed")
    expect(verdict(page)).to_have_css("opacity", "0.4")


@pytest.mark.slow
def test_leaving_right_after_a_change_is_quiet(page):
    """Voilà gives up the kernel before the page goes."""
    open_live(page, "hand?lang=en")
    page.get_by_role("textbox", name="Your cards").evaluate(
        """(cards) => {
          cards.dispatchEvent(new Event("change", { bubbles: true }));
          dispatchEvent(new Event("beforeunload"));
        }"""
    )
    expect(page.locator("#stopped")).to_be_visible()


@pytest.mark.slow
def test_a_kernel_that_goes_before_its_first_answer_does_not_freeze_the_page(page):
    unanswered = []

    def connect(line):
        kernel = line.connect_to_server()
        line.on_message(lambda message: (unanswered.append if "arrive" in str(message) else kernel.send)(message))

    page.route_web_socket("**/channels*", connect)
    page.clock.install()
    page.goto("/dashboards/hand?lang=en")
    expect(page.locator("#rendered_cells .kt-holder")).to_be_attached()
    while not unanswered:
        page.wait_for_timeout(50)
    page.evaluate("dispatchEvent(new Event('beforeunload'))")
    page.clock.run_for(30_000)
    expect(page.locator("#without-voila")).to_be_visible()


def test_the_strategy_chart_follows_the_dealer_and_prints_without_controls_or_a_closed_box(page):
    open_live(page, "strategy?lang=nl")
    expect(chart(page, 1)).to_contain_text("+24,0")
    page.get_by_label("De bank verbergt").select_option(index=1)
    expect(chart(page, 1)).to_contain_text("+23,3")
    name, rows = download(page, "Download CSV", ";")
    assert "hides=last" in name and "de laatste kaart" in rows[1][-1]
    page.emulate_media(media="print")
    expect(chart(page)).to_contain_text("zachte 30")
    expect(page.locator(".kt-summary")).to_be_visible()
    expect(page.locator("select:visible, .jupyter-widget-Collapse:visible, .kt-fold:visible")).to_have_count(0)
    expect(button(page, "Beginwaarden")).to_be_hidden()


def test_the_edge_follows_the_dealer(page):
    page.goto("/en/dashboards/edge.html")
    expect(page.locator(".kt-report")).to_contain_text("stands on 26 goes bust in 17.1%")
    page.get_by_role("slider", name="The dealer stands on").press("ArrowRight")
    expect(page.locator(".kt-report")).to_contain_text("stands on 27 goes bust")


def test_an_evening_is_played_again_for_another_table(page):
    page.goto("/en/dashboards/evening.html?evenings=100")
    expect(chart(page)).to_contain_text("Average")
    page.get_by_role("slider").nth(1).press("Home")
    expect(verdict(page)).to_contain_text("After 20 hands")
    page.wait_for_function("document.querySelector('.kt-plot').data.at(-1).x.at(-1) === 20")


def test_a_question_about_an_evening_becomes_a_debate_that_its_link_repeats(page):
    page.goto("/en/dashboards/evening.html?hands=20")
    page.get_by_role("button", name="Should we shuffle every hand?").click()
    expect(verdict(page)).to_contain_text("You remember every card")
    expect(chart(page)).to_contain_text("The other rules")
    page.reload()
    expect(page.get_by_label("How the bots play")).to_have_value("remembers")


@pytest.mark.parametrize("lang", ["en", "nl"])
def test_the_advice_with_its_fair_rules_prints_on_one_page(page, lang):
    page.goto(f"/{lang}/thirty-one/advice.html")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, paper


def test_guesses_that_a_release_kept_stay_with_their_questions(page):
    kept = json.dumps({"format": 1, "odds.html.1": 2})
    page.add_init_script(f"localStorage.setItem('kaarttafel.guesses', {json.dumps(kept)})")
    page.goto("/en/analysis/odds.html")
    expect(page.locator(".guessing [aria-pressed=true]")).to_have_text(["two in three"])
