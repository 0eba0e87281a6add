import json
import random
import threading
from concurrent import futures
from functools import partial
from unittest.mock import Mock

import pytest

from kaarttafel.analysis.workers import RemoteWorkers
from kaarttafel.core import wire
from kaarttafel.core.jobs import Busy
from kaarttafel.table import present
from kaarttafel.table.host import Host
from kaarttafel.table.thirty_one import best_play
from kaarttafel.table.thirty_one.screens.game import move_log
from kaarttafel.thirty_one import Game, Rules, odds, read_record, replay
from kaarttafel.thirty_one.best_play.solution import stored_solution
from kaarttafel.words import number
from tests.damage import damaged
from tests.table.thirty_one.reader import Reader


@pytest.mark.parametrize("seed", range(8))
def test_a_game_at_the_table_is_the_game_of_its_record_and_survives_a_reload(seed, monkeypatch):
    monkeypatch.setattr(move_log, "SPACING", 25)
    chance = random.Random(seed)
    rules = {name: chance.choice(option.values) for name, option in Rules.options().items() if option.group != "chips"}
    rules |= {
        "players": [2, 3, 5, 16][seed % 4],
        "chips": 12,
        "buy_in": seed > 3,
        "shuffle": ("once", "every_hand")[seed % 2],
    }
    reader = Reader(lang=("en", "nl")[seed % 2], seed=seed, rules=rules)
    for _ in range(70):
        reader.play_at_random(chance)
    shown = reader.view
    assert reader.ask("show")["view"] == shown
    game = read_record(reader.record())
    assert [card["card"] for card in reader.blocks("hand")[0]["shown"]] == list(game.hands[0])
    assert [int(seat["facts"][0].split()[0]) for seat in reader.blocks("felt")[0]["seats"]] == list(game.chips)


def test_a_tap_late_in_a_long_game_replays_only_the_last_few_hands(monkeypatch):
    reader, game = Reader(), Game.start(Rules(players=2, chips=5000, shuffle="every_hand"), seed=0)
    moves = ["bet 1", "draw", "hide 1", "stand", "deal"] * 400
    for move in moves:
        game = game.play(move)
    reader.open(game.record() | {"you": 1})
    reader.press("to_end")
    played, play = [], Game.play
    monkeypatch.setattr(Game, "play", lambda self, move: played.append(move) or play(self, move))
    assert "Hand 401" in reader.press("show")
    assert len(played) < 3 * move_log.SPACING
    assert [card["card"] for card in reader.blocks("hand")[0]["shown"]] == list(game.hands[1])


def test_the_view_does_not_give_the_hidden_card_away_even_with_a_hint():
    views = []
    for hidden in ("6C", "QC"):
        reader = Reader().sit_down(hands=[f"{hidden} KS KH", "TD TH 8H"], turn=1)
        reader.press("hint")
        views.append(reader.view)
    assert views[0] == views[1]


def test_after_a_mistake_the_coach_gives_the_better_move_its_cost_and_the_dealer():
    reader = Reader().sit_down(hands=["7 K K", "T T 7"], bets=[0, 5], turn=1)
    reader.press("stand")
    exact = odds("T T 7", "? K K")
    (said,) = [block["text"] for block in reader.blocks("text")]
    assert "drawing was better" in said
    assert f"costs {number(5 * (exact.draw - exact.stand), 'en', 2)} chips" in said
    assert "stands on 26 and hides the first card" in said
    reader.press("wish", fields={"coach": False})
    assert reader.blocks("text") == []
    reader.press("undo")
    assert "coach switched on" in reader.ask("hint")["error"]


def test_the_right_move_gets_no_reproach_even_if_it_busts():
    reader = Reader().sit_down(hands=["7 K K", "T T 7"], deck="Q", rest=True, turn=1)
    assert "bust" in reader.press("draw")
    assert reader.blocks("text") == []


def test_the_dealer_chooses_the_card_that_stays_face_down():
    reader = Reader().sit_down(hands=["5", "9C TD 8H"], dealer=1, turn=1)
    assert "First tap the card" in reader.ask("stand")["error"]
    reader.press("stand", cards=["TD"])
    assert [card["card"] for card in reader.blocks("felt")[0]["piles"][0]["shown"]] == ["9C", "?", "8H"]
    assert reader.view["auto"]["action"] == {"type": "bot"}
    assert reader.ask("draw")["error"] == "It is not your turn."


def dealing(cards, first="T", lang="en", **fields):
    return Reader(lang=lang).sit_down(hands=[first, cards], dealer=1, turn=1, **fields)


