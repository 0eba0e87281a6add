import json

from playwright.sync_api import expect

RECORD = {"format": 1, "game": "thirty-one", "you": 1, "hands": ["", "TH"], "deck": "8S KD QC 9C 8D 4S", "rest": True}


def press(table, action, **options):
    table.locator(f'[data-action="{action}"]:not([aria-disabled])', **options).click()
    expect(table).not_to_have_attribute("data-busy", "")


def test_a_hand_is_played_with_the_coach_survives_a_reload_and_is_downloaded(new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto("/nl/play/thirty-one.html")
    table, status = page.locator(".kaarttafel"), page.locator(".kaarttafel [role=status]")
    table.locator("[data-fold=more] summary").click()
    upload = {"name": "31.json", "mimeType": "application/json", "buffer": json.dumps(RECORD).encode()}
    table.locator("[name=record]").set_input_files(upload)
    press(table, "play_on")
    press(table, "bet", has_text="3 fiches")
    expect(status).to_contain_text("Je hebt 10. Kopen of passen?")
    expect(table.locator('[data-shown="8S"]')).to_have_count(0)
    for card in ("9C", "8D"):
        press(table, "draw")
        expect(table.locator(f'[data-card="{card}"]')).to_be_visible()

    page.reload()
    expect(status).to_contain_text("hebt 27")
    press(table, "hint")
    expect(status).to_contain_text("Kopen is beter")
    press(table, "stand")
    expect(status).to_contain_text("Je verliest 3 fiches")
    expect(table).to_contain_text("Op 27 was kopen beter")
    expect(table.locator('[data-shown="8S"]')).to_be_visible()

    table.locator("[data-fold=more] summary").click()
    with page.expect_download() as saved:
        press(table, "download")
    assert json.loads(saved.value.path().read_text(encoding="utf-8"))["moves"][-3:] == ["draw", "draw", "stand"]


def test_the_dealer_taps_the_card_to_hide_in_a_lesson(page):
    page.goto("/en/thirty-one/dealer.html")
    table = page.locator('[data-lesson="31-dealer-hides"]')
    press(table, "draw")
    expect(table.locator('[data-card="TS"]')).to_be_visible()
    table.locator('[data-card="8C"]').click()
    press(table, "stand")
    expect(table).to_have_attribute("data-solved", "")
