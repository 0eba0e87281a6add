import pytest

from kaarttafel import analysis
from kaarttafel.president import Rules
from kaarttafel.widgets import TacticsDashboard
from kaarttafel.widgets.dashboards import tactics
from tests.widgets.looking import press, words


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setattr(tactics, "MATCHES", 60)


def test_the_verdict_is_that_of_the_function_and_can_be_turned_round():
    rules = Rules(players=3, bomb=True)
    board = TacticsDashboard(habit="lead_high", rules=rules)
    row = board.frame.query("habit == 'lead_high' and bots == 'careful' and against == ''").iloc[0]
    alone = analysis.compare_habit("lead_high", rules, matches=60).loc["mean_place.1"]
    assert (row["difference"], row["low"]) == pytest.approx((alone["difference"], alone["low"]))
    assert f"does not pay: a strong bot ends {row['difference']:.2f} of a place lower than without" in board.verdict
    press(board, "Turn it round")
    assert "“Lead your lowest cards”" in board.wait().verdict


def test_a_habit_that_costs_is_never_said_to_pay_for_costing_less_than_its_opposite(monkeypatch):
    monkeypatch.setattr(tactics, "MATCHES", 600)
    board = TacticsDashboard(habit="never_split")
    assert board.wait().verdict.startswith("“Never split a set” does not pay")
    assert "higher than with “Split a set to follow low”" in words(board)
    assert "” pays" not in words(board)


def test_a_habit_that_the_rules_leave_no_room_for_says_so():
    board = TacticsDashboard("nl", habit="return_pair", rules=Rules(return_lowest=True))
    board.wait()
    assert "doet er nauwelijks toe" in words(board)
    assert (board.frame["difference"] == 0).all()
