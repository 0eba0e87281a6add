"""The game in a room: moves, jumping in, Undo, new rules between rounds, and the score."""

import json
import random
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from kaarttafel.rooms.kinds import read_room, write_room
from kaarttafel.table.president.scorebook_links import unpack
from tests.president.mixes import played, random_match, random_rules
from tests.rooms.party import Party, some_move
from tests.table.tools import Tool

GAMES = ["president", "thirty-one"]
STORED = Path(__file__).parents[1] / "stored"


def three(hands, **rules):
    party = Party(rules={"players": 3, **rules}).send("Ann", "start")
    return party.with_round(played(hands, **rules))


@pytest.mark.parametrize("game", GAMES)
def test_a_move_for_another_seat_and_a_stale_move_change_nothing(game):
    party = Party(game=game).send("Ann", "start").wait()
    move, mover, step = some_move(party.room, party.dice), party.mover, party.room.step
    assert "not your turn" in party.refusal(next(key for key in ("Ann", "Bo") if key != mover), **move).lower()
    party.send(mover, **move)
    assert "did not count" in party.refusal(mover, step=step, **move)


@pytest.mark.parametrize("game", GAMES)
def test_of_two_who_deal_at_once_one_counts(game):
    party = Party(game=game).send("Ann", "start").finish_round()
    step = party.room.step
    dealt = party.send("Bo", "deal").room
    assert party.send("Cy", "deal", step=step).room is dealt


@pytest.mark.parametrize("seed", range(6))
def test_a_room_is_the_same_after_it_is_stored_under_any_rules(seed):
    rules = random_rules(random.Random(seed))
    party = Party(seed=seed, rules=rules.settings()) if seed % 3 else Party(game="thirty-one", seed=seed, chips=99)
    party.send("Ann", "start").finish_round().join("Di").next_round()
    for _ in range(4):
        party.step()
        room, seen = party.room, party.sees("Bo").view
        party.room = read_room(json.loads(json.dumps(write_room(room))))
        assert (party.room, party.sees("Bo").view) == (room, seen)


@pytest.mark.parametrize("game", GAMES)
def test_a_stored_room_of_format_1_goes_on(game):
    party = Party(game=game)
    party.room = read_room(json.loads((STORED / f"room-{game}-1.json").read_text(encoding="utf-8")))
    assert party.finish_round().room.played[0].names[:3] == ("Ann", "Bo", "Cy")
    assert len(party.room.played) == 2


def test_a_joker_that_can_be_two_things_is_asked_about_in_private():
    party = three("5H 6H X 9C|7C 8C|9D TD", straights=True, jokers=1, wild_jokers=True).send(
        "Ann", "play", cards=["5H", "6H", "X"]
    )
    assert "choose" in party.sees("Ann").actions
    assert "choose" not in party.sees("Bo").actions
    assert party.press("Ann", "7♥").room.length == 1


def test_the_last_card_is_called():
    party = three("5H 9C|7C 8C|9D TD", call_last_card=True).send("Ann", "call", cards=["5H"])
    assert party.room.round.moves == ("5H!",)


@pytest.mark.parametrize("game", GAMES)
def test_hints_are_a_setting_of_the_room(game):
    party = Party(game=game).send("Ann", "start").wait()
    assert "switched off" in party.refusal(party.mover, "hint")
    assert "host" in party.refusal("Bo", "settings", changed="hints", fields={"hints": True})
    others = party.enter("Ann", "hints", True).sees("Cy" if party.mover != "Cy" else "Bo").view
    assert party.press(party.mover, "Hint").sees(party.mover).view["status"]["tone"] == "hint"
    assert party.sees("Cy" if party.mover != "Cy" else "Bo").view == others


