"""Links from a screen to a page of the book, as they can be handed to other people."""

import ipaddress
from dataclasses import replace
from urllib.parse import urlencode, urlsplit

from kaarttafel.table.host import Host
from kaarttafel.table.screen import Context


def only_here(name: str) -> bool:
    """Whether a host's name means "this device" to whoever opens it."""
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        return name in ("", "localhost") or name.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def public_root(context: Context) -> str:
    """The root of the site as other devices reach it, or empty."""
    root = context.host.public_url
    return "" if only_here(urlsplit(root).hostname or "") else root


def own_page(context: Context, page: str) -> str:
    """A page on the host that the reader is on now, where their games are kept."""
    return page_address(replace(context, host=Host()), page)


def page_address(context: Context, page: str, lang: str = "", **query: str) -> str:
    return _address(context, f"{lang or context.lang}/{page}.html", query)


def dashboard_address(context: Context, name: str, **query: str) -> str:
    return _address(context, f"dashboards/{name}", {"lang": context.lang, **query})


def _address(context: Context, path: str, query: dict[str, str]) -> str:
    """Empty parameters are left out. A link made in a classroom stays in it."""
    parameters = {name: value for name, value in query.items() if value}
    if context.classroom:
        parameters["class"] = context.query["class"]
    return public_root(context) + (f"{path}?{urlencode(parameters)}" if parameters else path)


def with_fragment(address: str, **parameters: str) -> str:
    """For people's own data: a browser sends a fragment to no server, so it ends up in no log."""
    return f"{address}#{urlencode(parameters)}"


def qr_code(context: Context, address: str) -> list[str]:
    """The rows of a QR code; none for an address that would lead a phone to itself."""
    return list(context.host.qr(address)) if context.host.qr and public_root(context) else []
