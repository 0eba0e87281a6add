"""What all dashboards have in common, on a small one whose verdict repeats its settings."""

import threading
from urllib.parse import parse_qsl

import ipywidgets
import pytest
from traitlets import TraitError

from kaarttafel import thirty_one
from kaarttafel.president import Rules
from kaarttafel.president.codes import write_code
from kaarttafel.reports.results import Example
from kaarttafel.reports.settings import RulesSetting
from kaarttafel.table.blocks import Fold, Grid, Link, Text
from kaarttafel.widgets import DebateDashboard, ExchangeDashboard, GamesDashboard, StrategyDashboard
from kaarttafel.widgets.dashboard import Dashboard
from kaarttafel.widgets.results import Figures, Result, Shortcut, Shortcuts, Term
from kaarttafel.widgets.settings import Cards, Choice, Slider, Switch
from kaarttafel.words import BadInput, Series
from tests.reports.using import labelled
from tests.widgets.looking import ask, control, downloaded, drawn, inside, use, words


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
    ask(second, action="reset")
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
    answer = use(board, thirty_one.Rules.options()["min_bet"].title.text(), str(board.rules.max_bet + 1))
    assert (board.rules, labelled(drawn(board), "Lowest bet")["value"]) == (thirty_one.Rules(), "1")
    with pytest.raises(BadInput) as refusal:
        board.rules.replace(min_bet=board.rules.max_bet + 1)
    assert answer == {"error": str(refusal.value)}


def test_a_changed_rule_stands_under_its_fold_to_be_removed():
    board = Echo(rules={"decks": 2, "chips": 70})
    use(board, "Decks: 2")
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


def test_a_dashboards_table_is_answered_by_its_kernel_and_changes_only_with_its_setup():
    class WithTable(Echo):
        def answers(self):
            yield Result("", example=Example("Play", "thirty_one", {"rules": {"players": self.n}}))

    board = WithTable()
    board.wait()
    example = board._channel.view["example"]
    assert "view" in ask(board, action="table", request=example)
    board.on = True
    board.wait()
    assert board._channel.view["example"] == example
    board.n = 6
    board.wait()
    assert board._channel.view["example"]["setup"] == {"rules": {"players": 6}}


def test_a_shortcut_in_a_notebook_may_call_a_function():
    class WithButton(Echo):
        def answers(self):
            yield Result("", [Fold("more", "More", [Shortcuts([Shortcut("Six", lambda: self.change(n=6))])])])

    board = WithButton()
    board.wait()
    ask(board, action="press", label="Six")
    assert board.n == 6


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
    ask(board, action="stop")
    board.go_on.set()
    assert (board.wait().verdict, board.finished) == ("rough 4", [])
    ask(board, action="run")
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
    name, (head, row) = downloaded(board)
    assert name == "kaarttafel_echo_hand=x-10_n=6_at=26_on=false_decks=2.csv"
    assert (head, row[:2]) == (["Naam", "Helft", "Instellingen"], ["Spelers", "1,5"])
    assert "Spelers: 6" in row[2] and "= 2" in row[2]


@pytest.fixture
def no_work(monkeypatch):
    monkeypatch.setattr(Dashboard, "run", lambda _: None)


def test_settings_that_follow_each_other_move_their_stock_controls(no_work):
    board = ExchangeDashboard(players=6, cards=1)
    board.rules = Rules(players=7, three_card_exchange=True)
    assert (board.control("players").value, board.control("cards").value) == (7, 3)
    board.control("cards").value = 2
    assert board.rules == board.control("rules").value == Rules(players=7)
    use(board, "Look for another rule", "bomb")
    use(board, "Bomb", "true")
    assert board.rules == Rules(players=7, bomb=True)


def test_a_setting_without_effect_has_its_control_switched_off(no_work):
    assert StrategyDashboard(dealer_stands="best").control("hides").disabled


def test_a_ready_question_can_be_asked_from_python(no_work):
    board = DebateDashboard()
    board.ask("jokers")
    assert (board.b, board.control("measure").value) == (Rules(jokers=4), "beggar_comes_back")


def test_voila_gives_the_link_and_the_browser_adds_its_fragment_and_its_group(no_work, monkeypatch, tmp_path):
    monkeypatch.setenv("QUERY_STRING", "lang=NL&class=4B")
    board = DebateDashboard()
    ask(board, action="arrive", group={"code": write_code(Rules(players=6))})
    assert (board.players, board.control("players").value) == (6, 6)
    assert "regels van jullie groep" in words(board)
    assert board.query().startswith("?lang=nl&") and board.query().endswith("&class=4B")
    board = Echo()
    for fragment in ("n=6", "n=8"):
        ask(board, action="arrive", fragment=fragment)
    assert board.n == 6


def test_files_are_paths_in_python_and_never_from_a_browser(no_work, tmp_path):
    (sheet := tmp_path / "a.csv").write_text("Ann,Bo\n1,2\n")
    assert GamesDashboard(files=sheet).files == GamesDashboard(files=[("a.csv", sheet.read_bytes())]).files
    board = GamesDashboard()
    assert "error" in ask(board, action="edit", values={"files": str(sheet)})
    assert board.files == ()


def test_a_subclass_of_a_dashboard_adds_a_setting(no_work):
    class Mine(StrategyDashboard):
        n = Slider(4, range(2, 17), "president_rules.players.name")

    board = Mine(n=5, hides="last")
    assert (control(board, "Players").value, board.query()) == (5, "?lang=en")
