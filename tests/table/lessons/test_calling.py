import pytest

from kaarttafel.table import present
from kaarttafel.table.lessons import find_lesson
from tests.table.lessons.learning import Learner, blocks_of

ORDER = ["KD", "6S", "9C", "8D", "AS", "9H", "8C", "7H", "TS", "QC"]


def row(view):
    return [card["card"] for card in blocks_of(view, "hand")[0]["shown"]]


def asked():
    learner = Learner(find_lesson("31-next-card"))
    learner.make("watch")
    learner.make("cover")
    return learner


def test_the_cards_go_under_one_by_one_in_the_order_of_the_deck_and_leave_the_felt():
    learner, rows = Learner(find_lesson("31-next-card")), []
    answer = present(learner.request | {"state": learner.state, "action": {"type": "next"}})
    while auto := answer["view"]["auto"]:
        answer = present(learner.request | {"state": answer["state"], "action": auto["action"]})
        rows.append(row(answer["view"]))
        (felt,) = blocks_of(answer["view"], "felt")
        assert not {card["card"] for part in felt["seats"] + felt["piles"] for card in part["shown"]} & set(rows[-1])
    assert list(dict.fromkeys(map(tuple, rows))) == [tuple(ORDER[:count]) for count in range(len(ORDER) + 1)]


def test_the_question_hides_the_order():
    view = asked().view
    assert row(view) == ["?"] * len(ORDER)
    offered = [button["args"]["card"] for button in blocks_of(view, "buttons")[0]["buttons"]]
    assert " ".join(offered) == "AS 6S 7H 8C 8D 9C 9H KD QC TS"


def test_the_hint_names_the_seat_that_went_bust():
    learner = asked()
    (name,) = (seat["name"] for seat in blocks_of(learner.view, "felt")[0]["seats"] if seat["badge"] == "bust")
    learner.hint()
    assert learner.hint().startswith(f"{name} went bust")


@pytest.mark.parametrize(("card", "why"), [("AS", "a bust hand"), ("QC", "at the bottom"), ("8D", "the right hand")])
def test_a_wrong_call_shows_the_order_and_says_why(card, why):
    learner = asked()
    learner.make(f"call {card}")
    assert learner.status["text"].startswith("The next card is K♦.") and why in learner.status["text"]
    assert row(learner.view) == ORDER


@pytest.mark.parametrize("action", [{"type": "call_card", "card": "2H"}, {"type": "next"}, {"type": "deal"}])
def test_only_a_call_of_a_card_in_play_answers_the_question(action):
    learner = asked()
    assert "error" in present(learner.request | {"state": learner.state, "action": action})
