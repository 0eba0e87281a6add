"""The server among strangers: under a sub-path, with limits for each visitor, and with a log that names nobody."""

import asyncio
import http.client
import json
import logging
import os
import re
import threading
from contextlib import ExitStack, closing, contextmanager
from urllib.parse import urlsplit

import pytest
import websocket

from kaarttafel.analysis.stored import result_cache
from kaarttafel.core.jobs import Busy
from kaarttafel.site import logs
from kaarttafel.site.server import lanes
from kaarttafel.site.server.routing import is_our_name
from kaarttafel.site.server.turns import Visitor
from kaarttafel.table.lessons import all_lessons
from tests.rig import run_apart, serving
from tests.site.test_pool import until
from tests.site.test_server import connect, fetch, open_dashboard

PUBLIC = "https://school.example/kaarten/"
LESSON = json.dumps({"screen": "lesson", "setup": {"id": next(iter(all_lessons()))}})
# The server with small limits and no warm-up. Its report `endless` waits for a worker, and `faulty` raises an error.
TIGHT = """
import sys
from kaarttafel.analysis import jobs
from kaarttafel.cli import main
from kaarttafel.core.jobs import Job
from kaarttafel.site.server import application, kernels, pages, pool, reports
jobs.FAMILIES, kernels.CLASS_SIZE, kernels.PREHEATED = (), 1, 0
application.REPORT_REQUESTS, application.UPLOADS = (3, 2, 1), (10**6, 500_000)
serve = pool.Pool._serve
pool.Pool._serve = lambda self, *how: self._remembers or serve(self, *how)
usual = reports.present
def present(request, host):
    if request["report"] == "faulty":
        raise KeyError(request["name"])
    if request["report"] == "endless":
        yield {"progress": 0}
        host.workers.ask(Job("endless", int, int), 1)
    yield from usual(request, host)
reports.present = present
pages.Entrance.put = lambda self: int(self.get_query_argument("name"))
sys.stderr = open(sys.argv.pop(1), "w", buffering=1)
main()
"""


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("online") / "log"


@pytest.fixture(scope="module")
def online(built, log):
    flags = ("--no-build", "--output", built, "--public-url", PUBLIC, "--kernels", "2")
    with serving(*flags, program=("-c", TIGHT, log)) as server:
        yield server


def connection_to(server):
    return closing(http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=120))


@contextmanager
def endless_run(server, address, device):
    with connection_to(server) as page:
        headers = {"X-Forwarded-For": address, "X-Device": device}
        page.request("POST", "/api/report?lang=nl", '{"report": "endless"}', headers)
        with closing(page.getresponse()) as response:
            yield json.loads(response.readline())


def test_every_address_that_the_server_gives_lies_under_the_sub_path(online):
    assert fetch(online, "/kaarten?class=4B")[1]["Location"] == "/kaarten/en/?class=4B"
    assert fetch(online, "/kaarten/nl")[1]["Location"] == fetch(online, "/nl")[1]["Location"] == "/kaarten/nl/"
    assert json.loads(fetch(online, "/kaarten/api/share?path=nl/")[2])["address"] == f"{PUBLIC}nl/"
    assert b"Deze pagina bestaat niet" in fetch(online, "/kaarten/nl/nothing")[2]
    for path in ("/kaarten/nothing", "/kaarten/dashboards/hand"):
        page = fetch(online, path)[2].decode()
        # Voilà itself puts the address of its themes behind its base.
        paths = re.findall(r'(?<!"themesUrl": )"(/\w[^"]*)"', page)
        assert paths and [path for path in paths if not path.startswith("/kaarten/")] == []
    fetch(online, "/dashboards/voila/api/shutdown/" + re.search(r'"kernelId": "([\w-]+)"', page)[1], b"")


def test_runs_are_limited_for_a_page_an_address_and_all_and_a_closed_page_makes_room(online):
    def is_let_in(address, device):
        with endless_run(online, address, device) as line:
            return "progress" in line

    with ExitStack() as pages:
        lines = [
            pages.enter_context(endless_run(online, f"192.0.2.{address}", device))
            for address, device in ("1a", "1a", "1b", "1c", "2a", "3a")
        ]
        assert ["progress" in line for line in lines] == [True, False, True, False, True, False]
        assert lines[1]["busy"] and "te druk" in lines[1]["error"]
        assert fetch(online, "/api/table", LESSON, X_Forwarded_For="192.0.2.1", X_Device="a")[0] == 200
    until(lambda: is_let_in("192.0.2.1", "a"))


