import json
import re
from pathlib import Path

from playwright.sync_api import expect

from kaarttafel.president import replay
from tests.browser import coached

STORED = Path(__file__).parents[1] / "stored" / "president-match-1.json"


def hand(page):
    return [card.get_attribute("data-card") for card in page.locator("[data-card]").all()]


def test_a_match_survives_a_reload_and_downloads_as_a_record(page):
    page.goto("/nl/play/match.html")
    page.click('[data-action="start"]')
    page.click('[data-action="hint"]')
    expect(page.get_by_role("status")).to_contain_text("Probeer dit")
    cards = hand(page)
    page.reload()
    expect(page.locator("[data-card]")).to_have_count(13)
    assert hand(page) == cards

    page.click('[data-fold="more"] summary')
    with page.expect_download() as download:
        page.click('[data-action="download"]')
    record = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert record["rounds"][0]["hands"][0].split() == cards
    assert replay(record)["turn"] == 0


def test_a_record_is_stepped_through_and_goes_on_at_the_play_page(page):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/en/play/records.html")
    page.set_input_files('input[type="file"]', STORED)
    page.click('[data-action="back"]')
    expect(page.get_by_role("status")).to_contain_text("Round 3, move 0.")
    expect(page.locator('[data-action="resume"]')).to_be_in_viewport()
    page.click('[data-action="resume"]')
    page.wait_for_url("**/play/match.html")
    expect(page.locator('[data-fold="more"]')).to_contain_text("Round 3 of")


def test_a_record_is_practice_beside_the_kept_match_which_is_replaced_only_after_a_question(page):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/en/play/match.html")
    page.click('[data-action="start"]')
    expect(page.locator("[data-card]")).to_have_count(13)
    own = hand(page)
    page.goto("/en/play/records.html")
    page.set_input_files('input[type="file"]', STORED)
    page.click('[data-action="resume"]')
    back = page.get_by_role("button", name="Back to your match").last
    expect(back).to_be_in_viewport()
    page.reload()
    page.click('[data-action="keep_practice"]')
    expect(page.get_by_role("button", name="Yes, replace it")).to_be_in_viewport()
    page.get_by_role("button", name="No, leave it").click()
    back.click()
    expect(page.locator('[data-fold="more"]')).to_contain_text("Round 1 of 5")
    assert hand(page) == own


def test_a_double_tap_on_the_way_back_from_practice_does_not_restart_the_real_round(page):
    page.goto("/en/play/match.html")
    page.click('[data-action="start"]')
    expect(page.locator("[data-card]")).to_have_count(13)
    page.goto("/en/play/records.html")
    page.set_input_files('input[type="file"]', STORED)
    page.click('[data-action="resume"]')
    back = page.get_by_role("button", name="Back to your match").last
    expect(back).to_be_visible()
    # However long a busy machine takes between the two taps.
    page.evaluate("void (performance.now = () => 0)")
    sent = []
    page.on("request", lambda request: sent.append(request.post_data or ""))
    back.click()
    expect(page.locator('[data-action="end_practice"]')).to_have_count(0)
    expect(page.locator('[data-action="hint"]')).to_be_enabled()
    page.dispatch_event('[data-action="restart"]', "click", {"detail": 2})
    page.dispatch_event('[data-action="hint"]', "click", {"detail": 1})
    expect(page.get_by_role("status")).to_contain_text("Try this")
    actions = [json.loads(body)["action"]["type"] for body in sent if body]
    assert [action for action in actions if action != "bot"] == ["end_practice", "hint"]


def test_friends_play_on_in_a_second_tab_and_a_second_enter_shows_no_hand(page):
    page.goto("/nl/play/match.html")
    page.click('[data-fold="players"] summary')
    for number in (1, 2, 3):
        page.select_option(f"[name=kind_{number}]", "person")
    page.click('[data-action="start"]')
    expect(page.locator('[data-action="reveal"]')).to_be_visible()
    other = page.context.new_page()
    other.goto(page.url)
    other.click('[data-action="reveal"]')
    other.locator("[data-card]").first.click()
    other.press('[data-action="play"]', "Enter")
    expect(other.get_by_role("status")).to_contain_text("Geef het scherm")
    other.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text(re.compile("ander tabblad.*speelt 3"))
    assert hand(other) == hand(page) == []


def test_advice_is_given_at_the_table(page):
    coached.ask_what_is_best(page)


def test_a_review_survives_a_reload_and_leads_back_to_the_move_that_cost_most(page):
    coached.review_a_round_of_passing(page)
    page.reload()
    page.get_by_role("button", name="Try again from here").first.click()
    expect(page.locator('[data-action="pass"]')).to_be_enabled()
    assert len(hand(page)) == 13
