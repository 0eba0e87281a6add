"""Making a hand, starting from another table, and trying it."""

import base64
import json
import random
import string

import pytest

from kaarttafel import thirty_one
from kaarttafel.core import wire
from kaarttafel.president import Round, Rules, bot_move
from kaarttafel.table import present
from kaarttafel.table.drafts import Draft, read_typed
from kaarttafel.table.exercises import Exercise, ExerciseSet
from kaarttafel.table.exercises.exercise import LONGEST, game_of
from kaarttafel.table.exercises.sets import LONGEST_LINK
from kaarttafel.table.lessons import all_lessons
from kaarttafel.table.president import drafts
from kaarttafel.table.thirty_one import drafts as drafts_of_31
from kaarttafel.widgets import Table
from tests.table.exercises.using import ASKED, ENDING, Page, author
from tests.table.tools import Tool

RULES = (
    "revolution",
    "eight_cuts",
    "pass_once",
    "suit_lock",
    "straights",
    "must_play",
    "call_last_card",
    "wild_jokers",
)
ODD_WORDS = ('<b>&"{stand}', "=1+1", "één 🃏 \\u0000", "a#hands=b", "")


def upload(content):
    return base64.b64encode(json.dumps(content).encode()).decode()


def test_the_author_hears_by_which_moves_it_can_be_done():
    page = author()
    assert page.status == "It can be done. First move: 4♣ or 9♣."
    assert "Every first move wins" in page.enter(hand_0="A 2").status
    assert "cannot be done" in page.enter(hand_0="3 4").status


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"hand_1": "5♦ A♠"}, "The ace of spades is used more than once, with player 1 and with player 2."),
        ({"table": "9♣"}, "with player 1 and on the table"),
        ({"hand_1": "9 9 9 9"}, "The pack has only 4"),
        ({"hand_1": "joker"}, "not in the pack"),
        ({"hand_1": "5♦ banana"}, "banana"),
        ({"hand_1": ""}, "Player 2 has no cards"),
        ({"explanation": "x" * 601, "hand_1": "5♦"}, "Your explanation has 601 characters. Shorten it to 600."),
        ({"table": "K / 7"}, "cannot follow each other"),
        ({"game": "thirty-one", "hand_0": "K Q J 9 8", "hand_1": "10 9 8"}, "Player 1 cannot have all these cards"),
    ],
)
def test_a_position_that_cannot_be_is_explained_and_nothing_is_lost(fields, cause):
    page = author(**fields)
    assert cause in page.status
    assert Page(storage=page.storage).fields.items() >= (fields | {"question": ASKED["question"]}).items()


def test_a_hand_comes_back_when_its_player_does():
    assert (
        author()
        .enter(rule_players="3", hand_2="7 7", turn="2")
        .enter(rule_players="2")
        .enter(rule_players="3")
        .fields["hand_2"]
        == "7 7"
    )


def test_a_goal_follows_a_table_that_gets_smaller():
    page = Page().send("deal_rest").enter(win='{"place": 3}').enter(rule_players="3")
    assert ExerciseSet.from_link(page.address).hands[0].record()["win"] == {"place": 2}


@pytest.mark.slow
def test_a_puzzle_takes_its_goal_to_the_editor():
    places = set()
    for seed in range(12):
        puzzles = Tool("puzzles")
        puzzles.request["visit"]["seed"], puzzles.state = seed, None
        puzzles.send("show")
        while puzzles.view["auto"]:
            puzzles.send("seek")
        page = changed(puzzles)
        assert page.status.startswith("It can be done. First move"), seed
        places.add(page.fields["win"])
    assert len(places) > 1


def test_a_new_hand_has_the_groups_rules_and_never_changes_them():
    storage = Tool("our_rules").enter(rule_bomb=True).storage
    page = Page(storage=storage).send("deal_rest").enter(rule_revolution=True)
    assert ExerciseSet.from_link(page.address).hands[0].record()["rules"] == {"bomb": True, "revolution": True}
    assert page.group.rules == Rules(bomb=True)


def test_the_table_is_played_by_the_seats_before_the_one_whose_turn_it_is():
    page = author(rule_players="3", hand_2="J Q", table="7♥ / pass", turn="1")
    game = game_of(ExerciseSet.from_link(page.address).hands[0].record())
    assert (game.turn, [step.seat for step in game.steps], game.hand(2)) == (1, [2, 0], ("JH", "QS"))


