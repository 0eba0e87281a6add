"""The match screen, driven through the presenter."""

import base64
import json
import random
from pathlib import Path

import pytest

from kaarttafel import documents
from kaarttafel.president import Rules, bot_move, read_match, replay
from kaarttafel.president.codes import write_code
from kaarttafel.table import present
from tests.damage import damaged

STORED = Path(__file__).parents[2] / "stored"


def walk(blocks):
    for block in blocks:
        yield block
        yield from walk(block.get("blocks", []))


class Screen:
    def __init__(self, setup=None, query=None, state=None, lang="en"):
        self.request = {
            "screen": "match",
            "lang": lang,
            "setup": setup or {},
            "visit": {"seed": 5, "query": query or {}},
        }
        self.state, self.view = state, {"blocks": []}
        self.send("show")

    def of_type(self, kind):
        return [block for block in walk(self.view["blocks"]) if block["type"] == kind]

    def answer(self, kind, fields=None, **args):
        fields = {block["name"]: block["value"] for block in self.of_type("field")} | (fields or {})
        return present(self.request | {"state": self.state, "action": {"type": kind, "fields": fields, **args}})

    def send(self, kind, fields=None, **args):
        answer = json.loads(json.dumps(self.answer(kind, fields, **args)))
        assert "error" not in answer, answer
        self.state, self.view = answer["state"], answer["view"]
        return self

    def open(self, record):
        return self.send("open", {"file": base64.b64encode(json.dumps(record).encode("utf-16")).decode()})

    @property
    def match(self):
        """The match in view, which may be a practice run."""
        return read_match(self.state.get("practice", self.state)["record"], trust_places=True)

    @property
    def buttons(self):
        return [button for block in self.of_type("buttons") for button in block["buttons"] if button["enabled"]]

    def press(self, kind):
        return self.send(kind, **next(button["args"] for button in self.buttons if button["action"] == kind))

    @property
    def actions(self):
        return {button["action"] for button in self.buttons}

    @property
    def words(self):
        return json.dumps(self.view, ensure_ascii=False)

    def let_bots_move(self):
        while self.view["auto"]:
            self.send("bot")
        return self

    def finish_round(self):
        while not self.let_bots_move().match.round.over:
            if "reveal" in self.actions:
                self.send("reveal")
            move = bot_move(self.match.round)
            self.send("pass" if move == "pass" else "call" if "!" in move else "play", cards=move.rstrip("!").split())
        return self


def started(fields=None, **how):
    return Screen(**how).send("start", {"rule_players": "3", "rounds": "2"} | (fields or {}))


def at_position(hands, rules, lineup=(), **record):
    record = {"format": 1, "game": "president", "rules": rules, "hands": hands, "lineup": list(lineup), **record}
    return Screen({"open": True}).open(record).send("resume")


def test_a_match_is_played_to_its_winner_and_its_record_replays():
    screen = started({"name_1": "<b>Zoë</b>", "title_beggar": "kees", "points_president": "3"}).finish_round()
    screen.send("deal").finish_round()
    assert "the match" in screen.view["status"]["text"] or "A shared win" in screen.view["status"]["text"]
    assert "<b>Zoë</b>" in screen.words
    assert "kees" in screen.words
    answer = replay(json.loads(screen.send("download").view["download"]["text"]))
    assert (answer["legal"], answer["round"], sum(answer["points"])) == (True, 2, 6)


def test_a_refused_play_says_why_and_changes_nothing():
    screen = at_position(["3C 9S", "4H KS"], {})
    assert "not a set" in screen.answer("play", cards=["3C", "9S"])["error"]
    assert "tap the cards" in screen.answer("play", cards=[])["error"]


def test_undo_takes_back_your_move_and_the_answers_to_it():
    screen = at_position(["3C 9S 5D", "4H KS", "6H 7H"], {})
    before = screen.state
    assert screen.send("play", cards=["3C"]).let_bots_move().state != before
    assert screen.send("undo").state == before


def test_people_who_share_a_screen_see_no_hand_until_its_holder_asks():
    screen = at_position(["3C 9S", "4H KS"], {}, [{"kind": "person", "name": "A"}, {"kind": "person", "name": "B"}])
    for name, own, other in (("A", "3C", "KS"), ("B", "4H", "9S")):
        assert not screen.of_type("hand")
        assert f"Hand the screen to {name}" in screen.words
        assert "error" in screen.answer("hint")
        screen.send("reveal")
        assert f'"{own}"' in screen.words
        assert f'"{other}"' not in screen.words
        screen.send("play", cards=[own])


