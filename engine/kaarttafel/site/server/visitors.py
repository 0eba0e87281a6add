"""Who a visitor is, and how much one of them may take. All of this is for the event loop's thread."""

import ipaddress
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from tornado.httputil import HTTPServerRequest
from tornado.web import RequestHandler
from tornado.websocket import WebSocketHandler

from kaarttafel.site.server import connections
from kaarttafel.site.server.turns import Visitor

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
MOST_WEB_SOCKETS = 4000
# A school has one address: this is fourteen classes of 35, with two tabs each.
WEB_SOCKETS_PER_ADDRESS = 1000
REMEMBERED_KEYS = 10_000


def address_of(handler: RequestHandler) -> str:
    """The visitor's network address. One IPv6 connection has a whole /64 to choose from, so that is its address.

    `X-Forwarded-For` counts only from the networks in the setting `proxies`, and only the entry that they added.
    """
    address = _parsed(handler.request.remote_ip or "")
    if address is None:
        return ""
    if any(address in network for network in handler.settings.get("proxies", ())):
        address = _parsed(handler.request.headers.get("X-Forwarded-For", "").rpartition(",")[2]) or address
    return str(address if address.version == 4 else ipaddress.IPv6Network((int(address), 64), strict=False))


def visitor_of(handler: RequestHandler) -> Visitor:
    return Visitor(address_of(handler), handler.request.headers.get("X-Device", "")[:32])


def _parsed(text: str) -> Address | None:
    with suppress(ValueError):
        address = ipaddress.ip_address(text.strip())
        return getattr(address, "ipv4_mapped", None) or address
    return None


def is_own_origin(handler: RequestHandler, origin: str) -> bool:
    """Whether the page that sent a request is one of this site, as it was reached or at its `public_url`."""
    return origin.lower() in own_origins(handler.request, handler.settings.get("public_url", ""))


def own_origins(request: HTTPServerRequest, public_url: str) -> tuple[str, ...]:
    host, public = request.host.lower(), urlsplit(public_url)
    return f"http://{host}", f"https://{host}", f"{public.scheme}://{public.netloc}"


class Allowance:
    """A token bucket for each key: `burst` at once, and then `per_second`. The keys used longest ago are forgotten."""

    def __init__(self, burst: float, per_second: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst, self._per_second, self._clock = burst, per_second, clock
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def has_room(self, key: Hashable) -> bool:
        return self._tokens(key) >= 1

    def take(self, key: Hashable) -> bool:
        tokens = self._tokens(key)
        self._buckets[key] = (tokens - 1 if tokens >= 1 else tokens, self._clock())
        self._buckets.move_to_end(key)
        if len(self._buckets) > REMEMBERED_KEYS:
            self._buckets.popitem(last=False)
        return tokens >= 1

    def _tokens(self, key: Hashable) -> float:
        now = self._clock()
        tokens, then = self._buckets.get(key, (self._burst, now))
        return min(self._burst, tokens + (now - then) * self._per_second)


class Quota:
    """What may be held at once: `most` in all, and `each` under one key. The key None is the server's own."""

    def __init__(self, most: int, each: int) -> None:
        self._most, self._each = most, each
        self._held: Counter[Hashable] = Counter()
        self._total = 0

    def has_room(self, key: Hashable, amount: int = 1) -> bool:
        return self._total + amount <= self._most and (key is None or self._held[key] + amount <= self._each)

    def take(self, key: Hashable, amount: int = 1) -> bool:
        if not self.has_room(key, amount):
            return False
        self._held[key] += amount
        self._total += amount
        return True

    def give_back(self, key: Hashable, amount: int = 1) -> None:
        self._total -= amount
        self._held[key] -= amount
        if not self._held[key]:
            del self._held[key]


def socket_quota() -> Quota:
    """For the setting `sockets`: the web sockets and the kernels' channels, which stay open."""
    return Quota(connections.lasting_sockets(MOST_WEB_SOCKETS), WEB_SOCKETS_PER_ADDRESS)


class OwnSocket(WebSocketHandler):
    """A web socket for this site's own pages. One too many gets status 503, which a browser reports as a close."""

    def check_origin(self, origin: str) -> bool:
        return is_own_origin(self, origin)

    async def get(self, *path: Any, **named: Any) -> None:
        """Tornado's `get` lasts for as long as the socket is open."""
        sockets, address = self.settings.setdefault("sockets", socket_quota()), address_of(self)
        if not sockets.take(address):
            self.set_status(503)
            return
        try:
            await super().get(*path, **named)
        finally:
            sockets.give_back(address)
