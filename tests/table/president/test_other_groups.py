"""What other groups play, as the table shows it."""

import pytest

from kaarttafel.president import Match, Rules
from tests.table.president.test_match import Screen, at_position

JUMP = {"jump_in": True}
LOWEST = {"kind": "lowest"}
FRIENDS = [{"kind": "person", "name": name} for name in "ABC"]


def status(screen):
    return screen.view["status"]["text"]


def could_jump():
    hands = ["7H 7S 3C", "7C 7D 4C", "5C 6D 4D", "5D 6C 4H"]
    return at_position(hands, JUMP, [{"kind": "person"}, *[LOWEST] * 3], turn=1, moves=["7C 7D"])


def test_the_bots_wait_for_a_lone_player_who_can_jump_in():
    screen = could_jump()
    assert (screen.view["auto"], status(screen)) == (None, "Fox plays 7♣ 7♦. You can jump in with 7♥ 7♠.")
    assert status(screen.send("jump_in")).startswith("You jump in with 7♥ 7♠. That completes the four")
    assert screen.send("undo").match.round.moves == ("7C 7D",)


def test_who_lets_it_go_is_not_asked_again_but_keeps_the_button():
    screen = could_jump().send("let_go").send("bot")
    assert (screen.match.round.moves, bool(screen.view["auto"])) == (("7C 7D", "pass"), True)
    assert screen.send("jump_in").match.round.moves[-1] == "0: 7H 7S"


def test_on_your_own_turn_the_button_lays_just_the_cards_that_make_four():
    screen = at_position(
        ["7H 7S 7C", "7C 7D 4C"], JUMP | {"decks": 2, "call_last_card": True}, turn=1, moves=["7C 7D!"]
    )
    assert {"play", "pass", "jump_in"} <= screen.actions
    assert screen.send("jump_in").match.round.moves[-1] == "7C 7H!"


def test_a_bot_jumps_in_before_the_person_whose_turn_it_is():
    screen = at_position(["9C 9D 3C", "7H 7S", "7C 7D 4C"], JUMP, turn=2, moves=["7C 7D"])
    assert "play" not in screen.actions
    assert status(screen.send("bot")).startswith("Fox jumps in with 7♥ 7♠.")


@pytest.mark.parametrize("next_up", [FRIENDS[1], LOWEST])
def test_a_shared_screen_looks_the_same_whether_or_not_anyone_can_jump_in(next_up):
    can, cannot = (
        at_position(
            ["7C 7D 3C", "9C 4D", third, "5C 5D"], JUMP, [FRIENDS[0], next_up, FRIENDS[2], FRIENDS[1]], moves=["7C 7D"]
        )
        for third in ("7H 7S 4C", "7H 8S 4C")
    )
    while "for a look" in status(can):
        assert can.view == cannot.view
        can, cannot = (screen.send("reveal").send("seen") for screen in (can, cannot))
    assert can.view == cannot.view
    assert ("jump_in" in can.actions, can.view["auto"]) == (True, None)
    assert can.send("jump_in").view == cannot.send("jump_in").view
    assert "exactly four" in cannot.answer("jump_in", seat=2)["error"]
    assert can.send("jump_in", seat=2).match.round.moves[-1] == "2: 7H 7S"
    assert not can.of_type("hand")


@pytest.mark.parametrize(
    ("rules", "moves", "badges", "prompt"),
    [
        ({"lower_rank": "7"}, ["7C"], ["Now lower"], "Your turn: play lower, or pass."),
        ({"flip_rank": "7"}, ["7C"], ["This trick: low beats high"], "Your turn: beat it, or pass."),
        (
            {"flip_rank": "7", "lower_rank": "7"},
            ["7C"],
            ["This trick: low beats high", "Now weaker"],
            "weaker, or pass.",
        ),
        ({"must_play": True}, ["7C"], [], "Your turn: you can play, so you must."),
    ],
)
def test_the_cloth_and_the_prompt_say_what_holds_now(rules, moves, badges, prompt):
    screen = at_position(["4H 9S", "7C 5D"], rules, turn=1, moves=moves)
    assert (screen.of_type("felt")[0]["badges"], status(screen).endswith(prompt)) == (badges, True)


def test_the_opener_is_told_which_card_to_play():
    screen = at_position(["3C 9S", "7C 5D"], {"open_with_card": True}, opening="3C")
    assert status(screen) == "You lead, and your play must include 3♣."


@pytest.mark.parametrize(("rules", "shown"), [({}, "3C AH 2S"), ({"pack": "ace_high"}, "2S 3C AH")])
def test_a_hand_is_sorted_as_its_pack_ranks(rules, shown):
    (hand,) = at_position(["AH 2S 3C", "7C"], rules).of_type("hand")
    assert " ".join(card["card"] for card in hand["shown"]) == shown


def test_a_match_to_a_target_shows_it_and_ends_there():
    match = Match.start(Rules(players=2), 1, place_points=(3, 1), target=3)
    screen = Screen({"record": match.record()})
    assert "The score, to 3 points" in screen.words
    assert "200" not in screen.of_type("fold")[-1]["label"]
    assert "with 3 points" in status(screen.finish_round())
