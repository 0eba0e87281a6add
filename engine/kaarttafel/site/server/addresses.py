"""The port that the server listens on, and the addresses under which it is reached."""

import errno
import re
import socket
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from tornado.netutil import bind_sockets

from kaarttafel.table.addresses import only_here
from kaarttafel.words import LANGUAGES, BadInput, quoted

EVERYWHERE = ("0.0.0.0", "::", "")
# Adapters of containers, virtual machines and tunnels: a pupil's phone is on none of them.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "bridge", "utun", "tun", "wg")
_USUAL_PORTS = {"http": ":80", "https": ":443"}
_PATH = re.compile(r"(/[\w~-][\w.~-]*)*/*", re.ASCII)
_OWN_FOLDERS = (*LANGUAGES, "api", "dashboards", "_static")


def listen(host: str, port: int) -> list[socket.socket]:
    try:
        return bind_sockets(port, host)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise BadInput("hosting.port_taken", port=port) from None
        cause = getattr(error, "strerror", None) or error
        raise BadInput("hosting.cannot_listen", host=quoted(host), port=port, cause=cause) from None


def local_url(host: str, port: int) -> str:
    """The root of the site for this computer."""
    name = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def public_urls(host: str, port: int, given: str = "") -> list[str]:
    """The roots of the site for other devices, the likeliest first. None of them is loopback."""
    if given:
        urls = [_checked(given)]
    elif host in EVERYWHERE:
        urls = [local_url(address, port) for address in network_addresses()]
    else:
        urls = [local_url(host, port)]
    return [url for url in urls if not only_here(urlsplit(url).hostname or "")]


@dataclass(frozen=True)
class Front:
    """What the operator says is in front of the server: its `url`, and the `proxies` whose word is believed."""

    url: str = ""
    proxies: tuple[IPv4Network | IPv6Network, ...] = ()

    @classmethod
    def read(cls, url: str, proxy: str) -> "Front":
        """With a public address, whatever connects from this computer itself may be a proxy."""
        try:
            networks = [proxy.strip()] if proxy else ["127.0.0.0/8", "::1"] if url else []
            proxies = tuple(ip_network(network, strict=False) for network in networks)
        except ValueError:
            raise BadInput("hosting.bad_proxy", typed=quoted(proxy)) from None
        return cls(url and _checked(url), proxies)

    @property
    def root(self) -> str:
        """The path of the site, with a slash at both ends."""
        return urlsplit(self.url).path or "/"


def _checked(given: str) -> str:
    typed = given.strip()
    try:
        parts = urlsplit(typed if "://" in typed else f"http://{typed}")
        is_plain = parts.hostname and parts.port != 0 and not (parts.query or parts.fragment)
    except ValueError:
        is_plain = False
    if not is_plain or parts.scheme not in _USUAL_PORTS or " " in typed or not _PATH.fullmatch(parts.path):
        raise BadInput("hosting.bad_public_url", typed=quoted(given))
    path = f"{parts.path.rstrip('/')}/"
    if (first := path.split("/")[1]) in _OWN_FOLDERS:
        raise BadInput("hosting.reserved_path", name=first)
    # As a browser writes its origin.
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(_USUAL_PORTS[parts.scheme])}{path}"


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses, that of the default route first."""
    working = {name for name, adapter in psutil.net_if_stats().items() if adapter.isup}
    routes = default_routes(_routing_table())
    found = [
        (
            min((at for at, way in enumerate(routes) if way in (name, entry.address)), default=len(routes)),
            name,
            entry.address,
        )
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET and not entry.address.startswith(("127.", "169.254."))
    ]
    real = [one for one in found if not one[1].lower().startswith(_VIRTUAL)]
    return [address for _, _, address in sorted(real or found)]


def _routing_table() -> str:
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text(encoding="utf-8", errors="replace")
        return subprocess.run(["netstat", "-rn"], capture_output=True, text=True, errors="replace", timeout=5).stdout
    return ""


def default_routes(table: str) -> list[str]:
    """The adapters or addresses by which this computer reaches the rest of the world, the preferred one first."""
    routes = []
    for cells in map(str.split, table.splitlines()):
        match cells:
            case [adapter, "00000000", _, _, _, _, metric, "00000000", *_]:  # Linux
                routes.append((int(metric), adapter))
            case ["0.0.0.0", "0.0.0.0", *_, address, metric] if metric.isdecimal():  # Windows
                routes.append((int(metric), address))
            case ["default", gateway, _, adapter, *_] if ":" not in gateway:  # macOS
                routes.append((len(routes), adapter))
    return [way for _, way in sorted(routes)]