@pytest.mark.parametrize(
    ("cards", "advice"),
    [("KS 9H", "Draw. No card can bust you."), ("AS KH 7D", "Stand and hide A♠."), ("KS 4H", "Stand and show all.")],
)
def test_a_hint_for_the_dealer_is_best_play_with_its_reason(cards, advice):
    reader = dealing(cards)
    said = reader.press("hint")
    assert said.startswith(advice)
    assert f"wins {reader.blocks('grid')[0]['rows'][0][2]} of the time" in said
    assert "for one player and a fresh deck" in reader.blocks("text")[0]["text"]


@pytest.mark.parametrize(("lang", "words"), [("en", "about two times in three"), ("nl", "twee op de drie keer")])
def test_where_best_play_mixes_the_hint_says_how(lang, words):
    table = stored_solution(Rules(), "T").dealer_table()
    hand = next(hand for hand, mix in table.items() if 0.64 < max(mix.values()) < 0.7)
    assert words in dealing(hand, "K", lang).press("hint")


def test_with_several_players_the_dealers_hint_is_called_a_guide():
    reader = Reader().sit_down(hands=["5", "K Q 7", "9"], dealer=1, turn=1)
    reader.press("hint")
    assert "a guide, not a proof" in reader.blocks("text")[0]["text"]


def test_a_dealer_who_hides_the_wrong_card_is_told_so():
    wrong, right = dealing("KS QH 6D"), dealing("KS QH 6D")
    wrong.press("stand", cards=["KS"])
    right.press("stand", cards=["6D"])
    assert "hiding 6♦ was better" in wrong.blocks("text")[0]["text"]
    assert right.blocks("text") == []


def test_a_dealer_may_sort_the_open_cards_and_the_table_remembers_that():
    reader = dealing("KS 4H 9D 5C")
    assert "5♣, 9♦ and K♠, sorted" in reader.press("stand", cards=["4H"], fields={"sort": True})
    reader.press("undo")
    assert [field["value"] for field in reader.blocks("field") if field["name"] == "sort"] == [True]


def test_other_rules_are_solved_by_the_host_and_meanwhile_the_hint_says_so(monkeypatch):
    monkeypatch.setattr(best_play, "_asked", {})
    reader, asked, solved = dealing("AS KH 7D", rules={"aces": "one_low"}), [], threading.Event()

    def send(*job):
        asked.append(job)
        solved.wait(60)
        return wire.write(stored_solution(Rules(), "T"))

    def hint():
        request = reader.request | {"state": reader.state, "action": {"type": "hint"}}
        return present(request, Host(workers=RemoteWorkers(send)))["view"]["status"]["text"]

    assert "rule of thumb" in reader.press("hint")
    assert all("being worked out" in hint() for _ in range(2))
    solved.set()
    futures.wait(best_play._asked.values())
    assert asked == [("best_play.solution", {"rules": {"decks": 1, "aces": "one_low"}, "first": "T"})]
    assert hint().startswith("Stand and hide A♠.")


def test_a_solve_that_the_host_has_no_room_for_or_has_dropped_is_asked_again(monkeypatch):
    monkeypatch.setattr(best_play, "_asked", {})
    workers, dropped, kept, renewed = RemoteWorkers(print), futures.Future(), futures.Future(), []
    workers.start, workers.renew = Mock(side_effect=[Busy("site.busy.solving"), dropped, kept]), renewed.append
    ask = partial(best_play.OnRequest(Host(workers=workers)), Rules(aces="one_low"), "T")
    assert (ask(), ask(), dropped.cancel(), ask(), ask(), renewed) == (None, None, True, None, None, [kept])
    kept.set_result(solution := stored_solution(Rules(), "T"))
    assert ask() is solution


def test_bots_that_play_best_sort_their_cards_and_choose_the_same_after_an_undo():
    reader = Reader(seed=3, first_dealer="a_bot", dealer_stands="best", rules={"players": 2})
    for _ in range(6):
        reader.press("bet", chips=1)
        reader.press("skip")
        once = reader.state["log"]
        for action in ("undo", "bet", "skip"):
            reader.press(action, chips=1)
        assert reader.state["log"] == once
        if "sorted" in once["moves"][-1]:
            return
        reader.press("new_game")
        reader.confirm()
    pytest.fail("no dealer hid a card")


def test_a_strategy_from_a_notebook_plays_the_other_seats_and_its_fault_is_named():
    def generous(view):
        return "bet 5"

    request, host = {"screen": "thirty_one", "setup": {"bots": "own"}}, Host(own_bots={"own": generous})
    request["setup"] |= {"record": Game.start(seed=0, dealer=3).record(), "seat": 3}
    answer = present(request | {"action": {"type": "skip"}}, host)
    assert answer["state"]["log"]["moves"] == ["bet 5"] * 3
    request["setup"]["seat"] = 2
    state = present(request | {"action": {"type": "skip"}}, host)["state"]
    state = present(request | {"state": state, "action": {"type": "bet", "chips": 1}}, host)["state"]
    assert "generous in seat 3" in present(request | {"state": state, "action": {"type": "bot"}}, host)["error"]
    assert "no bot" in present(request | {"action": {"type": "skip"}})["error"]


