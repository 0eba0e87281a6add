import json
import subprocess
import sys
from pathlib import Path
from typing import get_type_hints

import pytest
import typer

from kaarttafel.cli import application, run
from kaarttafel.words import read_whole


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulat", "no command “simulat”"),
        ("simulate --player 4", "The nearest is --players"),
        ("simulate --players four --lang nl", "--players moet een geheel getal"),
        ("simulate --matches 2.5", "whole number"),
        ("simulate --seed", "--seed needs a value"),
        ("simulate --seed --json", "--seed needs a value"),
        ("simulate --json=yes", "takes no value"),
        ("odds --lang=NL", "odds heeft --hand nodig"),
        ("odds --hand T T 8", "Put quotes around"),
        ("odds --hand 1", "Write 2 to 10"),
        ("odds --hand 5 --lang de", "Choose en or nl"),
        ("odds --hand 5 --rule revolution=true", "This game has no rule “revolution”"),
        ("serve --port 70000", "from 0 to 65535"),
        ("replay", "needs FILE"),
        ("scores --lang nl", "scores heeft FILES nodig"),
        ("--lang nl odds", "geen opdracht “--lang”"),
        ("build --output --json", "--output needs a value"),
        ("build --edition de", "--edition cannot be “de”"),
        ("odds --hlep", "The nearest is --help"),
        ("scores sheet.csv --keep 1 --keep two", "--keep needs a whole number"),
    ],
)
def test_a_slip_on_the_command_line_is_one_plain_line(line, cause, capsys):
    assert run(line.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_every_flag_for_a_whole_number_refuses_in_our_words(capsys):
    flags = [
        (name, parameter.opts[0])
        for name, command in typer.main.get_command(application()).commands.items()
        for parameter in command.params
        if get_type_hints(command.callback)[parameter.name] in (int, int | None, list[int] | None)
    ]
    assert ("serve", "--kernels") in flags
    for name, flag in flags:
        assert run([name, flag, "many"]) == 2
        assert f"{flag} needs a whole number" in capsys.readouterr().err


@pytest.mark.parametrize("line", ["", "--help", "odds --help"])
def test_help_is_no_error(line, capsys):
    assert run(line.split()) == 0
    assert "Usage" in capsys.readouterr().out


def test_a_dutch_thousand_is_a_thousand(capsys):
    assert run(["simulate", "--matches", "1.000", "--rounds", "1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["matches"] == 1000


def test_whole_numbers_are_read_as_either_language_writes_them():
    assert [read_whole(typed) for typed in ("2000", "2.000", "2,000", "2 000", " +2000 ", "2000,0")] == [2000] * 6
    assert [read_whole(typed) for typed in ("", "2.5", "0.500", "1.000,000", "²", "9" * 19, True)] == [None] * 7


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "kaarttafel", "odds", "--hand", "10 8", "--lang", "nl"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "De schijf is vol. Maak ruimte en probeer het opnieuw.\n")
