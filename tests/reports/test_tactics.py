import pytest

from kaarttafel import analysis
from kaarttafel.president import Rules
from kaarttafel.reports.json_forms import blocks
from kaarttafel.reports.president import tactics
from tests.reports.using import final, opened, use, words


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setattr(tactics, "MATCHES", 60)


def test_the_verdict_is_that_of_the_function_and_can_be_turned_round():
    rules = Rules(players=3, bomb=True)
    report = opened("tactics", habit="lead_high", rules=rules)
    result = final(report)
    row = result.frame.query("habit == 'lead_high' and bots == 'careful' and against == ''").iloc[0]
    alone = analysis.compare_habit("lead_high", rules, matches=60).loc["mean_place.1"]
    assert (row["difference"], row["low"]) == pytest.approx((alone["difference"], alone["low"]))
    assert f"does not pay: a strong bot ends {row['difference']:.2f} of a place lower than without" in result.verdict
    use(report, blocks(result.parts), "Turn it round")
    assert "“Lead your lowest cards”" in final(report).verdict


def test_a_habit_that_costs_is_never_said_to_pay_for_costing_less_than_its_opposite(monkeypatch):
    monkeypatch.setattr(tactics, "MATCHES", 600)
    result = final(opened("tactics", habit="never_split"))
    assert result.verdict.startswith("“Never split a set” does not pay")
    assert "higher than with “Split a set to follow low”" in words([{"text": result.verdict}, *blocks(result.parts)])
    assert "” pays" not in words([{"text": result.verdict}, *blocks(result.parts)])


def test_a_habit_that_the_rules_leave_no_room_for_says_so():
    result = final(opened("tactics", lang="nl", habit="return_pair", rules=Rules(return_lowest=True)))
    assert "doet er nauwelijks toe" in words([{"text": result.verdict}, *blocks(result.parts)])
    assert (result.frame["difference"] == 0).all()
