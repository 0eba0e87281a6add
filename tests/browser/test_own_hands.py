"""Making a hand on a phone, solving it from its link, and handing it in."""

import re

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def press(page, words):
    expect(page.locator(".kaarttafel[data-busy]")).to_have_count(0)
    page.get_by_role("button", name=words).first.tap()


def link(page, words):
    expect(page.locator(".kaarttafel[data-busy]")).to_have_count(0)
    return page.get_by_role("link", name=words).get_attribute("href")


def ask_solve_and_hand_in(teacher, pupil, root="/"):
    teacher.goto(f"{root}en/play/own-hand.html")
    teacher.get_by_label("Players", exact=True).select_option("3")
    for seat, cards in enumerate([("4C", "9C", "AS"), ("5D", "KD"), ("3H", "6H", "7H")]):
        field = teacher.locator(f".kt-field:has([name=hand_{seat}])")
        field.get_by_role("button", name="Pick").tap()
        for card in cards:
            field.locator(f'[data-pick="{card}"]').tap()
        field.get_by_role("button", name="Pick").tap()
    teacher.get_by_label("Your question").fill("What do <b>you</b> lead?")
    teacher.get_by_label("Your explanation").fill("Keep the ace.")
    teacher.get_by_label("Your explanation").blur()
    expect(teacher.locator(".kt-status")).to_contain_text("It can be done. First move: 4♣ or 9♣")

    pupil.goto(link(teacher, "Link to this question"))
    expect(pupil.locator(".kaarttafel")).to_contain_text("What do <b>you</b> lead?")
    expect(pupil.locator(".kaarttafel")).not_to_contain_text("Keep the ace.")
    for card in ("9C", "AS", "4C"):
        expect(pupil.locator('[data-action="play"]')).not_to_have_attribute("aria-disabled", "true")
        pupil.locator(f'[data-card="{card}"]').tap(position={"x": 8, "y": 20})
        pupil.locator('[data-action="play"]').tap()
        expect(pupil.locator(f'[data-card="{card}"]')).to_have_count(0)
    expect(pupil.locator(".kt-status")).to_contain_text("Well done! Keep the ace.")
    press(pupil, "Hand in")
    pupil.get_by_label("Your name").fill("Sam")
    press(pupil, "Show QR code")

    press(teacher, "Answers")
    teacher.get_by_label("Paste the hand-in links").fill(link(pupil, "Hand-in link"))
    press(teacher, "Add the answers")
    teacher.get_by_label("Show names").check()
    expect(teacher.locator(".kt-bars")).to_contain_text("9♣ ✓ 1 (100%) Sam")
    for page in (teacher, pupil):
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_hand_is_made_solved_and_handed_in_on_phones(new_page):
    ask_solve_and_hand_in(new_page(**PHONE), new_page(**PHONE))


def test_a_lesson_leads_to_the_editor_and_is_still_there_after_back(page):
    page.goto("/en/president/leading.html")
    cards = page.locator(".kaarttafel").first.locator("[data-card]")
    expect(cards.first).to_be_visible()
    count = cards.count()
    page.get_by_role("button", name="Change this hand").first.click()
    expect(page.locator("[name=hand_0]")).not_to_have_value("")
    assert len(page.locator("[name=hand_0]").input_value().split()) == count
    page.go_back()
    expect(cards).to_have_count(count)


def test_a_worksheet_has_a_box_under_each_question_on_screen_and_lines_on_paper(page):
    page.goto("/en/teachers/chance-worksheet.html")
    box = page.locator("section:has(> h2:has-text('The hidden card'))").get_by_label("Your answer to 2b")
    box.fill("1/4")
    expect(page.get_by_role("link", name="Hand-in link")).to_be_visible()
    page.reload()
    expect(box).to_have_value("1/4")
    address = link(page, "Hand-in link")
    page.emulate_media(media="print")
    expect(box).to_be_hidden()
    expect(page.locator(".answer-lines").first).to_be_visible()
    page.emulate_media(media="screen")
    page.goto(address)
    expect(page.locator(".kt-panel:has-text('Question 2b')")).to_contain_text("1/4")


def deal_and_solve(page):
    """Until the solver has written its verdict: of two tabs that write in the same instant, a browser keeps one."""
    page.get_by_role("button", name="Deal the rest").click()
    expect(page.locator(".kt-status")).to_contain_text(re.compile("be done|Every first move|Not proved"))


def test_an_author_opens_their_own_link_and_the_editor_stays(page):
    page.goto("/en/play/own-hand.html")
    deal_and_solve(page)
    question = page.get_by_label("Your question")
    question.fill("First")
    question.blur()
    first = page.context.new_page()
    first.goto(link(page, "Link to this question"))
    expect(first.locator('[data-tone="goal"]')).to_contain_text("First")
    question.fill("Second")
    question.blur()
    expect(page.locator(".kaarttafel[data-busy]")).to_have_count(0)
    page.reload()
    expect(question).to_have_value("Second")

    page.get_by_role("link", name="Link to this question").click()
    expect(page.locator('[data-tone="goal"]')).to_contain_text("Second")
    first.reload()
    expect(first.locator('.kaarttafel:not([data-busy]) [data-tone="goal"]')).to_contain_text("First")
    page.go_back()
    expect(question).to_have_value("Second")

    first.get_by_role("button", name="Answers").click()
    first.get_by_label("Paste the hand-in links").fill("Half a chat")
    page.get_by_role("button", name="New hand").click()
    page.get_by_role("button", name="Deal the rest").click()
    expect(first.get_by_role("button", name="Set (2)")).to_be_visible()
    expect(first.get_by_label("Paste the hand-in links")).to_have_value("Half a chat")


def test_one_deck_is_open_at_a_time_and_a_second_tap_takes_a_card_back(new_page):
    page = new_page(**PHONE)
    page.goto("/en/play/own-hand.html")
    press(page, "Pick: Player 1")
    press(page, "Pick: On the table")
    expect(page.locator(".kt-deck")).to_have_count(1)
    page.locator('[data-pick="7H"]').tap()
    for key in ("/", "pass"):
        page.get_by_role("button", name=key, exact=True).tap()
    expect(page.locator("[name=table]")).to_have_value("7♥ / pass")
    page.locator('[data-pick="7H"][data-used]').tap()
    expect(page.locator("[name=table]")).to_have_value("/ pass")


def test_a_link_is_not_lost_when_another_tab_writes_while_it_opens(page):
    page.goto("/en/play/own-hand.html")
    deal_and_solve(page)
    address, held = link(page, "Link to this question"), []
    other = page.context.new_page()
    other.route(lambda url: "/api/" in url, lambda route: held.append(route), times=1)
    with other.expect_request(lambda asked: "/api/" in asked.url):
        other.goto(address)
    page.get_by_role("button", name="New hand").click()
    deal_and_solve(page)
    held[0].continue_()
    expect(other.get_by_role("button", name="Set (2)")).to_be_visible()
    expect(other.get_by_role("button", name="Hand in")).to_be_visible()
