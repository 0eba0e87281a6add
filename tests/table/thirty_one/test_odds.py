import json
from urllib.parse import parse_qsl, urlsplit

import pytest

from kaarttafel.table import present


def ask(state=None, action=None, lang="en", **request):
    return present({"screen": "odds", "lang": lang, "state": state, "action": action, **request})


def change(answer, **fields):
    return ask(answer["state"], {"type": "change", "fields": fields})


def blocks(answer, kind):
    return [block for block in answer["view"]["blocks"] if block["type"] == kind]


def test_a_setup_presets_a_situation():
    answer = ask(setup={"hand": "K Q 8", "dealer": "? T 7 3", "dealer_stands": 27}, lang="nl")
    assert answer["state"]["hand"] == "H V 8"
    stand, draw = blocks(answer, "tiles")[0]["tiles"][1:3]
    assert [(tile["label"], tile["figure"]) for tile in (stand, draw)] == [("Passen", "−0,400"), ("Kopen", "−0,582")]
    assert "30,0%" in stand["note"] and "20,9%" in draw["note"]
    busting, _, hidden = blocks(answer, "hand")
    assert [card["card"] for card in busting["shown"]] == list("456789T")
    assert [(card["card"], card["note"]) for card in hidden["shown"]] == [("7", "30%"), ("8", "30%"), ("9", "40%")]


def test_a_preset_hand_stands_alone_unless_a_dealer_is_given():
    answer = ask(setup={"hand": "A A 9", "rules": {"aces": "alternating"}})
    assert answer["view"]["status"]["text"].startswith("You have 21.")


def test_an_impossible_situation_keeps_what_was_typed_and_offers_its_remedy():
    refused = change(ask(), hand="a a a a a")
    assert (refused["state"]["hand"], refused["view"]["status"]["tone"]) == ("a a a a a", "bad")
    (button,) = blocks(refused, "buttons")[0]["buttons"]
    mended = ask(refused["state"], {"type": button["action"], **button["args"], "fields": {"decks": "1"}})
    assert mended["state"]["decks"] == "2"
    assert blocks(mended, "tiles")


def test_the_link_restores_the_situation():
    answer = change(ask(), hand="9 9 9", dealer="", gone="4 4", aces="alternating")
    query = dict(parse_qsl(urlsplit(blocks(answer, "link")[0]["address"]).query))
    assert ask(visit={"query": query}) == answer


@pytest.mark.parametrize("wrong", [{"hand": 5}, {"format": 2}, {"gone": "A" * 5000}, {"decks": 1}])
def test_a_state_that_is_not_ours_is_refused(wrong):
    assert "error" in ask(ask()["state"] | wrong)


@pytest.mark.parametrize("fields", [{"hand": ""}, {"hand": "<b>"}, {"decks": "7"}, {"dealer_stands": "x"}])
def test_bad_input_is_explained_beside_the_controls(fields):
    answer = change(ask(), **fields)
    assert answer["view"]["status"]["tone"] in ("bad", "hint")
    assert "dealer_stands" in json.dumps(answer["view"])


def test_typed_cards_are_kept_until_a_link_brings_others():
    typed = change(ask(), hand="a 9 and a 10")
    assert ask(typed["state"]) == typed
    assert typed["view"]["status"]["text"].startswith(
        "The “a” in “a 9 and a 10” can mean “one” or “ace”. This is read as a 9 and a 10. Draw on 19"
    )
    assert ask(typed["state"], visit={"query": {"hand": "K K"}})["state"]["hand"] == "K K"


def test_the_best_playing_dealer_can_be_the_opponent():
    answer = change(ask(), dealer_stands="best")
    assert "plays best against your first card" in blocks(answer, "text")[-1]["text"]
    assert "known only for the usual way" in change(answer, twos="four")["view"]["status"]["text"]


def test_a_remedy_names_a_rule_as_the_reader_knows_it():
    said = change(ask(), dealer="2 2 10 10 5", hand="9")["view"]["status"]["text"]
    assert "=" not in said
