"""From a phone beside the cards to the dashboard."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.dashboards import open_live

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}


def choose(page, files):
    with page.expect_file_chooser() as choosing:
        page.locator(".kt-files:visible").tap()
    choosing.value.set_files([{"name": name, "mimeType": "text/csv", "buffer": data} for name, data in files.items()])


def test_a_round_of_five_takes_five_taps_and_ends_up_in_the_dashboard(new_page):
    page = new_page(**PHONE)
    page.goto("/nl/play/scorebook.html")
    page.get_by_label("Wie spelen er mee?").fill("Anne, Bram, Chloë, Daan en Eva")
    page.keyboard.press("Enter")
    buttons = page.locator('[data-action="out"]')
    expect(buttons).to_have_count(5)
    # As fast as a finger can, without waiting for an answer and without scrolling.
    for box in [buttons.nth(at).bounding_box() for at in (2, 0, 4, 1, 3)]:
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator(".kaarttafel")).to_contain_text("Daan (bedelaar) geeft de 2 hoogste kaarten aan Chloë")

    tab = page.context.new_page()
    tab.goto(page.url)
    tab.get_by_role("button", name="Bram", exact=True).tap()
    expect(tab.get_by_role("button", name="1. Bram")).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="1. Bram")).to_be_visible()

    page.get_by_text("Bewaren, doorsturen of analyseren").tap()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.get_by_role("link", name="Was het geluk of kunde?").tap()
    expect(page.get_by_text("Gelezen: één avond").first).to_be_visible()
    choose(page, {"film.mp4": bytes(11_000_000)})
    expect(page.get_by_text("“film.mp4” is niet ingelezen: een bestand mag hoogstens 5 MB zijn.")).to_be_visible()
    choose(page, {"oud.csv": "Chloë;Piet\n1;2\n".encode("cp1252")})
    expect(page.get_by_text("Gelezen: 2 avonden, met 2 rondes en 6 spelers")).to_be_visible()

    page.wait_for_url("**#tables=*")
    page.locator("#language-switch").tap()
    expect(page.locator("#rendered_cells").get_by_text("Read: 2 evenings, with 2 rounds and 6 players")).to_be_visible()
    padding = b" " * 4_000_000
    choose(
        page,
        {"oud.csv": "Chloë;Piet\n1;2\n".encode("cp1252")}
        | {f"{at}.csv": b"A%d,B\n1,2\n" % at + padding for at in range(3)},
    )
    expect(page.get_by_text("Read: 5 evenings")).to_be_visible()
    assert [address for address in asked if "evening=" in address] == []


def test_a_released_link_to_the_dashboard_opens_and_its_names_leave_the_query(page):
    token = json.loads((Path(__file__).parents[1] / "released" / "scorebook.json").read_bytes())["links"][0]
    page.goto(f"/dashboards/games?evening={token}")
    page.wait_for_url(lambda address: "#" in address and token not in address.partition("#")[0])
    page.reload()
    expect(page.get_by_text("Read: one evening").first).to_be_visible()


def test_a_question_about_a_sheet_is_answered_with_one_tap(new_page):
    page = new_page(**PHONE)
    open_live(page, "games?lang=en")
    choose(page, {"a.csv": b"Ann,Bo,Cy,Note\n1,2,3,\n2,1,3,void\n3,1,2,\n"})
    page.get_by_role("button", name="Row 3: left aside", exact=True).tap()
    expect(page.get_by_text("Read: one evening, with 2 rounds and 3 players")).to_be_visible()


def keep_an_evening(page):
    page.goto("/en/play/scorebook.html")
    page.get_by_label("Who is playing?").fill("Ann, Bo")
    page.keyboard.press("Enter")
    for name in ("Bo", "Ann"):
        page.get_by_role("button", name=name, exact=True).click()
    expect(page.get_by_text("After one round")).to_be_visible()


def saved_by(page, button):
    with page.expect_download() as saving:
        page.get_by_role("button", name=button).first.click()
    return saving.value.path()


def test_everything_that_is_saved_comes_back_in_another_browser(new_page):
    page, other = new_page(), new_page()
    page.add_init_script("navigator.storage.persist = async () => (window.hasAsked = true)")
    page.goto("/en/play/match.html?rules=AKRVM-2HQ16")
    page.locator('[data-action="start"]').click()
    expect(page.locator("[data-card]").first).to_be_visible()
    hand = page.locator("[data-card]").evaluate_all("cards => cards.map(card => card.dataset.card)")
    page.evaluate("progress.solve('first-hand')")
    keep_an_evening(page)
    assert page.evaluate("window.hasAsked")
    file = saved_by(page, "Save everything")
    expect(page.get_by_text("only in this browser")).to_have_count(0)

    other.goto("/en/play/scorebook.html")
    other.get_by_text("Other evenings").click()
    other.get_by_label("Open a saved file").set_input_files(file)
    expect(other.get_by_text("After one round")).to_be_visible()
    expect(other.get_by_role("link", name="Your rules:")).to_contain_text("evolution")
    assert other.evaluate("[...progress.solved()]") == ["first-hand"]
    other.goto("/en/play/match.html")
    expect(other.locator("[data-card]")).to_have_count(len(hand))
    assert other.locator("[data-card]").evaluate_all("cards => cards.map(card => card.dataset.card)") == hand


def test_a_refused_link_costs_no_evening_and_all_that_is_set_aside_can_be_downloaded(page):
    keep_an_evening(page)
    page.goto("/en/play/scorebook.html#evening=1broken")
    expect(page.get_by_role("status")).to_contain_text("link")
    expect(page.get_by_text("After one round")).to_be_visible()
    for state in ({"format": 98}, {"format": 99}):
        page.evaluate("state => localStorage['kaarttafel.scorebook'] = JSON.stringify({format: 1, state})", state)
        page.reload()
        expect(page.get_by_role("status")).to_contain_text("set aside")
    page.reload()
    stored = json.loads(saved_by(page, "Download what was set aside").read_bytes())["stored"]
    assert sorted(kept["state"]["format"] for kept in stored.values()) == [98, 99]
