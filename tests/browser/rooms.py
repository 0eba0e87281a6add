"""People in a room, each with a page of their own."""

import time

from kaarttafel.president import Rules
from kaarttafel.president.codes import write_code

SHORT_GAME = write_code(Rules(players=3, hand_size=5))
OPENERS = {"president": "open-room", "thirty-one": "open_thirty_one"}


def button(page, action):
    return page.locator(f'[data-action="{action}"]:not([aria-disabled])')


def open_room(page, root="/", game="president", name="Ann"):
    """Gives the invitation to a table of three."""
    page.goto(f"{root}en/play/room.html?rules={SHORT_GAME}")
    page.fill("input[name=name]", name)
    button(page, OPENERS[game]).click()
    invitation = page.get_attribute("[data-room-link]", "href")
    if game == "thirty-one":
        page.click('[data-fold="rules"] > summary')
        page.click('[data-fold="table"] > summary')
        page.select_option("[name=players]", "3")
        page.get_by_role("status").filter(has_text="2 empty seats").wait_for()
    return invitation


def join(page, invitation, name):
    page.goto(invitation)
    page.fill("input[name=name]", name)
    button(page, "join").click()
    page.locator("[data-room-link]").wait_for(state="attached")


def hand(page):
    return page.locator("[data-card]").evaluate_all("(cards) => cards.map((card) => card.dataset.card)")


def take_turn(page):
    """Lead the lowest card and otherwise pass; in 31, bet the least and stand. Gives whether the page moved."""
    if not page.locator("[data-your-turn]:not([data-busy])").count():
        return False
    status = page.get_by_role("status").inner_text()
    if button(page, "bet").count():
        button(page, "bet").first.click()
    elif button(page, "stand").count():
        if cards := page.locator("button[data-card]:not([aria-disabled])").all():
            cards[0].click()
        button(page, "draw" if "Draw a card" in status else "stand").click()
    elif "beat it" in status:
        button(page, "pass").click()
    else:
        page.locator("[data-card]").first.click(position={"x": 8, "y": 12})
        button(page, "play").click()
    return True


def play_round(pages):
    """Gives the number of turns that these pages took, and what happened according to the first."""
    turns, deadline = 0, time.monotonic() + 180
    while time.monotonic() < deadline:
        if all(button(page, "deal").count() for page in pages):
            return turns, pages[0].locator("[data-log] li").all_text_contents()
        turns += sum(map(take_turn, pages))
        pages[0].wait_for_timeout(40)
    raise AssertionError("The round did not end")
