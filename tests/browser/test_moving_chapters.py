"""A reader plays rounds in a chapter, and asks a debate's questions on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.dashboards import button, finished, verdict

PHONE = {"width": 360, "height": 640}
NOTE_VERDICTS = """() => {
  const status = document.querySelector("[data-verdict]");
  window.said = new Set();
  new MutationObserver(() => said.add(status.textContent)).observe(status, { subtree: true, characterData: true });
}"""
# Overdue frames are skipped. With a clock that only timers advance, a busy machine has none.
STEADY_CLOCK = """() => {
  let now = performance.now();
  const wait = setTimeout;
  performance.now = () => now;
  window.setTimeout = (then, ms = 0) => {
    const end = now + ms;
    return wait(() => then((now = Math.max(now, end))), ms);
  };
}"""


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_hundred_rounds_grow_unless_the_reader_wants_less_motion(new_page, motion):
    page, asked = new_page(reduced_motion=motion), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/en/analysis/exchange.html")
    expect(page.locator("[data-watched] .kt-laid .kt-card")).to_have_count(4)
    assert not [url for url in asked if "/api/" in url]
    page.evaluate(NOTE_VERDICTS)
    page.evaluate(STEADY_CLOCK)
    page.get_by_role("button", name="Play 100", exact=True).click()
    expect(verdict(page)).to_contain_text("of 100 rounds")
    counted = [words for words in page.evaluate("[...said]") if "stayed" in words]
    assert len(counted) == 1 if motion == "reduce" else len(counted) > 3, counted
    page.get_by_role("slider", name="Players").press("ArrowRight")
    expect(page.locator(".kt-plot").first).to_contain_text("Pure luck: 20%")


def test_the_stored_picture_stands_in_on_paper_and_without_an_engine(page, faults):
    page.goto("/nl/analysis/odds.html")
    moving, still = page.locator("[data-watched]"), page.locator(".tag_still .main-svg").first
    button(page, "Speel 1 ronde").click()
    expect(verdict(page)).to_contain_text("van 1 ronde")
    expect(still).to_be_hidden()
    page.emulate_media(media="print")
    expect(still).to_be_visible()
    expect(moving).to_be_hidden()
    page.emulate_media(media="screen")
    page.route("**/api/report*", lambda route: route.abort())
    button(page, "Speel 1 ronde").click()
    expect(still).to_be_visible()
    faults.provoked.append("ERR_FAILED")


def test_a_chapter_that_is_opened_from_disk_has_only_its_stored_picture(new_page, built):
    page = new_page(built.as_uri())
    page.goto((built / "en/analysis/exchange.html").as_uri())
    expect(page.locator("[data-frozen]")).to_be_hidden()
    expect(page.locator(".tag_still .finding")).to_be_visible()
    expect(page.get_by_text("Play a few rounds")).to_be_hidden()


def test_on_a_phone_a_question_gets_one_sentence_and_one_chart(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/nl/dashboards/debate.html")
    question = button(page, "Helpt de revolutie de klootzak?")
    expect(question).to_be_in_viewport(ratio=1)
    question.click()
    expect(verdict(page)).to_contain_text("met 4 spelers haalt de klootzak")
    expect(verdict(page)).to_be_in_viewport(ratio=1)
    expect(question).to_have_attribute("aria-pressed", "true")
    assert "question=revolution" in page.url
    charts = page.locator(".kt-plot:visible")
    expect(charts).to_have_count(1)
    expect(page.locator(".kt-example")).to_be_hidden()
    button(page, "Meer cijfers").click()
    expect(charts.last.locator(".scatterlayer .point").first).to_be_visible()
    expect(page.locator(".kt-example [data-card]").first).to_be_visible()


def test_another_rule_brings_their_rules_in_view_and_they_stay_open(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/nl/dashboards/debate.html?precision=quick")
    button(page, "Een andere regel").click()
    expect(page.locator("summary", has_text="Hun regels")).to_be_in_viewport(ratio=1)
    search = page.get_by_role("textbox", name="Zoek een andere regel")
    search.fill("revolutie")
    page.get_by_role("checkbox", name="Revolutie", exact=True).press("Space")
    expect(verdict(page)).to_contain_text("Met hun regels (Revolutie)")
    expect(search).to_be_visible()


def test_a_class_never_sees_the_rude_question(page):
    held = []
    page.route("**/api/report*", lambda route: held.append(route))
    page.goto("/nl/dashboards/debate.html?class=4B&precision=quick")
    while not held:
        page.wait_for_timeout(50)
    assert "klootzak" not in page.locator("main").inner_text().lower()
    page.unroute("**/api/report*")
    expect(button(page, "Helpt de revolutie de bedelaar?")).to_be_visible()
    assert "president" in finished(page)