def test_the_table_asks_what_a_joker_stands_for_only_when_it_matters():
    rules = {"jokers": 1, "wild_jokers": True, "straights": True}
    screen = at_position(["6H 7H 9H X", "4H KS"], rules).send("play", cards=["6H", "7H", "X"])
    choices = [b for block in screen.of_type("buttons") for b in block["buttons"] if b["action"] == "choose"]
    assert [choice["label"] for choice in choices] == ["6♥ 7♥ 8♥", "5♥ 6♥ 7♥"]
    assert screen.send("choose", **choices[1]["args"]).match.round.moves == ("X=5H 6H 7H",)
    assert screen.send("undo").send("play", cards=["7H", "9H", "X"]).match.round.moves == ("7H X 9H",)


@pytest.mark.parametrize(
    ("rules", "hands", "moves", "told"),
    [
        ({"equal": "skips"}, ["9C 3C", "9H 4H", "5D"], ["9C", "9H"], "Equal rank: Owl is skipped."),
        ({"suit_lock": True}, ["5S 3C", "7S 4H", "5D"], ["5S", "7S"], "they are locked"),
        ({"revolution": True}, ["9C 9D 9H 9S 3C", "4H"], ["9C 9D 9H 9S"], "Revolution! Low now beats high."),
        ({"president_falls": True}, ["9C", "4H", "5D"], ["9C"], "The president falls: Fox leaves the round as beggar."),
        ({"call_last_card": True}, ["9C 3C", "4H"], ["9C"], "You did not call your last card"),
    ],
)
def test_the_log_names_the_rule_that_did_it(rules, hands, moves, told):
    (log,) = at_position(hands, rules, moves=moves, president=1).of_type("lines")
    assert told in log["items"][-1]


def test_a_drawn_rule_holds_for_the_next_round():
    screen = started().finish_round().send("draw")
    drawn = Rules.read_settings([screen.state["record"]["decree"]])
    assert screen.send("deal").match.round.rules == Rules(players=3, **drawn) != screen.match.rules
    assert "This round" in screen.words


@pytest.mark.parametrize("is_standing", [True, False])
def test_a_change_of_seats_is_announced_only_if_the_next_round_brings_one(is_standing):
    screen = started({"rounds": "3", "rule_reseat": is_standing}).finish_round()
    screen.state["record"]["decree"] = "reseat=true"
    assert screen.send("deal").finish_round().match.round.rules.reseat
    assert ("everyone moves, clockwise from the best place" in screen.words) == is_standing


def test_a_drawn_rule_is_in_a_record_that_is_saved_between_the_rounds():
    screen = started().finish_round().send("draw")
    opened = Screen({"open": True}).open(json.loads(screen.send("download").view["download"]["text"])).send("resume")
    assert opened.send("deal").match.round.rules == screen.send("deal").match.round.rules != screen.match.rules


def test_undo_brings_back_a_restarted_round_and_a_replaced_match():
    screen = started({"rounds": "1"}).finish_round()
    finished = screen.match
    assert "Undo brings it back" in screen.send("restart").press("confirm").view["status"]["text"]
    assert screen.let_bots_move().send("undo").match == finished
    unfinished = screen.send("undo").match
    assert screen.send("new").send("start").press("confirm").match != unfinished
    assert screen.let_bots_move().send("undo").match == unfinished
    assert "play" in screen.actions


def test_a_record_can_be_opened_at_every_stage_of_its_page_and_opens_at_its_end():
    screen = at_position(["3C 9S", "4H KS"], {}, moves=["3C", "4H"]).send("new")
    screen.open({"format": 1, "game": "president", "hands": ["5C 6C", "7C 8C"], "moves": ["5C"]})
    assert screen.view["status"]["text"].startswith("Round 1, move 1.")
    assert screen.send("undo").match.round.moves == ("3C", "4H")
    assert "file" in [field["kind"] for field in screen.of_type("field")]


def test_going_on_from_the_page_for_records_takes_the_match_to_the_play_page():
    record = {"format": 1, "game": "president", "hands": ["3C 9S", "4H KS"], "moves": ["3C", "4H"]}
    records = Screen({"open": True, "play_at": "play/match"}, {"class": "4b"}).open(record).send("resume")
    departure, playing = records.view["departure"], started()
    assert (departure["address"], records.state["stage"]) == ("en/play/match.html?class=4b", "review")
    own = playing.match
    assert playing.send(departure["action"]["type"], record=departure["action"]["record"]).match == records.match
    assert read_match(playing.state["record"]) == playing.send("undo").match == own
    assert Screen().send("take_over", record=departure["action"]["record"]).state["record"] == records.state["record"]


@pytest.mark.parametrize("content", [b"Shopping list", b"\x89PNG\r\n", b"[]", b"[1, 2]", b'{"name": "x"}', b"7"])
def test_a_wrong_file_is_called_no_record(content):
    refusal = Screen({"open": True}).answer("open", {"file": base64.b64encode(content).decode()})["error"]
    assert refusal.startswith("This is not a record of a game. “Download record”")


