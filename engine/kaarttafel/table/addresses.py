"""URLs of the book's pages and dashboards, in a form that can be shared with other devices."""

import ipaddress
from dataclasses import replace
from urllib.parse import urlencode, urlsplit

from kaarttafel.table.host import Host
from kaarttafel.table.screen import Context


def only_here(name: str) -> bool:
    """Whether a host name refers to the device that opens it, as `localhost` does."""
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
    """A relative address. It stays on the reader's current origin, whose browser storage holds their games."""
    return page_address(replace(context, host=Host()), page)


def page_address(context: Context, page: str, lang: str = "", **query: str) -> str:
    return _address(context, f"{lang or context.lang}/{page}.html", query)


def dashboard_address(context: Context, name: str, **query: str) -> str:
    return _address(context, f"dashboards/{name}", {"lang": context.lang, **query})


def _address(context: Context, path: str, query: dict[str, str]) -> str:
    """Empty parameters are left out, and the class code is added for a reader in a classroom."""
    parameters = {name: value for name, value in query.items() if value}
    if context.lang.class_code is not None:
        parameters["class"] = context.lang.class_code
    return public_root(context) + (f"{path}?{urlencode(parameters)}" if parameters else path)


def with_fragment(address: str, **parameters: str) -> str:
    """Put personal data in the fragment, which browsers never send to a server, so that no log records it."""
    return f"{address}#{urlencode(parameters)}"


def qr_code(context: Context, address: str) -> list[str]:
    """The rows of a QR code; empty if the site has no address that another device can reach."""
    return list(context.host.qr(address)) if context.host.qr and public_root(context) else []
