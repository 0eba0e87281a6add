"""Coming, going, and what the host may do."""

from dataclasses import replace

import pytest

from kaarttafel.documents import MAX_NAME
from kaarttafel.table.room_door import read_invitation
from kaarttafel.words import BadInput
from tests.rooms.party import INVITATION, Party
from tests.table.tools import Tool


def seat_called(seen, name):
    return next(seat for seat in seen.of("felt")[0]["seats"] if seat["name"] == name)


@pytest.mark.parametrize("typed", ["bcd fgh", " BCD-FGH\n", "bcd.fgh", "https://x.nl/nl/play/room.html#room=BCDFGH"])
def test_a_code_is_read_as_people_type_it(typed):
    assert read_invitation(typed) == "BCDFGH"


@pytest.mark.parametrize("typed", ["BCDFG", "BCAFGH", "BC0FGH", "BCDFGHJ", "<b>"])
def test_what_is_no_code_is_refused_with_what_a_code_is(typed):
    with pytest.raises(BadInput, match="six letters"):
        read_invitation(typed)


def test_the_door_opens_a_room_under_the_rules_of_the_group():
    rules = Tool("our_rules").enter(rule_bomb=True, name="Tuesdays")
    new = rules.open("room").send("open-room", name="Ann").view["departure"]["action"]
    party = Party(new["name"], new["game"], **new["settings"]).send("Ann", "start")
    assert party.room.round.rules.bomb
    assert party.room.group.name == "Tuesdays"


def test_someone_who_has_only_the_code_learns_no_name_and_no_invitation():
    seen = Party().sees("stranger")
    assert seen.actions == {"join", "watch"}
    assert not any(word in seen.json for word in ("Ann", "Bo", INVITATION))


def test_bots_fill_the_empty_seats_and_the_table_grows_for_more_people():
    party = Party(rules={"players": 5}).send("Ann", "start")
    assert [seat["facts"] for seat in party.sees("Ann").of("felt")[0]["seats"]] == [[], [], [], ["bot"], ["bot"]]
    assert len(Party("A B C D E F", rules={"players": 4}).send("A", "start").room.seats) == 6


def test_each_sees_their_own_hand_and_a_screen_sees_none():
    party = Party().join("Laptop", how="watch").send("Ann", "start")
    for key in ("Ann", "Bo", "Cy"):
        assert party.sees(key).hand == list(party.room.round.hand(party.seat(key)))
    assert party.sees("Laptop").hand == []
    assert "not playing" in party.refusal("Laptop", "pass")
    assert "shows your cards" in party.refusal("Bo", "watch")


def test_a_host_on_a_laptop_can_show_the_table_and_still_deal():
    party = Party().press("Ann", "Only show the table").press("Ann", "Deal")
    assert party.seat("Ann") is None
    assert party.finish_round().press("Ann", "Next round").room.turn is not None


@pytest.mark.parametrize("game", ["president", "thirty-one"])
def test_a_latecomer_who_is_left_alone_can_deal(game):
    party = Party("Ann", game).send("Ann", "start").join("Bo").press("Ann", "Leave").press("Ann", "Yes").wait()
    assert party.press("Bo", "Next round").seat("Bo") is not None


def test_a_screen_that_is_left_alone_hosts_the_room():
    party = Party("Ann").join("Laptop", how="watch").press("Ann", "Leave").press("Ann", "Yes")
    assert "Nobody" in party.refusal("Laptop", "start")
    assert party.join("Bo").press("Laptop", "Deal").room.seats


def test_a_namesake_who_is_refused_a_lost_place_can_take_another_name():
    party = Party()
    party.present.remove("Bo")
    assert party.join("other", "Bo").press("Ann", "Refuse").join("other", "Bo K").room.member_with("other").plays


def test_a_name_is_made_up_for_whoever_gives_none():
    party = Party("Ann")
    for key in range(15):
        party.join(str(key), " ")
    assert len({member.name.split()[1] for member in party.room.members[1:]}) == 15
    assert "16 seats" in party.refusal("one more", "join")


@pytest.mark.parametrize("name", ["bo", " BO ", "You", "jij"])
def test_a_name_that_would_confuse_is_refused(name):
    assert "name" in Party().refusal("new", "join", fields={"name": name})


def test_a_bot_with_the_name_of_a_person_says_that_it_is_a_bot():
    party = Party("Ann Swan", rules={"players": 3}).send("Ann", "start")
    assert party.room.names("en") == ("Ann", "Swan", "Swan (bot)")
    assert "Swan (bot)" in [row[0] for row in party.finish_round().sees("Ann").of("grid")[0]["rows"]]


