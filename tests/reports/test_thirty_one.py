import re

import pytest

from kaarttafel.analysis.stored import result_cache
from kaarttafel.analysis.thirty_one import strategy
from kaarttafel.analysis.thirty_one.exact_edge import studies
from kaarttafel.analysis.thirty_one.exact_edge.question import Question
from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.core.steps import finish
from kaarttafel.reports.json_forms import blocks
from kaarttafel.reports.thirty_one import edge, edge_charts
from kaarttafel.table.blocks import Tiles
from kaarttafel.thirty_one import odds
from kaarttafel.words import LANGUAGES
from tests.reports import using
from tests.reports.using import controls, final, labelled, shown, use, words

NAMES = ("hand", "strategy", "edge", "evening")
SMALL_DECK = " ".join("356789JQ" * 4 + "AA22")


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(result_cache, "cache_folder", lambda: tmp_path)


class StillSolving(LocalWorkers):
    def answers(self, job, questions, done=None):
        yield None


def figures(result):
    return [[tile.figure for tile in part.tiles] for part in result.parts if isinstance(part, Tiles)]


def opened(name, lang="en", **query):
    return final(using.opened(name, query, lang=lang))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", NAMES)
def test_a_dashboard_opens_with_titled_charts_a_table_to_download_and_its_dealer_named(name, lang):
    result = opened(name, lang)
    assert len(result.charts) >= 2
    assert all(chart.title and chart.alt and chart.figure for chart in result.charts)
    assert not result.frame.empty
    assert {"en": "stands on 26", "nl": "op 26 past"}[lang] in result.verdict + words(blocks(result.parts))


def test_this_hand_shows_the_values_and_the_hidden_card():
    values, _, hidden = opened("hand", hand="10 10 8", dealer="? 10 7 3", dealer_stands="27").charts
    assert values.traces[0]["text"] == ["30.0% (−0.400)", "20.9% (−0.582)"]
    assert hidden.traces[0]["y"] == pytest.approx([30, 30, 40])
    assert "likeliest hidden card is 9 (40.0%)" in hidden.title


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"dealer": ""}, "busts you"),
        ({"hand": ""}, "at least one card"),
        ({"hand": "A 10 10"}, "paid at once"),
        ({"dealer": "9 5"}, "Draw on 27"),
        ({"dealer": "? 5", "dealer_stands": "person"}, "Stand on 27"),
    ],
)
def test_this_hand_answers_every_kind_of_situation(query, said):
    assert said in opened("hand", **query).verdict


def test_an_impossible_hand_offers_the_setting_that_makes_it_possible():
    report = using.opened("hand", hand="A A A A A")
    use(report, shown(report), "Change that for me")
    assert final(report).charts


def test_what_hiding_gains_is_told_for_the_dealer_that_was_chosen():
    question = Question.of(dealer_stands=20, gone=SMALL_DECK)
    edges = finish(studies.edges_of(edge.hiding_questions(question, 20), LocalWorkers()))
    assert "stands on 20 gains" in edge_charts.hiding(edges, 20, "en").title


def test_the_printed_chart_holds_every_hand_on_which_you_ever_stand():
    drawn = opened("strategy").charts[0].traces[0]
    assert len(set(drawn["x"])) == len(drawn["x"])
    assert len(set(drawn["y"])) == len(drawn["y"])
    assert sum(letter in ("S", "s") for row in drawn["text"] for letter in row) == sum(strategy().advice == "stand")
    assert drawn["text"][drawn["y"].index("30")][drawn["x"].index("14*")] == "D"


@pytest.mark.parametrize("name", ["strategy", "edge"])
def test_other_settings_are_worked_out_afresh(name):
    query = {"gone": SMALL_DECK, "hides": "last", "dealer_stands": "24", "twos": "beats_fourteen", "fourteen": "plain"}
    result = opened(name, **query)
    assert "stands on 24 and hides the last card" in result.verdict
    assert result.charts[-1].traces != opened(name).charts[-1].traces


def test_betting_higher_makes_going_broke_likelier():
    def broke(betting):
        return opened("evening", betting=betting, hands="20", evenings="100", players="3", chips="10").frame.iloc[-1]

    assert broke("highest")["broke_low"] > broke("lowest")["broke_high"]


