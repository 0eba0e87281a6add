import pytest

from kaarttafel.table import present
from kaarttafel.thirty_one import coach, odds, read_record
from kaarttafel.thirty_one.hands import kind_of
from tests.table.thirty_one.reader import Reader


def test_the_drill_asks_close_decisions_of_both_kinds_and_keeps_the_score():
    reader, advices, lost = Reader("drill", dealer_stands=27), [], 0
    for _ in range(12):
        seen = read_record(reader.state["question"]).view(1)
        exact = odds(seen.hands[1], seen.hands[0], dealer_stands=27)
        assert 0 < abs(exact.stand - exact.draw) <= 0.15
        assert reader.press("draw").startswith("Right") == (exact.advice == "draw")
        assert "error" in reader.ask("stand")
        advices.append(exact.advice)
        lost += max(0, exact.stand - exact.draw)
        reader.press("next")
    (score,) = reader.blocks("text")
    assert 2 < advices.count("draw") < 10
    assert score["lead"] == f"{advices.count('draw')} of 12 right."
    assert score["text"].endswith(f"{lost:.2f}.")


@pytest.mark.parametrize("stands", [22, 29])
def test_the_drill_has_a_question_against_every_dealer_that_it_offers(stands):
    assert "Draw or stand?" in Reader("drill", dealer_stands=stands, rules={"fourteen": "plain"}).press("show")


def test_the_drill_refuses_a_dealer_who_leaves_nothing_to_decide():
    assert "22 to 29" in present({"screen": "drill", "setup": {"dealer_stands": 31}})["error"]


def test_the_dealers_drill_asks_both_when_to_draw_and_what_to_hide():
    reader, answers = Reader("drill", role="dealer"), set()
    for _ in range(9):
        seen = read_record(reader.state["question"]).view(0)
        advice = coach.advise_dealer(seen)
        for card in (None, *seen.hand):
            said = reader.ask("stand", cards=[card]) if card else reader.ask("draw")
            assert (said["state"]["streak"] > 0) == (advice.cost(kind_of(card) if card else "draw") == 0)
        assert any(map(advice.cost, advice.values))
        answers.add(advice.best == "draw")
        reader.press("draw")
        reader.press("next")
    assert answers == {True, False}


def test_the_players_drill_can_be_against_best_play_and_waits_for_other_rules():
    reader = Reader("drill", dealer_stands="best")
    assert "plays best" in reader.view["status"]["text"]
    assert "Standing is better" in reader.press("draw") or "Drawing is better" in reader.view["status"]["text"]
    assert "known only" in reader.press("settings", fields={"twos": "four"})
    assert "draw" not in [button["action"] for button in reader.buttons()]
