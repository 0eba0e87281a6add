"""Friends on one screen: no view shows a hand that its holder has not asked for."""

import json
import random

import pytest

from kaarttafel.cards import DECK, card_symbol
from kaarttafel.president import bot_move, replay
from kaarttafel.table.president.screens.match.state import read_record, write_record
from tests.table.president.test_match import Screen, at_position, started

FRIENDS = [{"kind": "person", "name": name} for name in "ABC"]


def cards_given_away(screen, game, holder=None):
    """The cards still held by others than `holder` that the view shows or names."""
    # The form's rules name cards, such as 3♣. It may say of them only what it says before any deal.
    blank = Screen().words if screen.state["stage"] == "agree" else ""
    words, mine = screen.words, game.view(holder)
    known = {card for gift in mine.gifts for card in gift.cards}
    held = {card for seat in range(game.rules.players) if seat != holder for card in game.hand(seat)} - known
    spellings = {card: (f'"{card}"', card_symbol(card).text("en")) for card in held & set(DECK)}
    return {card for card, spelt in spellings.items() if any(words.count(way) > blank.count(way) for way in spelt)}


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_pressed_only_the_holder_of_the_screen_sees_a_hand(seed):
    dice = random.Random(seed)
    screen = started({"kind_1": "person", "rule_players": "4", "kind_2": "person"}).finish_round().send("deal")
    stages = set()
    for _ in range(120):
        # Going back would lead to the first round, which is over and lies open.
        kind = "bot" if screen.view["auto"] else dice.choice(sorted(screen.actions - {"undo", "back", "start"}))
        game = screen.match.round
        if kind in ("play", "pass"):
            screen.send("choose", move=bot_move(game))
        elif kind != "code":
            screen.send(kind, {"seat": "1"})
        game = screen.match.round
        if game.over:
            break
        stages.add(screen.state["stage"])
        screen.view["download"] = None
        holder = game.turn if screen.state["shown"] is not None else None
        assert not cards_given_away(screen, game, holder), kind
    assert stages == {"agree", "play", "review"}


def test_a_record_of_a_running_round_hides_its_hands_and_shows_those_of_finished_ones():
    screen = started({"kind_1": "person"}).finish_round().send("deal")
    opened = Screen({"open": True}).open(screen.state["record"])
    assert not cards_given_away(opened, screen.match.round)
    assert "stay hidden" in opened.words
    assert not {"play_on", "download_round"} & opened.actions
    assert all("error" in opened.answer(kind) for kind in ("play_on", "download_round"))
    assert len(opened.send("go_to_round", {"round": "0"}).of_type("hand")) == 3


def test_the_next_hand_is_not_one_enter_away():
    screen = at_position(["3C 9S", "4H KS"], {}, FRIENDS[:2])
    assert [button["guarded"] for button in screen.of_type("buttons")[0]["buttons"]] == [True]


def test_whoever_can_only_pass_is_not_handed_the_screen_if_the_group_wishes():
    screen = at_position(["QC 9S", "4H 5S", "KS 3D"], {}, FRIENDS, moves=["QC"])
    assert (screen.view["auto"], "Hand the screen to B" in screen.words) == (None, True)
    screen.send("skip_passes", {"skips_passes": True}).let_bots_move()
    assert screen.match.round.moves == ("QC", "pass")
    assert "Hand the screen to C" in screen.words


def test_what_friends_save_ends_with_their_last_finished_round_and_goes_on_with_other_cards():
    screen = started({"kind_1": "person"})
    assert read_record(screen.state["record"]).for_saving() is None
    finished = screen.finish_round().match
    running = screen.send("deal", {"law_text": "Whisper"}).match
    saved = write_record(read_record(screen.state["record"]).for_saving())
    assert (saved["rounds"], saved["laws"]) == (finished.record()["rounds"], {})
    assert "seed" not in saved["match"]
    assert replay(saved)["points"] == list(finished.scores)
    kept = Screen(state={"format": 2, "stage": "play", "record": saved}).send("deal").match
    opened = Screen({"open": True}).open(saved).send("resume").send("deal").match
    assert len({0, running.seed, kept.seed, opened.seed}) == 4
    assert len({match.round.hand(0) for match in (running, kept, opened)}) == 3


def test_a_match_against_bots_is_saved_whole():
    record = read_record(started().state["record"])
    assert record.for_saving() == record


def downloaded(screen):
    return json.loads(screen.send("download").view["download"]["text"])


def test_friends_can_download_only_finished_rounds():
    screen = started({"kind_1": "person"})
    assert ("download" in screen.actions, "only the rounds that are over" in screen.words) == (False, True)
    assert "error" in screen.answer("download")
    between = downloaded(screen.finish_round())
    assert "seed" not in between["match"]
    assert downloaded(screen.send("deal")) == downloaded(screen.send("review")) == between


def test_friends_do_not_play_with_the_seed_that_a_match_against_bots_gives_away():
    assert started({"kind_1": "person"}).match.seed != downloaded(started())["match"]["seed"]


@pytest.mark.parametrize("way", ["play_on", "try_again", "take_over"])
def test_playing_on_from_a_finished_round_does_not_deal_the_running_one_again(way):
    screen = started({"kind_1": "person"}).finish_round()
    between, running = screen.state["record"], screen.send("deal").match
    if way == "take_over":
        screen.send(way, record=between)
    elif way == "try_again":
        screen.state["coaching"] = {"round": 0, "seat": 2}
        screen.send(way, move=999)
    else:
        screen.send("review").send("back").send(way, {"seat": "2"})
    practice = screen.send("deal").match
    assert screen.state["practice"]["record"]["match"]["seed"] != running.seed
    assert not {practice.round.hand(seat) for seat in range(3)} & {running.round.hand(seat) for seat in range(3)}


def test_a_lone_player_who_looks_back_sees_the_bots_running_hands_only_on_asking():
    screen = started().finish_round().send("deal").send("review").send("back")
    assert len(screen.send("go_to_round", {"round": "0"}).of_type("hand")) == 3
    game = screen.match.round
    assert not cards_given_away(screen.send("go_to_round", {"round": "1"}), game, 0)
    assert len(screen.press("peek").of_type("hand")) == 3
    assert not cards_given_away(screen.send("resume").send("review"), game, 0)


@pytest.mark.parametrize("second", ["person", "lowest"])
def test_in_each_round_friends_see_their_cards_before_they_are_asked_to_jump_in(second):
    rules = {"rule_jump_in": True, "rule_players": "4", "kind_1": second, "kind_2": "person", "kind_3": "person"}
    screen = started(rules)
    people = {0, 2, 3} | ({1} if second == "person" else set())
    for _ in range(2):
        hands = []
        while "jump_in" not in screen.actions:
            game = screen.match.round
            hands += [tuple(card["card"] for card in hand["shown"]) for hand in screen.of_type("hand")]
            if "play" in screen.actions:
                screen.send("choose", move=bot_move(game))
            else:
                screen.send("bot" if screen.view["auto"] else ({"reveal", "seen"} & screen.actions).pop())
        # Whoever is being handed the screen for their move is about to see theirs.
        waiting = people - {game.steps[-1].seat if game.steps else game.turn, screen.match.turn}
        assert waiting
        assert all(screen.match.round.hand(seat) in hands for seat in waiting)
        match = screen.match
        while not match.round.over:
            match = match.play(bot_move(match.round))
        screen.state["record"] |= match.record()
        if not match.over:
            screen.send("deal")
