import json
import sys
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor

import psutil
import pytest

from kaarttafel.core.jobs import Busy, Job
from kaarttafel.site.server import pool as pooling
from kaarttafel.site.server.job_socket import JobSocket
from kaarttafel.site.server.pool import PoolWorkers, WorkerLost
from kaarttafel.site.server.turns import Visitor
from kaarttafel.widgets import environment
from kaarttafel.words import BadInput
from tests.rig import survivors
from tests.site import stand_in_jobs


@pytest.fixture
def diary(tmp_path, monkeypatch):
    """Gives the jobs that the workers have begun, in order."""
    path = tmp_path / "diary"
    path.touch()
    monkeypatch.setenv("DIARY", str(path))
    monkeypatch.setenv("KAARTTAFEL_CACHE", str(tmp_path))
    return lambda: path.read_text().split()


@pytest.fixture
def start(diary):
    pools = []

    def start_pool(size=1, families=()):
        pools.append(pooling.Pool(size, families, stand_in_jobs.run, long_families=["long"]))
        return pools[-1]

    yield start_pool
    for pool in pools:
        pool.stop()


def job(name):
    return Job(name, dict[str, object], object)


def ask(pool, visitor, name, **arguments):
    return pool.submit(visitor, name, json.dumps(arguments, sort_keys=True))


def until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("It never happened")


def test_equal_questions_share_one_answer_whether_it_is_ready_or_not(start, diary):
    pool = start(2)
    asked = [ask(pool, visitor, "echo", value="x") for visitor in range(30)]
    assert {answer.result(60) for answer in asked} == {'"x"'}
    assert PoolWorkers(pool).ask(job("echo"), {"value": "x"}) == "x"
    assert diary() == ["x"]


def test_visitors_take_turns_however_much_one_of_them_asks(start, diary, tmp_path):
    pool = start()
    ask(pool, "first", "wait", until=str(tmp_path / "go"))
    until(diary)
    asked = [ask(pool, value[0], "echo", value=value) for value in ("a1", "a2", "a3", "b1", "c1")]
    (tmp_path / "go").touch()
    for answer in asked:
        answer.result(60)
    assert diary() == ["wait", "a1", "b1", "c1", "a2", "a3"]


def test_addresses_take_turns_and_so_do_the_devices_of_one_address(start, diary, tmp_path):
    pool = start()
    ask(pool, "first", "wait", until=str(tmp_path / "go"))
    until(diary)
    values = ("Aa1", "Aa2", "Ab1", "Ac1", "Ba1", "Ba2")
    asked = [ask(pool, Visitor(*value[:2]), "echo", value=value) for value in values]
    (tmp_path / "go").touch()
    for answer in asked:
        answer.result(60)
    assert diary() == ["wait", "Aa1", "Ba1", "Ab1", "Ba2", "Ac1", "Aa2"]


def test_a_question_is_dropped_when_all_who_asked_it_have_left(start, diary, tmp_path):
    pool = start()
    ask(pool, "first", "wait", until=str(tmp_path / "go"))
    until(diary)
    leaving = [ask(pool, "a", "echo", value=value) for value in ("alone", "shared")]
    staying = ask(pool, "b", "echo", value="shared")
    assert all(answer.cancel() for answer in leaving)
    (tmp_path / "go").touch()
    assert staying.result(60) == '"shared"'
    assert diary() == ["wait", "shared"]


def test_a_solve_holds_up_no_advice_and_ends_soon_after_its_page(start, diary, monkeypatch):
    monkeypatch.setattr(pooling, "ABANDONED_SECONDS", 0)
    pool = start()
    page, solver = PoolWorkers(pool, "a"), psutil.Process(PoolWorkers(pool).ask(job("long.process"), {}))
    with ThreadPoolExecutor() as request:
        solve = request.submit(page.ask, job("long.wait"), {})
        until(lambda: "long.wait" in diary())
        assert ask(pool, "b", "echo", value=1).result(60) == "1"
        page.close()
        assert isinstance(solve.exception(60), CancelledError)
    assert survivors([solver]) == []
    assert ask(pool, "b", "long.echo", value=2).result(60) == "2"
    assert diary().count("long.wait") == 1


