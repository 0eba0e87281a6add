import socket
from types import SimpleNamespace

import pytest

from kaarttafel.cli import run
from kaarttafel.site.server import addresses, application
from kaarttafel.site.server.pages import preferred_language
from kaarttafel.words import BadInput


def test_sharing_with_the_network_gives_its_addresses(monkeypatch):
    monkeypatch.setattr(addresses, "network_addresses", lambda: ["192.0.2.7"])
    assert addresses.public_urls("0.0.0.0", 8866) == ["http://192.0.2.7:8866/"]
    assert addresses.local_url("0.0.0.0", 8866) == "http://127.0.0.1:8866/"


ROUTING_TABLES = {
    "Linux": "Iface Destination Gateway Flags RefCnt Use Metric Mask MTU\n"
    "wired 00000000 016433C6 0003 0 0 700 00000000 0\n"
    "wifi 00000000 010200C0 0003 0 0 600 00000000 0\nlab 007100CB 00000000 0001 0 0 0 00FFFFFF 0",
    "Windows": "Netwerkadres Netmasker Gateway Interface Metric\n 0.0.0.0 0.0.0.0 198.51.100.1 198.51.100.7 50\n"
    " 0.0.0.0 0.0.0.0 192.0.2.1 192.0.2.7 35\n 0.0.0.0 0.0.0.0 192.0.2.1 Default",
    "macOS": "Destination Gateway Flags Netif Expire\ndefault link#9 UCSg utun3\ndefault 192.0.2.1 UGScg wifi\n"
    "default 198.51.100.1 UGScIg wired\ndefault fe80::%lab UGcIg lab",
}


@pytest.mark.parametrize("system", ROUTING_TABLES)
def test_the_qr_code_names_the_adapter_of_the_default_route(monkeypatch, system):
    own = {"lab": "203.0.113.7", "utun3": "203.0.113.9", "wired": "198.51.100.7", "wifi": "192.0.2.7"}
    adapters = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in own.items()}
    monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: adapters)
    monkeypatch.setattr(addresses.psutil, "net_if_stats", lambda: dict.fromkeys(own, SimpleNamespace(isup=True)))
    monkeypatch.setattr(addresses, "_routing_table", lambda: ROUTING_TABLES[system])
    assert addresses.network_addresses() == [own["wifi"], own["wired"], own["lab"]]


@pytest.mark.parametrize("host", ["127.0.0.1", "127.0.0.2", "localhost", "::1"])
def test_loopback_is_never_offered_to_others(host):
    assert addresses.public_urls(host, 8866) == []
    assert addresses.public_urls("0.0.0.0", 8866, addresses.local_url(host, 8866)) == []


@pytest.mark.parametrize("typed", ["klas.example:8866", " http://klas.example:8866/ ", "HTTP://klas.example:8866"])
def test_a_public_address_is_taken_as_people_type_it(typed):
    assert addresses.public_urls("127.0.0.1", 1, typed) == ["http://klas.example:8866/"]


@pytest.mark.parametrize("typed", ["https://School.example:443/4b/kaarten", "https://school.example/4b/kaarten/"])
def test_a_public_address_may_have_a_path(typed):
    front = addresses.Front.read(typed, "")
    assert (front.url, front.root) == ("https://school.example/4b/kaarten/", "/4b/kaarten/")


def test_a_proxy_is_believed_only_if_the_operator_tells_of_one():
    def proxies(url, proxy):
        return list(map(str, addresses.Front.read(url, proxy).proxies))

    assert proxies("", "") == []
    assert proxies("a.example", "") == ["127.0.0.0/8", "::1/128"]
    assert proxies("a.example", "192.0.2.7") == ["192.0.2.7/32"]
    with pytest.raises(BadInput, match="--proxy"):
        proxies("", "nginx")


@pytest.mark.parametrize(
    "typed",
    ["ftp://a.example", "http://", "a.example:x", "a b", "http://[", " "]
    + [f"a.example/{path}" for path in ("?a", "../a", "/a", '"a"', "nl", "dashboards/a")],
)
def test_an_unusable_public_address_is_refused(typed):
    with pytest.raises(BadInput, match="--public-url"):
        addresses.public_urls("127.0.0.1", 1, typed)


@pytest.mark.parametrize(("flags", "shared"), [([], False), (["--public-url", "klas.example"], True)])
def test_a_qr_code_is_printed_only_for_an_address_that_others_can_use(monkeypatch, capsys, flags, shared):
    def run_for_a_moment(sockets, book, data, public_url, kernels, ready, front):
        assert [own.getsockname()[0] for own in sockets] == ["127.0.0.1"]
        ready()
        sockets[0].close()

    monkeypatch.setattr(application, "run", run_for_a_moment)
    assert run(["serve", "--port", "0", "--no-browser", "--no-build", *flags]) == 0
    said = capsys.readouterr().out
    assert "Kaarttafel is at http://127.0.0.1:" in said
    assert ("http://klas.example/" in said, "█" in said, "firewall" in said) == (shared, shared, shared)


def test_a_taken_port_is_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert run(["serve", "--port", str(port), "--no-browser"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith(f"Port {port} is already in use")


@pytest.mark.parametrize(
    ("header", "lang"),
    [
        ("nl-BE,nl;q=0.9,en;q=0.8", "nl"),
        ("en-GB,nl;q=0.9", "en"),
        ("fy, en;q=0.2, NL;q=0.7", "nl"),
        ("nl;q=0", "en"),
        ("nl;q=x,;;", "en"),
        ("", "en"),
    ],
)
def test_the_browser_s_highest_wish_picks_the_edition(header, lang):
    assert preferred_language(header) == lang
