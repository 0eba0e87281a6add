"""Trying something out never replaces the real match."""

import dataclasses
import random

import pytest

from kaarttafel.president import bot_move, read_match
from kaarttafel.table.president import advice
from tests.table.president.test_match import Screen, at_position

# What the kept match may change by, when it is the one in view.
OWN_PLAY = {"choose", "bot", "draw", "deal", "restart", "undo"}
SHORT = ["5C 2S 9D", "4C 6D KH", "7D 8D 3S"]


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setattr(advice, "ROUGH", dataclasses.replace(advice.ROUGH, cards=300))


def in_second_round(lineup=(), rounds=3):
    """On the match page, after a first round of three cards each."""
    record = at_position(SHORT, {}, lineup).finish_round().state["record"]
    record["match"] |= {"rounds": rounds, "seed": 11}
    screen = Screen().send("take_over", record=record)
    return screen.send("deal") if rounds > 1 else screen


def trying_again(screen, seat=0):
    screen.send("review").send("coach", round=0).send("coach_seat", {"coach_seat": str(seat)})
    return screen.send("try_again", move=0)


@pytest.mark.parametrize("rounds", [1, 3], ids=["finished", "running"])
def test_trying_again_is_practice_with_a_lasting_way_back(rounds):
    screen = in_second_round(rounds=rounds)
    own, view = screen.state["record"], screen.view
    screen = Screen(state=trying_again(screen).finish_round().state)
    assert (screen.state["record"], "Your match is kept." in screen.words) == (own, True)
    assert screen.press("end_practice").view == view


def test_a_review_of_another_seat_names_it_on_top():
    screen = in_second_round([{"kind": "person", "name": "Ann"}, {"kind": "lowest", "name": "Otto"}])
    assert "Review of round 1" in screen.send("review").send("coach", round=0).words
    assert "Round 1, through the eyes of Otto" in screen.send("coach_seat", {"coach_seat": "1"}).words


def test_trying_again_through_a_bots_eyes_leaves_the_people_people():
    screen = in_second_round([{"kind": "person", "name": name} for name in "AB"])
    own = screen.state["record"]
    assert [card["card"] for card in trying_again(screen, 2).of_type("hand")[0]["shown"]] == ["3S", "7D", "8D"]
    assert screen.press("end_practice").state["record"] == own


def test_after_practice_undo_takes_back_the_last_real_move():
    screen = in_second_round()
    assert not trying_again(screen).finish_round().press("end_practice").send("undo").match.past


def test_a_practice_run_becomes_the_match_after_a_question():
    screen = trying_again(in_second_round())
    before, practice = screen.state, screen.match
    assert screen.press("keep_practice").view["status"]["text"].startswith("Your match is in round 2.")
    assert screen.press("show").state == before
    assert read_match(screen.press("keep_practice").press("confirm").state["record"]) == practice
    assert "end_practice" not in screen.actions
    assert screen.send("undo").state["record"] == before["record"]


def test_a_new_match_is_dealt_as_it_was_filled_in_before_the_question():
    screen = trying_again(in_second_round()).send("new").send("start", {"rounds": "7"}).press("confirm")
    assert (screen.state["record"]["match"]["rounds"], "practice" in screen.state) == (7, False)


@pytest.mark.parametrize("people", [1, 2])
def test_whatever_is_pressed_the_kept_match_changes_only_by_its_own_play_or_after_a_question(people):
    dice, done = random.Random(people), set()
    start = in_second_round([{"kind": "person"}] * people)
    sent = at_position(SHORT[::-1], {}).state["record"]
    for step in range(300):
        if step % 60 == 0:
            screen = Screen(state=start.state)
        offered = [(button["action"], button["args"]) for button in screen.buttons]
        offered += [(screen.view["auto"]["action"]["type"], {})] if screen.view["auto"] else []
        offered += [("try_again", {"move": dice.randrange(4)})] if "close_coach" in screen.actions else []
        # What has not been pressed yet comes first. A reload, or a record from its own page, can come at any time.
        offered = [offer for offer in offered if offer[0] not in ("advise", "code")]
        offered = [offer for offer in offered if offer[0] not in done] or offered
        kind, args = dice.choice(offered * 4 + [("show", {}), ("take_over", {"record": sent})])
        if kind in ("play", "pass"):
            kind, args = "choose", {"move": bot_move(screen.match.round)}
            done |= {"play", "pass"}
        before, kept = screen.state.get("practice"), screen.state["record"]
        answer = screen.answer(kind, {"seat": dice.choice(["recorded", "2"])}, **args)
        done.add(kind)
        if "error" in answer:
            continue
        screen.state, screen.view = answer["state"], answer["view"]
        if screen.state["record"] != kept and kind != "confirm":
            assert (kind in OWN_PLAY, before) == (True, None), kind
            if kind == "restart":
                assert not read_match(kept).round.over
        assert "practice" not in screen.state or {"end_practice", "confirm"} & screen.actions
    assert done >= {"choose", "try_again", "play_on", "take_over", "start", "keep_practice", "confirm", "end_practice"}
