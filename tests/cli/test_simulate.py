import json
import signal
import subprocess
import sys

import pytest

from kaarttafel import cli
from kaarttafel.analysis.president.simulator import pieces
from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.president import Rules
from kaarttafel.table.president.rule_words import warnings
from tests.rig import INTERRUPTIBLE


@pytest.fixture
def run(capsys):
    def run_line(line):
        status = cli.run(line.split())
        return status, *capsys.readouterr()

    return run_line


def test_simulate_gives_the_keys_that_scripts_rely_on(run):
    status, out, _ = run(
        "simulate --players 3 --rule pass_once=true --bots random,lowest,lowest --matches 60 --rounds 5 --json"
    )
    answer = json.loads(out)
    assert (status, answer["rules"]) == (0, {"players": 3, "pass_once": True})
    assert [sum(row) for row in answer["transition"]] == pytest.approx([1, 1, 1])
    assert answer["mean_place"][0] > 2 > answer["mean_place"][1]
    assert answer["moves_per_round"] > 30
    assert answer["seconds"] > 0


def test_a_and_b_go_on_top_of_the_shared_rules(run):
    line = "compare --preset klootzakken --rule exchange=4 --a jokers=1 --b exchange=0 --b vice_exchange=0"
    answer = json.loads(run(f"{line} --matches 50 --json")[1])
    shared = {"players": 4, "telling": "klootzakken"}
    assert answer["rules"] == {
        "a": shared | {"exchange": 4, "jokers": 1},
        "b": shared | {"exchange": 0, "vice_exchange": 0},
    }
    stays = answer["measures"]["president_stays"]
    assert stays["low"] < stays["difference"] == stays["b"] - stays["a"] < stays["high"] < 0


@pytest.mark.parametrize("command", ["simulate --rule bomb", "compare --b bomb --b players=5"])
@pytest.mark.parametrize("size", ["--matches 40 --rounds 3", "--matches 1 --rounds 1"])
def test_the_text_is_in_either_language_and_carries_its_sample(run, command, size):
    english, dutch = (run(f"{command} {size} --seed 7 --lang {lang}")[1] for lang in ("en", "nl"))
    assert "Moves per round" in english and "seed 7" in english
    assert "Zetten per ronde" in dutch and "startgetal 7" in dutch
    assert ("A dash" in english) == ("--matches 1 " in size)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate --matches 1000000 --rounds 100000", "1,000,000,000"),
        ("simulate --matches 5555555555555555", "1000000000"),
        ("compare --bots searcher --matches 2000 --rounds 50", "50,000"),
        ("simulate --bots lowest,careful", "4 players, and the number of bots named is 2"),
        ("simulate --bots clever", "clever"),
        ("compare --b revolutoin=true", "revolution"),
        ("simulate --players 4 --rule players=5", "players"),
        ("simulate --threads 0", "threads"),
        ("sweep table.csv", "--vary"),
        ("sweep no/such/folder/table.csv --vary bomb", "Cannot write"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(run, line, cause):
    status, out, err = run(line)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err


def test_a_second_sweep_has_nothing_left_to_play(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line = "sweep table.csv --vary equal --players 3 --matches 5 --rounds 2 --json"
    assert [json.loads(run(line)[1])["played"] for _ in range(2)] == [3, 0]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to a single process")
def test_ctrl_c_stops_a_run_in_the_middle_of_one_long_match():
    pieces.simulators(Experiment((Rules(),), "random", 1, 1))
    flags = ["simulate", "--players", "16", "--bots", "random", "--matches", "1", "--rounds", "1000000", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*INTERRUPTIBLE, *flags], **pipes) as process:
        try:
            assert any(line.startswith("Playing") for line in process.stderr)
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, out) == (130, "")
    assert "Traceback" not in err


@pytest.mark.parametrize("command", ["simulate --rule", "compare --b"])
def test_rules_that_do_nothing_to_the_figures_are_named(run, command):
    _, out, _ = run(f"{command} toast=true --rule wild_jokers=true --matches 2 --rounds 2")
    assert f"These figures ignore the setting “{Rules.options()['toast'].title.text()}”." in out
    assert out.count(warnings(Rules(wild_jokers=True), "en")["wild_jokers"]) == 1
