import importlib
import json

import pytest

from kaarttafel.analysis import results
from kaarttafel.analysis.thirty_one import strategy
from kaarttafel.words import LANGUAGES

NAMES = ("hand", "strategy", "edge", "evening")
SMALL_DECK = " ".join("356789JQ" * 4 + "AA22")


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(results, "cache_folder", lambda: tmp_path)


def opened(name, lang="en", **query):
    board = importlib.import_module(f"kaarttafel.widgets.dashboards.{name}").dashboard(lang, query)
    result = board.wait()
    assert result, board.error
    return result


def charts(result):
    return [block for block in result.blocks if block and block["type"] == "chart"]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", NAMES)
def test_a_dashboard_opens_with_titled_charts_a_table_to_download_and_its_dealer_named(name, lang):
    result = opened(name, lang)
    assert len(charts(result)) >= 2
    assert all(chart["title"] and chart["alt"] for chart in charts(result))
    head, rows = result.csv
    assert {len(row) for row in rows} == {len(head)}
    assert {"en": "stands on 26", "nl": "op 26 past"}[lang] in result.verdict + json.dumps(result.blocks)


def test_this_hand_shows_the_values_and_the_hidden_card():
    values, _, hidden = charts(opened("hand", hand="10 10 8", dealer="? 10 7 3", dealer_stands="27"))
    assert values["figure"]["data"][0]["text"] == ["30.0% (−0.400)", "20.9% (−0.582)"]
    assert hidden["figure"]["data"][0]["y"] == pytest.approx([30, 30, 40])
    assert "likeliest hidden card is 9 (40.0%)" in hidden["title"]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"dealer": ""}, "busts you"),
        ({"hand": ""}, "at least one card"),
        ({"hand": "A 10 10"}, "paid at once"),
        ({"dealer": "9 5"}, "Draw on 27"),
        ({"dealer": "? 5", "dealer_stands": "person"}, "Stand on 27"),
    ],
)
def test_this_hand_answers_every_kind_of_situation(query, words):
    assert words in opened("hand", **query).verdict


def test_an_impossible_hand_offers_the_setting_that_makes_it_possible():
    (button,) = opened("hand", hand="A A A A A").blocks[0]["buttons"]
    assert charts(opened("hand", hand="A A A A A", **button["args"]["settings"]))


def test_the_printed_chart_holds_every_hand_on_which_you_ever_stand():
    drawn = charts(opened("strategy"))[0]["figure"]["data"][0]
    assert len(set(drawn["x"])) == len(drawn["x"])
    assert len(set(drawn["y"])) == len(drawn["y"])
    assert sum(letter in ("S", "s") for row in drawn["text"] for letter in row) == sum(strategy().advice == "stand")
    assert drawn["text"][drawn["y"].index("30")][drawn["x"].index("14*")] == "D"


@pytest.mark.parametrize("name", ["strategy", "edge"])
def test_other_settings_are_worked_out_afresh(name):
    query = {"gone": SMALL_DECK, "hides": "last", "dealer_stands": "24", "twos": "beats_fourteen", "fourteen": "plain"}
    result = opened(name, **query)
    assert "stands on 24 and hides the last card" in result.verdict
    assert charts(result)[0]["figure"]["data"] != charts(opened(name))[0]["figure"]["data"]


def test_betting_higher_makes_going_broke_likelier():
    def broke(betting):
        head, rows = opened("evening", betting=betting, hands="20", evenings="100", players="3", chips="10").csv
        return dict(zip(head, rows[-1], strict=True))

    assert broke("highest")["Broke, 95% low"] > broke("lowest")["Broke, 95% high"]
