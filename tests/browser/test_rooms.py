import pytest
from playwright.sync_api import expect

from tests.browser.rooms import button, hand, join, open_room, play_round, take_turn
from tests.browser.site.test_access import axe as axe
from tests.browser.site.test_access import faults_of
from tests.rig import kill_family, serving

PHONE = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}


def dealt(new_page, game="president", **options):
    pages = [new_page(**PHONE, **options) for _ in range(3)]
    invitation = open_room(pages[0], game=game)
    for page, name in zip(pages[1:], ("Bo", "<b>Cy</b>"), strict=True):
        join(page, invitation, name)
    button(pages[0], "start").click()
    for page in pages:
        expect(page.locator(".kt-felt")).to_be_visible()
    return pages


def in_turn(pages):
    while not (found := [page for page in pages if page.locator("[data-your-turn]").count()]):
        pages[0].wait_for_timeout(40)
    return found[0]


def test_three_phones_play_a_round_through_a_reload_and_a_second_tab_and_keep_it_in_the_scorebook(new_page):
    ann, bo, cy = pages = dealt(new_page)
    hands = list(map(hand, pages))
    assert len({card for held in hands for card in held}) == 15
    expect(ann.locator(".kt-name").last).to_have_text("You")
    expect(ann.locator(".kt-felt")).to_contain_text("<b>Cy</b>")
    mover = in_turn(pages)
    assert mover.title().startswith("● Your turn")
    expect(button(mover, "play")).to_be_in_viewport()

    bo.reload()
    second = cy.context.new_page()
    second.goto(cy.url)
    for page, held in ((bo, hands[1]), (second, hands[2])):
        expect(page.locator("[data-card]")).to_have_count(5)
        assert hand(page) == held
    play_round([ann, bo, second])

    cy.click('a[href*="play/scorebook.html#evening="]')
    expect(cy.locator(".kt-grid").first).to_contain_text("Ann")
    cy.go_back()
    expect(button(cy, "deal")).to_be_visible()
    ann.go_back()
    ann.get_by_role("link", name="Presidenten: Ann, Bo").click()
    expect(button(ann, "deal")).to_be_visible()


def test_a_typed_code_leads_to_the_room_and_a_wrong_one_says_why(new_page):
    host, guest = new_page(**PHONE), new_page(**PHONE, locale="nl-NL")
    code = open_room(host).partition("#room=")[2][:6]
    guest.goto("/room")
    for typed, told in (("hallo", "zes letters"), ("ZZZ ZZZ", "geen kamer met deze code")):
        guest.fill("input[name=code]", typed)
        guest.press("input[name=code]", "Enter")
        expect(guest.get_by_role("status")).to_contain_text(told)
    guest.get_by_role("link", name="typ een andere code").click()
    guest.fill("input[name=code]", code.lower())
    guest.press("input[name=code]", "Enter")
    button(guest, "join").click()
    expect(host.get_by_role("status")).to_contain_text("2 players")


def test_a_tap_does_not_land_on_a_button_that_someone_else_has_just_put_there(new_page):
    pages = dealt(new_page)
    first = in_turn(pages)
    take_turn(first)
    second = in_turn([page for page in pages if page is not first])
    watch = """() => {
        window.underFinger = new Promise((resolve) => new MutationObserver(() => {
            const agree = document.querySelector("[data-action=agree]");
            const { x, y, width, height } = agree?.getBoundingClientRect() ?? {};
            if (agree) resolve(document.elementFromPoint(x + width / 2, y + height / 2) === agree);
        }).observe(document.body, { childList: true, subtree: true, attributes: true }));
    }"""
    button(second, "play").scroll_into_view_if_needed()
    second.evaluate(watch)
    button(first, "undo").click()
    assert second.evaluate("underFinger") is False
    button(second, "refuse").click()
    expect(first.get_by_role("status")).to_contain_text("the move stands")


def test_a_refusal_outlasts_news_from_others_and_a_room_that_was_left_is_no_longer_listed(new_page):
    host, guest = new_page(), new_page()
    guest.goto(open_room(host))
    guest.fill("input[name=name]", "Bo")
    button(guest, "join").click()
    guest.fill("input[name=own_name]", "Ann")
    expect(guest.get_by_role("status")).to_contain_text("already called")
    button(host, "lock").click()
    expect(guest.locator(".kaarttafel")).to_contain_text("The room is locked")
    expect(guest.get_by_role("status")).to_contain_text("already called")
    button(guest, "leave").click()
    button(guest, "confirm").click()
    guest.get_by_role("link", name="type another code").click()
    expect(button(guest, "open-room")).to_be_visible()
    expect(guest.locator(".kaarttafel")).not_to_contain_text("Back to your room")


def test_a_browser_that_stores_nothing_keeps_its_seat_through_a_reload(new_page):
    host, guest = new_page(), new_page()
    guest.context.add_init_script(
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
    )
    join(guest, open_room(host), "Bo")
    guest.reload()
    expect(guest.locator(".kaarttafel")).to_contain_text("Bo (you)")
    expect(guest.locator(".kt-warning")).to_contain_text("cannot save your place")


@pytest.mark.slow
def test_a_tap_made_while_the_server_is_dead_counts_once_it_is_back(new_page, built, tmp_path, faults):
    flags = "--no-build", "--output", built, "--data", tmp_path
    with serving(*flags) as server:
        pages = dealt(new_page, base_url=server.url)
        mover = in_turn(pages)
        kill_family(server.process.pid)
    take_turn(mover)
    expect(mover.locator(".kt-warning")).to_contain_text("No connection")
    with serving(*flags, "--port", server.url.rstrip("/").rpartition(":")[2]):
        expect(mover.locator("[data-card]")).to_have_count(4)
        expect(mover.locator(".kt-warning")).to_be_empty()
        play_round(pages)
        for page in pages:
            page.close()
    faults.provoked.append("WebSocket")


@pytest.mark.slow
@pytest.mark.parametrize(("game", "scheme"), [("president", "light"), ("thirty-one", "dark")])
def test_a_room_is_open_to_all(new_page, axe, game, scheme):
    host, stranger = (new_page(**PHONE, color_scheme=scheme) for _ in range(2))
    stranger.goto(open_room(host, game=game))
    button(stranger, "join").wait_for()
    assert faults_of(host, axe) + faults_of(stranger, axe) == []
    pages = dealt(new_page, game, color_scheme=scheme)
    for page in pages:
        page.click('[data-fold="room"] > summary')
        assert faults_of(page, axe) == []
    play_round(pages)
    assert faults_of(pages[0], axe) == []
