"""The words under each house rule of Presidenten come from the stored figures."""

import re
from urllib.parse import parse_qs

import pytest

from kaarttafel.analysis.president import book_figures
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.president import Rules
from kaarttafel.site.book import inserts
from kaarttafel.site.book.inserts.rule_effect import MEASURES
from kaarttafel.words import LANGUAGES

MEASURED = [name for name, option in Rules.options().items() if option.group not in ("table", "party")]


def effect(rule, lang="en"):
    return inserts.markdown("rule-effect", rule, lang)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("rule", [*MEASURED, "equal=allowed"])
def test_an_effect_has_the_interval_and_sample_of_both_bots(rule, lang):
    text = effect(rule, lang)
    weak, strong = (book_figures.rule_effect(rule, bots) for bots in ("lowest", "careful"))
    for outcome in (weak, strong):
        assert wording.sample_words(outcome).text(lang) in text
        assert all(wording.interval(name, outcome.difference(name), lang) in text for name in MEASURES)


def test_bots_that_disagree_are_both_quoted():
    weak, strong = (book_figures.rule_effect("reseat", bots) for bots in ("lowest", "careful"))
    assert weak.verdict("president_stays") != strong.verdict("president_stays")
    for outcome in (weak, strong):
        assert wording.verdict_words(outcome, "president_stays").text("en") in effect("reseat")
    assert "disagree" in effect("reseat")


@pytest.mark.parametrize("rule", ["wild_jokers", "wild_twos", "straights", "more_cards", "call_last_card"])
def test_a_bot_that_never_uses_a_rule_is_not_said_to_agree_or_disagree(rule):
    assert "agree" not in effect(rule)


def test_the_link_opens_the_debate_that_was_measured():
    query = parse_qs(re.search(r"debate\?(\S+)", effect("wild_jokers"))[1])
    assert query == {"players": ["4"], "a": ["jokers=2"], "b": ["jokers=2,wild_jokers=true"]}


def test_a_party_rule_changes_no_card():
    assert "changes no card" in effect("throne")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_reference_names_every_option(lang):
    assert set(re.findall(r"`(\w+)`", inserts.markdown("president-options", "", lang))) == set(Rules.options())
