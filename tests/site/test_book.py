"""What holds for every page of the real book."""

import re
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup

from kaarttafel.core.folders import sources
from kaarttafel.president import Rules
from kaarttafel.rooms.classroom.questions import LessonPlan
from kaarttafel.site import edition, manifest
from kaarttafel.table.answers.guesses import read_guesses
from kaarttafel.widgets import Table


@pytest.fixture(scope="module")
def pages(built):
    return {
        path.relative_to(built).as_posix(): BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        for lang in ("en", "nl")
        for path in (built / lang).rglob("*.html")
    }


def test_the_book_builds_without_a_warning(built):
    assert manifest.verified(built).warnings == ""


def test_the_contents_have_at_most_55_pages():
    contents = edition.contents([])
    assert len([contents["root"], *(page for part in contents["parts"] for page in part["chapters"])]) <= 55


def test_no_page_for_players_shows_the_name_of_an_option(pages):
    names = [name for name in Rules.options() if "_" in name]
    for name, page in pages.items():
        if page.article and name.split("/")[1] in ("president", "play", "index.html"):
            assert not [option for option in names if option in page.article.get_text()], name


def test_the_built_site_holds_no_leftovers(built):
    published = {path.name for path in built.iterdir() if not path.name.startswith(".")}
    assert published == {"_static", "en", "nl", "index.html", "plotly.min.js"}


def test_each_page_has_a_twin_with_the_same_sections_tables_and_charts(pages):
    def outline(page):
        parts = page.select("article :is(section, .kaarttafel, .plot, [data-report])")
        return [(part.name, part.get("data-lesson"), part.get("data-screen")) for part in parts]

    english, dutch = (
        {name[3:]: outline(page) for name, page in pages.items() if name.startswith(lang)} for lang in ("en", "nl")
    )
    assert english == dutch


def test_a_dutch_page_has_no_english_tooltip_or_label(pages):
    def labels(lang):
        # What a reader's Python shows is in English.
        ours = ":is([title], [aria-label], [placeholder]):not(.cell_output *)"
        parts = [part for name, page in pages.items() if name.startswith(lang) for part in page.select(ours)]
        return {part[key] for part in parts for key in ("title", "aria-label", "placeholder") if part.get(key)}

    # The example of a class's name.
    assert labels("nl") & labels("en") == {"4B"}


@pytest.mark.parametrize("name", ["play/thirty-one", "thirty-one/start", "thirty-one/summary"])
def test_each_way_into_31_says_that_it_is_not_the_swapping_game(pages, name):
    for lang, words in (("en", "not the swapping game"), ("nl", "niet het ruilspel")):
        assert words in pages[f"{lang}/{name}.html"].article.get_text().lower()


def can_be_asked(fragment, edition_folder):
    """Whether the edition has the guesses that a link to a live class names."""
    kind, _, value = unquote(fragment).partition("=")
    guesses = read_guesses(edition_folder)
    if kind == "ask":
        return value in {guess.key for guess in guesses}
    return set(LessonPlan.from_link(value).guesses) <= {guess.page for guess in guesses}


def test_a_class_can_be_asked_every_guess_in_both_languages(built, pages):
    english, dutch = (read_guesses(built / lang) for lang in ("en", "nl"))
    assert [(one.key, len(one.choices), one.share) for one in english] == [
        (one.key, len(one.choices), one.share) for one in dutch
    ]
    forms = [form for name, page in pages.items() if name.startswith("en") for form in page.select(".guessing")]
    assert sorted(guess.answer for guess in english) == sorted(form["data-answer"] for form in forms)


def test_every_link_within_the_site_leads_somewhere_and_nothing_is_loaded_from_outside(built, pages):
    anchors = {(built / name).resolve(): {part["id"] for part in page.select("[id]")} for name, page in pages.items()}
    broken = set()
    for name, page in pages.items():
        for element in page.select("[href], [src]"):
            address = urlsplit(element.get("href") or element.get("src"))
            target = ((built / name).parent / unquote(address.path) if address.path else built / name).resolve()
            if address.scheme or address.netloc:
                leads = element.name == "a"
            elif target.parent == built.resolve() / "dashboards":
                leads = (sources() / "notebooks" / f"{target.name}.ipynb").is_file()
            elif address.fragment.startswith(("teach=", "ask=")):
                leads = (
                    target.is_file() and target.name == "room.html" and can_be_asked(address.fragment, built / name[:2])
                )
            else:
                # A fragment with parameters is for the page's table, and names no place.
                anchor = "" if "=" in address.fragment else unquote(address.fragment)
                leads = target.is_file() and (not anchor or anchor in anchors[target])
            if not leads:
                broken.add((name, address.geturl()))
    assert broken == set()


def test_each_chapter_downloads_as_a_notebook_with_all_its_tables_as_widgets(built, pages):
    for name, page in pages.items():
        for link in page.select(".page-tools a[download]"):
            notebook = nbformat.read((built / name).parent / link["href"], 4)
            nbformat.validate(notebook)
            code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
            tables = [eval(source, {"Table": Table}) for source in code if source.startswith("Table(")]
            assert len(tables) == len(page.select("article .kaarttafel")), name
            prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
            assert not re.search(r"(```|:::)\{|\{\w+\}`|\.md[)#]", prose), name