def test_the_final_standings_do_not_count_bought_chips_as_won():
    reader = Reader().sit_down(rules={"buy_in": True}, hands=["A K Q", "5"], bets=[0, 3])
    reader.press("buy")
    reader.press("stop")
    assert reader.blocks("grid")[0]["rows"] == [["Fox", "53", "0", "53"], ["You", "97", "50", "47"]]


def test_undo_goes_back_past_the_bots_and_brings_back_a_restarted_game():
    reader = Reader(first_dealer="a_bot")
    reader.press("skip")
    before = reader.view
    reader.press("bet", chips=2)
    reader.press("skip")
    later = reader.view
    reader.press("restart")
    reader.press("undo")
    assert reader.view == later
    reader.press("undo")
    assert reader.view == before


def test_a_record_is_stepped_through_and_played_on_from_any_move():
    record = {"format": 1, "game": "thirty-one", "you": 1, "chips": [9, 9], "deck": "5H 9 9 9", "rest": True}
    reader = Reader()
    reader.open(record | {"moves": ["bet 4", "draw", "draw", "draw", "hide 1", "stand"]}, "utf-16")
    assert reader.press("forward") == "You bet 4 chips."
    assert reader.view["auto"] is None
    assert "You lose 4 chips" in reader.press("go_to", fields={"move": "6"})
    reader.press("back")
    reader.press("play_on")
    reader.press("draw")
    assert replay(reader.record())["turn"] == 1


def test_opening_a_record_or_playing_on_from_an_earlier_move_can_be_undone():
    reader = Reader(first_dealer="a_bot")
    for action in ("skip", "bet", "skip"):
        reader.press(action, chips=2)
    own = reader.view
    reader.open({"format": 1, "game": "thirty-one", "you": 1, "moves": ["bet 1"]})
    reader.press("undo")
    assert reader.view == own
    for action in ("review", "back", "play_on", "undo", "to_end"):
        reader.press(action)
    assert reader.view == own


def in_second_hand():
    reader = Reader().sit_down(hands=["7C KS KH", "TD TH 8H"], turn=1, deck="5 6 7 8", rest=True)
    for action in ("stand", "deal"):
        reader.press(action)
    return reader


@pytest.mark.parametrize("way", ["earlier move", "other seat", "file", "link"])
def test_trying_something_out_leaves_the_game_as_it_was(way):
    reader = in_second_hand()
    own, view = reader.state["log"], reader.view
    if way == "link":
        reader.request["visit"]["query"] = {"players": "5"}
        reader.press("show")
    elif way == "file":
        reader.sit_down(hands=["5", "9"])
    else:
        reader.press("review")
        reader.press("back" if way == "earlier move" else "seat", fields={"seat": "0"})
        reader.press("play_on" if way == "earlier move" else "to_end")
    chance = random.Random(1)
    for _ in range(5):
        reader.play_at_random(chance)
    assert reader.state["practice"]["log"] != own == reader.state["log"]
    reader.press("end_practice")
    assert reader.view == view


@pytest.mark.parametrize("action", ["new_game", "restart"])
def test_a_game_is_replaced_only_after_a_question(action):
    reader = in_second_hand()
    own = reader.state
    assert reader.press(action).startswith(f"In your game you have {read_record(reader.record()).chips[1]} chips.")
    reader.press(action)
    assert reader.state == own
    reader.confirm()
    assert reader.state["log"]["moves"] == []


def test_a_record_of_presidenten_points_to_its_own_page():
    reader = Reader()
    assert "a record of Presidenten" in reader.open({"format": 1, "game": "president"})
    assert reader.blocks("link")[0]["address"] == "en/play/records.html"


def test_looking_back_from_the_dealers_seat_shows_a_running_hand_as_an_onlooker_sees_it():
    reader = Reader().sit_down(hands=["7C KS KH", "TD TH 8H"], turn=1)
    reader.press("review")
    for _ in range(5):
        reader.press("seat", fields={"seat": "0"})
        assert "7C" not in json.dumps(reader.view)
        assert "7♣" not in json.dumps(reader.view, ensure_ascii=False)
        reader.press("back")
    reader.press("seat", fields={"seat": "1"})
    for action in ("to_end", "stand", "review", "back"):
        reader.press(action)
    reader.press("seat", fields={"seat": "0"})
    assert "7C" in json.dumps(reader.view)


