"""A class on the worksheet of 31: whatever each pupil does, all get the same three hands, and none of them deals."""

import json
import re

import pytest

from kaarttafel.core import folders
from kaarttafel.table import present
from kaarttafel.words import LANGUAGES, say
from tests.table.lessons.learning import blocks_of


def setup_of(lang):
    page = (folders.sources() / "book" / lang / "teachers" / "chance-worksheet.md").read_text(encoding="utf-8")
    return json.loads(re.search(r"\{live\} thirty_one\n:keep:\n(.*)", page)[1])


def first_cards(seed, habit):
    """The card on which the pupil bets, in each of three hands."""
    request = {"screen": "thirty_one", "setup": setup_of("en"), "visit": {"query": {"class": "4A"}, "seed": seed}}
    answer, cards = present(request), []
    while len(cards) < 3:
        view = answer["view"]
        you = next(seat for seat in blocks_of(view, "felt")[0]["seats"] if seat["you"])
        assert you["title"] != say("play31.dealer", "en")
        offered = {one["action"]: one for row in blocks_of(view, "buttons") for one in row["buttons"] if one["enabled"]}
        if view["auto"]:
            action = view["auto"]["action"]
        else:
            kind = next(kind for kind in ("bet", "deal", habit) if kind in offered)
            action = {"type": kind, **offered[kind]["args"]}
            cards += [card["card"] for card in blocks_of(view, "hand")[0]["shown"] if kind == "bet"]
        answer = present(request | {"state": answer["state"], "action": action})
    return cards


def test_both_editions_set_the_same_table():
    first, second = map(setup_of, LANGUAGES)
    assert first == second


@pytest.mark.parametrize("seed", range(12))
def test_pupils_who_play_differently_get_the_same_cards_and_never_deal(seed):
    assert first_cards(seed, "stand") == first_cards(seed, "draw")
