"""The export on a bad line, offline, on a full device, and while a new version comes."""

import io
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from kaarttafel.core.folders import PACKAGE
from kaarttafel.site.export import assembling, writing
from tests.browser.site.test_access import axe, faults_of  # noqa: F401
from tests.browser.site.visiting import page_with
from tests.browser.site.web_space import web_space

pytestmark = pytest.mark.slow

FOLDER = "wiskunde/klas%204/"
WASM = "pyodide.asm.wasm"
ALWAYS = 99
# What the engine of the second version says, and the first does not.
NEW_WORDS = "SECOND ENGINE"
LOOK_FOR_UPDATE = "navigator.serviceWorker.getRegistration().then((found) => found.update()).then(() => {})"


@pytest.fixture(scope="module")
def updated(gathered, tmp_path_factory):
    """The same web space after an update, with two more copies of that version: beside the first, and inside it."""
    engine = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(gathered["engine/kaarttafel.zip"])) as old, zipfile.ZipFile(engine, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name.endswith("catalog/table.toml"):
                content = re.sub(rb'(unknown_screen\b[^"]*")', rb"\1" + NEW_WORDS.encode(), content, count=1)
            new.writestr(name, content)
    changes = {"engine/kaarttafel.zip": engine.getvalue(), "engine/on-demand.bin": b"second"}
    changes["en/_static/book.js"] = gathered["en/_static/book.js"] + b"\nvar isSecond = true;\n"
    folder = tmp_path_factory.mktemp("updated")
    writing.write_folder(assembling.stamped(gathered | changes), folder / "wiskunde" / "klas 4")
    return folder


@pytest.fixture
def space(exported):
    with web_space(exported) as running:
        yield running


@pytest.fixture
def phone(new_page, space, faults):
    """A browser logs each download that fails, which is what these tests are about."""
    faults.provoked.append("Failed to load resource")
    return new_page(space.url + FOLDER, viewport={"width": 360, "height": 640})


def visit(page, address):
    page.goto(address)
    expect(page.locator(".whole-book[data-page-kept]")).to_be_attached()


def ask_hint(page):
    page.locator('[data-action="hint"]').first.click()


def expect_hint(page):
    expect(page.locator(".kt-status").first).to_have_attribute("data-tone", "hint")


def versions(page):
    """Whether the page, its script and its engine are of the second version."""
    return page.evaluate(
        """async (words) => [
          document.documentElement.dataset.version,
          "isSecond" in window,
          (await kaarttafelHost.present({screen: "none"}, site)).error.includes(words),
        ]""",
        NEW_WORDS,
    )


def version_in(folder):
    return (folder / "wiskunde/klas 4/version.txt").read_text()


def until(page, condition):
    """`wait_for_function` takes a promise for true."""
    page.evaluate(f"""async () => {{
      const registration = await navigator.serviceWorker.getRegistration();
      for (const end = Date.now() + 60_000; !({condition}); await new Promise((done) => setTimeout(done, 50)))
        if (Date.now() > end) throw new Error({json.dumps(condition)});
    }}""")


def test_a_tap_waits_through_two_cuts_and_nothing_moves(phone, space, axe):  # noqa: F811
    space.resumes, space.faults[WASM] = True, ["cut", "cut", "hold"]
    phone.goto("en/index.html")
    line, card = phone.get_by_role("progressbar"), phone.locator("[data-card]").first
    expect(line).to_have_attribute("aria-valuenow", re.compile(r"^[6-9]\d$"))
    expect(phone.locator(".page-notice")).to_have_count(0)
    place = card.evaluate("(card) => card.getBoundingClientRect().top")
    assert faults_of(phone, axe) == []
    assert card.evaluate("(card) => (document.querySelector('.loading-line').remove(), card.offsetParent)")
    assert card.evaluate("(card) => card.getBoundingClientRect().top") == place
    ask_hint(phone)
    expect(phone.locator(".page-notice")).to_contain_text(re.compile(r"still loading.*\d\d%"))
    space.released.set()
    expect_hint(phone)
    expect(phone.locator(".page-notice, .loading-line")).to_have_count(0)
    assert space.asked[WASM] == 3 and space.resumed[WASM]
    assert not space.asked["plotly.min.js"]


def test_each_lasting_failure_is_named_and_the_tap_outlives_them_all(phone, space):
    space.faults["python_stdlib.zip"] = [404] * ALWAYS
    phone.goto("nl/index.html")
    ask_hint(phone)
    notice = phone.locator(".page-notice[role=alert]")
    expect(notice).to_contain_text("engine/python_stdlib.zip ontbreekt")
    for fault, words in [("portal", "inloggen op deze wifi"), ("cut", "Controleer je verbinding")]:
        space.faults["python_stdlib.zip"] = [fault] * ALWAYS
        notice.get_by_role("button", name="Probeer opnieuw").click()
        expect(notice).to_contain_text(words)
    space.faults.clear()
    notice.get_by_role("button", name="Probeer opnieuw").click()
    expect_hint(phone)


def test_closing_the_notice_gives_the_table_back(phone, space, axe):  # noqa: F811
    space.faults["worker.js"] = [503] * ALWAYS
    phone.goto("en/index.html")
    ask_hint(phone)
    expect(phone.locator(".page-notice")).to_contain_text("could not be downloaded")
    assert faults_of(phone, axe) == []
    phone.get_by_role("button", name="Close").click()
    expect(phone.locator(".kt-status").first).to_contain_text("could not be loaded")
    expect(phone.locator(".page-notice, [data-busy]")).to_have_count(0)


def test_a_stalled_chart_library_is_asked_for_again_and_has_every_kind_of_chart(phone, space, built):
    space.faults["plotly.min.js"] = ["stall"]
    phone.clock.install()
    phone.goto("en/" + page_with(built, 'class="plot"'))
    expect(phone.locator(".plot [role=progressbar]").first).to_have_attribute("aria-valuenow", re.compile("49|50"))
    phone.locator("article details:has(.plot)").evaluate_all("(folds) => folds.forEach((fold) => (fold.open = true))")
    phone.locator(".plot:visible").first.scroll_into_view_if_needed()
    expect(phone.locator(".plot:visible [role=progressbar]").first).to_be_in_viewport()
    phone.clock.run_for(16_000)
    expect(phone.locator(".plot .main-svg").first).to_be_attached()
    assert space.asked["plotly.min.js"] == 2

    every_kind = {path.stem[1:] for path in (assembling.frame.plotly_script().parents[1] / "graph_objs").glob("_*.py")}
    code = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    pages = "".join(path.read_text(encoding="utf-8") for path in (built / "en").rglob("*.html"))
    drawn = set(re.findall(r'"type": ?"(\w+)"', code + "".join(re.findall(r'"data":.*?"layout"', pages)))) & every_kind
    assert {"bar", "heatmap", "scatter"} <= drawn <= set(phone.evaluate("Object.keys(Plotly.PlotSchema.get().traces)"))


def test_a_page_whose_script_is_cut_reloads_and_at_last_says_so(new_page, space, faults):
    page = new_page(space.url + FOLDER, service_workers="block")
    space.faults["table.js"] = ["cut"] * ALWAYS
    page.goto("en/index.html", wait_until="commit")
    expect(page.locator(".page-notice")).to_contain_text("did not arrive in full")
    assert space.asked["index.html"] == 3
    space.faults.clear()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("[data-card]").first).to_be_visible()
    faults.provoked.append("Failed to load resource")


