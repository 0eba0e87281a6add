import subprocess
import sys
import threading
from urllib.parse import parse_qsl

import numpy as np
import pytest

from kaarttafel import thirty_one
from kaarttafel.widgets import kit
from kaarttafel.words import BadInput


def echo(values):
    return kit.Result(repr(values), csv=(["players"], [[values["n"] / 2]]))


def dashboard(query=None, results=echo, lang="en"):
    controls = [
        kit.Cards("hand", "Hand", "T 8", hidden=True),
        kit.Slider("n", "Players", 4, range(2, 17, 2)),
        kit.Fold("More", [kit.Choice("at", "Stands", 26, {26: "26", None: "A person"}), kit.Switch("on", "On", False)]),
        kit.RulesEditor("rules", "Rules", thirty_one.Rules(), prefix="b."),
    ]
    return kit.Dashboard("try", lang, title="Try", intro="", controls=controls, results=results, query=query)


def tell(board, kind, **message):
    board.board._handle_custom_msg({"type": kind, "turn": "1", **message}, [])


def notices(board):
    return [block["text"] for block in board.board.page["blocks"] if block.get("tone") == "bad"]


def test_the_link_restores_every_kind_of_setting(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "class=abc")
    first = dashboard()
    first.change({"hand": "?boer 10", "n": 6, "at": None, "on": True, "b.decks": 2})
    verdict = first.wait().verdict
    assert "['?', 'J', 'T'], 'n': 6, 'at': None, 'on': True" in verdict
    assert "decks=2" in verdict
    query = dict(parse_qsl(first.board.page["query"][1:]))
    assert query["class"] == "abc"
    assert dashboard(query).wait().verdict == verdict


def test_a_link_may_be_typed_in_dutch_and_in_capitals():
    loose = dashboard({"ON": "Ja", "b.Buy_In": "aan", "at": "a person"})
    assert loose.wait().verdict == dashboard({"on": "true", "b.buy_in": "true", "at": "auto"}).wait().verdict
    assert notices(loose) == []


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [
        ("n", "99", "from 2 to 16"),
        ("n", "5", "between two steps"),
        ("at", "x", "Choose 26 or auto"),
        ("at", "-26", "Choose 26 or auto"),
        ("on", "perhaps", "perhaps"),
        ("hand", "zz", "not a card"),
        ("b.decks", "7", "nearest value is 2"),
        ("b.dekcs", "2", "Did you mean decks"),
    ],
)
def test_a_bad_part_of_a_link_is_named_and_the_rest_is_kept(name, typed, cause):
    board = dashboard({name: typed, "b.chips": "70"})
    assert "chips=70" in board.wait().verdict
    assert cause in notices(board)[0]


def test_a_refused_setting_shows_no_old_result_and_can_be_mended():
    board = dashboard(lang="nl")
    board.wait()
    tell(board, "change", fields={"hand": "zz"})
    assert board.wait() is None
    assert "geen kaart" in board.board.page["status"]["text"]
    tell(board, "change", fields={"hand": "9"})
    assert "['9']" in board.wait().verdict
    assert board.error == ""


@pytest.mark.parametrize(("fault", "words"), [(BadInput("cards.too_long", limit=7), "7"), (KeyError(), "worked out")])
def test_a_fault_in_the_work_becomes_one_line(fault, words):
    def results(values):
        raise fault

    board = dashboard(results=results)
    assert board.wait() is None
    assert words in board.error
    assert not board.board.page["running"]


class Pieces:
    """Work that pauses after its first estimate."""

    def __init__(self):
        self.paused, self.go_on, self.finished = threading.Event(), threading.Event(), []

    def __call__(self, values):
        yield kit.Result(f"rough {values['n']}", progress=0.5)
        self.paused.set()
        assert self.go_on.wait(30)
        yield kit.Result(f"sharp {values['n']}")
        self.finished.append(values["n"])


def test_a_newer_change_cancels_the_older_run():
    work = Pieces()
    board = dashboard(results=work)
    assert work.paused.wait(30)
    board.change({"n": 6})
    board.change({"n": 8})
    work.go_on.set()
    assert board.wait().verdict == "sharp 8"
    assert work.finished == [8]


def test_stop_keeps_the_estimate_so_far_and_the_work_can_run_again():
    work = Pieces()
    board = dashboard(results=work)
    assert work.paused.wait(30)
    tell(board, "stop")
    work.go_on.set()
    assert (board.wait().verdict, work.finished) == ("rough 4", [])
    tell(board, "run")
    assert board.wait().verdict == "sharp 4"


def test_a_shortcut_with_reset_leaves_only_its_own_settings():
    board = dashboard({"n": "8"})
    button = kit.shortcut("On", {"on": True}, reset=True)
    tell(board, button["action"], **button["args"])
    assert board.wait().verdict == dashboard({"on": "true"}).wait().verdict


def test_the_download_is_in_the_readers_language(monkeypatch):
    board, sent = dashboard({"n": "6"}, lambda values: kit.Result("", csv=(["a", "b"], [[0.5, 1]])), "nl"), []
    board.wait()
    monkeypatch.setattr(board.board, "send", sent.append)
    tell(board, "csv")
    assert sent[0]["download"] == {"name": "kaarttafel-try.csv", "text": "\ufeffa;b\r\n0,5;1\r\n"}


def test_a_chart_is_plain_json_with_its_title_outside_the_drawing():
    figure = {"data": [{"y": np.array([1, np.nan])}], "layout": {"title": "Finding", "xaxis": {"title": "Round"}}}
    block = kit.chart(figure, "A line")
    assert (block["title"], block["figure"]["data"]) == ("Finding", [{"y": [1, None]}])
    assert block["figure"]["layout"]["xaxis"]["title"] == {"text": "Round"}
    assert "title" not in block["figure"]["layout"]
    assert figure["layout"]["title"] == "Finding"


def test_the_kit_loads_no_heavy_library():
    code = "import sys, kaarttafel.widgets.kit; print(*{'pandas', 'plotly', 'numba', 'scipy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split() == []