def test_the_edge_leads_with_best_play_and_then_shows_what_a_predictable_dealer_gives_away():
    result = opened("edge")
    assert result.verdict.startswith("With best play on both sides and bets of 1 to 5, the player wins 9.9 chips ")
    assert "With equal bets, the dealer wins 1.0 per 100" in result.verdict
    assert result.verdict.endswith("with bets of 1 to 5 and best play, the player wins 16.2 chips per 100 hands.")
    assert "and 1 on any other: that gives the player +6.2 per 100" in result.parts[1].text
    assert figures(result) == [["+9.9", "−1.0", "3 to 4"], ["+16.2", "+2.2", "3.2"]]
    assert result.charts[0].title.startswith("With best play on both sides")
    assert result.frame.query("study == 'best_play'")["value"].item() == pytest.approx(-0.0102, abs=0.0005)


def test_the_edge_follows_a_link_that_raises_both_limits():
    report = using.opened("edge", {"min_bet": "10", "max_bet": "50"})
    result = final(report)
    assert report.notice is None and "bets of 10 to 50, the player wins 99.4 chips" in result.verdict
    assert figures(result)[1][:2] == ["+162.1", "+2.2"]
    rows = result.frame.query("study == 'best_bets'").set_index("figure")
    assert 0.992 < rows["value"]["low"] < rows["value"]["high"] < 0.995
    assert (set(rows["min_bet"]), set(rows["max_bet"])) == ({10}, {50})


def test_a_variant_that_is_stored_only_for_equal_bets_offers_to_solve_the_rest():
    report = using.opened("edge", {"fourteen": "plain"})
    result = next(result for result in report.answers() if result.parts)
    assert "equal bets, the dealer wins 1.6" in result.verdict and "both sides and bets" not in result.verdict
    assert "Solve these rules" in words(blocks(result.parts))


@pytest.mark.parametrize("name", ["hand", "strategy", "edge"])
def test_exact_figures_name_their_players_and_shuffle_on_screen_and_in_downloads(name):
    report = using.opened(name)
    result = final(report)
    assert re.search(r"one player and (a|one) freshly shuffled deck", result.verdict + words(blocks(result.parts)))
    assert report.summary().startswith("One player, a freshly shuffled deck, and equal bets")
    assert (result.frame.attrs["players"], result.frame.attrs["shuffle"]) == (2, "every_hand")


@pytest.mark.parametrize(
    ("name", "query", "named"),
    [
        ("edge", {"players": "5", "max_bet": "20"}, "setting “Players: 5”"),
        ("hand", {"players": "5", "max_bet": "20"}, "settings “Players: 5” and “Highest bet: 20”"),
        ("strategy", {"players": "6", "max_bet": "20"}, "setting “Players: 6”"),
        ("hand", {"shuffle": "every_hand", "aces": "one_low"}, "setting “Shuffle: every hand”"),
        ("evening", {"buy_in": "true"}, "setting “Buy in: yes”"),
    ],
)
def test_a_setting_that_the_figures_ignore_is_named_above_them(name, query, named):
    assert opened(name, **query).parts[0].text == f"These figures ignore the {named}."


def test_rules_that_are_not_solved_say_so_and_claim_nothing_about_best_play():
    report = using.opened("edge", rules={"twos": "beats_fourteen", "fourteen": "plain"}, gone=SMALL_DECK)
    result = final(report)
    assert "both sides" not in result.verdict and "bets of 1 to 5" in result.verdict
    use(report, blocks(result.parts), "Solve these rules")
    report.workers = StillSolving()
    assert next(report.answers()).verdict == report.solving(0).verdict
    assert "solve" not in report.query()


def test_the_hand_and_the_chart_take_the_best_dealer():
    found = odds("10 10 7", "? 10 10", dealer_stands="best")
    values = opened("hand", dealer_stands="best").frame.query("figure == 'value'")["value"]
    assert values.tolist() == [found.stand, found.draw]
    report = using.opened("strategy", dealer_stands="best")
    assert "plays best" in final(report).verdict
    assert not labelled(controls(report), "hides")["enabled"] and "hides" not in report.summary()


def test_no_cell_of_the_edge_has_a_sign_on_zero():
    (grid,) = (chart.traces[0] for chart in opened("edge").charts if chart.traces[0]["type"] == "heatmap")
    assert "0.0" in str(grid["text"]) and "+0.0" not in str(grid["text"])
