"""The real server on loopback, as a visitor's program meets it."""

import base64
import gzip
import http.client
import json
import re
import socket
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
import websocket

from kaarttafel import documents
from kaarttafel.reports import presenter
from kaarttafel.site.server import connections
from kaarttafel.table.lessons import all_lessons
from kaarttafel.table.presenter import present
from tests.rig import serving, survivors


def fetch(server, path, body=None, **headers):
    with closing(http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=120)) as connection:
        connection.request(
            "GET" if body is None else "POST", path, body, {k.replace("_", "-"): v for k, v in headers.items()}
        )
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def connect(server, path):
    return closing(websocket.create_connection(f"ws{server.url[4:]}dashboards/{path}", 120, http_no_proxy=["*"]))


def open_dashboard(server):
    return re.search(r'"kernelId": "([\w-]+)"', fetch(server, "/dashboards/hand")[2].decode())[1]


def test_the_root_leads_to_the_browser_s_edition_and_keeps_the_query(server):
    assert fetch(server, "/?class=4B", Accept_Language="nl-NL")[1]["Location"] == "/nl/?class=4B"
    assert fetch(server, "/")[1]["Location"] == "/en/"
    assert fetch(server, "/nl")[1]["Location"] == "/nl/"
    assert b'<html lang="nl"' in fetch(server, "/nl/")[2]


def test_a_file_is_sent_compressed_and_only_once(server):
    _, headers, body = fetch(server, "/plotly.min.js", Accept_Encoding="gzip")
    assert gzip.decompress(body) == fetch(server, "/plotly.min.js")[2]
    assert fetch(server, "/plotly.min.js", If_None_Match=headers["Etag"])[0] == 304


@pytest.mark.parametrize(
    "path",
    [
        "/.kaarttafel.json",
        "/en/../.kaarttafel.json",
        "/en/%2e%2e/.work/en/_toc.yml",
        "/en/..%5c.kaarttafel.json",
        "/_static/../layout.html",
        "/en/a%00b",
        "/en/" + "x" * 5000,
        "/dashboards/nothing",
        "/dashboards/voila/static/../page.html",
        "/dashboards/voila/files/hand.ipynb",
        "/dashboards/voila/render/hand.ipynb",
        "/dashboards/voila/tree",
        "/dashboards/voila/api/contents",
        "/dashboards/api/kernels",
    ],
    ids=lambda path: path[:50],
)
def test_nothing_but_the_site_is_served(server, path):
    status, _, body = fetch(server, path)
    assert status == 404
    assert b"This page does not exist" in body


def test_the_table_route_answers_as_the_presenter_does(server):
    request = {"screen": "lesson", "lang": "nl", "setup": {"id": next(iter(all_lessons()))}}
    assert json.loads(fetch(server, "/api/table", json.dumps(request))[2]) == json.loads(json.dumps(present(request)))


@pytest.mark.parametrize("body", [b"", b"{", b"\xff\xfe\xfd", b"[" * 100_000], ids=lambda body: str(body[:4]))
def test_a_broken_request_gets_a_sentence(server, body):
    status, _, answer = fetch(server, "/api/table", body)
    assert status == 400
    assert list(json.loads(answer)) == ["error"]


def test_a_request_past_the_limit_is_refused_before_it_is_read(server):
    status, _, answer = fetch(server, "/api/table?lang=nl", b"", Content_Length=str(documents.MAX_REQUEST + 1))
    assert status == 413
    assert "10 MB" in json.loads(answer)["error"]


def test_a_file_as_large_as_the_stated_limit_gets_through(server):
    record = b'{"format": 99, "game": "thirty-one"}'.ljust(documents.MAX_BYTES)
    action = {"type": "open", "fields": {"record": base64.b64encode(record).decode()}}
    status, _, answer = fetch(server, "/api/table", json.dumps({"screen": "thirty_one", "action": action}))
    assert status == 200
    assert "99" in json.loads(answer)["error"]


@pytest.mark.parametrize("padding", [0, documents.MAX_REQUEST])
def test_the_report_route_answers_in_lines_as_the_presenter_does(server, padding):
    request = {"report": "hand", "lang": "nl", "action": "run"}
    lines = fetch(server, "/api/report", json.dumps(request).ljust(padding))[2].splitlines()
    assert [json.loads(line) for line in lines if line] == json.loads(json.dumps(list(presenter.present(request))))


@pytest.mark.parametrize("body", [b"", b"{", b"[" * 100_000], ids=lambda body: str(body[:4]))
def test_a_broken_request_for_a_report_gets_a_sentence(server, body):
    assert list(json.loads(fetch(server, "/api/report", body)[2])) == ["error"]


