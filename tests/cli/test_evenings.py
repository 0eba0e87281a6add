import json

import pytest

from kaarttafel import cli


def run(capsys, line):
    status = cli.run(["evenings", *line.split()])
    return status, *capsys.readouterr()


def test_each_seat_and_the_dealer_get_an_interval_in_chips_per_100_hands(capsys):
    status, out, _ = run(capsys, "--players 4 --bots remembers,best,best,best --rule shuffle=once --evenings 60 --json")
    answer = json.loads(out)
    assert status == 0
    assert all(one["low"] < one["value"] < one["high"] for one in (*answer["seats"], answer["dealer"]))
    assert sum(seat["value"] for seat in answer["seats"]) == pytest.approx(0, abs=1e-9)
    assert answer["seats"][0]["low"] > 50
    assert answer["rules"] == {"players": 4, "min_bet": 1, "max_bet": 5, "shuffle": "once"}


@pytest.mark.parametrize(
    ("lang", "named"),
    [("en", "3 at the table, bets of 1 to 5, one shuffle"), ("nl", "3 aan tafel, een inzet van 1 tot 5, één keer")],
)
def test_the_text_names_the_table_also_for_a_single_evening(capsys, lang, named):
    status, out, _ = run(capsys, f"--players 3 --bots Steady,careful,best --evenings 1 --lang {lang}")
    assert (status, named in out) == (0, True)


@pytest.mark.parametrize(
    "line", ["--bots lowest", "--bots best,best", "--hands 0", "--evenings 99999999", "--players 1"]
)
def test_bad_input_is_one_line(capsys, line):
    status, out, err = run(capsys, line)
    assert (status, out, err.count("\n")) == (2, "", 1)
