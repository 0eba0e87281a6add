import json
from pathlib import Path

from playwright.sync_api import expect

from kaarttafel.president import replay

STORED = Path(__file__).parents[1] / "stored" / "president-match-1.json"


def hand(page):
    return [card.get_attribute("data-card") for card in page.locator("[data-card]").all()]


def test_a_match_survives_a_reload_and_downloads_as_a_record(page):
    page.goto("/nl/play/match.html")
    page.click('[data-action="start"]')
    page.click('[data-action="hint"]', timeout=30_000)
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


def test_a_record_is_opened_and_stepped_through(page):
    page.goto("/en/play/records.html")
    page.set_input_files('input[type="file"]', STORED)
    expect(page.get_by_role("status")).to_contain_text("Round 1, move 0.")
    page.click('[data-action="forward"]')
    expect(page.get_by_role("status")).to_contain_text("Round 1, move 1.")
