"""The export, on a plain file server, under a sub-path."""

import io
import re

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser import catalogue, coached, moved
from tests.browser.dashboards import button, download, finished, verdict
from tests.browser.phone import PHONE
from tests.browser.site import computing
from tests.browser.site.visiting import page_with, plain_lesson, solve, solve_by_hints
from tests.browser.site.web_space import web_space

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def address(exported):
    with web_space(exported) as space:
        yield f"{space.url}wiskunde/klas%204/"


@pytest.mark.parametrize(("game", "lang"), [("president", "en"), ("thirty-one", "nl")])
def test_a_lesson_of_each_game_can_be_solved(new_page, address, built, game, lang):
    lesson, name = plain_lesson(built, game)
    page = new_page(address)
    page.goto(f"{lang}/{name}")
    solve(page, lesson)


def test_a_puzzle_is_drawn_from_play_and_solved(new_page, address):
    page = new_page(address, reduced_motion="reduce")
    page.goto("nl/president/puzzles.html?class=4B#endless")
    solve_by_hints(page.locator('[data-screen="puzzles"]'))


def test_a_house_rule_is_found_tried_and_added(new_page, address):
    catalogue.find_try_and_add_a_rule(new_page(address, reduced_motion="reduce"))


@pytest.mark.slow
def test_old_addresses_lead_to_their_place(new_page, address):
    moved.follow_old_addresses(new_page(address, **PHONE))
    moved.open_a_kept_puzzle_by_its_old_link(new_page(address, **PHONE))


@pytest.mark.slow
def test_five_minutes_end_in_a_real_round_under_the_rules_of_the_link(new_page, address):
    page = new_page(address, **PHONE)
    page.goto("nl/president/five-minutes.html?rules=AKRVM-2HQ16")
    expect(page.locator("#summary-of-the-rules")).to_contain_text("Revolutie")
    page.locator('[data-action="deal_round"]').tap()
    expect(page.locator('[data-screen="match"] .kt-hand [data-card]').nth(9)).to_be_visible()


@pytest.mark.parametrize("ask", [coached.ask_what_is_best, coached.review_a_round_of_passing])
def test_advice_and_a_review_are_given_at_full_strength(new_page, address, ask):
    page = new_page(address)
    ask(page)
    expect(page.locator(".kaarttafel")).not_to_contain_text("rough answer")


def test_every_tool_starts(new_page, address, built):
    page = new_page(address)
    page.goto("en/play/match.html")
    pages = "".join(tool.read_text(encoding="utf-8") for tool in (built / "en/play").glob("*.html"))
    tools = set(re.findall(r'data-screen="(\w+)"', pages))
    assert "match" in tools
    for screen in tools:
        answer = page.evaluate("(screen) => kaarttafelHost.present({screen, lang: 'nl'}, site)", screen)
        assert answer["view"]["blocks"], screen


def test_without_https_a_class_link_and_its_qr_code_have_the_real_address(new_page, address, built):
    school = "http://school.test/wiskunde/klas%204/"
    page = new_page(school, proxy={"server": address.partition("/wiskunde")[0]})
    page.goto("nl/" + page_with(built, 'class="class-link'))
    assert page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    page.locator(".class-link [name=code]").fill("4b")
    page.keyboard.press("Enter")
    expect(page.locator(".class-link .reach svg")).to_be_visible()
    expect(page.locator(".class-link .made a")).to_have_text(re.compile(rf"^{school}nl/.*\?class=4B$"))
    expect(page.locator(".whole-book, .page-notice")).to_have_count(0)


def test_the_scorebook_opens_a_sheet_with_its_accents_and_keeps_score(new_page, address):
    page = new_page(address)
    page.goto("nl/play/scorebook.html")
    page.get_by_text("Andere avonden").click()
    sheet = {"name": "oud.csv", "mimeType": "text/csv", "buffer": "Zoë;André\n1;2\n".encode("cp1252")}
    page.locator("input[type=file]").set_input_files(sheet)
    for name in ("André", "Zoë"):
        page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator(".kaarttafel")).to_contain_text("Zoë deelt.")


def test_the_root_picks_the_browser_s_language(new_page, address):
    page = new_page(address, locale="nl-BE")
    page.goto("./?class=4B")
    expect(page).to_have_url(f"{address}nl/index.html?class=4B")