@pytest.mark.parametrize("count", [12, pytest.param(120, marks=pytest.mark.slow)])
def test_any_accepted_position_survives_link_file_and_reload(count):
    dice, accepted = random.Random(count), 0
    for number in range(count):
        page, players = Page(lang=dice.choice(["en", "nl"])), dice.randint(2, 6)
        page.host = page.host.__class__(random_bits=dice.getrandbits)
        if number % 3:
            page.enter(rule_players=str(players), **{f"rule_{name}": True for name in dice.sample(RULES, 2)})
            page.enter(table=dice.choice(["", "7", "5 5 / pass", "4♥ / 8♥", "9 / pas / K"]), win="{}")
        else:
            page.enter(game="thirty-one", players=str(players), dealer=str(dice.randrange(players)), win="{}")
        page.enter(turn=str(dice.randrange(players)), **{key: dice.choice(ODD_WORDS) for key in ("question", "hint")})
        page.send("deal_rest", size=str(dice.randint(1, 8)))
        if not any(block["type"] == "link" for block in page.blocks):
            continue
        accepted += 1
        typed, made = page.fields, ExerciseSet.from_link(page.address)
        assert made.hands[0].record().get("question", "") == typed["question"]
        assert Page(storage=page.storage, lang=page.lang).fields == typed
        assert Page(page.address).state["works"][0]["given"] == made.record()
        saved = page.send("go_to", {"stage": "set"}).send("download").view["download"]["text"]
        reopened = Page().send("go_to", {"stage": "set"}).send("open", file=upload(json.loads(saved)))
        assert ExerciseSet.from_link(reopened.address) == made
        assert reopened.state["sets"][0]["entries"][0]["draft"]
    assert accepted > count * 2 / 3


def test_twenty_whole_deals_with_texts_of_full_length_fit_one_link():
    dice = random.Random(1)

    def hand(seed):
        words = {key: "".join(dice.choices(string.ascii_letters, k=most)) for key, most in LONGEST.items()}
        return Exercise.of(Round.deal(Rules(), seed), **words)

    given = ExerciseSet([hand(seed) for seed in range(20)], "Twenty")
    assert len(given.link()) < LONGEST_LINK
    assert Page(given.link()).state["works"][0]["given"] == given.record()


def test_a_position_from_play_keeps_its_moves_and_shows_no_hidden_card():
    dice = random.Random(4)
    for seed in range(8):
        settings = dict.fromkeys(dice.sample(RULES, 3), True) | {"players": dice.randint(3, 6), "jokers": 2}
        game = Round.deal(Rules.read(settings), seed)
        while not game.over:
            if dice.random() < 0.3:
                seat = game.turn
                made = drafts.round_of(drafts.draft_of(game, [seat], 1, first=seat))
                assert (made.turn, made.hand(0), made.options()) == (0, game.hand(seat), game.options())
            game = game.play(bot_move(game, "careful"))


def test_a_draft_does_not_depend_on_hidden_cards():
    one, other = (Round.from_hands(Rules(), ["4C 9C", hidden]) for hidden in ("5D KD", "2S 2H"))
    assert drafts.draft_of(one, [0]) == drafts.draft_of(other, [0])
    one, other = (
        thirty_one.read_record({"format": 1, "game": "31", "hands": [f"{hidden} KD 9H", "5C"], "seed": seed}).view(1)
        for seed, hidden in enumerate(["8S", "TS"])
    )
    assert drafts_of_31.draft_of(one, 0) == drafts_of_31.draft_of(other, 0)


def changed(tool):
    before = tool.state
    departure = tool.press("Change this hand").view["departure"]
    assert (tool.state, departure["address"]) == (before, "en/play/own-hand.html")
    return Page().send("take_hand", departure["action"])


def test_every_lesson_can_be_changed():
    for name in all_lessons():
        view = present({"screen": "lesson", "setup": {"id": name}, "action": {"type": "change_hand"}})["view"]
        draft = wire.read(view["departure"]["action"]["draft"], Draft)
        assert (drafts if draft.game == "president" else drafts_of_31).record_of(draft), name


def test_a_running_match_gives_only_the_players_own_cards():
    match = Tool("match").send("start")
    dealt, page = match.state["record"]["rounds"][0]["hands"], changed(match)
    held = [set(read_typed(page.fields[f"hand_{seat}"])) for seat in range(4)]
    assert [cards == set(hand.split()) for cards, hand in zip(held, dealt, strict=True)] == [True, False, False, False]
    assert "replaced by random ones" in page.text


def test_a_review_the_referee_a_puzzle_and_31_lead_to_the_editor():
    finished = Tool("match")
    finished.send("open", file=upload(ENDING | {"moves": ["4C", "5D", "AS", "pass", "9C"]}))
    assert changed(finished).fields["hand_1"] == "5♦ K♦"
    assert changed(finished.send("coach", {"round": 0})).fields["hand_0"] == "4♣ 9♣ A♠"
    asked = changed(Tool("allowed").enter(trick="7 7", play="9 9")).fields
    assert (asked["table"], asked["hand_0"]) == ("7 7", "9 9")
    puzzles = Tool("puzzles")
    while puzzles.view["auto"]:
        puzzles.send("seek")
    assert changed(puzzles).status.startswith("It can be done. First move")
    assert changed(Tool("thirty_one")).fields["game"] == "thirty-one"


