import re
from itertools import product

import pytest
from playwright.sync_api import expect

from kaarttafel.words import LANGUAGES


def test_an_answer_and_its_chart_wait_for_a_guess_and_then_stand_beside_it(page):
    page.goto("/nl/analysis/exchange.html")
    answer, form = page.locator("details.answer").first, page.locator(".guessing").first
    expect(answer.locator(".finding")).to_be_hidden()
    form.get_by_role("slider").fill("35")
    form.get_by_role("button").click()
    expect(answer.locator(".beside dd")).to_have_text(["35%", answer.locator("strong").first.inner_text()])
    expect(answer.locator(".plot .bars .point")).to_have_count(6)
    expect(answer.locator(".plot .bars .point").last).to_be_visible()
    expect(answer.get_by_text("startgetal")).to_be_hidden()
    answer.locator(".basis summary").click()
    expect(answer.get_by_text("startgetal")).to_be_visible()

    page.goto("/en/analysis/exchange.html")
    expect(answer.locator(".beside dd").first).to_have_text("35%")


def test_a_claim_is_guessed_by_choosing(page):
    page.goto("/en/analysis/claims.html")
    page.locator(".guessing").nth(3).get_by_role("button", name="Partly true").click()
    expect(page.locator(".beside dd")).to_have_text(["Partly true", "False"])


def test_the_link_of_a_lesson_plan_gives_a_class_one_deal_and_another_class_another(page, new_page):
    def link_for(name):
        page.goto("/nl/teachers/sampling.html")
        page.fill(".class-link input", name)
        page.press(".class-link input", "Enter")
        return page.locator(".class-link .made a[href]").get_attribute("href")

    def cards_at(link):
        pupil = new_page()
        with pupil.expect_response(lambda response: '"screen":"match"' in (response.request.post_data or "")) as dealt:
            pupil.goto(link)
        expect(pupil.locator("h1")).to_contain_text("Werkblad")
        return dealt.value.json()["state"]

    ours, theirs = link_for("5V"), link_for("4H")
    assert cards_at(ours) == cards_at(ours) != cards_at(theirs)


@pytest.mark.parametrize("lesson", ["chance", "sampling"])
def test_a_printed_worksheet_has_room_to_write_and_no_table(page, lesson):
    page.goto(f"/en/teachers/{lesson}-worksheet.html")
    expect(page.locator("article .kaarttafel:visible")).to_have_count(2)
    page.emulate_media(media="print")
    expect(page.locator("article :is(.kaarttafel, textarea):visible")).to_have_count(0)
    expect(page.get_by_text("Name:")).to_be_visible()
    expect(page.locator(".answer-lines").last).to_be_visible()
    for lang, paper in product(("en", "nl"), ("A4", "Letter")):
        page.goto(f"/{lang}/teachers/{lesson}-worksheet.html")
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2, (lang, paper)


@pytest.mark.parametrize("name", ["index.html", "look-up/glossary.html", "president/house-rules.html#rule-chores"])
def test_a_page_keeps_the_rude_title_from_a_class(page, name):
    page.goto(f"/nl/{name}")
    assert "klootzak" in page.inner_text("article").lower()
    page.goto(f"/nl/{name}".replace(".html", ".html?class=4B"))
    assert "klootzak" not in page.inner_text("article").lower()


def test_a_worksheet_does_not_lead_a_class_to_the_answers(page):
    links = page.locator("a[href$='-answers.html']:visible")
    page.goto("/nl/teachers/sampling-worksheet.html")
    expect(links).to_have_count(3)
    page.goto("/nl/teachers/sampling-worksheet.html?class=4B")
    expect(links).to_have_count(0)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", ["chance", "sampling"])
def test_a_class_is_offered_the_worksheets_and_no_other_page_for_teachers(page, lang, lesson):
    page.goto(f"/{lang}/teachers/{lesson}-worksheet.html?class=4A")
    offered = page.locator("a:not([download]):visible").evaluate_all("links => links.map(a => a.pathname)")
    assert {path.rpartition("-")[2] for path in offered if "/teachers/" in path} == {"worksheet.html"}


def test_a_reload_keeps_the_rounds_of_the_worksheet(page):
    page.goto("/nl/teachers/chance-worksheet.html?class=4A")
    table = page.locator('article [data-screen="thirty_one"]')
    expect(table).not_to_have_attribute("data-busy", "")
    table.locator('[data-action="bet"]').first.click()
    expect(table.locator('[data-action="undo"]')).to_be_enabled()
    page.reload()
    expect(table.locator('[data-action="undo"]')).to_be_enabled()


def test_a_class_can_solve_everything_without_the_lesson_that_it_cannot_see(page):
    page.goto("/nl/index.html")
    listed = page.locator("[data-lessons]").evaluate_all("links => links.flatMap(a => a.dataset.lessons.split(' '))")
    solved = set(listed) - {"rule-toast"}
    page.evaluate("solved => progress.keep(solved)", list(solved))
    expect(page.locator(".progress")).to_contain_text(f"{len(solved)} van de {len(solved) + 1} ")
    page.goto("/nl/index.html?class=4B")
    expect(page.locator(".progress")).to_contain_text(f"{len(solved)} van de {len(solved)} ")
    expect(page.locator(".tick:not(.whole)")).to_have_count(0)
