"""A reader with a phone, who taps cards."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def phone(new_page):
    page = new_page(**PHONE, reduced_motion="reduce")
    # The bots pause between moves, so that a reader can follow them.
    page.add_init_script("{ const wait = setTimeout; window.setTimeout = (then, ms) => wait(then, ms / 50); }")
    return page


def make(table, move):
    button = table.locator(f'[data-action="{"pass" if move == "pass" else "play"}"]')
    expect(table).not_to_have_attribute("data-busy", "")
    expect(button).to_be_enabled()
    for card in move.removeprefix("pass").split():
        table.locator(f'[data-card="{card}"][aria-pressed="false"]').first.tap()
    # The status can come back to the same sentence before anyone looks, but the log only grows.
    log = table.locator("[data-log] > *")
    told = log.count()
    button.tap()
    expect(log.nth(told)).to_be_attached()