def test_a_browser_that_is_too_old_gets_one_line_and_no_download(phone, space):
    phone.add_init_script("delete WebAssembly.Tag")
    visit(phone, "en/index.html")
    expect(phone.get_by_text("too old")).to_have_count(1)
    expect(phone.locator(".page-notice button")).to_have_text(["Close"])
    assert not space.asked[WASM]


def test_what_was_visited_works_offline_and_the_rest_says_so(phone, space, built):
    space.cache_control = "no-store"
    chapter = "en/" + page_with(built, 'class="plot"')
    visit(phone, "en/dashboards/hand.html")
    expect(phone.locator(".kt-plot .main-svg").first).to_be_attached()
    expect(phone.locator(".loading-line")).to_have_count(0)
    visit(phone, chapter)
    expect(phone.locator(".plot .main-svg").first).to_be_attached()

    assert [space.asked[name] for name in (WASM, "plotly.min.js")] == [1, 1]
    space.is_down = True
    phone.reload()
    expect(phone.locator(".plot .main-svg").first).to_be_attached()
    phone.goto("en/dashboards/hand.html?hand=K+Q+8&dealer_stands=27")
    expect(phone.locator(".kt-plot").first).to_contain_text("−0.652")
    phone.goto("en/search.html?q=joker")
    expect(phone.locator("ul.search a").first).to_be_visible()
    phone.goto("nl/play/match.html")
    expect(phone.locator("h1")).to_have_text("Geen verbinding")
    phone.go_back()
    expect(phone.locator("ul.search a").first).to_be_visible()
    phone.goto("./?class=4B")
    ask_hint(phone)
    expect_hint(phone)