def test_a_person_who_is_called_as_such_a_bot_keeps_a_score_of_their_own():
    party = Party("Ann Swan", rules={"hand_size": 5}).join("joker", "Swan (bot)").send("Ann", "start")
    assert len(party.finish_round().sees("Ann").of("grid")[0]["rows"]) == 4


def test_the_others_see_who_is_away_and_the_host_can_let_a_bot_play():
    party = Party(rules={"players": 3}).send("Ann", "start")
    while party.mover != "Bo":
        party.step()
    party.present.remove("Bo")
    assert seat_called(party.sees("Cy"), "Bo")["facts"] == ["away"]
    assert "waiting for Bo" in party.sees("Cy").status
    assert "host" in party.refusal("Cy", "to_bot", member=party.number("Bo"))
    assert party.press("Ann", "Let a bot play for Bo").wait().mover != "Bo"
    party.present.add("Bo")
    assert "A bot is playing for you" in party.sees("Bo").status
    assert party.press("Bo", "Take over again").room.people == [0, 1, 2]


def test_the_game_goes_on_while_the_host_is_away_and_after_they_leave():
    party = Party()
    party.present.remove("Ann")
    party.send("Bo", "start").send("Bo", "to_bot", member=0).finish_round().next_round()
    assert "cannot do" in party.refusal("Bo", "remove", member=0)
    assert "cannot do" in party.refusal("Bo", "close_room")
    party.present.add("Ann")
    assert "host" in party.refusal("Bo", "lock", locked=True)
    party.press("Ann", "Leave for good").press("Ann", "Yes").send("Bo", "lock", locked=True).finish_round()
    assert party.room.owner == party.number("Bo")


def test_whoever_is_removed_loses_their_seat_to_a_bot_and_cannot_come_back():
    party = Party().send("Ann", "start").send("Ann", "remove", member=1)
    assert party.room.member_with("Bo"), "the host is asked first"
    party.press("Ann", "Yes, remove Bo")
    assert party.room.people == [0, 2]
    assert party.sees("Bo").hand == []
    assert "removed" in party.refusal("Bo", "join")
    assert [link["address"].rpartition("/")[2] for link in party.sees("Bo").of("link")] == ["room.html"]


def test_a_locked_room_lets_nobody_new_in():
    party = Party().press("Ann", "Lock")
    assert "locked" in party.refusal("Di", "join")
    assert "locked" in party.refusal("Di", "watch")
    assert party.press("Ann", "Unlock").join("Di").room.member_with("Di")


def test_the_host_gives_a_lost_seat_back_to_another_device():
    party = Party().send("Ann", "start")
    hand = party.sees("Bo").hand
    party.present.remove("Bo")
    party.join("new phone", "bo")
    assert party.sees("new phone").hand == []
    assert "the place of Bo" in party.sees("Ann").json
    assert "cannot do" in party.refusal("new phone", "pass")
    party.press("Ann", "Give it back")
    assert (party.sees("new phone").hand, party.sees("Bo").hand) == (hand, [])


def test_a_seat_is_not_given_away_once_its_owner_is_back():
    party = Party()
    party.present.remove("Bo")
    party.join("other", "Bo").present.add("Bo")
    assert "is back" in party.refusal("Ann", "give_back", member=party.number("other"))


@pytest.mark.parametrize(("game", "seats"), [("president", 3), ("president", 5), ("thirty-one", 3), ("thirty-one", 5)])
def test_a_latecomer_joins_at_the_next_round(game, seats):
    settings = {"rules": {"players": seats}} if game == "president" else {"players": seats}
    party = Party(game=game, **settings).send("Ann", "start").join("Di")
    assert "next round" in party.sees("Di").status
    assert party.sees("Di").hand == []
    party.finish_round().next_round()
    assert len(party.room.seats) == max(seats, 4)
    assert party.sees("Di").hand or party.room.position.dealer == party.seat("Di")
    if game == "thirty-one":
        assert party.room.position.chips[party.seat("Di")] == party.room.rules.chips
    party.finish_round()


@pytest.mark.parametrize("seed", range(4))
def test_a_latecomer_does_not_inherit_the_title_of_the_bot_that_makes_way(seed):
    party = Party(seed=seed, rules={"hand_size": 5}).send("Ann", "start").join("Di").finish_round()
    before = sorted(("Ann", "Bo", "Cy"), key=lambda key: party.room.round.places[party.seat(key)])
    ranking = party.next_round().room.round.view().ranking
    assert list(map(party.key_in, ranking)) == [*before[:2], "Di", before[2]]


