"""A lesson, a match, a dashboard and a print, in Firefox and in WebKit."""

import base64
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

from kaarttafel.table.lessons import all_lessons
from tests.browser.site.visiting import BUTTONS, plain_lesson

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
