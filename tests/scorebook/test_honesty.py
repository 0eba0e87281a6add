"""The scorebook's statistics keep their promises on evenings of which the truth is known."""

import numpy as np
import pytest

from kaarttafel.analysis.scorebook import luck, shares, verdicts
from kaarttafel.analysis.scorebook.scores import Scores
from kaarttafel.core import intervals
from kaarttafel.president import Rules
from kaarttafel.president.scorebook.evening import Evening, Result, code_of
from kaarttafel.president.scorebook.standings import Count
from tests.scorebook.simulated import bot_evenings, sticky_evening


@pytest.fixture(autouse=True)
def fewer_replays(monkeypatch):
    """The test is exact at any number of replays, and only less sharp."""
    monkeypatch.setattr(luck, "REPLAYS", 199)
    monkeypatch.setattr(luck, "FEWEST_REPLAYS", 199)


def called_unequal(evenings):
    return np.mean([luck.luck([evening], seed).is_skill for seed, evening in enumerate(evenings)])


@pytest.mark.parametrize(("stickiness", "sitting_out"), [(0, 0), (2, 0), (1, 1)])
def test_equal_players_are_seldom_called_unequal_and_the_interval_holds_the_truth(stickiness, sitting_out):
    dice = np.random.default_rng(1)
    evenings = [sticky_evening(dice, stickiness, sitting_out=sitting_out) for _ in range(400)]
    assert called_unequal(evenings) <= 0.07
    truth = Scores(evenings).president_stays.value
    found = [Scores([evening]).president_stays for evening in evenings]
    assert 0.92 <= np.mean([one.low <= truth <= one.high for one in found]) <= 0.99


def test_one_careful_bot_among_four_lowest_is_often_found(monkeypatch):
    monkeypatch.setattr(luck, "REPLAYS", 999)
    assert called_unequal(bot_evenings(["careful"] + ["lowest"] * 4, 400)) >= 0.45


def test_a_lead_that_holds_over_many_short_evenings_is_found():
    first = Result((1, 2, 3, 4))
    assert luck.luck([Evening(tuple("ABCD"), (first, first))] * 10).p_value == 1 / 200


def test_a_president_who_never_loses_the_title_proves_nothing_and_the_verdict_says_why():
    scores = Scores([Evening(tuple("ABC"), (Result((1, 2, 3)), Result((1, 3, 2))) * 15)])
    assert scores.p_value == 1
    assert "the title alone may explain it" in verdicts.luck_words(scores, "en")


def test_an_open_verdict_says_how_many_more_rounds_and_never_that_players_are_equal():
    dice = np.random.default_rng(2)
    for _ in range(20):
        scores = Scores([sticky_evening(dice, 0.3)])
        words = verdicts.luck_words(scores, "en")
        assert scores.luck.is_skill or ("cannot tell" in words and any(map(str.isdigit, words.rpartition(". ")[2])))
        assert "are equal" not in words
        assert scores.luck.best == pytest.approx(scores.standings[0].mean_place, abs=1e-4)
        assert np.mean(np.array(scores.luck.by_luck) <= scores.luck.best + 1e-9) == pytest.approx(
            scores.p_value, abs=0.006
        )


def test_the_rounds_that_a_verdict_asks_for_bring_such_a_lead_to_the_edge():
    assert luck._more_rounds(lead=2.0, needed=3.0, rounds=32) == 40
    assert luck._more_rounds(lead=0.1, needed=3.0, rounds=30) is None


def test_the_interval_of_a_difference_is_that_of_newcombe():
    found = intervals.difference_of_shares(shares.estimate(Count(48, 80)), shares.estimate(Count(56, 70)))
    assert (found.low, found.high) == pytest.approx((0.0524, 0.3339), abs=1e-4)


def test_a_change_belongs_to_the_rules_of_the_later_round_whatever_the_size_of_the_table():
    usual, none = code_of(Rules(players=6)), code_of(Rules(exchange=0, vice_exchange=0, throne=True))
    places = [(1, 2, 3), (1, 3, 2), (1, 2, 3, 4), (2, 1, 3, 4), (3, 2, 1, 4)]
    rounds = tuple(Result(row, code) for row, code in zip(places, [usual] * 3 + [none] * 2, strict=True))
    scores = Scores([Evening(tuple("ABCD"), rounds)])
    ((before, after),) = shares.comparisons(scores.spells)
    assert (before.count("president_stays"), after.count("president_stays")) == ((2, 2), (0, 2))
    assert verdicts.rules_words(after, "en") == "No exchange"
    assert verdicts.rule_effect(before, after).difference == -1
    assert "too few rounds" in verdicts.rule_words(before, after, "en")
    evening = Evening(tuple("ABCD"), (*rounds, Result((3, 2, 1, 4), none), Result((3, 2, 1, 4), none)))
    for copies, verdict in ((2, "too few"), (3, "more than chance")):
        assert verdict in verdicts.rule_words(*next(shares.comparisons(Scores([evening] * copies).spells)), "en")
    sides = (shares.Spell(code, scores.changes * 3) for code in (usual, none))
    assert verdicts.rule_words(*sides, "en").startswith("Not settled")