def test_charts_are_drawn_and_a_dashboard_s_old_address_leads_to_its_page(new_page, address, built):
    page = new_page(address)
    page.goto("nl/" + page_with(built, 'class="plot"'))
    expect(page.locator(".plot .main-svg").first).to_be_attached()
    page.goto("nl/play/dashboards.html")
    page.goto(page.locator("a.dashboard-link").first.get_attribute("href"))
    expect(page.locator(".kt-plot .main-svg").first).to_be_visible()
    page.goto("dashboards/find?lang=nl")
    expect(page.locator("[data-verdict=done]")).to_contain_text("Probeer")


@pytest.mark.parametrize("name", ["play/odds", "dashboards/hand"])
def test_the_odds_of_a_hand_are_worked_out_in_the_browser(new_page, address, name):
    page = new_page(address)
    page.goto(f"en/{name}.html?hand=K+Q+8")
    page.get_by_label("The dealer stands on").select_option(label="27")
    expect(page.locator(".kt-plot").first).to_contain_text("−0.652")


def test_a_debate_that_is_not_stored_gives_the_server_s_verdict_also_offline(new_page, address, faults):
    page = new_page(address, viewport={"width": 360, "height": 640})
    page.goto(f"en/dashboards/debate.html?{computing.DEBATE}")
    assert finished(page) == computing.verdict_of("debate", computing.DEBATE)
    button(page, "More figures").click()
    expect(page.locator(".kt-example [data-card]").first).to_be_visible()
    assert len(download(page, "Download CSV")[1]) > 10
    page.wait_for_selector("[data-page-kept]", state="attached")
    page.context.set_offline(True)
    other = computing.DEBATE.replace("players=5", "players=3")
    page.goto(f"en/dashboards/debate.html?{other}")
    assert finished(page) == computing.verdict_of("debate", other)
    faults.provoked.append("ERR_INTERNET_DISCONNECTED")


@pytest.mark.parametrize(("chapter", "name"), [("exchange", "staying"), ("odds", "winning")])
def test_a_chapter_moves_and_loads_the_engine_only_when_asked(new_page, exported, chapter, name):
    with web_space(exported) as space:
        page = new_page(f"{space.url}wiskunde/klas%204/")
        page.goto(f"en/analysis/{chapter}.html")
        expect(page.locator(".kt-plot .main-svg").first).to_be_visible()
        page.wait_for_selector("[data-page-kept]", state="attached")
        assert not [path for path in space.sent if "engine/" in path]
        button(page, re.compile("Play 1 ")).click()
        expect(verdict(page)).to_contain_text("of 1 ")
        button(page, "Play 10,000").click()
        expect(verdict(page)).to_have_text(computing.verdict_of(name, "rounds=10000"))
        page.context.close()


def test_a_long_run_uses_a_second_worker_and_ends_when_a_setting_changes(new_page, address):
    page, workers = new_page(address), []
    page.on("worker", lambda worker: workers.append(worker))
    page.goto("en/dashboards/find.html?players=7&changes=3")
    expect(verdict(page)).to_have_attribute("data-verdict", "running")
    while len(workers) < min(2, page.evaluate("navigator.hardwareConcurrency")):
        page.wait_for_event("worker")
    button(page, "Reset").click()
    expect(page.locator("[data-verdict=done]")).to_contain_text("Try")


def test_a_lesson_and_the_odds_of_a_hand_do_without_numpy(new_page, exported, built):
    with web_space(exported) as space:
        page = new_page(f"{space.url}wiskunde/klas%204/")
        lesson, name = plain_lesson(built, "president")
        page.goto(f"en/{name}")
        solve(page, lesson)
        assert space.asked["analysis.zip"] == 0
        page.goto("en/play/odds.html?hand=K+Q+7")
        finished(page)
        coached.ask_what_is_best(page)
        assert space.asked["analysis.zip"] and not space.asked["numpy.zip"]
        page.context.close()


def test_a_teacher_s_workbook_is_read_in_the_browser(new_page, address):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Zoë", "André", "Kim"], *[[1, 2, 3], [1, 3, 2]] * 6):
        book.active.append(row)
    book.save(file)
    page = new_page(address)
    page.goto("en/dashboards/games.html")
    page.locator("input[type=file]").set_input_files({"name": "4B.xlsx", "mimeType": "", "buffer": file.getvalue()})
    expect(page.locator("[data-verdict=done]")).to_contain_text("Zoë")


def test_best_play_under_other_rules_is_solved_beside_the_table(new_page, address):
    page = new_page(address)
    page.goto("en/play/odds.html?hand=T+9+7&dealer=%3F+T+7+3&dealer_stands=best&aces=one_low")
    assert finished(page) == computing.verdict_of("hand", page.url.partition("?")[2])
