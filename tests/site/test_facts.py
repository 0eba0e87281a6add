"""The analysis chapters and the teachers' pack: their figures are computed, and their words are checked."""

import dataclasses
import re

import pytest
from scipy.stats import binom

from kaarttafel.analysis import thirty_one
from kaarttafel.analysis.president import book_figures
from kaarttafel.core.folders import sources
from kaarttafel.site.book import facts
from kaarttafel.site.book.facts import chance, claims, exchange, method, odds, sampling
from kaarttafel.site.book.facts.checks import Unsupported

BOOK = sources() / "book"
PAGES = sorted(
    path.relative_to(BOOK / "en").as_posix()
    for part in ("analysis", "teachers", "look-up")
    for path in (BOOK / "en" / part).glob("*.md")
)
CELL = re.compile(r"^```\{code-cell\}.*?^```$", re.DOTALL | re.MULTILINE)


def text_of(page, lang):
    return (BOOK / lang / page).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES)
def test_both_languages_quote_the_same_facts_and_run_the_same_code(page):
    def essence(lang):
        text = text_of(page, lang)
        cells = [
            re.sub(r'title=".*"|Chapter\("\w+"\)|lang="\w+"|print\(".*"\)', "", cell) for cell in CELL.findall(text)
        ]
        return sorted(facts.BLANK.findall(text)), cells

    assert essence("en") == essence("nl")


@pytest.mark.parametrize("lang", ["en", "nl"])
@pytest.mark.parametrize("page", PAGES)
def test_no_percentage_or_decimal_is_typed_in(page, lang):
    text = text_of(page, lang)
    titles = " ".join(re.findall(r'title=".*"', text))
    words = re.sub(r"95%|Python 3\.\d+|--host \S+", "", CELL.sub("", text) + titles)
    assert re.findall(r"\d+%|\d[.,]\d+", words) == []


def test_every_fact_is_quoted_somewhere():
    pages = (BOOK / "en").rglob("*.md")
    quoted = {blank for page in pages for blank in facts.BLANK.findall(page.read_text(encoding="utf-8"))}
    offered = {(topic, name) for topic, _ in quoted for name in facts.of_topic(topic, "en")}
    assert offered == quoted


def test_a_dutch_fact_has_a_decimal_comma():
    assert re.fullmatch(r"\d\.\d", facts.fill("{{ odds.edge }}", "en"))
    assert re.fullmatch(r"\d,\d", facts.fill("{{ odds.edge }}", "nl"))


@pytest.mark.parametrize(
    ("topic", "rule", "in_its_place", "words"),
    [
        (exchange, "exchange", "pass_once", "keeps the president in power"),
        (claims, "exchange", "pass_once", "gives the president the advantage"),
        (claims, "pass_once", "jokers=4", "makes the game faster"),
        (claims, "jokers=4", "exchange", "jokers do not help"),
        (claims, "revolution", "pass_once", "revolution weakens the president"),
        (claims, "reseat", "exchange", "moving seats makes a title stick"),
        (method, "exchange", "three_card_exchange", "most intervals hold"),
        (sampling, "exchange", "three_card_exchange", "holds the real share"),
    ],
)
def test_a_verdict_falls_when_its_figures_are_those_of_another_rule(monkeypatch, topic, rule, in_its_place, words):
    real = book_figures.rule_effect

    def swapped(name, bots="careful", players=None):
        if name != rule or bots == "searcher":
            return real(name, bots, players)
        return real(in_its_place, bots)

    monkeypatch.setattr(book_figures, "rule_effect", swapped)
    with pytest.raises(Unsupported, match=words):
        topic.facts("en")


def test_the_chapter_on_31_falls_if_the_dealer_has_the_edge(monkeypatch):
    points = thirty_one.stopping_points()
    monkeypatch.setattr(thirty_one, "stopping_points", lambda: points.assign(player_ev=points["player_ev"] - 0.03))
    with pytest.raises(Unsupported, match="perfect play beats each dealer"):
        odds.facts("en")


def test_a_worked_answer_falls_if_the_engine_gives_another(monkeypatch):
    real = chance.odds
    monkeypatch.setattr(chance, "odds", lambda *cards: dataclasses.replace(real(*cards), stand=-0.6))
    with pytest.raises(Unsupported, match="the engine's answer"):
        chance.facts("en")


@pytest.mark.parametrize("hands", [1, 2, 99, 100])
def test_breaking_even_is_no_loss(hands):
    assert odds.chance_of_losing(0.1, hands) == pytest.approx(binom.cdf(hands / 2 - 0.1, hands, 0.55))


def test_each_pair_finds_its_answer_by_counting_the_ones_in_its_row():
    given, answers = (
        [line.strip("| ").split(" | ") for line in facts.fill(blank, "en").splitlines()[2:]]
        for blank in ("{{ sampling.given }}", "{{ sampling.answers }}")
    )
    assert len({digits for _, digits in given}) == 15
    assert [[row, str(digits.count("1"))] for row, digits in given] == [answer[:2] for answer in answers]


@pytest.mark.parametrize("lang", ["en", "nl"])
@pytest.mark.parametrize("plan", ["teachers/chance.md", "teachers/sampling.md"])
def test_a_plan_fills_fifty_minutes_without_a_gap(plan, lang):
    starts, ends = zip(*re.findall(r"^\| (\d+)–(\d+) \|", text_of(plan, lang), re.MULTILINE), strict=True)
    assert (*starts, "50") == ("0", *ends)


def test_as_many_habits_are_said_to_hold_up_as_the_table_shows():
    rows = [row.split(" | ") for row in facts.fill("{{ habits.table }}", "en").splitlines()[2:]]
    gaining = [all(cell.startswith("+") and "−" not in cell for cell in row[1:3]) for row in rows]
    assert [row[0].endswith("✓") for row in rows] == gaining
    assert facts.fill("{{ habits.holding }}", "en") == str(sum(gaining))


def test_the_readme_quotes_the_edge_of_31_as_it_is_computed():
    readme = " ".join((sources() / "README.md").read_text(encoding="utf-8").split())
    equal = "equal bets the dealer wins {{ best_play.edge }} per 100 chips bet"
    varied = "bets of {{ best_play.min_bet }} to {{ best_play.max_bet }} win the player {{ best_play.per_100_hands }}"
    assert facts.fill(f"{varied} chips per 100 hands; with {equal}", "en") in readme
