"""Following the addresses of pages that were merged, on the served site or in the export."""

import json
from urllib.parse import urlencode

from playwright.sync_api import expect

from kaarttafel.documents import pack_link

# An old address, and what must then be in view.
PLACES = {
    "nl/president/special-plays.html#straat": '[data-lesson="rule-straights"] [data-tone="goal"]',
    "en/president/powers.html?class=4B#after-a-7-go-lower": "h3:text('Go lower')",
    "en/president/turns.html#hand-rule-jump-in": '[data-lesson="rule-jump-in"] [data-action="undo"]',
    "nl/president/players.html#met-z-n-drieen": "h3:text('drieën')",
    "nl/president/puzzles-hard.html#presidenten-moeilijke-puzzels": "h2:text('Moeilijk')",
    "en/president/summary.html#a-round": "#summary-of-the-rules [data-style=sheet]",
    "en/play/drill.html?dealer_stands=28": '[data-screen="drill"] [role=status]:has-text("stands on 28")',
}


def follow_old_addresses(page):
    for address, place in PLACES.items():
        page.goto(address)
        expect(page.locator(place)).to_be_in_viewport()


def open_a_kept_puzzle_by_its_old_link(page):
    ending = {"format": 1, "game": "president", "hands": ["4C 9C AS", "5D KD"], "moves": []}
    page.goto(f"en/president/puzzles-endless.html?{urlencode({'puzzle': pack_link(ending), 'best': '4C'})}")
    expect(page.locator('[data-screen="puzzles"] [data-card="AS"]')).to_be_in_viewport()
    assert json.loads(page.evaluate("localStorage['kaarttafel.president/puzzles-endless.0']"))["state"]["kept"]
