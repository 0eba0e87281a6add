"""Asking for advice and for a review, on the served site or in the export."""

import json

from playwright.sync_api import expect

from kaarttafel.president import Round, Rules, bot_move


def ask_what_is_best(page):
    page.goto("en/play/match.html?class=4B")
    page.click('[data-action="start"]')
    page.locator('[data-action="advise"]:not([aria-disabled="true"])').click()
    expect(page.get_by_role("status")).to_contain_text("place")
    expect(page.get_by_role("table", name="Your moves, best first")).to_contain_text("✓")


def round_of_passing():
    game = Round.deal(Rules(), 3)
    while not game.over:
        game = game.play("pass" if game.turn == 0 and "pass" in game.options() else bot_move(game))
    return game


def review_a_round_of_passing(page):
    game = round_of_passing()
    page.goto("en/play/records.html")
    record = {"name": "round.json", "mimeType": "application/json", "buffer": json.dumps(game.record()).encode()}
    page.set_input_files('input[type="file"]', record)
    page.click('[data-action="coach"]')
    expect(page.get_by_role("status")).to_contain_text("You ended in place 4")
    expect(page.locator(".kaarttafel")).to_contain_text("Better:")
    expect(page.get_by_role("table", name="Cards, play or luck?")).to_contain_text("hurt")
