"""The pure function behind every table: a request in, the next state and its view out, all JSON.

A request is `{"screen", "lang", "setup", "visit", "state", "action"}`. `setup` is what the page or notebook asked for,
such as a lesson's name. `visit` is what the browser adds: `query` (the link's parameters) and a random `seed`.
Without a state the screen starts; with a state and no action it is shown again, as after a reload.
"""

import importlib
import pkgutil
from dataclasses import dataclass, field
from functools import cache
from typing import Protocol, cast

from kaarttafel import documents
from kaarttafel.cards.chance import SEEDS
from kaarttafel.table import screens
from kaarttafel.table.host import Host
from kaarttafel.table.view import Json
from kaarttafel.words import LANGUAGES, BadInput, quoted


@dataclass(frozen=True)
class Context:
    """All that a screen knows apart from its state."""

    lang: str = "en"
    setup: Json = field(default_factory=dict)
    query: dict[str, str] = field(default_factory=dict)
    seed: int = 0
    host: Host = field(default_factory=Host)


class Screen(Protocol):
    """A module or package in `kaarttafel.table.screens`."""

    def start(self, context: Context) -> Json:
        """The first state."""

    def act(self, state: Json, action: Json, context: Context) -> tuple[Json, Json]:
        """The next state and its view. The action `show` changes nothing. `BadInput` refuses the action."""


@cache
def screen_names() -> tuple[str, ...]:
    return tuple(found.name for found in pkgutil.iter_modules(screens.__path__))


def present(request: object, host: Host | None = None) -> Json:
    """Answer `{"state", "view"}`, or `{"error": sentence}`, in which case the table stays as it was."""
    lang = request["lang"] if isinstance(request, dict) and request.get("lang") in LANGUAGES else "en"
    try:
        if not isinstance(request, dict):
            raise BadInput("table.bad_request")
        screen, context = _screen(request), _context(request, lang, host or Host())
        state = documents.field(request, "state", dict, None)
        action = documents.field(request, "action", dict, {"type": "show"})
        documents.field(action, "type", str)
        state, view = screen.act(screen.start(context) if state is None else state, action, context)
    except BadInput as error:
        return {"error": error.text(lang)}
    return {"state": state, "view": view}


def _screen(request: Json) -> Screen:
    name = documents.field(request, "screen", str)
    if name not in screen_names():
        raise BadInput("table.unknown_screen", typed=quoted(name))
    return cast(Screen, importlib.import_module(f"{screens.__name__}.{name}"))


def _context(request: Json, lang: str, host: Host) -> Context:
    visit = documents.field(request, "visit", dict, {})
    query = {key: str(value) for key, value in documents.field(visit, "query", dict, {}).items()}
    if sum(map(len, query.values())) > documents.MAX_LINK:
        raise BadInput("documents.link_too_long", limit=documents.MAX_LINK)
    seed = documents.whole_field(visit, "seed", SEEDS, 0)
    return Context(lang, documents.field(request, "setup", dict, {}), query, seed, host)
