"""What all dashboards have in common, on a small one whose verdict repeats its settings."""

import re
import threading
from urllib.parse import parse_qsl

import ipywidgets
import pytest
from traitlets import TraitError

from kaarttafel import thirty_one
from kaarttafel.table.blocks import Grid, Link, Text
from kaarttafel.widgets import Table, visit
from kaarttafel.widgets.dashboard import Dashboard
from kaarttafel.widgets.results import Example, Figures, Result, Term
from kaarttafel.widgets.rules_editor import RulesSetting
from kaarttafel.widgets.settings import Cards, Choice, Slider, Switch
from kaarttafel.words import BadInput, Series
from tests.widgets.looking import control, downloaded, inside, press, tell, words


class Echo(Dashboard):
    NAME, WORDS = "echo", "exchange"

    hand = Cards("10 8", "odds.screen.hand", hidden=True)
    n = Slider(4, range(2, 17, 2), "president_rules.players.name")
    at = Choice(26, {26: Series([26]), "person": Series(["A person"])}, "odds.screen.dealer_stands")
    on = Switch(False, "find.keep_exchange")
    rules = RulesSetting(thirty_one.Rules(), ("decks", "chips", "buy_in", "min_bet"), "boards31.rules")

    def answers(self):
        figures = Figures({"name": "Naam", "half": "Helft"}, [[Term("n", "Spelers"), self.n / 4]])
        yield Result(repr(self.settings()), [Text(self.hand), Link(self.hand, self.hand)], figures=figures)


def test_a_stock_slider_drives_a_setting_and_follows_it():
    board, slider = Echo(), ipywidgets.IntSlider(step=2)
    ipywidgets.link((board, "n"), (slider, "value"))
    slider.value = 6
    assert board.frame.to_dict("records") == [{"name": "n", "half": 1.5}]
    control(board, "Players").value = 8
    assert slider.value == 8
    assert isinstance(board.control("n"), ipywidgets.IntSlider)


def test_an_observer_hears_each_result_and_may_read_its_frame():
    board, heard = Echo(), []
    board.wait()
    board.observe(lambda change: heard.append((board.stale, board.frame["half"][0])), "result")
    board.n = 8
    board.wait()
    assert heard == [(False, 2)]


def test_a_failing_observer_does_not_stop_the_dashboard():
    board = Echo()
    board.wait()
    board.observe(lambda change: 1 / 0, "result")
    for n in (6, 8):
        board.n = n
        assert f"'n': {n}" in board.wait().verdict
        assert not board.running


def test_interact_takes_a_control_of_the_dashboard():
    board, heard = Echo(), []
    ipywidgets.interactive(lambda n: heard.append(n), n=board.control("n"))
    board.n = 10
    assert heard[-1] == 10


def test_a_refused_value_changes_nothing():
    board = Echo()
    with pytest.raises(TraitError, match="from 2 to 16"):
        board.n = 99
    with pytest.raises(BadInput, match="between two steps"):
        board.change(on=True, n=5)
    with pytest.raises(BadInput, match="no setting “m”"):
        Echo(m=1)
    assert (board.on, board.n) == (False, 4)


def test_the_link_restores_every_kind_of_setting_and_reset_goes_back_to_the_notebooks():
    first = Echo(query={"class": "4B"}, n=8)
    first.change(hand="?boer 10", n=4, at="person", on=True, rules={"decks": 2})
    query = dict(parse_qsl(first.query()[1:]))
    second = Echo(query=query, n=8)
    assert (second.settings(), query["class"]) == (first.settings(), "4B")
    press(second, "Reset")
    assert second.settings() == Echo(n=8).settings()


def test_a_link_may_be_typed_in_dutch_and_in_capitals():
    loose = Echo(query={"ON": "Ja", "Buy_In": "aan", "at": "a person"})
    assert loose.settings() == Echo(on=True, rules={"buy_in": True}, at="person").settings()
    assert "could not be used" not in words(loose)


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [
        ("n", "99", "from 2 to 16"),
        ("n", "5", "between two steps"),
        ("at", "x", "Choose 26 or person"),
        ("at", "-26", "Choose 26 or person"),
        ("on", "perhaps", "perhaps"),
        ("hand", "zz", "not a card"),
        ("decks", "7", "nearest value is 2"),
    ],
)
def test_a_bad_part_of_a_link_is_named_and_the_rest_is_kept(name, typed, cause):
    board = Echo(query={name: typed, "chips": "70"})
    assert board.settings() == Echo(rules={"chips": 70}).settings()
    assert cause in words(board)


def test_rules_that_cannot_be_put_their_control_back_and_say_why():
    board = Echo()
    lowest = control(board, thirty_one.Rules.options()["min_bet"].title.text())
    usual = lowest.value
    lowest.value = type(usual)(board.rules.max_bet + 1)
    assert (board.rules, lowest.value) == (thirty_one.Rules(), usual)
    with pytest.raises(BadInput) as refusal:
        board.rules.replace(min_bet=board.rules.max_bet + 1)
    assert str(refusal.value) in words(board)


