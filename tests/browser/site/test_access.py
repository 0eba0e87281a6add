"""Every page and dashboard, on a phone: axe-core finds nothing serious, and nothing sticks out."""

import os
from fnmatch import fnmatch
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kaarttafel.core.folders import sources
from kaarttafel.site import edition, npm

PHONE = {"width": 360, "height": 740}
CHOSEN = os.environ.get("KAARTTAFEL_PAGES", "*").split()
PAGES = [page for page in edition.pages() if any(fnmatch(page, pattern) for pattern in CHOSEN)]
DASHBOARDS = sorted(path.stem for path in (sources() / "notebooks").glob("*.ipynb"))
# Twin pages have the same parts in the same colours, so each edition stands for one of the two looks.
LOOKS = pytest.mark.parametrize(("lang", "scheme"), [("en", "light"), ("nl", "dark")])

FAULTS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  const faults = violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`));
  const { scrollWidth, clientWidth } = document.documentElement;
  return scrollWidth > clientWidth ? [...faults, `${scrollWidth} px wide`] : faults;
}"""


@pytest.fixture(scope="session")
def axe():
    return npm.fetched(Path(__file__).parent, "axe-core") / "axe.min.js"


def faults_of(page, axe):
    page.add_script_tag(path=axe)
    return page.evaluate(FAULTS)


def settle(page):
    folds = "details.sd-dropdown, details.code, .house-rule:first-of-type details"
    page.evaluate("(folds) => document.querySelectorAll(folds).forEach((fold) => fold.open = true)", folds)
    page.evaluate("document.querySelector('.kt-details[aria-expanded=false]')?.click()")
    undrawn = ".kaarttafel:not(details:not([open]) *) > script, [data-busy], :is(.plot, .kt-plot):not(:has(.main-svg))"
    page.wait_for_function("(undrawn) => !document.querySelector(undrawn)", arg=undrawn)


@pytest.mark.slow
@LOOKS
@pytest.mark.parametrize("name", [*PAGES, "dashboards", "search", *(f"dashboards/{name}" for name in DASHBOARDS)])
def test_a_page_is_open_to_all(new_page, axe, name, lang, scheme):
    page = new_page(viewport=PHONE, color_scheme=scheme, reduced_motion="reduce")
    page.goto(f"/{lang}/{name}.html")
    settle(page)
    assert faults_of(page, axe) == []


@pytest.mark.slow
@LOOKS
@pytest.mark.parametrize("name", DASHBOARDS)
def test_a_dashboard_is_open_to_all(new_page, axe, name, lang, scheme):
    page = new_page(viewport=PHONE, color_scheme=scheme, reduced_motion="reduce")
    page.goto(f"/dashboards/{name}?lang={lang}")
    expect(page.locator("#rendered_cells .js-plotly-plot .main-svg").first).to_be_visible()
    page.locator(".kt-controls :is([aria-expanded], summary)").first.click()
    assert page.title() == f"{page.locator('h1').text_content()} · Kaarttafel"
    assert faults_of(page, axe) == []


@LOOKS
def test_the_contents_are_open_to_all_on_a_laptop(new_page, axe, lang, scheme):
    page = new_page(color_scheme=scheme, reduced_motion="reduce")
    page.goto(f"/{lang}/")
    settle(page)
    expect(page.locator("#contents")).to_be_visible()
    assert faults_of(page, axe) == []


def test_the_check_notices_a_nameless_button_and_a_wide_page(new_page, axe):
    page = new_page(viewport=PHONE)
    page.goto("/en/dashboards.html")
    page.evaluate("document.querySelector('article').innerHTML += '<button style=\"width: 500px\"></button>'")
    nameless, wide = faults_of(page, axe)
    assert nameless.startswith("button-name")
    assert wide.endswith("px wide")