def test_a_drawn_rule_gets_a_second_deck_if_a_latecomer_makes_that_necessary():
    party = Party("A B C D E F G H", rules={"players": 8, "decks": 1}).send("A", "start").finish_round()
    party.room = replace(party.room, record=replace(party.room.record, decree="pack=piquet"))
    rules = party.join("Late").next_round().room.round.rules
    assert (rules.players, rules.pack, rules.deck_count) == (9, "piquet", 2)


def standings(party, key):
    return [row[0] for row in party.sees(key).of("grid")[0]["rows"]]


def with_a_president():
    party = Party("Ann Bo Cy Di", rules={"hand_size": 5}).send("Ann", "start")
    while 1 not in party.room.round.places:
        party.step()
    president = party.key_in(party.room.round.places.index(1))
    party.press(president, "Leave").press(president, "Yes")
    return party, president, [member.key for member in party.room.members]


def test_whoever_leaves_after_going_out_keeps_that_round_and_no_later_one():
    party, president, (other, *_) = with_a_president()
    assert seat_called(party.sees(other), president)["facts"][-1] == "has left"
    assert standings(party.finish_round(), other)[0] == president
    assert president not in party.next_round().finish_round().room.played[-1].names


def test_a_round_is_the_bot_s_once_the_leaver_s_last_card_is_taken_back():
    party, president, (asker, *others) = with_a_president()
    party.send(asker, "undo")
    for key in others:
        party.send(key, "agree")
    assert president not in standings(party.finish_round(), asker)


@pytest.mark.parametrize("name", ["Bo", "B" * MAX_NAME])
def test_a_round_that_a_bot_played_from_the_start_is_not_the_person_s(name):
    party = Party("Ann", rules={"players": 3, "hand_size": 5}).join("Bo", name).send("Ann", "start")
    party.send("Bo", "to_bot", member=party.number("Bo")).finish_round()
    (stand_in,) = [shown for shown in standings(party, "Ann") if shown.startswith("B")]
    assert stand_in.endswith(" (bot)")
    assert "How did I play" not in party.sees("Bo").json

    party.press("Bo", "Take over again").next_round()
    while party.seat("Bo") not in [mark.seat for mark in party.room.marks]:
        party.step()
    party.send("Bo", "to_bot", member=party.number("Bo")).finish_round()
    assert {name, stand_in} < set(standings(party, "Ann"))
    assert "How did I play" in party.sees("Bo").json


def test_any_player_can_let_a_bot_play_for_a_host_who_holds_up_the_table():
    party = Party(rules={"players": 3}).join("Laptop", how="watch").send("Ann", "start")
    while party.mover == "Ann":
        party.step()
    assert "host" in party.refusal("Bo", "to_bot", member=0)
    while party.mover != "Ann":
        party.step()
    assert "host" in party.refusal("Laptop", "to_bot", member=0)
    assert party.press("Bo", "Let a bot play for Ann").wait().mover != "Ann"
    assert party.press("Ann", "Take over again").room.people == [0, 1, 2]


def test_a_screen_gives_a_lost_seat_back_when_no_player_is_there():
    party = Party().join("Laptop", how="watch").send("Ann", "start")
    party.present = {"Laptop"}
    assert party.join("new phone", "Ann").press("Laptop", "Give it back").seat("new phone") == 0


def test_a_table_of_31_that_cannot_deal_waits_for_whoever_can_buy_in():
    party = Party("Ann Bo", "thirty-one", players=2, chips=1, max_bet=1, buy_in=True).send("Ann", "start")
    chips = party.finish_round().room.position.chips
    broke, rich = (party.key_in(chips.index(count)) for count in (0, 2))
    party.present.remove(broke)
    assert f"waiting for {broke}" in party.sees(rich).status
    assert party.refusal(rich, "deal").startswith("One player holds all the chips")
    assert party.press(rich, f"Let a bot play for {broke}").next_round().room.turn is not None


def test_a_classroom_room_has_mild_words_for_everybody():
    party = Party(lang="nl", class_code="4B", rules={"telling": "klootzakken"}).send("Ann", "start").finish_round()
    assert party.room.class_code == "4B"
    assert "klootzak" not in party.sees("Bo").json.lower().replace("klootzakken", "")