def test_the_queue_of_solves_has_an_end_for_an_address_and_for_all(start, monkeypatch):
    monkeypatch.setattr(pooling, "LONG_JOBS_PER_ADDRESS", 2)
    monkeypatch.setattr(pooling, "MOST_LONG_JOBS", 3)
    pool = start()

    def solve(address, value):
        return ask(pool, Visitor(address, value), "long.wait", value=value)

    solve("school", 1)
    second = solve("school", 2)
    with pytest.raises(Busy):
        solve("school", 3)
    solve("school", 1)
    solve("home", 3)
    with pytest.raises(Busy):
        solve("home", 4)
    second.cancel()
    solve("home", 4)


def test_a_table_s_solve_lasts_for_as_long_as_the_table_asks_after_it(start, monkeypatch):
    workers = PoolWorkers(start())
    assert workers.start(job("long.echo"), {"value": 1}).result(60) == 1
    forgotten, wanted = (workers.start(job("long.wait"), {"value": value}) for value in (1, 2))
    monkeypatch.setattr(pooling, "LEASE_SECONDS", 0.01)
    workers.renew(forgotten)
    until(forgotten.cancelled)
    assert not wanted.done()


def test_a_long_job_holds_up_one_worker_and_stopping_ends_it(start, tmp_path):
    pool = start(2)
    endless = ask(pool, "a", "wait", until=str(tmp_path / "never"))
    assert ask(pool, "b", "echo", value=1).result(60) == "1"
    pool.stop()
    assert isinstance(endless.exception(60), WorkerLost)


def test_the_oldest_answers_make_room(start, diary, monkeypatch):
    monkeypatch.setattr(pooling, "REMEMBERED_BYTES", 2 * pooling.ENTRY_BYTES + 40)
    pool = start()
    for value in "abacab":
        PoolWorkers(pool).ask(job("echo"), {"value": value})
    assert diary() == ["a", "b", "c", "b"]


def test_a_crashed_worker_is_replaced(start):
    pool = start()
    assert isinstance(ask(pool, "a", "crash").exception(60), WorkerLost)
    assert PoolWorkers(pool).ask(job("echo"), {"value": 1}) == 1


def test_a_worker_steps_back_and_is_replaced_if_it_dies_while_idle(start):
    pool = start()
    worker = psutil.Process(PoolWorkers(pool).ask(job("process"), {"value": 1}))
    # Nothing is nicer than 19, and the tests themselves may be.
    assert worker.nice() > min(psutil.Process().nice(), 18) or sys.platform == "win32"
    worker.kill()
    assert PoolWorkers(pool).ask(job("process"), {"value": 2}) != worker.pid


def test_a_job_that_hangs_loses_its_worker(start, monkeypatch):
    pool = start()
    worker = psutil.Process(PoolWorkers(pool).ask(job("process"), {}))
    monkeypatch.setattr(pooling, "LONGEST_JOB_SECONDS", 0.1)
    assert isinstance(ask(pool, "a", "wait").exception(60), WorkerLost)
    assert survivors([worker]) == []


def test_every_worker_warms_up(start, diary):
    start(2, ["game"])
    until(lambda: diary() == ["game.warm_up", "game.warm_up"])


def test_a_slow_warm_up_leaves_a_worker_free_and_no_table_waits_for_it(start, diary):
    pool = start(2, ["slow"])
    until(diary)
    assert not PoolWorkers(pool).is_ready(job("slow.echo"))
    assert PoolWorkers(pool).is_ready(job("quick.echo"))
    assert ask(pool, "a", "echo", value=1).result(60) == "1"


def test_a_kernel_gets_answers_and_refusals_from_the_pool(start, monkeypatch):
    job_socket = JobSocket(start())
    for name, value in job_socket.environment.items():
        monkeypatch.setenv(name, value)
    assert environment.kernel_workers().ask(job("echo"), {"value": (1, 2)}) == [1, 2]
    with pytest.raises(BadInput) as refusal:
        environment.kernel_workers().ask(job("refuse"), {})
    assert refusal.value.text("nl") == "“hands” ontbreekt."
    job_socket.close()
