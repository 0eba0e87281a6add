"""The export, on a plain file server, under a sub-path."""

import json
import re

import pytest
from playwright.sync_api import expect

from kaarttafel.site.export.writing import export
from tests.browser import coached
from tests.browser.site.visiting import hosted, page_with, plain_lesson, solve, solve_by_hints

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def address(built, tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    export(built, folder / "wiskunde" / "klas 4")
    with hosted(folder) as host:
        yield f"{host}wiskunde/klas%204/"


@pytest.mark.parametrize(("game", "lang"), [("president", "en"), ("thirty-one", "nl")])
def test_a_lesson_of_each_game_can_be_solved(new_page, address, built, game, lang):
    lesson, name = plain_lesson(built, game)
    page = new_page(address)
    page.goto(f"{lang}/{name}")
    solve(page, lesson)


def test_a_puzzle_is_drawn_from_play_and_solved(new_page, address):
    page = new_page(address, reduced_motion="reduce")
    page.goto("nl/president/puzzles-endless.html?class=4B")
    solve_by_hints(page.locator("article .kaarttafel"))


@pytest.mark.parametrize("ask", [coached.ask_what_is_best, coached.review_a_round_of_passing])
def test_advice_and_a_review_are_given_and_say_that_they_are_rough(new_page, address, ask):
    page = new_page(address)
    ask(page)
    expect(page.locator(".kaarttafel")).to_contain_text("This is a rough answer")


def test_every_tool_starts_and_a_shared_link_gets_its_qr_code(new_page, address, built):
    page = new_page(address)
    page.goto("en/play/match.html")
    pages = "".join(tool.read_text(encoding="utf-8") for tool in (built / "en/play").glob("*.html"))
    tools = set(re.findall(r'data-screen="(\w+)"', pages))
    assert "match" in tools
    for screen in tools:
        answer = page.evaluate("(screen) => kaarttafelHost.present({screen, lang: 'nl'}, site)", screen)
        assert answer["view"]["blocks"], screen
    elsewhere = "engine.worker.postMessage({number: 0, call: 'share', values: ['nl/', 'https://a.example/']})"
    shared = json.loads(
        page.evaluate(f"new Promise((resolve) => {{ engine.waiting.set(0, {{resolve}}); {elsewhere} }})")
    )
    assert (shared["address"], shared["qr"][0][:7]) == ("https://a.example/nl/", "1111111")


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


def test_charts_are_drawn_and_a_dashboard_explains_how_to_start_it(new_page, address, built):
    page = new_page(address)
    page.goto("nl/" + page_with(built, 'class="plot"'))
    expect(page.locator(".plot .main-svg").first).to_be_attached()
    page.goto("nl/" + page_with(built, "dashboard-link"))
    page.goto(page.locator("a.dashboard-link").first.get_attribute("href"))
    expect(page.locator("article")).to_contain_text("python run.py")
    page.goto("dashboards/hand?lang=nl")
    expect(page.locator("h1")).to_have_text("Dashboards draaien op je eigen computer")
