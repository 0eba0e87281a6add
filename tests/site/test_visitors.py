from ipaddress import ip_network
from types import SimpleNamespace

import pytest
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application
from tornado.websocket import websocket_connect

from kaarttafel.site.server import visitors
from kaarttafel.site.server.visitors import Allowance, OwnSocket, Quota, address_of, is_own_origin
from tests.rig import run_apart


def handler(peer="127.0.0.1", forwarded="", host="127.0.0.1:8866", **settings):
    request = SimpleNamespace(remote_ip=peer, host=host, headers={"X-Forwarded-For": forwarded})
    return SimpleNamespace(request=request, settings=settings)


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("127.0.0.1", "192.0.2.1, 192.0.2.7", "192.0.2.7"),
        ("127.0.0.1", "nonsense", "127.0.0.1"),
        ("192.0.2.9", "192.0.2.7", "192.0.2.9"),
        ("::ffff:192.0.2.9", "", "192.0.2.9"),
        ("127.0.0.1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"),
        ("fe80::1%eth0", "", "fe80::/64"),
        ("::1", "", "::/64"),
    ],
)
def test_only_what_the_proxy_itself_forwards_is_believed(peer, forwarded, address):
    assert address_of(handler(peer, forwarded, proxies=[ip_network("127.0.0.0/8")])) == address


def test_without_a_proxy_nothing_forwarded_is_believed():
    assert address_of(handler(forwarded="192.0.2.7")) == "127.0.0.1"


@pytest.mark.parametrize(
    ("host", "origin", "own"),
    [
        ("laptop:8866", "http://Laptop:8866", True),
        ("laptop:8866", "http://laptop:9000", False),
        ("127.0.0.1:8866", "https://school.example", True),
        ("127.0.0.1:8866", "http://school.example", False),
        ("school.example", "https://school.example.other.example", False),
        ("school.example", "null", False),
    ],
)
def test_a_page_is_ours_under_the_name_that_was_used_or_the_public_one(host, origin, own):
    assert is_own_origin(handler(host=host, public_url="https://school.example/kaarten/"), origin) == own


def test_an_allowance_refills_up_to_its_burst_and_forgets_the_oldest_keys(monkeypatch):
    monkeypatch.setattr(visitors, "REMEMBERED_KEYS", 2)
    now = 0
    allowance = Allowance(2, 0.5, lambda: now)
    assert [allowance.take(key) for key in "aaab"] == [True, True, False, True]
    now = 2
    assert (allowance.has_room("a"), allowance.take("a"), allowance.has_room("a")) == (True, True, False)
    now = 100
    assert [allowance.take(key) for key in "aaabca"] == [True, True, False, True, True, True]


def test_a_socket_is_for_our_own_pages_and_its_place_comes_free_when_it_closes():
    async def visit():
        listening, quota = bind_sockets(0, "127.0.0.1"), Quota(5, 1)
        server = HTTPServer(Application([("/", OwnSocket)], sockets=quota))
        server.add_sockets(listening)
        host = f"127.0.0.1:{listening[0].getsockname()[1]}"

        def connect(origin=host):
            return websocket_connect(HTTPRequest(f"ws://{host}/", headers={"Origin": f"http://{origin}"}))

        with pytest.raises(HTTPClientError, match="403"):
            await connect("other.example")
        first = await connect()
        with pytest.raises(HTTPClientError, match="503"):
            await connect()
        first.close()
        await first.read_message()
        second = await connect()
        second.close()
        await second.read_message()
        server.stop()

    run_apart(visit())
