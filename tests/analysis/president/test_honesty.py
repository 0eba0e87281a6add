import itertools
import json
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from kaarttafel import BadInput
from kaarttafel.analysis import compare, place_to_place, simulate
from kaarttafel.analysis.president import book_figures
from kaarttafel.analysis.president.simulator import pieces, runs, threads
from kaarttafel.analysis.president.simulator.compiled import COUNTS
from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.statistics import ratios, wording
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.analysis.president.statistics.measures import measure
from kaarttafel.analysis.stored import result_cache
from kaarttafel.analysis.workers import RemoteWorkers, answer_json
from kaarttafel.core.intervals import Difference, student
from kaarttafel.president import Rules
from kaarttafel.president.round import deal_position

BASE, NO_EXCHANGE = Rules(), Rules(exchange=0, vice_exchange=0)


def played(*sides, bots="lowest", matches=200, rounds=10, **more):
    return threads.run(Experiment(sides, bots, matches, rounds, **more))[0]


@pytest.mark.parametrize(("matches", "rounds"), [(40, 10), (5, 40)])
def test_intervals_cover_the_long_run_value_95_times_in_100(matches, rounds):
    sides, trials = (BASE, Rules(exchange=1, pass_once=True)), 600
    names = ("president_stays", "beggar_stays", "moves_per_round", "no_choice", "reign_length")
    truth = played(*sides, matches=trials * matches, rounds=rounds, seed=0, only=names)
    simulators = pieces.simulators(experiment := Experiment(sides, "lowest", matches, rounds, only=names))
    covered = Counter()
    for trial in range(trials):
        outcome = Outcome(
            experiment, ratios.tally(experiment, [one.play(trial * matches, matches) for one in simulators])
        )
        for name in names:
            one, both = outcome.estimate(name), outcome.difference(name)
            covered[name, "alone"] += one.low <= truth.estimate(name).value <= one.high
            covered[name, "difference"] += both.low <= truth.difference(name).difference <= both.high
    assert {key: count / trials for key, count in covered.items()} == pytest.approx(
        dict.fromkeys(covered, 0.95), abs=0.03
    )
    assert sum(covered.values()) / (trials * len(covered)) == pytest.approx(0.95, abs=0.012)


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 9, 30, 1000])
def test_the_t_quantile_is_that_of_scipy(freedom):
    assert student(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=2e-3)


def test_the_interval_of_a_difference_is_the_paired_t_interval_over_matches():
    experiment = Experiment((BASE, Rules(bomb=True)), "lowest", 50, 10)
    a, b = (simulator.play(0, 50)["moves"] / 10 for simulator in pieces.simulators(experiment))
    found = threads.run(experiment)[0].difference("moves_per_round")
    assert (found.low, found.high) == pytest.approx(tuple(stats.ttest_rel(b, a).confidence_interval()), abs=1e-6)


@pytest.mark.parametrize("other", [BASE, Rules(throne=True), Rules(wild_jokers=True)])
def test_rules_that_play_alike_show_no_difference(other):
    table = compare(BASE, other, matches=100, rounds=10)
    assert (table["difference"] == 0).all()
    assert ((table["low"] <= 0) & (table["high"] >= 0)).all()


def test_a_few_matches_that_came_out_alike_do_not_prove_that_nothing_changes():
    outcome = played(BASE, Rules(uprising=True), matches=4, rounds=10)
    assert outcome.difference("president_stays").difference == 0
    assert outcome.verdict("president_stays") == "unsettled"


def test_threads_and_pieces_change_no_result():
    experiment = Experiment((Rules(players=5), Rules(players=5, straights=True)), "random", 61, 4, seed=9)
    whole = threads.run(experiment, threads=1)[0].tally
    assert threads.run(experiment, threads=3)[0].tally == whole
    elsewhere = RemoteWorkers(lambda job, question: json.loads(json.dumps(answer_json(job, question))), seconds=1e-2)
    assert [outcome.tally for outcome in runs.outcomes([experiment] * 2, elsewhere)] == [whole] * 2


def test_every_card_is_as_likely_to_reach_each_seat_and_pairs_of_cards_go_independently():
    deals = [deal_position(BASE, 5, match).hands for match in range(1500)]
    seats = [{card: seat for seat, hand in enumerate(hands) for card in hand} for hands in deals]
    alone = Counter(pair for deal in seats for pair in deal.items())
    assert len(alone) == 52 * 4
    assert stats.chisquare(list(alone.values()), ddof=54).pvalue > 0.001
    together = [deal[one] == deal[other] for deal in seats for one, other in itertools.pairwise(sorted(deal))]
    assert np.mean(together) == pytest.approx(12 / 51, abs=0.005)


@pytest.mark.parametrize("players", [3, 5])
def test_with_every_cause_taken_out_a_president_stays_by_luck_alone(players):
    experiment = book_figures.cause_alone("nothing", Rules(players=players, reseat=True), "lowest", 3000, 20)
    assert threads.run(experiment)[0].estimate("president_stays").value == pytest.approx(1 / players, abs=0.006)