class TestJumpingIn:
    def test_everyone_waits_alike_whether_or_not_anyone_can_jump(self):
        can, cannot = (
            three(f"7H 7S 3C 4C|8C 9C TC|{hand}", jump_in=True).send("Ann", "play", cards=["7H", "7S"])
            for hand in ("7C 7D 5C", "6C 6D 5C")
        )
        assert can.room.due() == cannot.room.due() == (3000, (can.room.step, "window"))
        assert can.sees("Bo").view == cannot.sees("Bo").view
        assert "chance to jump in" in can.refusal("Bo", "pass")

    def test_a_claim_is_secret_until_the_window_closes(self):
        party = three("7H 7S 3C 4C|8C 9C TC|7C 7D 5C", jump_in=True).send("Ann", "play", cards=["7H", "7S"])
        before = party.sees("Bo").view, party.room.due()
        party.press("Cy", "Jump in")
        assert (party.sees("Bo").view, party.room.due()) == before
        assert party.press("Bo", "Let it go").room.due().pause == 0
        assert party.wait().room.round.moves[-1] == "2: 7C 7D"

    @pytest.mark.parametrize("order", [("Bo", "Cy"), ("Cy", "Bo")])
    def test_of_two_the_first_in_line_has_the_choice_whoever_is_quicker(self, order):
        party = three("7H 7S 3C|7C 7D TC|7C 7D 5C", jump_in=True, decks=2).send("Ann", "play", cards=["7H", "7S"])
        for key in order:
            party.press(key, "Jump in")
        assert party.wait().room.round.steps[-1].seat == 1

    def test_the_host_can_have_the_table_wait_for_every_answer(self):
        party = three("7H 7S 3C|8C 9C TC|7C 7D 5C", jump_in=True).enter("Ann", "jump_seconds", "0")
        assert party.send("Ann", "play", cards=["7H", "7S"]).press("Bo", "Let it go").room.due() is None
        assert party.press("Cy", "Let it go").wait().mover == "Bo"

    def test_no_hint_is_offered_while_the_table_waits_for_an_answer(self):
        party = three("7H 7S 3C|8C 9C TC|7C 7D 5C", jump_in=True).enter("Ann", "jump_seconds", "0")
        party.enter("Ann", "hints", True).send("Ann", "play", cards=["7H", "7S"])
        assert "hint" not in party.sees("Bo").actions | party.sees("Cy").actions
        assert "hint" in party.press("Bo", "Let it go").press("Cy", "Let it go").wait().sees("Bo").actions

    def test_nobody_waits_once_all_have_seen_that_no_four_can_be_made(self):
        party = three("7C 7H 3C 4C|8C 9C TC|6C 6D 5C", jump_in=True).send("Ann", "play", cards=["7C"]).wait()
        assert party.send("Bo", "pass").send("Cy", "pass").send("Ann", "play", cards=["7H"]).room.window is None

    @pytest.mark.parametrize("seed", range(12))
    def test_whoever_can_jump_is_among_those_who_might(self, seed):
        for match in random_match(seed, rounds=1):
            assert set(match.round.jumpers()) <= set(match.round.possible_jumpers())


@pytest.mark.parametrize("game", GAMES)
class TestUndo:
    def moved(self, game):
        party = Party(game=game).send("Ann", "start").wait()
        mover, length = party.mover, party.room.length
        party.step().wait().press(mover, "Undo")
        return party, mover, length, [key for key in ("Ann", "Bo", "Cy") if key != mover]

    def test_needs_the_consent_of_all_the_others(self, game):
        party, mover, length, others = self.moved(game)
        assert "agree" not in party.sees(mover).actions
        assert party.press(others[0], "Allow").room.length > length
        assert "First settle" in party.refusal(party.mover, **some_move(party.room, party.dice))
        assert party.press(others[1], "Allow").room.length == length
        assert party.mover == mover

    def test_one_no_ends_it(self, game):
        party, _, length, others = self.moved(game)
        assert party.press(others[0], "Allow").press(others[1], "Play on").room.length > length
        party.finish_round()

    def test_the_table_is_told_how_it_ended_until_the_next_move(self, game):
        party, mover, _, (one, other) = self.moved(game)
        assert f"{one} wants to play on" in party.press(one, "Play on").sees(mover).status
        assert "play on" not in party.sees(one).status
        assert "play on" not in party.press(mover, "Undo").press(mover, "Never mind").sees(one).status
        party.press(mover, "Undo").press(one, "Allow").press(other, "Allow")
        assert party.sees(mover).status.startswith("Your move is taken back.")
        assert party.sees(one).status.startswith(f"{mover} has taken a move back.")
        assert "back" not in party.step().sees(one).status

    def test_a_bot_that_stands_in_agrees(self, game):
        party, _, length, others = self.moved(game)
        party.press(others[0], "Allow").send("Ann", "to_bot", member=party.number(others[1]))
        assert party.room.length == length

    def test_stops_at_the_end_of_a_round(self, game):
        assert "nothing to undo" in Party(game=game).send("Ann", "start").finish_round().refusal("Bo", "undo")


def test_a_rule_that_is_drawn_holds_for_one_round():
    party = Party().send("Ann", "start").finish_round().press("Bo", "Turn up a rule")
    assert party.sees("Cy").of("heading")[0] == party.sees("Bo").of("heading")[0]
    assert party.next_round().room.round.rules != party.room.group.rules
    assert party.finish_round().next_round().room.round.rules == party.room.group.rules


