"""The site in the oldest browsers that the README names, by MDN's data on what each can do.

Nobody can run those here. So Chromium plays with every newer function taken away, which also tries the scripts of
Voilà, anywidget and Plotly; and the syntax and the styles, which cannot be taken away, are read.
"""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kaarttafel.core.folders import PACKAGE, sources
from kaarttafel.site import npm
from tests.browser.site.visiting import plain_lesson, solve

OLDEST = {"safari_ios": (16, 0), "safari": (16, 0), "chrome": (112,), "firefox": (121,)}
# Without these a page looks a little plainer, and works the same.
ONLY_POLISH = {
    *("forced-color-adjust", "print-color-adjust", "text-size-adjust"),
    *("page", "scrollbar-width", "text-wrap", "user-select", "zoom"),
}

AGEING = """(names) => {
  for (const [holder, member] of names) {
    const found = globalThis[holder];
    if (!member) delete globalThis[holder];
    else if (member.endsWith("_static")) delete found?.[member.slice(0, -7)];
    else if (member in (found?.prototype ?? {})) delete found.prototype[member];
    else if (found) delete found[member];
  }
}"""


@pytest.fixture(scope="module")
def data():
    return json.loads((npm.fetched(Path(__file__).parent, "@mdn/browser-compat-data") / "data.json").read_bytes())


def is_too_new(feature, browsers=OLDEST):
    def has(statement, oldest):
        added = statement["version_added"]
        if not added or added == "preview" or {"flags", "prefix", "alternative_name"} & statement.keys():
            return False
        return tuple(map(int, added.lstrip("≤").split("."))) <= (*oldest, 0)

    support = feature.get("__compat", {}).get("support", {})
    statements = {name: found if isinstance(found := support[name], list) else [found] for name in browsers if support}
    return not all(any(has(one, OLDEST[name]) for one in statements[name]) for name in statements)


@pytest.fixture
def old_page(new_page, data):
    names = []
    for holder, feature in (data["api"] | data["javascript"]["builtins"]).items():
        members = [member for member, part in feature.items() if member != "__compat" and is_too_new(part, ["safari"])]
        names += [[holder, ""]] if is_too_new(feature, ["safari"]) else [[holder, member] for member in members]
    page = new_page()
    page.add_init_script(f"({AGEING})({json.dumps(names)})")
    return page


def test_a_lesson_needs_no_newer_function(old_page, built):
    name, page = plain_lesson(built, "president")
    old_page.goto(f"/en/{page}")
    assert old_page.evaluate("[AbortSignal.any, Object.groupBy, [].at].map(Boolean)") == [False, False, True]
    solve(old_page, name)


@pytest.mark.parametrize("name", sorted(path.stem for path in (sources() / "notebooks").glob("*.ipynb")))
def test_a_dashboard_needs_no_newer_function(old_page, name):
    old_page.goto(f"/dashboards/{name}")
    expect(old_page.locator("#rendered_cells .js-plotly-plot").first).to_be_visible()


def test_no_script_of_a_dashboard_has_syntax_that_safari_16_cannot_read(new_page):
    page, scripts = new_page(), []
    page.on("response", lambda answer: answer.request.resource_type == "script" and scripts.append(answer))
    page.goto("/dashboards/edge")
    expect(page.locator("#rendered_cells .js-plotly-plot").first).to_be_visible()
    texts = {answer.url: answer.text() for answer in scripts if answer.url.startswith("http")}
    texts |= {path.name: path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.js")}
    # A look behind in a pattern and a class's static block came with 16.4.
    newer = {name: re.findall(r".{0,30}(?:\(\?<[=!]|\bstatic\s*\{).{0,30}", text) for name, text in texts.items()}
    assert {name: found for name, found in newer.items() if found} == {}


def test_no_style_needs_a_newer_browser(data):
    css, newer = data["css"], set()
    functions = css["types"] | css["types"]["color"]
    for path in PACKAGE.rglob("*.css"):
        text = re.sub(r"/\*.*?\*/", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
        for pattern, features in (
            (r"[{;]\s*([a-z-]+)\s*:[^;{}]*[;}]", css["properties"]),
            (r":([a-z-]+)", css["selectors"]),
            (r"@([a-z-]+)", css["at-rules"]),
            (r"[\s,(:]([a-z-]+)\(", functions),
        ):
            used = set(re.findall(f"(?={pattern})", text)) & features.keys()
            newer |= {(path.name, name) for name in used - ONLY_POLISH if name[0] != "-" and is_too_new(features[name])}
        newer |= {(path.name, "nesting")} if re.search(r"[{;]\s*&", text) else set()
    assert not newer, str(sorted(newer))
