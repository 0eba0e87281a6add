"""A lesson, a match, a dashboard and a print, in Firefox and in WebKit."""

import base64
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from kaarttafel.analysis import thirty_one
from kaarttafel.table.lessons import all_lessons
from kaarttafel.thirty_one import Rules as Rules31
from tests.browser import coached
from tests.browser.site import computing
from tests.browser.site.visiting import BUTTONS, page_with, plain_lesson
from tests.browser.site.web_space import web_space

READY = ':not([aria-disabled="true"], [data-busy] *)'
CHART = ".js-plotly-plot .main-svg .xtick"


@pytest.fixture(scope="module")
def display():
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24"], stdout=subprocess.PIPE
    ) as screen:
        # WebKit's own sandbox needs user namespaces, which a container does not have.
        own = {"WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1"} if os.geteuid() == 0 else {}
        yield {**os.environ, "DISPLAY": f":{int(screen.stdout.readline())}", "LANG": "C.UTF-8", **own}
        screen.terminate()


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request, display):
    if request.param == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
        running = webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"), env=display))
    else:
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=display)
        running = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
    running.set_window_size(1280, 900)
    yield running
    running.quit()


def until(driver, condition):
    return WebDriverWait(driver, 90, 0.1, [StaleElementReferenceException]).until(lambda _: condition())


def every(driver, selector):
    return driver.find_elements(By.CSS_SELECTOR, selector)


def one(driver, selector):
    return until(driver, lambda: every(driver, selector))[0]


def press(driver, selector):
    until(driver, lambda: one(driver, f"{selector}{READY}").send_keys(Keys.SPACE) or True)


@pytest.mark.parametrize("game", ["president", "thirty-one"])
def test_a_lesson_is_solved(driver, server, built, game):
    name, page = plain_lesson(built, game)
    driver.get(f"{server.url}en/{page}")
    table = f'[data-lesson="{name}"]'
    driver.execute_script("arguments[0].scrollIntoView()", one(driver, table))
    for move in all_lessons()[name].solution:
        one(driver, f'{table} [data-action="hint"]{READY}')
        for card in () if move in BUTTONS else move.split():
            press(driver, f'{table} [data-card="{card}"]')
        press(driver, f'{table} [data-action="{move if move in BUTTONS else "play"}"]')
    assert one(driver, f"{table}[data-solved] [role=status]").text


def test_the_export_outlives_a_cut_and_then_works_offline(driver, exported, built):
    chapter = page_with(built, 'class="plot"')
    with web_space(exported) as space:
        root = f"{space.url}wiskunde/klas%204/"
        space.resumes, space.cache_control, space.faults["pyodide.asm.wasm"] = True, "no-store", ["cut"]
        for space.is_down in (False, True):
            driver.get(f"{root}en/index.html")
            press(driver, '[data-action="hint"]')
            one(driver, '.kaarttafel:not([data-busy]) [role=status][data-tone="hint"]')
            one(driver, "[data-page-kept]")
            driver.get(f"{root}en/{chapter}")
            one(driver, CHART)
            one(driver, "[data-page-kept]")
        driver.get(f"{root}nl/play/match.html")
        assert one(driver, "h1").text == "Geen verbinding"


