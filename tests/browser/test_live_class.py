from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}


def tap(page, words):
    page.get_by_role("button", name=words).click()


def test_a_lesson_plan_opens_a_class_that_votes_guesses_plays_and_is_deleted(new_page):
    board, phone = new_page(viewport={"width": 1280, "height": 800}), new_page(**PHONE)
    board.goto("/en/teachers/chance.html")
    board.get_by_role("link", name="Open a live class").click()
    phone.goto(board.get_attribute("[data-room-link]", "href"))
    tap(phone, "Join")
    expect(board.get_by_role("status")).to_have_text("1 pupil has joined.")
    tap(board, "Ask question 1")
    phone.locator('[data-action="draw"]').click()
    expect(board.get_by_role("status")).to_have_text("1 of 1 has answered.")
    board.reload()
    tap(board, "Reveal the answer")
    for page in (board, phone):
        expect(page.locator(".kt-bars li")).to_contain_text("1 (100%)")

    board.goto("/en/analysis/exchange.html")
    true_figure = board.locator(".guessing").first.get_attribute("data-answer")
    board.get_by_role("link", name="Ask your class").first.click()
    phone.get_by_role("slider").fill("35")
    tap(phone, "That is my guess")
    expect(board.get_by_role("status")).to_have_text("1 of 1 has answered.")
    tap(board, "Reveal the answer")
    expect(board.locator(".kt-tile .kt-figure")).to_have_text([true_figure, "35%"])

    tap(board, "Back to the start screen")
    board.get_by_text("Play the experiment").click()
    tap(board, "Draw lots and deal")
    expect(phone.locator(".kt-felt")).to_contain_text("Table 1")
    expect(board.locator('.kaarttafel:not([data-busy]) [data-fold="tables"]')).to_be_visible()
    board.locator('[data-fold="people"] > summary').click()
    tap(board, "End the class")
    tap(board, "Yes, end it")
    expect(phone.get_by_role("status")).to_contain_text("The class has ended")
    with board.expect_download() as saved:
        tap(board, "Download the answers")
    assert "35%" in saved.value.path().read_text(encoding="utf-8")
    tap(board, "Delete the class")
    tap(board, "Yes, delete it")
    expect(phone.get_by_role("status")).to_contain_text("has been deleted")
