"""What a dashboard knows of its visitor: the link they followed, and where the rest of the site is.

Call these when the notebook runs, not on import: a preheated kernel imports its code before it has a visitor.
"""

import os
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from kaarttafel import documents
from kaarttafel.words import LANGUAGES, BadInput

# The server sets these in the environment of its kernels.
ROOT = "KAARTTAFEL_ROOT"
PUBLIC_URL = "KAARTTAFEL_PUBLIC_URL"
# Marks an opening view that was sent before its chart was there. The server does not keep that for the next visitor.
EARLY = "<!-- early -->"


def query() -> dict[str, str]:
    """The parameters of the page's address; none in plain Jupyter. `BadInput` if the address is too long."""
    typed = os.environ.get("QUERY_STRING", "")
    if len(typed) > documents.MAX_LINK:
        raise BadInput("documents.link_too_long", limit=documents.MAX_LINK)
    return dict(parse_qsl(typed, keep_blank_values=True))


def language() -> str:
    """The language that the address asks for, and otherwise English."""
    asked = dict(parse_qsl(os.environ.get("QUERY_STRING", ""))).get("lang", "").lower()
    return asked if asked in LANGUAGES else "en"


def class_code(given: Mapping[str, str] | None = None) -> str:
    """The class whose link the visitor came by, if any. `given` stands in for the page's own query."""
    return (dict(parse_qsl(os.environ.get("QUERY_STRING", ""))) if given is None else given).get("class", "")


def carried(lang: str, classroom: str) -> dict[str, str]:
    """The parameters that every link keeps."""
    return {"lang": lang, "class": classroom} if classroom else {"lang": lang}


def linked() -> bool:
    """Whether Voilà runs this kernel for a page. The address of a notebook in Jupyter is not ours to read or change."""
    return "QUERY_STRING" in os.environ


def served() -> bool:
    """Whether this kernel belongs to `kaarttafel serve`, and not to plain Jupyter or Voilà."""
    return ROOT in os.environ


def root() -> str:
    """The root of the site as this visitor's browser reaches it: `/`, or empty if there is no site."""
    return os.environ.get(ROOT, "")


def public_url() -> str:
    """The root of the site as other devices reach it, or empty."""
    return os.environ.get(PUBLIC_URL, "")


def page_url(page: str, lang: str, classroom: str, /, **parameters: str) -> str:
    """The address of a page of the book, such as `play/match`; empty if there is no site."""
    query = urlencode(parameters | ({"class": classroom} if classroom else {}))
    return f"{root()}{lang}/{page}.html?{query}".rstrip("?") if served() else ""


def dashboard_url(name: str, lang: str, classroom: str, /, **parameters: str) -> str:
    """The address of a dashboard. Plain Voilà serves the notebooks side by side."""
    path = f"{root()}dashboards/{name}" if served() else f"{name}.ipynb"
    return f"{path}?{urlencode(carried(lang, classroom) | parameters)}"


def plotly_url() -> str:
    """Where the site serves `plotly.min.js`; empty if there is no site."""
    return f"{root()}plotly.min.js" if served() else ""