def test_only_the_president_makes_the_law():
    party = Party(rules={"players": 3, "presidents_law": True}).send("Ann", "start").finish_round()
    president, beggar = (party.key_in(party.room.round.places.index(place)) for place in (1, 3))
    assert "president chooses" in party.refusal(beggar, "deal", fields={"law_text": "Mine"})
    party.send(president, "deal", fields={"law_text": "<b>No talking</b>"})
    assert party.sees(beggar).of("text")[0]["text"] == "<b>No talking</b>"


def test_the_exchange_is_made_from_each_own_device():
    party = Party(rules={"players": 3}).send("Ann", "start").finish_round().next_round()
    given = list(party.room.round.lowest_cards())
    party.send(party.mover, "play", cards=given)
    assert party.room.round.gifts[-1].cards == tuple(given)


def evenings_in(party, page):
    (link,) = [link for link in party.sees("Bo").of("link") if page in link["address"]]
    return dict(parse_qsl(urlsplit(link["address"]).fragment))


def test_the_rounds_go_to_the_scorebook_and_a_later_link_replaces_an_earlier_one():
    party = Party(rules={"players": 4}).send("Ann", "start").finish_round()
    book = Tool("scorebook", evenings_in(party, "play/scorebook"))
    party.join("Di").next_round().finish_round()
    book = book.open("scorebook", evenings_in(party, "play/scorebook"))
    assert len(book.state["shelf"]) == 1
    assert next(block for block in book.blocks if block["type"] == "grid") == party.sees("Bo").of("grid")[0]
    (evening,) = unpack(evenings_in(party, "dashboards/games")["evening"])
    assert evening.names == ("Ann", "Bo", "Cy", "Swan", "Di")
    assert [(result.place(3) > 0, result.place(4) > 0) for result in evening.rounds] == [(True, False), (False, True)]


def test_reaching_the_target_ends_the_evening_and_the_next_starts_from_nothing():
    party = Party(scoring={"target": 2}).send("Ann", "start").finish_round()
    assert "deal" not in party.sees("Bo").actions
    assert party.sees("Bo").view["status"]["tone"] == "good"
    party.press("Ann", "new game").press("Ann", "Yes").enter("Ann", "rule_bomb", True).press("Ann", "Deal")
    assert party.room.round.rules.bomb
    assert [len(one.rounds) for one in unpack(evenings_in(party.finish_round(), "scorebook")["evening"])] == [1, 1]


@pytest.mark.parametrize(
    "settings", [{"scoring": {"target": 2}}, {"game": "thirty-one", "players": 2, "chips": 1, "max_bet": 1}]
)
def test_when_the_game_is_won_nobody_is_promised_a_next_round(settings):
    party = Party("Ann Bo", **settings).send("Ann", "start")
    while not party.finish_round().room.is_won:
        party.next_round()
    party.join("Di")
    for key in ("Bo", "Di"):
        assert party.sees(key).status.endswith("Ann can start a new game.")
        assert "next round" not in party.sees(key).json


def test_each_player_reviews_their_own_seat_while_the_game_goes_on():
    party = Party(rules={"players": 3, "hand_size": 5}).send("Ann", "start").finish_round()
    party.press("Bo", "How did I play").next_round()
    while party.sees("Bo").view["auto"]:
        party.send("Bo", "review_further")
    assert party.sees("Bo").of("chart")[0]["points"][-1]["value"] == party.room.played[0].places[1]
    while party.mover != "Bo":
        party.step()
    assert "waiting for you" in party.sees("Bo").json
    assert party.press("Bo", "Back to the table").sees("Bo").of("felt")


def test_in_31_the_review_names_a_mistake():
    party = Party("Ann Bo", game="thirty-one", players=2).send("Ann", "start")
    player = party.key_in(1 - party.room.position.dealer)
    party.send(player, "bet", chips=1).send(party.mover, "draw")
    party.send(party.mover, "stand", cards=party.sees(party.mover).hand).send(player, "stand")
    assert "remark" in party.press(player, "How did I play").sees(player).status
    assert party.sees(player).of("panel")


def test_in_31_people_buy_in_for_themselves_and_bots_by_themselves():
    party = Party(game="thirty-one", buy_in=True).send("Ann", "start").finish_round()
    before, step = party.room.position.chips, party.room.step
    party.send("Bo", "buy", step=step).send("Cy", "buy", step=step)
    assert [now - then for now, then in zip(party.room.position.chips, before, strict=True)][:3] == [
        0,
        *[party.room.rules.chips] * 2,
    ]


def test_a_room_refuses_a_round_past_its_limit():
    party = Party().send("Ann", "start").finish_round()
    party.room = replace(party.room, played=party.room.played * 300)
    assert "300 rounds" in party.refusal("Ann", "deal")
