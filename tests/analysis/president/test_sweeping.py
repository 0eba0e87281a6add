import re
import socket

import pytest

from kaarttafel import BadInput
from kaarttafel.analysis import simulate, sweep
from kaarttafel.analysis.president.simulator import cluster, runs
from kaarttafel.analysis.president.sweep import read_grid
from kaarttafel.cli import run
from kaarttafel.president import Rules

GRID = {"players": [3, 5], "bomb": [False, True]}
SIZE = {"matches": 30, "rounds": 5}


@pytest.fixture
def whole(tmp_path):
    sweep(tmp_path / "whole.csv", GRID, **SIZE)
    return (tmp_path / "whole.csv").read_bytes()


def test_a_row_holds_what_simulate_gives_for_its_rules(tmp_path):
    table = sweep(tmp_path / "t.csv", GRID, Rules(jokers=2), **SIZE)
    alone = simulate(Rules(players=5, bomb=True, jokers=2), **SIZE).loc["beggar_stays"]
    assert table[["players", "bomb"]].to_numpy().tolist() == [[3, False], [3, True], [5, False], [5, True]]
    assert table.loc[3, ["beggar_stays", "beggar_stays_low", "beggar_stays_high"]].tolist() == pytest.approx(
        alone.tolist()
    )


def test_a_table_cut_off_anywhere_is_completed_to_the_same_bytes(tmp_path, whole):
    path = tmp_path / "t.csv"
    ends = [at for at, byte in enumerate(whole) if byte == ord("\n")]
    for length in (0, 9, *(end + step for end in ends for step in (-30, 0, 1))):
        path.write_bytes(whole[:length])
        sweep(path, GRID, **SIZE)
        assert path.read_bytes() == whole, length


def test_an_interrupted_sweep_plays_only_what_is_missing(tmp_path, whole, monkeypatch):
    def interrupt(share):
        if share >= 0.75:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sweep(tmp_path / "t.csv", GRID, progress=interrupt, **SIZE)
    asked, play = [], runs.outcomes
    monkeypatch.setattr(runs, "outcomes", lambda missing, *more: asked.extend(missing) or play(missing, *more))
    sweep(tmp_path / "t.csv", dict(reversed(GRID.items())), **SIZE)
    assert [experiment.sides for experiment in asked] == [(Rules(players=5, bomb=True),)]
    assert (tmp_path / "t.csv").read_bytes() == whole


@pytest.mark.parametrize(
    "other", [{"seed": 2}, {"matches": 31}, {"rules": Rules(jokers=1)}, {"grid": {"bomb": [True]}}]
)
def test_the_table_of_another_sweep_is_refused_and_left_alone(tmp_path, whole, other):
    with pytest.raises(BadInput, match=r"whole\.csv"):
        sweep(tmp_path / "whole.csv", **{"grid": GRID, **SIZE, **other})
    assert (tmp_path / "whole.csv").read_bytes() == whole


@pytest.mark.parametrize("content", [b"my notes", b"a,b\n1,2\n", b"\xff\xfe\n"])
def test_some_other_file_is_never_overwritten(tmp_path, content):
    (tmp_path / "t.csv").write_bytes(content)
    with pytest.raises(BadInput, match="left as it is"):
        sweep(tmp_path / "t.csv", GRID, **SIZE)
    assert (tmp_path / "t.csv").read_bytes() == content


@pytest.mark.parametrize("separator", [";", ","])
def test_a_table_that_a_dutch_spreadsheet_saved_goes_on_without_doubles(tmp_path, whole, separator):
    saved = whole.decode().replace("true", "WAAR").replace("false", "ONWAAR").replace("\n", "\r\n")
    saved = saved.replace(",", ";").replace(".", ",") if separator == ";" else saved
    (tmp_path / "t.csv").write_bytes("".join(saved.splitlines(keepends=True)[:3]).encode("utf-8-sig"))
    assert sweep(tmp_path / "t.csv", GRID, **SIZE).equals(sweep(tmp_path / "whole.csv", GRID, **SIZE))
    assert len({line.count(separator) > 30 for line in (tmp_path / "t.csv").read_text().splitlines()}) == 1


def test_a_dutch_sweep_has_semicolons_and_decimal_commas(tmp_path):
    assert run(["sweep", str(tmp_path / "t.csv"), "--vary", "bomb", "--matches", "30", "--lang", "nl"]) == 0
    assert re.match(r"bomb;president_stays;.*\nfalse;0,\d+;", (tmp_path / "t.csv").read_text())


def test_a_grid_is_read_as_people_type_it():
    grid = read_grid(["Bom", "spelers=3..5", "jokers = 0, 2", "jokers=4"])
    assert grid == {"players": [3, 4, 5], "jokers": [0, 2, 4], "bomb": [False, True]}


def test_a_combination_that_is_no_game_is_left_out(tmp_path):
    assert len(sweep(tmp_path / "t.csv", {"players": [4, 12], "decks": [1, 2]}, matches=2, rounds=2)) == 3


def test_a_grid_that_is_too_large_is_refused_before_any_file_is_made(tmp_path):
    with pytest.raises(BadInput, match="10,000"):
        sweep(tmp_path / "t.csv", {name: option.values for name, option in Rules.options().items()})
    with pytest.raises(BadInput, match="1,000,000,000"):
        sweep(tmp_path / "t.csv", GRID, matches=10**7)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_table_as_threads(tmp_path, whole, monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(cluster, "SECONDS_PER_TASK", 2e-4)
    (tmp_path / "t.csv").write_bytes(whole[: len(whole) // 2])
    private = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": str(tmp_path)}
    with LocalCluster(n_workers=2, threads_per_worker=1, **private) as local:
        sweep(tmp_path / "t.csv", GRID, scheduler=local.scheduler_address, **SIZE)
        assert local.scheduler.n_tasks > len(GRID) * 2
    assert (tmp_path / "t.csv").read_bytes() == whole


def test_a_worker_with_other_code_is_refused():
    with pytest.raises(BadInput, match="another version"):
        cluster.run_job("other", "president.play", {})


def test_a_scheduler_that_does_not_answer_is_named_in_one_line(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(BadInput, match="No Dask scheduler answers"):
            sweep(tmp_path / "t.csv", GRID, scheduler=f"tcp://127.0.0.1:{silent.getsockname()[1]}", **SIZE)