def test_uploads_are_limited_for_an_address_and_one_that_breaks_off_makes_room(online):
    def upload():
        status, _, answer = fetch(online, "/api/table", LESSON.ljust(300_000), X_Forwarded_For="192.0.2.4")
        return status, json.loads(answer)

    with connection_to(online) as slow:
        slow.request("POST", "/api/table", b" " * 400_000, {"Content-Length": "450000", "X-Forwarded-For": "192.0.2.4"})
        assert fetch(online, "/api/table", LESSON, X_Forwarded_For="192.0.2.4")[0] == 200
        status, answer = upload()
        assert (status, answer["failed"]) == (429, True) and "too busy" in answer["error"]
    until(lambda: upload()[0] == 200)
    assert upload()[0] == 200


def test_one_address_cannot_take_every_kernel_nor_one_kernel_many_sockets(online):
    kernel = open_dashboard(online)
    with connect(online, f"presence/{kernel}"), ExitStack() as sockets:
        assert fetch(online, "/dashboards/hand")[1]["Location"] == "/kaarten/en/dashboards/hand.html"
        assert fetch(online, "/dashboards/hand", X_Forwarded_For="192.0.2.5")[0] == 200
        for path in (f"presence/{kernel}", f"api/kernels/{kernel}/channels"):
            with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
                address = f"ws{online.url[4:]}dashboards/{path}"
                websocket.create_connection(address, origin="https://other.example", http_no_proxy=["*"])
        for session in "ab":
            sockets.enter_context(connect(online, f"api/kernels/{kernel}/channels?session_id={session}"))
        with pytest.raises(websocket.WebSocketBadStatusException, match="429"):
            connect(online, f"api/kernels/{kernel}/channels?session_id=c")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://school.example"}, 200),
        ({"Origin": "http://laptop:8866", "Host": "laptop:8866"}, 200),
        ({"Origin": "https://tunnel.example", "Sec_Fetch_Site": "same-origin"}, 200),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://other.example:8866", "Host": "other.example:8866"}, 403),
    ],
)
def test_another_site_cannot_use_the_server(online, headers, status):
    assert fetch(online, "/api/table", LESSON, **headers)[0] == status


@pytest.mark.parametrize("name", ["localhost", "[::1]", "192.0.2.7", "laptop", "laptop.local.", "school.example"])
def test_a_laptop_answers_to_its_addresses_and_local_names(name):
    assert is_our_name(name, PUBLIC)


def test_the_log_tells_where_a_fault_was_and_not_what_a_visitor_sent(online, log):
    with connection_to(online) as page:
        page.request("PUT", "/?name=Sanne")
        assert page.getresponse().status == 500
    until(lambda: fetch(online, "/api/report", '{"report": "faulty", "name": "Sanne"}')[0] == 200)
    said = log.read_text()
    assert "ValueError" in said and "KeyError" in said and "in present" in said
    assert "Sanne" not in said


def test_the_operator_can_ask_for_the_whole_log(monkeypatch):
    monkeypatch.setenv(logs.DEBUG, "1")
    logs.keep_private()
    assert logging.getLogRecordFactory() is logging.LogRecord


def test_a_thread_that_waits_for_a_worker_holds_up_nobody_and_one_that_computes_only_its_address(monkeypatch):
    monkeypatch.setattr(lanes, "COMPUTING_AT_ONCE", 1)
    answered, computed, began = threading.Event(), threading.Event(), threading.Event()

    def ask_advice():
        with lanes.waiting():
            answered.wait(60)

    async def visit():
        async with lanes.Lane(120, 120, 1) as lane:
            advice = asyncio.gather(*(lane.run("school", ask_advice) for _ in range(110)))
            await asyncio.sleep(0)
            assert await lane.run("school", answered.is_set) is False
            heavy = asyncio.create_task(lane.run("school", lambda: began.set() or computed.wait(60)))
            await asyncio.to_thread(began.wait, 60)
            behind = asyncio.create_task(lane.run("school", computed.is_set))
            assert await lane.run("home", computed.is_set) is False
            computed.set()
            assert await behind
            answered.set()
            await asyncio.gather(heavy, advice)

    run_apart(visit())


def test_programs_that_name_no_device_share_the_limit_of_their_address():
    lane, program = lanes.Lane(5, 2, 1), Visitor("school", "")
    with lane.place_for(program), lane.place_for(program), pytest.raises(Busy), lane.place_for(program):
        pass


def test_on_disk_the_answers_that_were_used_longest_ago_make_room(tmp_path, monkeypatch):
    monkeypatch.setenv("KAARTTAFEL_CACHE", str(tmp_path))
    monkeypatch.setattr(result_cache, "MOST_BYTES", 25_000)
    for age, question in enumerate("ab"):
        result_cache.keep(question, "x" * 10_000)
        os.utime(result_cache._path(question), (age, age))
    result_cache.recall("a")
    result_cache.keep("c", "x" * 10_000)
    assert [bool(result_cache.recall(question)) for question in "abc"] == [True, False, True]