@pytest.mark.parametrize("screen", ["thirty_one", "drill"])
def test_a_link_is_followed_on_a_kept_table_and_undo_is_the_way_back(screen):
    reader = Reader(screen, first_dealer="a_bot")
    reader.press("draw" if screen == "drill" else "skip")
    kept = reader.view
    reader.request["visit"]["query"] = {"dealer_stands": "28"}
    reader.press("show")
    assert reader.state.get("wishes", reader.state)["dealer_stands"] == 28
    assert reader.ask("show")["state"] == reader.state
    assert "undo" in [button["action"] for button in reader.buttons()]
    reader.press("undo")
    assert reader.view == kept


@pytest.mark.parametrize("seed", range(6))
def test_no_pupil_is_the_first_dealer(seed):
    assert read_record(Reader(seed=seed, query={"class": "4A"}).record()).dealer == 1


def test_a_game_that_the_first_release_had_replaced_comes_back():
    old = {"format": 1, "moves": [], "marks": [], "wishes": {}, "you": 0, "at": None, "link": "", "fork": 0}
    first, second = (old | {"start": Game.start(seed=seed).record()} for seed in (1, 2))
    reader = Reader()
    reader.state = second | {"before": first | {"before": None}}
    reader.press("undo")
    assert reader.record()["seed"] == 1


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"min_bet": "0"}, "“Lowest bet” cannot be “0”. Choose from 1 to 1000."),
        ({"max_bet": ""}, "“Highest bet” is still empty. Choose from 1 to 1000."),
        ({"min_bet": "9"}, "The lowest bet (9) is above the highest (5)."),
        ({"fourteen": "zz"}, "“Fourteen” cannot be “zz”. Choose from special or plain."),
    ],
)
def test_a_slip_in_the_set_up_is_told_in_the_words_of_the_form(fields, said):
    assert Reader().ask("new_game", fields=fields)["error"] == said


def test_an_empty_bet_is_asked_for():
    reader = Reader().sit_down(rules={"max_bet": 20}, hands=["", "5"])
    assert reader.ask("bet", fields={"bet": " "})["error"] == "First fill in how many chips you bet."


def test_a_record_with_an_illegal_move_opens_up_to_that_move():
    said = Reader().open({"format": 1, "game": "thirty-one", "moves": ["bet 1", "bet 9"]})
    assert "move 2" in said
    assert "highest bet" in said


def test_a_class_link_gives_everyone_the_same_deals_however_they_play():
    dealt = []
    for pupil in range(2):
        reader, chance = Reader(seed=pupil), random.Random(pupil)
        reader.request["visit"] = {"seed": 77, "query": {"class": "4B"}}
        reader.press("show")
        for _ in range(40):
            reader.play_at_random(chance)
        dealt.append([hand.opening.deck for hand in read_record(reader.record()).history[:3]])
    assert len(dealt[0]) == 3
    assert dealt[0] == dealt[1]


def test_the_set_up_has_every_option_and_starts_the_game_that_it_shows():
    reader = Reader()
    reader.press("set_up")
    fields = {field["name"]: field["value"] for field in reader.blocks("field")}
    assert set(fields) >= set(Rules.options())
    assert "lowest bet" in reader.ask("new_game", fields=fields | {"min_bet": "9"})["error"]
    reader.press("new_game", fields=fields | {"players": "16", "twos": "four", "first_dealer": "you"})
    game = read_record(reader.record())
    assert (game.rules, game.dealer) == (Rules(players=16, twos="four"), 0)


@pytest.mark.parametrize("screen", ["thirty_one", "drill"])
def test_a_damaged_state_or_action_gets_an_answer_or_a_sentence(screen):
    chance, reader = random.Random(3), Reader(screen)
    for _ in range(30 if screen == "thirty_one" else 0):
        reader.play_at_random(chance)
    junk = [None, True, -1, 3, 10**12, 0.5, "", "draw", "²", [], [1], ["draw"], [{}], [{"at": 0}], {}, {"format": 1}]
    kinds = ["show", "bet", "draw", "stand", "bot", "undo", "hint", "open", "go_to", "seat", "new_game", "wish"]
    kinds += ["download", "next", "settings", "restart"]
    names = ["record", "move", "seat", "bet", "coach", "players", "dealer_stands"]
    refused = 0
    for _ in range(500):
        state = damaged(reader.state, chance) if chance.random() < 0.7 else reader.state
        action = {
            "type": chance.choice(kinds),
            "fields": {name: chance.choice(junk) for name in chance.sample(names, 2)},
        }
        refused += "error" in present(reader.request | {"state": state, "action": action})
    assert 100 < refused < 500
