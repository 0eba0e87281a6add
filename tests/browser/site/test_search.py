"""The search page, in both languages."""

import re

import pytest
from playwright.sync_api import expect

from kaarttafel.words import LANGUAGES

SEARCH = """queries => queries.map(query => {
    const box = document.querySelector("[name=q]");
    box.value = query;
    box.dispatchEvent(new Event("input"));
    return [...document.querySelectorAll("ul.search a")].map(link => link.getAttribute("href"));
})"""
TITLES = "links => links.map(link => [link.getAttribute('href'), link.textContent])"
# What people type, and a part of the address that must be among the first three results.
SAID = {
    "nl": {
        "bedelaar": "president/",
        "azen": "thirty-one/",
        "fiches": "thirty-one/",
        "tweeën": "president/house-rules",
        "tweeen": "president/house-rules",
        "gelijkspel": "#wie-wint-bij-gelijkspel",
        "31": "thirty-one/",
        "14": "thirty-one/",
        "passen": "president/following",
        "straat": "president/house-rules.html#straat",
        "bijleggen": "house-rules.html#gelijke-kaart",
        "zeven": "president/house-rules",
        "eenendertigen": "thirty-one/",
    },
    "en": {"beggar": "president/", "aces": "thirty-one/", "tie": "#who-wins-a-tie", "swap": "president/"},
}


def found(page, queries):
    return dict(zip(queries, page.evaluate(SEARCH, list(queries)), strict=True))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_page_is_found_by_its_title_and_by_every_telling_word_of_it(page, lang):
    page.goto(f"/{lang}/search.html")
    titles = dict(page.locator("#contents a").evaluate_all(TITLES)[1:])
    assert len(titles) > 20
    results = found(page, titles.values())
    assert {address: title for address, title in titles.items() if address not in results[title][:3]} == {}
    words = {word for title in titles.values() for word in re.findall(r"\w+", title)}
    assert [word for word, addresses in found(page, words).items() if not addresses] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_ordinary_words_lead_to_the_pages_about_them(page, lang):
    page.goto(f"/{lang}/search.html")
    best = {word: addresses[:3] for word, addresses in found(page, SAID[lang]).items()}
    assert {word: first for word, first in best.items() if SAID[lang][word] not in " ".join(first)} == {}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_word_of_the_game_leads_with_its_explanation_and_the_rules_with_the_summaries(page, lang):
    page.goto(f"/{lang}/search.html")
    *words, rules = {"nl": ["bedelaar", "delen", "ruilen", "spelregels"], "en": ["beggar", "deal", "instructions"]}[
        lang
    ]
    first = {word: addresses[:2] for word, addresses in found(page, words).items()}
    explaining = ("look-up/glossary.html#term-", "president/", "thirty-one/")
    assert {word: best for word, best in first.items() if not all(one.startswith(explaining) for one in best)} == {}
    assert set(found(page, [rules])[rules][:2]) == {"president/five-minutes.html", "thirty-one/summary.html"}


def test_a_search_speaks_our_dutch_marks_the_word_and_survives_back(page):
    page.goto("/nl/search.html?q=xyzzy")
    expect(page.get_by_role("status")).to_contain_text("We vinden niets over “xyzzy”. Probeer")
    page.fill("[name=q]", "revolutie")
    expect(page.locator("ul.search mark").first).to_contain_text("revolutie", ignore_case=True)
    page.locator("ul.search a").first.click()
    expect(page).to_have_url(re.compile("/nl/president/house-rules.html#revolutie"))
    page.go_back()
    expect(page.locator("ul.search a").first).to_have_text("Revolutie")


def test_a_class_finds_the_worksheet_but_no_answers_and_no_rude_title(page):
    page.goto("/nl/search.html")
    queries = ["kans en verwachting", "klootzak"]
    assert "teachers/chance-answers.html" in found(page, queries)[queries[0]]
    page.goto("/nl/search.html?class=4A")
    asked, rude = found(page, queries).values()
    assert {address.partition("#")[0] for address in asked if "teachers/" in address} == {
        "teachers/chance-worksheet.html"
    }
    assert rude == []