def test_the_whole_book_is_kept_once_there_is_room(phone, space, exported):
    space.cache_control = "no-store"
    visit(phone, "en/search.html")
    tools, origin = phone.context.new_cdp_session(phone), space.url.rstrip("/")
    assert tools.send("Page.getAppManifest")["errors"] == []
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 6e6})
    phone.locator("#menu").click()
    offer = phone.locator(".whole-book")
    offer.get_by_role("button", name=re.compile(r"Keep the whole book on this device \(\d\d(\.\d)?\sMB\)")).click()
    expect(offer).to_contain_text(re.compile(r"no room for the rest of the book, which takes \d\d"))

    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    space.faults["kaarttafel.zip"] = ["hold"]
    offer.get_by_role("button", name="Try again").click()
    expect(offer.get_by_role("progressbar")).to_be_visible()
    space.released.set()
    expect(offer).to_contain_text("The whole book is on this device")

    space.is_down = True
    site = exported / "wiskunde/klas 4"
    names = [path.relative_to(site).as_posix() for path in site.glob("[en][nl]/**/*.html")] + ["engine/on-demand.bin"]
    sizes = "(names) => Promise.all(names.map(async (name) => (await (await fetch(site.root + name)).blob()).size))"
    assert phone.evaluate(sizes, names) == [(site / name).stat().st_size for name in names]
    phone.goto("nl/play/match.html")
    phone.locator('[data-action="start"]').click()
    expect(phone.locator("[data-card]").first).to_be_visible()


def test_a_new_version_waits_for_the_game_and_the_other_tab_and_then_comes_whole(phone, space, exported, updated):
    def hand():
        expect(phone.locator("[data-card]").first).to_be_visible()
        return phone.locator("[data-card]").evaluate_all("(cards) => cards.map((card) => card.dataset.card)")

    old, new = [version_in(exported), False, False], [version_in(updated), True, True]
    visit(phone, "en/play/match.html")
    phone.locator('[data-action="start"]').click()
    dealt = hand()
    phone.evaluate("fetch(site.root + 'engine/on-demand.bin')")

    space.folder, space.faults["on-demand.bin"] = updated, [404] * ALWAYS
    other = phone.context.new_page()
    visit(other, "en/search.html")
    # A version that is only half uploaded is not taken.
    other.evaluate(LOOK_FOR_UPDATE)
    until(other, "!registration.installing")
    until(other, "!registration.waiting")
    space.faults.clear()
    other.evaluate(LOOK_FOR_UPDATE)
    until(other, "registration.waiting")
    other.reload()
    assert other.evaluate("document.documentElement.dataset.version") == old[0]
    other.close()
    phone.reload()
    assert (versions(phone), hand()) == (old, dealt)

    space.is_down = True
    visit(phone, "en/search.html")
    until(phone, "!registration.waiting && registration.active.state === 'activated'")
    visit(phone, "en/play/match.html")
    assert (versions(phone), hand()) == (new, dealt)
    assert phone.evaluate("fetch(site.root + 'engine/on-demand.bin').then((answer) => answer.text())") == "second"
    kept = phone.evaluate("async () => (await (await caches.open((await caches.keys())[0])).keys()).map((r) => r.url)")
    assert len(kept) == len({address.partition("?")[0] for address in kept})


@pytest.mark.parametrize("has_https", [True, False])
def test_an_old_page_never_gets_the_new_engine(new_page, space, updated, has_https):
    school = {"base_url": f"http://school.test/{FOLDER}", "proxy": {"server": space.url}}
    page = new_page(space.url + FOLDER) if has_https else new_page(**school)
    # The search page starts no engine, so that the web space changes between a page and its engine.
    visit(page, "en/search.html") if has_https else page.goto("en/search.html")
    space.folder = updated
    page.evaluate("kaarttafelHost.start(site)")
    with page.expect_navigation():
        page.get_by_role("button", name="Load the new version").click()
    assert versions(page) == [version_in(updated), True, True]
    page.context.close()


def test_copies_on_one_host_keep_their_own_version(phone, space, exported, updated, tmp_path):
    first, second = (folder / "wiskunde/klas 4" for folder in (exported, updated))
    for path in first.iterdir():
        (tmp_path / path.name).symlink_to(path)
    (tmp_path / "inside").symlink_to(second)
    space.folder, space.cache_control = tmp_path, "no-store"
    copies = {f"{space.url}en/search.html": exported, f"{space.url}inside/en/search.html": updated}
    for address in [*copies, *copies]:
        visit(phone, address)
    space.is_down = True
    for address, folder in copies.items():
        phone.goto(address)
        found = phone.evaluate("[document.documentElement.dataset.version, 'isSecond' in window]")
        assert found == [version_in(folder), folder is updated]