def test_what_a_link_says_stays_text_in_the_opening_view(server):
    page = fetch(server, "/dashboards/hand?hand=%3C/script%3E%3Cimg+src=x%3E&class=%3Cimg%3E")[2]
    assert b"<img src=x" not in page and b"<img>" not in page


def test_half_a_character_in_a_link_is_no_fault(server):
    request = {"screen": "our_rules", "visit": {"query": {"class": "4\ud800"}}}
    assert "view" in json.loads(fetch(server, "/api/table", json.dumps(request))[2])


def test_loopback_has_no_address_to_share(server):
    assert json.loads(fetch(server, "/api/share?path=en/")[2]) == {}


def test_a_visitor_s_code_never_reaches_a_kernel(server, tmp_path):
    def message(kind, **content):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "test", "username": "", "version": "5.3"}
        return {"channel": "shell", "header": header, "parent_header": {}, "metadata": {}, "content": content}

    proof = tmp_path / "ran"
    kernel = open_dashboard(server)
    with connect(server, f"presence/{kernel}"), connect(server, f"api/kernels/{kernel}/channels") as line:
        line.send(json.dumps(message("execute_request", code=f"open({str(proof)!r}, 'w')", silent=False)))
        line.send(json.dumps(message("comm_info_request")))
        # A kernel works in order, so by this reply the code would have run.
        while json.loads(line.recv())["msg_type"] != "comm_info_reply":
            pass
    assert not proof.exists()


def test_a_dashboard_from_before_a_restart_is_told_that_its_kernel_is_gone(server):
    # Where the making of that answer fails, the status stands, the body is empty and the terminal has a traceback.
    with pytest.raises(websocket.WebSocketBadStatusException) as refusal:
        connect(server, f"api/kernels/{uuid.uuid4()}/channels?session_id=1")
    assert refusal.value.status_code == 404
    assert b"This page does not exist" in refusal.value.resp_body


@pytest.mark.parametrize("end", ["terminate", "kill"])
def test_a_server_that_is_stopped_leaves_no_process_behind(built, end):
    with serving("--no-build", "--output", built, "--kernels", "1", "--public-url", "klas.example") as server:
        shared = json.loads(fetch(server, "/api/share?path=nl/")[2])
        assert (shared["address"], shared["qr"][0][:7]) == ("http://klas.example/nl/", "1111111")
        open_dashboard(server)
        children = server.family()[1:]
        assert len(children) >= 2
        getattr(server.process, end)()
    assert survivors(children) == []


@pytest.mark.slow
def test_a_large_request_is_answered_by_a_process_that_stopping_ends(built):
    with serving("--no-build", "--output", built, "--kernels", "1") as server:
        request = {"screen": "lesson", "setup": {"id": next(iter(all_lessons()))}}
        before = set(server.family())
        assert (
            fetch(server, "/api/table", json.dumps(request).ljust(300_000))[2]
            == fetch(server, "/api/table", json.dumps(request))[2]
        )
        started = set(server.family()) - before
        assert started
    assert survivors([server.process, *started]) == []


# The server with room for one dashboard, and a selector that ends it at one socket more, as that of Windows does.
SCARCE = """
import os, selectors
from kaarttafel.cli import main
from kaarttafel.site.server import connections as c
c.RESERVED, c.FEWEST_CONNECTIONS, c.SCARCE_IDLE_SECONDS = 4, 4, 0.2
c.MOST_SOCKETS = c.RESERVED + c.FEWEST_CONNECTIONS + c.PER_KERNEL
class Limited(selectors.SelectSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > c.MOST_SOCKETS:
            os._exit(3)
        return super().select(timeout)
selectors.DefaultSelector = Limited
main()
"""


@pytest.mark.slow
def test_a_class_stays_within_the_sockets_that_windows_can_watch(built):
    with serving("--no-build", "--output", built, program=("-c", SCARCE)) as server, ExitStack() as held:
        kernel, address = open_dashboard(server), urlsplit(server.url)
        held.enter_context(connect(server, f"presence/{kernel}"))
        held.enter_context(connect(server, f"api/kernels/{kernel}/channels"))
        assert fetch(server, "/dashboards/hand?hand=9")[1]["Location"] == "/en/dashboards/hand.html?hand=9"
        for _ in range(30):
            held.enter_context(socket.create_connection((address.hostname, address.port)))
        with ThreadPoolExecutor(40) as visitors:
            assert set(visitors.map(lambda _: fetch(server, "/en/")[0], range(80))) == {200}


def test_windows_has_room_for_the_usual_number_of_dashboards(monkeypatch):
    monkeypatch.setattr(connections, "MOST_SOCKETS", 512)
    assert (connections.most_kernels(36), connections.most_kernels(200)) == (36, 41)
