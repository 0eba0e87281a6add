import json
import types

import pytest

from kaarttafel import cli
from kaarttafel.analysis import jobs, stored
from kaarttafel.analysis.stored.updating import Update, update
from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.core import wire
from kaarttafel.core.jobs import Job

SQUARE = Job("toy.square", int, int)


def flat(answer, path=()):
    if isinstance(answer, dict | list | tuple):
        parts = answer.items() if isinstance(answer, dict) else enumerate(answer)
        return {key: leaf for name, part in parts for key, leaf in flat(part, (*path, name)).items()}
    return {path: answer}


@pytest.mark.parametrize("name", stored.topic_names())
def test_stored_figures_were_made_by_the_code_and_settings_of_today(name):
    assert stored.is_fresh(name), f"Run: kaarttafel figures {name}"


@pytest.mark.parametrize("name", stored.topic_names())
def test_a_sample_of_the_stored_figures_comes_out_the_same_again(name):
    sample = stored.topic(name).sample()
    assert sample and all(sample.values())
    for job, questions in sample.items():
        for question in questions:
            kept, again = stored.find(name, job, question), LocalWorkers().ask(job, question)
            assert flat(wire.write(kept)) == pytest.approx(flat(wire.write(again)), abs=1e-9)


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """A topic of squares, with its one source and its data file in a folder of their own."""
    topic = types.SimpleNamespace(SOURCES=["toy.py"], questions=lambda: {SQUARE: [3]})
    (tmp_path / "toy.py").write_text("def square(side):\n    return side * side\n")
    for name, value in [("PACKAGE", tmp_path), ("FOLDER", tmp_path), ("topic_names", lambda: ["toy"])]:
        monkeypatch.setattr(stored, name, value)
    monkeypatch.setattr(stored, "topic", lambda name: topic)
    monkeypatch.setitem(jobs._functions, SQUARE, lambda side, workers: side**2)
    restart()
    update("toy", LocalWorkers(), lambda done: None)
    yield topic
    restart()


def restart():
    stored.topic_stamp.cache_clear()
    stored.stored_answers.cache_clear()


def test_comments_docstrings_and_layout_leave_figures_fresh(toy, tmp_path):
    (tmp_path / "toy.py").write_bytes(
        b'"""Toy."""\r\ndef square( side ):  # why\r\n  "Area."\r\n  return (side*side)\r\n'
    )
    restart()
    assert stored.is_fresh("toy")
    assert stored.find("toy", SQUARE, 3) == 9


def test_figures_of_other_code_are_never_served(toy, tmp_path):
    (tmp_path / "toy.py").write_text("def square(side):\n    return side + side\n")
    restart()
    assert not stored.is_fresh("toy")
    assert stored.find("toy", SQUARE, 3) is None


def test_other_settings_make_figures_stale_and_the_command_mends_them(toy, capsys):
    toy.questions = lambda: {SQUARE: [4]}
    assert not stored.is_fresh("toy")
    assert cli.run(["figures", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["written"]["toy"].endswith("toy.json")
    assert stored.find("toy", SQUARE, 4) == 16


def test_only_figures_whose_spot_check_differs_are_computed_again(toy, tmp_path, monkeypatch):
    asked = []

    def updated(function, **options):
        asked.clear()
        monkeypatch.setitem(jobs._functions, SQUARE, lambda side, workers: asked.append(side) or function(side))
        (tmp_path / "toy.py").write_text(f"version = {function.__code__.co_firstlineno}")
        restart()
        return update("toy", LocalWorkers(at_once=1), lambda done: None, **options)

    toy.questions, toy.spot_check = lambda: {SQUARE: [0, 20, 30]}, lambda side: side // 10
    assert updated(lambda side: side**2) == Update(kept=0, again=0, new=3)
    toy.questions = lambda: {SQUARE: [0, 20, 30, 40]}
    assert updated(lambda side: side**2 + (side % 3 == 0 < side)) == Update(kept=2, again=1, new=1)
    assert asked == [0, 2, 3, 4, 30, 40]
    assert stored.is_fresh("toy")
    assert [stored.find("toy", SQUARE, side) for side in (0, 20, 30, 40)] == [0, 400, 901, 1600]
    assert updated(lambda side: side**2 + (side % 3 == 0 < side), full=True) == Update(kept=0, again=4, new=0)


def test_every_stored_experiment_has_a_spot_check_of_its_own_first_matches():
    topic = stored.topic("president")
    assert all(figure["check"] for figure in json.loads(stored.data_file("president").read_bytes())["figures"])
    for experiment in (one for questions in topic.questions().values() for one in questions):
        check = topic.spot_check(experiment)
        assert check == next(experiment.pieces(check.matches))


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"format": 1', b"\xff\x00\xfe"])
def test_a_damaged_data_file_counts_as_stale(toy, tmp_path, damage):
    (tmp_path / "toy.json").write_bytes(damage)
    restart()
    assert not stored.is_fresh("toy")


def test_an_unknown_topic_is_refused_with_the_known_ones(capsys):
    assert cli.run(["figures", "poker"]) == 2
    assert "thirty_one" in capsys.readouterr().err