def test_a_changed_rule_stands_under_its_fold_to_be_removed():
    board = Echo(rules={"decks": 2, "chips": 70})
    press(board, "✕ Decks: 2")
    assert board.rules.settings() == {"chips": 70}


def test_a_fold_tells_that_something_in_it_has_changed():
    board = Echo(query={"on": "true"})
    board.arrange("n", more=["on"])
    assert "(1 changed)" in words(board)


def test_a_readers_text_stays_text():
    board = Echo(hand='<img src="x">')
    board.wait()
    assert "<img" not in "".join(part.value for part in inside(board, ipywidgets.HTML))


@pytest.mark.parametrize(("fault", "said"), [(BadInput("cards.too_long", limit=7), "7"), (KeyError(), "worked out")])
def test_a_fault_in_the_work_becomes_one_line_and_leaves_no_old_result(fault, said):
    class Failing(Echo):
        def answers(self):
            if self.on:
                raise fault
            yield Result("fine", [Grid("old figures", ["a"], [["1"]])])

    board = Failing()
    board.wait()
    board.on = True
    assert board.wait() is None
    assert said in board.error and not board.running
    assert "old figures" not in words(board)
    with pytest.raises(BadInput, match=said):
        _ = board.frame
    board.on = False
    assert (board.wait().verdict, board.error) == ("fine", "")


def test_a_dashboards_table_starts_again_only_when_its_setup_changes():
    class WithTable(Echo):
        def answers(self):
            yield Result("", example=Example("Play", "thirty_one", {"rules": {"players": self.n}}))

    board = WithTable()
    board.wait()
    (table,) = inside(board, Table)
    opening = table.opening
    board.on = True
    board.wait()
    assert table.opening is opening
    board.n = 6
    board.wait()
    assert table.opening["request"]["setup"] == {"rules": {"players": 6}}


class Slow(Echo):
    """Pauses after its first estimate."""

    def __init__(self):
        self.paused, self.go_on, self.finished = threading.Event(), threading.Event(), []
        super().__init__()
        assert self.paused.wait(30)

    def answers(self):
        n = self.n
        yield Result(f"rough {n}", progress=0.5)
        self.paused.set()
        assert self.go_on.wait(30)
        yield Result(f"sharp {n}")
        self.finished.append(n)


def test_a_newer_change_makes_the_result_stale_and_cancels_the_older_run():
    board = Slow()
    board.n = 6
    board.n = 8
    assert (board.verdict, board.stale) == ("rough 4", True)
    board.go_on.set()
    assert (board.wait().verdict, board.stale, board.finished) == ("sharp 8", False, [8])


def test_stop_keeps_the_estimate_so_far_and_the_work_can_run_again():
    board = Slow()
    press(board, "Stop")
    board.go_on.set()
    assert (board.wait().verdict, board.finished) == ("rough 4", [])
    press(board, "Run again")
    assert board.wait().verdict == "sharp 4"


def test_stop_drops_an_estimate_for_earlier_settings():
    board = Slow()
    board.n = 6
    board.stop()
    board.go_on.set()
    assert board.wait() is None


def test_the_download_is_in_the_readers_language_with_the_settings_in_its_rows_and_its_name():
    board = Echo("nl", n=6, hand="?/10", rules={"decks": 2})
    board.wait()
    name, (head, row) = downloaded(board, "Download CSV")
    assert name == "kaarttafel_echo_hand=x-10_n=6_at=26_on=false_decks=2.csv"
    assert (head, row[:2]) == (["Naam", "Helft", "Instellingen"], ["Spelers", "1,5"])
    assert "Spelers: 6" in row[2] and "= 2" in row[2]


def test_what_a_reader_changes_in_the_opening_view_reaches_another_kernel(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "n=6")
    monkeypatch.setenv(visit.ROOT, "/")
    page = Echo()._repr_mimebundle_()["text/html"]
    assert "&#x27;n&#x27;: 6" in page
    slider, box, choice = (
        re.search(rf'<{tag}[^>]* data-key="([^"]+)"', page)[1]
        for tag in ('input type="range"', 'input type="checkbox"', "select")
    )
    board = Echo()
    board._repr_mimebundle_()
    typed = {slider: "10", box: "true", choice: "1", "Your cards 1": "9 9", "no such control": "1"}
    tell(board, changes=[{"key": key, "value": value} for key, value in typed.items()])
    assert (board.n, board.on, board.at, board.hand) == (10, True, "person", "9 9")


def test_an_opening_view_that_goes_out_before_its_chart_says_so(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "")
    monkeypatch.setenv(visit.ROOT, "/")
    board = Slow()
    assert visit.EARLY in board._repr_mimebundle_()["text/html"]
    board.go_on.set()
    board.wait()
    assert visit.EARLY not in board._repr_mimebundle_()["text/html"]