def test_a_record_with_a_question_is_offered_as_one_and_can_still_be_replayed():
    table = Tool("match").send("open", file=upload(ENDING | ASKED))
    assert "What do you lead?" in Page(table.link("own-hand")["address"]).text
    assert table.press("Only look").state["stage"] == "review"


def test_a_hand_is_tried_from_any_seat_and_with_a_rule_switched():
    page = author(hand_0="4♣ 8♣", hand_1="K♦ A♦").press("Try it").enter(mode="open", seat="1")
    assert "Swan plays" in page.status
    assert "make sure of" in page.press("What is best?").text
    page.enter(mode="all").play("4C").play("KD")
    assert page.send("undo").state["trial"]["progress"]["moves"] == ["4C"]
    *_, (_, as_made, switched) = page.enter(mode="reader", rule="eight_cuts=true").grids[0]
    assert ("cannot be done" in as_made, "move: 8♣" in switched) == (True, True)


def test_undo_takes_back_a_move_and_none_of_the_writing():
    page = author().press("Try it").play("AS").press("Back to the editor").enter(question="Later")
    assert page.send("undo").fields["question"] == "Later"


def test_an_exercise_is_shown_in_a_notebook():
    table = Table(Exercise.read(ENDING | ASKED), "nl")
    assert "What do you lead? Eindig op plaats 1." in table._channel.view["view"]["blocks"][0]["text"]


@pytest.mark.parametrize("presses", [100, pytest.param(600, marks=pytest.mark.slow)])
def test_whatever_is_pressed_the_page_answers_and_opens_again(presses):
    dice, page = random.Random(presses), author()
    typed = ("", "7", "9 9 K", "A♠ 2♥", "5 / pas", "joker", "10 9 8", "?", "X=7H 7")
    for _ in range(presses):
        fields = [block for block in page.blocks if block["type"] == "field" and block["sends"] == "change"]
        fields = [field for field in fields if not field["name"].startswith(("rule_", "ask_")) or dice.random() < 0.05]
        links = [block["address"] for block in page.blocks if block["type"] == "link"]
        if links and dice.random() < 0.1:
            page = Page(links[0], page.storage)
        elif fields and dice.random() < 0.4:
            field = dice.choice(fields)
            values = [value for value, _ in field["choices"]] or ([True, False] if field["kind"] == "switch" else typed)
            answer = page.answer("change", {"changed": field["name"]}, **{field["name"]: dice.choice(values)})
            page = page if "error" in answer else page.take(answer)
        else:
            button = dice.choice(
                [one for one in page.buttons if one["enabled"] and one["action"] not in ("print", "search_on")]
            )
            held = [card["card"] for block in page.blocks if block["type"] == "hand" for card in block["shown"]]
            answer = page.answer(button["action"], button["args"] | {"cards": dice.sample(held, min(1, len(held)))})
            page = page if "error" in answer else page.take(answer)
        if departure := page.view["departure"]:
            page.send("take_hand", departure["action"])
    assert Page(storage=page.storage).state["sets"] == page.state["sets"]


def test_an_impossible_trick_gets_no_advice_that_is_meant_for_a_player():
    assert author(table="K / 7").status.endswith("an ace or higher.")


def test_the_editor_shows_the_table_as_the_reader_will_see_it():
    def shown(page):
        (felt,) = [block for block in page.blocks if block["type"] == "felt"]
        return [card["card"] for seat in felt["seats"] for card in seat["shown"]]

    assert (shown(author()), shown(author(against="careful"))) == (["5D", "KD"], [])


@pytest.mark.parametrize(("typed", "nines"), [("4 9 K 9", 2), ("3 4 9 K", 1)])
def test_the_move_to_find_follows_the_cards(typed, nines):
    page = author(hand_0="4 9 K", hand_1="5 Q")
    (goals,) = [block["choices"] for block in page.blocks if block.get("name") == "win"]
    page.enter(win=next(win for win, label in goals if "move: 9" in label)).enter(hand_0=typed)
    assert [move[0] for move in json.loads(page.fields["win"])["any_of"]] == ["9"] * nines
    assert "cannot be made" not in page.status


@pytest.mark.parametrize(("shown", "is_open"), [({}, False), ({"open": True}, True), ({"against": "best"}, True)])
def test_a_goal_about_the_odds_says_that_open_cards_do_not_count(shown, is_open):
    page = Page().enter(game="thirty-one").enter(hand_0="10 10 8", hand_1="A 10 7", table="3", **shown)
    assert ("ignore the open cards" in Page(page.address).text) == is_open
