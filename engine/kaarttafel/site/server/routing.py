"""What happens to a request before its route: the site's sub-path comes off, and other sites are turned away."""

import ipaddress
import socket
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from tornado.httputil import HTTPServerRequest
from tornado.web import Application

from kaarttafel.site.server import pages
from kaarttafel.site.server.visitors import own_origins
from kaarttafel.table.addresses import only_here

# Nobody can register a name with one of these endings.
_LOCAL_ENDINGS = (".local", ".localdomain", ".lan", ".home", ".home.arpa", ".internal")


class Site(Application):
    """Routes are written from `/`, and also answer under the setting `root`: a proxy may keep or strip it."""

    def find_handler(self, request: HTTPServerRequest, **named: Any) -> Any:
        root, public_url = self.settings["root"], self.settings["public_url"]
        if f"{request.path}/".startswith(root):
            request.path = request.path[len(root) - 1 :] or "/"
        if only_here(request.remote_ip or "") and not is_our_name(request.host_name, public_url):
            return self.get_handler_delegate(request, pages.Refused, {"words": "other_name"})
        if request.method not in ("GET", "HEAD") and _is_from_another_site(request, public_url):
            return self.get_handler_delegate(request, pages.Refused, {"words": "other_site"})
        return super().find_handler(request, **named)


def is_our_name(name: str, public_url: str) -> bool:
    """Against DNS rebinding, by which any site could point a name of its own at this computer's loopback."""
    name = name.strip("[]").rstrip(".")
    with suppress(ValueError):
        return bool(ipaddress.ip_address(name))
    is_local = "." not in name or only_here(name) or name.endswith(_LOCAL_ENDINGS)
    return is_local or name in (urlsplit(public_url).hostname, socket.gethostname().lower())


def _is_from_another_site(request: HTTPServerRequest, public_url: str) -> bool:
    """A program that is no browser sends neither header."""
    origin = request.headers.get("Origin")
    if origin is None or request.headers.get("Sec-Fetch-Site") == "same-origin":
        return False
    return origin.lower() not in own_origins(request, public_url)
