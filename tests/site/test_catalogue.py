"""The catalogue of house rules comes from their declaration, and its figures from those that are stored."""

import json
import re
import tomllib
from urllib.parse import parse_qs

import pytest

from kaarttafel import analysis
from kaarttafel.analysis.president import book_figures
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.core.folders import sources
from kaarttafel.president import Rules
from kaarttafel.president.rules import GROUPS
from kaarttafel.site.book import inserts
from kaarttafel.site.book.inserts.rule_effect import MEASURES
from kaarttafel.table.lessons import all_lessons
from kaarttafel.words import LANGUAGES, Audience

SMALL_SAMPLE = {"bots": "careful", "matches": 100, "rounds": 20, "seed": 2}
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


def cards(lang):
    found = re.split(r"(?m)^\(rule-([\w-]+)\)=$", inserts.markdown("house-rules", "", lang))[1:]
    return {label.replace("-", "_"): text for label, text in zip(found[::2], found[1::2], strict=True)}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_house_rule_has_a_card_with_its_sentence_a_hand_to_switch_and_its_effect_at_every_table(lang):
    assert set(cards(lang)) == {name for name, option in Rules.options().items() if option.group != "table"}
    for name, text in cards(lang).items():
        assert Rules.options()[name].rule.text(Audience(lang, "")) in text
        hands = re.findall(r"\{lesson\} (\S+)", text)
        assert hands
        assert all(name in all_lessons()[hand].switch for hand in hands)
        effects = json.loads(re.search(r'json">(.*?)</script>', text)[1])["effects"]
        assert bool(effects) == (name in MEASURED)
        assert all(list(by_size) == [str(size) for size in range(2, 17)] for by_size in effects.values())


def test_a_card_has_the_figures_of_that_table_or_says_why_there_are_none():
    effects = json.loads(re.search(r'json">(.*?)</script>', cards("en")["three_card_exchange"])[1])["effects"]["true"]
    assert effects["5"] == {"note": effects["5"]["note"]}
    assert effects["5"]["note"].startswith("In the base game with 5 players this does nothing")
    played = analysis.compare(Rules(players=7), Rules(players=7, three_card_exchange=True), **SMALL_SAMPLE)
    verdict, before, after, _ = effects["7"]["changes"][0]
    assert verdict == "higher"
    for figure, side in ((before, "a"), (after, "b")):
        assert float(figure[:-1]) == pytest.approx(100 * played.loc["president_stays", side], abs=5)


def test_every_note_is_for_a_declared_rule_and_in_both_languages():
    notes = tomllib.loads((sources() / "book/house-rules.toml").read_text(encoding="utf-8"))
    assert set(notes["options"]) <= set(Rules.options())
    assert set(notes["groups"]) <= set(GROUPS)
    for note in (*notes["options"].values(), *notes["groups"].values()):
        assert set(note) <= {"more", "ruling"}
        assert all(set(texts) == set(LANGUAGES) for texts in note.values())
