import json
import threading
from pathlib import Path

import pytest

from kaarttafel import cli
from kaarttafel.analysis import progress, stored
from kaarttafel.analysis.stored import result_cache

CASES = json.loads((Path(__file__).parents[1] / "cases" / "thirty-one.json").read_text(encoding="utf-8"))


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs a command, with neither stored nor cached answers to fall back on."""
    monkeypatch.setattr(result_cache, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(stored, "find", lambda *question: None)
    return lambda *arguments: (cli.run(arguments), *capsys.readouterr())


def agrees(found, expected):
    if isinstance(expected, dict):
        return all(agrees(found[key], value) for key, value in expected.items())
    return found == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["args"]))
def test_the_reference_cases_agree(run, case):
    status, out, _ = run(*case["args"], "--json")
    assert status == 0
    assert agrees(json.loads(out), case["answer"]), out


def test_without_a_dealer_there_is_no_advice(run):
    assert not {"stand", "draw", "advice"} & set(json.loads(run("odds", "--hand", "K Q 5", "--json")[1]))


def test_a_claim_names_its_dealer_in_both_languages(run):
    assert (
        "loses 7.02 chips per 100 bet against a dealer who stands on 26 and" in run("edge", "--player-stands", "26")[1]
    )
    dutch = run("odds", "--hand", "h v 8", "--dealer", "? b 7 3", "--dealer-stands", "27", "--lang", "nl")[1]
    assert all(words in dutch for words in ("Pas op 28", "−0,400", "een bank die op 27 past"))


def test_a_first_card_that_is_gone_has_no_value(run):
    answer = json.loads(run("edge", "--hides", "Laatste", "--gone", "A A", "--gone", "aas aas", "--json")[1])
    assert [kind for kind, value in answer["by_first_card"].items() if value is None] == ["A"]


def test_more_than_five_players_use_two_decks(run):
    answer = json.loads(run("odds", "--hand", "T T T", "--players", "6", "--json")[1])
    assert answer["next_card"]["31"] == 8 / 101


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["odds", "--hand", "A A A A A"], "--rule decks=2"),
        (["odds", "--hand", "5", "--dealer", "T T 7 2", "--lang", "nl"], "Gebruik --dealer-stands 28"),
        (["odds", "--hand", "5", "--rule", "aces=high"], "aces cannot be"),
        (["odds"], "--hand"),
        (["edge", "--gone", "K K K K K"], "5 kings"),
        (["edge", "--gone", " ".join("A456789TJQK" * 4), "--rule", "fourteen=plain"], "Too few cards"),
        (["edge", "--gone", " ".join("A23456789TJQK" * 4)], "Too few cards"),
        (["edge", "--hides", "middle"], "first, last or none"),
        (["edge", "--dealer-stands", "person"], "whole number"),
        (["edge", "--player-stands", "0"], "The player cannot stand on"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(run, arguments, words):
    status, out, err = run(*arguments, "--json")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err


def test_progress_goes_to_standard_error_while_the_work_is_busy(monkeypatch):
    written, heard = [], threading.Event()
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0.001)
    monkeypatch.setattr("sys.stderr.write", lambda text: (written.append(text), "50%" in text and heard.set()))
    with progress.progress_bar("Working") as report:
        report(0.5)
        assert heard.wait(60)
    assert "Working: 50%" in written


def test_odds_reads_articles_and_says_which_reading_it_took(run):
    status, out, _ = run("odds", "--hand", "a 9 and a 10")
    assert (
        status,
        out.startswith("The “a” in “a 9 and a 10” can mean “one” or “ace”. This is read as a 9 and a 10. You have 19."),
    ) == (0, True)
    assert json.loads(run("odds", "--hand", "a a 9", "--json")[1])["score"] == "31"
    gone = json.loads(run("odds", "--hand", "K Q J", "--gone", "a 4", "--gone", "5", "--json")[1])
    assert gone["next_card"]["31"] == pytest.approx(3 / 46)


def test_odds_takes_the_best_playing_dealer_whose_open_cards_have_no_order(run):
    one, other = (
        json.loads(run("odds", "--hand", "K 9 8", "--dealer", dealer, "--dealer-stands", "best", "--json")[1])
        for dealer in ("? 4 5 9", "9 ? 5 4")
    )
    assert one == other
    assert (one["dealer_stands"], max(one["hidden"], key=one["hidden"].get)) == ("best", "T")


@pytest.mark.parametrize(
    ("arguments", "ignored"),
    [
        ("edge --players 5 --rule max_bet=20", {"players": "Players: 5"}),
        ("solve --rule max_bet=20 --rule chips=9", {"chips": "Starting chips: 9"}),
        ("odds --hand T --rule max_bet=20", {"max_bet": "Highest bet: 20"}),
        ("edge --dealer-stands best --hides last", {"hides": "The dealer hides: the last card"}),
        ("edge --hides last", {}),
        ("odds --hand T --players 6 --rule aces=one_low", {}),
        ("odds --hand T --players 6 --rule decks=2", {"players": "Players: 6"}),
        ("solve --first T --rule min_bet=2", {"min_bet": "Lowest bet: 2"}),
    ],
)
def test_a_setting_that_the_figures_ignore_is_named(capsys, arguments, ignored):
    assert cli.run([*arguments.split(), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["ignored"] == list(ignored)
    cli.run(arguments.split())
    second_line = capsys.readouterr().out.splitlines()[1]
    assert ("ignore" in second_line) == bool(ignored)
    assert all(f"“{words}”" in second_line for words in ignored.values())


def test_solve_leads_with_the_tables_own_bets(capsys):
    def solved(*flags):
        cli.run(["solve", *flags])
        return capsys.readouterr().out.split("\n\n")[0].splitlines()

    lead, proof, advice, equal, even = solved()
    assert "bets of 1 to 5, the player wins 9.9 chips per 100 hands" in lead
    assert "between +9.92 and +9.95" in proof
    assert "Bet 5 on a first card of A or 4, and 1 on any other: that gives the player +6.2" in advice
    assert "equal bets, the dealer wins 1.0" in equal
    assert "1.37 times" in even and "bets of 3 to 4" in even
    assert "bets of 4 to 5, the dealer wins 1.3 chips" in solved("--rule", "min_bet=4")[0]
    fixed = solved("--rule", "min_bet=5")
    assert "a bet of 5 on every hand, the dealer wins 5.0 chips" in fixed[0] and fixed[2:] == [equal, even]


def test_the_limits_change_with_bets_and_no_other_key(capsys):
    def run(*arguments):
        """With the stored solution, since solving anew takes a minute."""
        return cli.run(arguments), *capsys.readouterr()

    for command in ("solve", "edge"):
        usual, doubled = (
            json.loads(run(command, "--rule", f"min_bet={times}", "--rule", f"max_bet={5 * times}", "--json")[1])
            for times in (1, 2)
        )
        one, two = usual.pop("with_bets"), doubled.pop("with_bets")
        assert usual == doubled
        assert (two["low"], two["high"], two["per_chip_bet"]) == pytest.approx(
            (2 * one["low"], 2 * one["high"], one["per_chip_bet"])
        )
    assert "with_bets" not in json.loads(run("solve", "--first", "7", "--json")[1])