def test_one_round_or_one_match_gives_no_figure_that_it_cannot_support():
    one_round, one_match = simulate(matches=50, rounds=1), simulate(matches=1, rounds=50)
    assert one_round.loc[["president_stays", "reign_length", "transition.1.1"]].isna().all(axis=None)
    assert one_round.loc["moves_per_round"].notna().all()
    assert one_match["value"].notna().all()
    assert one_match[["low", "high"]].isna().all(axis=None)


def test_tables_of_two_sizes_are_compared_only_on_what_means_the_same_at_both():
    table = compare(Rules(players=3), Rules(players=7), matches=100, rounds=10)
    assert table.loc["moves_per_round", "low"] > 0
    assert not table.index.str.startswith(("transition", "mean_place")).any()
    assert table.attrs["rules"] == {"a": {"players": 3}, "b": {"players": 7}}


def test_each_place_is_left_and_filled_once_a_round():
    square = place_to_place(simulate(Rules(players=11, reseat=True, president_falls=True), matches=20, rounds=5))
    assert [*square.sum(axis=0), *square.sum(axis=1)] == pytest.approx([1] * 22)


def test_sums_of_a_very_long_match_do_not_overflow():
    counts = np.zeros(3, COUNTS)
    counts["moves"] = 5 * 10**9
    experiment = Experiment((BASE,), "lowest", 3, 10**6, only=("moves_per_round",))
    assert ratios.tally(experiment, [counts]).sums[0]["moves_per_round"][2] == 75 * 10**18


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [
        (0.001, 0.3, "higher"),
        (-0.3, -0.1, "lower"),
        (-0.01, 0.02, "same"),
        (-0.01, 0.03, "unsettled"),
        (None, None, "unsettled"),
    ],
)
def test_no_difference_is_claimed_only_when_the_interval_shows_it(low, high, verdict):
    assert Difference(low=low, high=high).verdict(margin=0.02) == verdict


@pytest.mark.parametrize(
    ("a", "b", "noticed"),
    [(0.018, 0.035, True), (0.035, 0.018, True), (0.418, 0.435, False), (0.018, 0.025, False), (0.0005, 0.002, False)],
)
def test_a_rare_event_is_judged_by_its_ratio_too(a, b, noticed):
    assert (abs(b - a) > measure("beggar_to_president").margin_between(a, b)) == noticed


def test_a_verdict_never_sets_a_figure_against_the_same_figure():
    experiment = Experiment((BASE, Rules(bomb=True)), "lowest", 100, 100, only=("moves_per_round",))
    a, b = np.zeros((2, 100), COUNTS)
    a["moves"], b["moves"] = 6000, [6001, 6002] * 50
    outcome = Outcome(experiment, ratios.tally(experiment, [a, b]))
    assert outcome.verdict("moves_per_round") == "higher"
    assert "no difference larger than 0.1 moves" in wording.verdict_words(outcome, "moves_per_round").text()


def test_a_verdict_reads_as_a_sentence_in_both_languages():
    outcome = played(BASE, NO_EXCHANGE, matches=500)
    a, b = (round(100 * outcome.estimate("president_stays", side).value) for side in (0, 1))
    sentence = wording.verdict_words(outcome, "president_stays")
    assert sentence.text("en") == f"With this rule the president stays in {b}% of rounds instead of {a}%."
    assert f"in {b}% van de rondes aan. Dat was {a}%." in sentence.text("nl")
    opposite = played(NO_EXCHANGE, BASE, matches=500)
    assert "bots agree" in wording.agreement_words(outcome, outcome, "president_stays").text()
    milder = played(BASE, Rules(vice_exchange=2), matches=500)
    assert "not on the size" in wording.agreement_words(milder, outcome, "president_stays").text()
    assert "opposite" in wording.agreement_words(outcome, opposite, "president_stays").text()


@pytest.mark.parametrize(
    "asked",
    [
        {"matches": 0},
        {"rounds": 10**6 + 1},
        {"matches": 2.5},
        {"seed": -1},
        {"threads": 0},
        {"bots": "lowest,random"},
        {"bots": ""},
    ],
)
def test_a_request_that_makes_no_sense_is_refused(asked):
    with pytest.raises(BadInput):
        simulate(**asked)


def test_the_interval_of_a_place_stays_between_first_and_last():
    outcome = played(BASE, NO_EXCHANGE, bots="random,lowest,lowest,lowest", matches=2, rounds=20)
    places = [
        found for side in (0, 1) for name in ("mean_place", "former_beggar") for found in outcome.series(name, side)
    ]
    ends = [end for found in places for end in (found.low, found.high) if end is not None]
    assert (min(ends), max(ends)) == (1, 4)
    assert all(-3 <= found.low <= found.high <= 3 for found in [outcome.difference(f"mean_place.{n}") for n in "1234"])


def test_a_figure_that_is_not_stored_is_played_and_then_kept(monkeypatch, tmp_path):
    monkeypatch.setattr(result_cache, "cache_folder", lambda: tmp_path)
    monkeypatch.setitem(book_figures.MATCHES, "lowest", 30)
    first = book_figures.rule_effect("revolution", "lowest", players=5)
    assert first.tally == threads.run(first.experiment)[0].tally
    monkeypatch.setattr(threads, "run", None)
    assert book_figures.rule_effect("revolution", "lowest", players=5) == first