def test_the_export_settles_a_debate_reviews_a_round_and_gives_the_edge_of_two_decks(driver, exported, tmp_path):
    def text(selector):
        return driver.execute_script("return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    with web_space(exported) as space:
        root = f"{space.url}wiskunde/klas%204/en/"
        driver.get(f"{root}dashboards/debate.html?{computing.DEBATE}")
        expected = computing.verdict_of("debate", computing.DEBATE)
        until(driver, lambda: text("[data-verdict=done]") == expected)

        driver.get(f"{root}play/records.html")
        (record := tmp_path / "round.json").write_text(json.dumps(coached.round_of_passing().record()))
        one(driver, "input[type=file]").send_keys(str(record))
        press(driver, '[data-action="coach"]')
        until(driver, lambda: "Better:" in text(".kaarttafel") and "hurt" in text(".kaarttafel"))
        assert "rough answer" not in text(".kaarttafel")

        # The first of its studies. All of them take minutes.
        driver.get(f"{root}dashboards/edge.html?decks=2&hides=last&dealer_stands=25")
        edge = thirty_one.edge({"decks": 2}, hides="last", dealer_stands=25)
        with_bets = f"wins {100 * edge.betting(Rules31()).per_hand:.1f} chips per 100 hands"
        until(driver, lambda: with_bets in text("[data-verdict]"))
        assert f"wins {100 * edge.player_ev:.2f} chips per 100 bet" in text("main")
        addresses = driver.execute_script("return performance.getEntriesByType('resource').map((one) => one.name)")
        assert all(address.removeprefix("blob:").startswith(space.url) for address in addresses)
        driver.get("about:blank")


def test_a_match_is_played_and_survives_a_reload(driver, server):
    def hand():
        return driver.execute_script("return [...document.querySelectorAll('[data-card]')].map((c) => c.dataset.card)")

    driver.get(f"{server.url}nl/play/match.html")
    press(driver, '[data-action="start"]')
    dealt = left = until(driver, hand)
    while left == dealt:
        press(driver, '[data-action="hint"]')
        one(driver, f'[data-action="hint"]{READY}')
        marked = [card.get_attribute("data-card") for card in every(driver, "[data-card][data-marked]")]
        for card in marked:
            press(driver, f'[data-card="{card}"]')
        press(driver, f'[data-action="{"play" if marked else "pass"}"]')
        one(driver, ".kaarttafel:not([data-busy])")
        left = [card for card in dealt if card not in marked]
    driver.refresh()
    assert until(driver, lambda: hand() == left)


def test_a_dashboard_answers_a_change(driver, server):
    def chart():
        return driver.execute_script("return document.querySelector('#rendered_cells .kt-plot')?.textContent ?? ''")

    driver.get(f"{server.url}dashboards/hand?lang=en&dealer_stands=27")
    until(driver, chart)
    # The boxes show once the opening view has gone. If that happened halfway through them, the second would seem first.
    until(driver, lambda: not every(driver, "#opening"))
    cards = until(driver, lambda: [box for box in every(driver, "#rendered_cells input") if box.is_displayed()])[0]
    cards.send_keys(Keys.END, Keys.BACKSPACE * 20, "K Q 8")
    assert until(driver, lambda: "−0.652" in chart())


def printed(driver, display, address, selector, folder):
    """The page's words on paper."""
    file = folder / "page.pdf"
    if driver.name == "firefox":
        driver.get(address)
        one(driver, selector)
        file.write_bytes(base64.b64decode(driver.print_page()))
    else:
        script = Path(__file__).with_name("print_in_webkit.py")
        subprocess.run(["/usr/bin/python3", "-I", script, address, selector, file], env=display, check=True)
    return " ".join(subprocess.run(["pdftotext", "-layout", file, "-"], capture_output=True, text=True).stdout.split())


def test_a_printed_chapter_has_its_folded_answers(driver, display, server, tmp_path):
    address = f"{server.url}en/analysis/odds.html"
    words = printed(driver, display, address, CHART, tmp_path)
    driver.get(address)
    answers = [part.get_property("textContent") for part in every(driver, "details.answer:not([open]) > p")]
    assert answers
    for answer in answers:
        assert " ".join(answer.split()[:4]) in words


def test_a_printed_chart_has_the_whole_of_its_axis(driver, display, server, tmp_path):
    address, drawn = f"{server.url}dashboards/edge?lang=en", f"#rendered_cells {CHART}"
    words = printed(driver, display, address, drawn, tmp_path)
    driver.get(address)
    until(driver, lambda: every(one(driver, "#rendered_cells .kt-plot"), ".xtick"))
    ticks = [tick.get_property("textContent") for tick in every(one(driver, "#rendered_cells .kt-plot"), ".xtick")]
    assert len(ticks) > 2 and " ".join(ticks) in words
