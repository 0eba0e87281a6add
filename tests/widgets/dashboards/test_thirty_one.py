import pytest

from kaarttafel import widgets
from kaarttafel.analysis import results
from kaarttafel.analysis.steps import finish
from kaarttafel.analysis.thirty_one import strategy, studies
from kaarttafel.analysis.thirty_one.question import Question
from kaarttafel.thirty_one import odds
from kaarttafel.widgets.dashboards import edge
from kaarttafel.widgets.thirty_one import edge_charts
from kaarttafel.widgets.workers import SHARED
from kaarttafel.words import LANGUAGES
from tests.widgets.looking import control, press, words

NAMES = ("hand", "strategy", "edge", "evening")
SMALL_DECK = " ".join("356789JQ" * 4 + "AA22")


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(results, "cache_folder", lambda: tmp_path)


def opened(name, lang="en", **query):
    board = getattr(widgets, f"{name.title()}Dashboard")(lang, query)
    result = board.wait()
    assert result, board.error
    return result


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", NAMES)
def test_a_dashboard_opens_with_titled_charts_a_table_to_download_and_its_dealer_named(name, lang):
    board = getattr(widgets, f"{name.title()}Dashboard")(lang)
    result = board.wait()
    assert len(result.charts) >= 2
    assert all(chart.title and chart.alt and chart.figure for chart in result.charts)
    assert not result.frame.empty
    assert {"en": "stands on 26", "nl": "op 26 past"}[lang] in words(board)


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
    board = widgets.HandDashboard(hand="A A A A A")
    press(board, board.wait().parts[0].shortcuts[0].label)
    assert board.wait().charts


def test_what_hiding_gains_is_told_for_the_dealer_that_was_chosen():
    question = Question.of(dealer_stands=20, gone=SMALL_DECK)
    edges = finish(studies.edges_of(edge.hiding_questions(question, 20), SHARED))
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
    assert result.verdict.startswith("With best play on both sides and equal bets, the dealer wins 1.0 per 100 ")
    assert "and 1 on any other, the player wins 6.2 per 100" in result.parts[1].text
    assert [tile.figure for tile in result.parts[0].tiles] == ["−1.0", "+2.2", "3.2"]
    assert result.charts[0].title.startswith("With best play on both sides")
    assert result.frame.query("study == 'best_play'")["value"].item() == pytest.approx(-0.0102, abs=0.0005)


@pytest.mark.parametrize(
    ("name", "query", "named"),
    [
        ("edge", {"players": "5", "max_bet": "20"}, "settings “Players: 5” and “Highest bet: 20”"),
        ("strategy", {"players": "6", "max_bet": "20"}, "setting “Players: 6”"),
        ("hand", {"shuffle": "every_hand", "aces": "one_low"}, "setting “Shuffle: every hand”"),
        ("evening", {"buy_in": "true"}, "setting “Buy in: yes”"),
    ],
)
def test_a_setting_that_the_figures_ignore_is_named_above_them(name, query, named):
    assert opened(name, **query).parts[0].text == f"These figures ignore the {named}."


def test_rules_that_are_not_solved_say_so_and_claim_nothing_about_best_play():
    board = widgets.EdgeDashboard(rules={"twos": "beats_fourteen", "fourteen": "plain"}, gone=SMALL_DECK)
    assert "both sides" not in board.wait().verdict
    assert control(board, "Solve these rules")


def test_the_hand_and_the_chart_take_the_best_dealer():
    found = odds("10 10 7", "? 10 10", dealer_stands="best")
    values = opened("hand", dealer_stands="best").frame.query("figure == 'value'")["value"]
    assert values.tolist() == [found.stand, found.draw]
    board = widgets.StrategyDashboard(dealer_stands="best")
    assert "plays best" in board.wait().verdict
    assert board.control("hides").disabled and "hides" not in board.summary()
