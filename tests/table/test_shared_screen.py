"""Friends on one screen: no view shows a hand that its holder has not asked for."""

import json
import random

import pytest

from kaarttafel.cards import DECK, card_symbol
from kaarttafel.president import bot_move, replay
from kaarttafel.table.screens.match.state import read_record, write_record
from tests.table.test_match import Screen, at_position, started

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
    opened = Screen({"open": True}).open(json.loads(screen.send("download").view["download"]["text"]))
    assert not cards_given_away(opened, screen.match.round)
    assert "stay hidden" in opened.words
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