def test_a_record_of_31_points_to_its_own_page():
    screen = at_position(["3C 9S", "4H KS"], {})
    before = screen.state
    (link,) = screen.open({"format": 1, "game": "thirty-one"}).of_type("link")
    assert (link["address"], screen.state) == ("en/play/thirty-one.html", before)


def test_a_record_holds_the_groups_own_rule_names_and_written_rules():
    agreed = {"rule_names": {"bomb=true": "Boem"}, "notes": ["The beggar deals"]}
    query = {"rules": write_code(Rules(bomb=True)), "group": documents.pack_link(agreed)}
    screen = started(query=query).send("review")
    for kind in ("download", "download_round"):
        opened = Screen({"open": True}).open(json.loads(screen.send(kind).view["download"]["text"]))
        for words in (opened.words, opened.send("resume").words):
            assert "House rules: Boem." in words
            assert "The beggar deals" in words


def test_the_president_makes_one_law():
    record = {"format": 1, "game": "president", "rules": {"presidents_law": True}, "match": {"rounds": 2}}
    record["rounds"] = [record | {"hands": ["3C", "4C"], "moves": ["3C"]}]
    screen = Screen({"open": True}).open(record).send("resume")
    assert "(you)" in screen.words
    assert "one new rule" in screen.answer("deal", {"law_rule": "bomb=true", "law_text": "Whisper"})["error"]
    assert "Whisper" in screen.send("deal", {"law_text": "Whisper"}).words


def test_a_link_fills_in_the_rules_and_keeps_the_match_in_progress():
    playing = started()
    query = {"rules": write_code(Rules(bomb=True)), "titles": documents.pack_link({"president": "baas"})}
    screen = Screen(query=query, state=playing.state)
    assert screen.view["status"]["text"] == "House rules: Bomb."
    assert screen.state["group"]["titles"] == {"president": "baas"}
    assert screen.send("resume").match == playing.match
    assert Screen(state=screen.state).state["stage"] == "play"


def test_a_classroom_has_mild_titles_and_no_toast():
    query = {"class": "4b", "rules": write_code(Rules.preset("klootzakken", toast=True, chores=True))}
    screen = Screen(query=query, lang="nl")
    seen = screen.view["status"]["text"] + screen.send("start").finish_round().words
    assert "bedelaar" in seen
    assert "klootzak" not in seen.lower()
    assert "slok" not in seen


def test_a_record_is_stepped_through_and_played_on_from_any_move():
    record = json.loads((STORED / "president-match-1.json").read_text(encoding="utf-8"))
    screen = Screen({"open": True}).open(record).send("go_to_round", {"round": "1"}).send("back")
    assert screen.view["status"]["text"].startswith(f"Round 1, move {len(record['rounds'][0]['moves'])}.")
    screen.send("forward").send("go_to_move", {"move": "6"}).send("play_on", {"seat": "2"})
    assert list(screen.match.round.moves) == record["rounds"][1]["moves"][:6]
    lineup = screen.state["practice"]["record"]["lineup"]
    assert [player["kind"] == "person" for player in lineup] == [False, False, True]


def test_a_match_kept_by_the_browser_in_format_1_opens_whole():
    state = json.loads((STORED / "match-screen-1.json").read_text(encoding="utf-8"))
    opened = Screen(state=state).state
    agreed = opened["group"] | opened["group"]["scoring"] | opened["plan"]
    assert (opened["record"], {key: agreed[key] for key in state["plan"]}) == (state["record"], state["plan"])


def test_a_rule_that_was_drawn_in_format_1_is_still_drawn():
    state = started().finish_round().state | {"format": 1, "decree": "bomb=true"}
    assert Screen(state=state).send("deal").match.round.rules.bomb


def test_a_dashboard_opens_a_later_round_to_watch():
    screen = Screen({"rules": {"players": 3}, "seed": 1, "bots": "lowest", "watch": True, "round": 2, "paused": True})
    assert screen.view["auto"] is None
    screen.send("pause")
    assert (len(screen.match.past), screen.let_bots_move().match.round.over) == (1, True)


def test_a_damaged_state_or_action_gives_a_view_or_a_refusal():
    dice, outcomes = random.Random(1), set()
    screens = [Screen(), started(), started().finish_round(), started().finish_round().send("deal").send("review")]
    screens.append(started().send("review").send("play_on").press("keep_practice"))
    for _ in range(600):
        screen = dice.choice(screens)
        fields = {block["name"]: block["value"] for block in screen.of_type("field")}
        action = {
            "type": dice.choice([*sorted(screen.actions), "show", "bot", "open"]),
            "cards": ["3C"],
            "fields": fields,
        }
        outcomes.add("error" in present(screen.request | damaged({"state": screen.state, "action": action}, dice)))
    assert outcomes == {True, False}
