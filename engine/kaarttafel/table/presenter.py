"""The pure function behind every table: a request in, the next state and its view out.

A request is read here, goes down to its screen as dataclasses, and the answer is written here.
"""

import importlib
import pkgutil
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Annotated, get_args

from kaarttafel import documents
from kaarttafel.cards.chance import SEEDS
from kaarttafel.table import screens, wire
from kaarttafel.table.actions import Action, Change, Show, Undo
from kaarttafel.table.history import History, Written
from kaarttafel.table.host import Host
from kaarttafel.table.kept_group import KeptGroup
from kaarttafel.table.president.group_news import GoBack
from kaarttafel.table.screen import Context, Screen
from kaarttafel.table.wire import Json
from kaarttafel.words import LANGUAGES, BadInput, quoted


@dataclass(frozen=True)
class Visit:
    """What the browser adds: the link's parameters, and a random seed."""

    query: dict[str, object] = field(default_factory=dict)
    seed: Annotated[int, SEEDS] = 0


@dataclass(frozen=True)
class Request:
    """`setup` is what the page or notebook asked for, such as a lesson's name. Without a state the screen starts."""

    screen: str
    setup: Json = field(default_factory=dict)
    visit: Visit = field(default_factory=Visit)
    state: Written | None = None
    group: Written | None = None
    action: Json = field(default_factory=lambda: {"type": Show.kind})


@cache
def screen_names() -> tuple[str, ...]:
    return tuple(found.name for found in pkgutil.iter_modules(screens.__path__))


def present(request: object, host: Host | None = None) -> Json:
    """Answer `{"state", "view"}`, or `{"error": sentence}`, in which case the table stays as it was."""
    lang = request["lang"] if isinstance(request, dict) and request.get("lang") in LANGUAGES else "en"
    try:
        if not isinstance(request, dict):
            raise BadInput("table.bad_request")
        return _answer(wire.read(request, Request), lang, host or Host())
    except BadInput as error:
        return {"error": error.text(lang)}


def _answer(request: Request, lang: str, host: Host) -> Json:
    if request.screen not in screen_names():
        raise BadInput("table.unknown_screen", typed=quoted(request.screen))
    module = importlib.import_module(f"{screens.__name__}.{request.screen}")
    context = _context(request, lang, host)
    state_type, setup_type = get_args(module.SCREEN.__orig_bases__[0])
    screen: Screen[object, object] = module.SCREEN(wire.read(request.setup, setup_type), context)
    action = _action(screen, request.action)
    if request.state is None:
        state = screen.start()
        history = History(_written(screen, state))
    else:
        history = History.of(request.state)
        state = wire.read(screen.migrated(history.now), state_type)

    group = KeptGroup.open(request.group, request.state or {}, state, action, context)
    state, action = group.put_in(state), Change() if isinstance(action, GoBack) else action
    if isinstance(action, Undo):
        history, is_step = history.back(), False
        state = group.put_in(screen.restored(wire.read(screen.migrated(history.now), state_type), state))
    else:
        is_step = screen.is_step(state, action) and (request.state is not None or not isinstance(action, Show))
        history = history.then(_written(screen, state), is_step=False) if is_step else history
        state = screen.apply(state, action)
    history = history.then(_written(screen, state), is_step=is_step)
    view = replace(screen, can_undo=bool(history.steps)).view(state, screen.viewer(state))
    group = group.after(state)
    return group.added_to({"state": history.kept(), "view": wire.write(group.announced(view, context))})


def _context(request: Request, lang: str, host: Host) -> Context:
    query = {key: wire.read(str(value), str) for key, value in request.visit.query.items()}
    if sum(map(len, query.values())) > documents.MAX_LINK:
        raise BadInput("documents.link_too_long", limit=documents.MAX_LINK)
    return Context(lang, query, request.visit.seed, host)


def _action(screen: Screen[object, object], sent: Json) -> Action:
    kind = wire.read(sent.get("type"), str, "type")
    known: tuple[type[Action], ...] = (Show, Undo, GoBack, *screen.actions)
    for action in known:
        if action.kind == kind:
            return wire.read(sent, action)
    raise BadInput("table.unknown_action", typed=quoted(kind))


def _written(screen: Screen[object, object], state: object) -> Written:
    """The group is kept apart, and no undo goes back over it."""
    parts = {name: part for name, part in wire.write(state).items() if name != "group"}
    return {"format": screen.format(), **parts}
