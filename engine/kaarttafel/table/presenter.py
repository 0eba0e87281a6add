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
from kaarttafel.table import practice, screens, wire
from kaarttafel.table.actions import Action, Change, Show, Undo
from kaarttafel.table.history import History, Written
from kaarttafel.table.host import Host
from kaarttafel.table.interruptions import Confirm, Interruption, Question
from kaarttafel.table.kept_group import KeptGroup
from kaarttafel.table.practice import EndPractice, Games, KeepPractice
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
    _, setup_type = get_args(module.SCREEN.__orig_bases__[0])
    screen: Screen[object, object] = module.SCREEN(wire.read(request.setup, setup_type), context)
    sent = _action(screen, request.action)
    action = _action(screen, sent.asked) if isinstance(sent, Confirm) else sent
    if request.state is None:
        state = screen.start()
        games = Games(History(_written(screen, state)))
    else:
        games = Games.of(request.state)
        state = _read(screen, games.in_view)

    group = KeptGroup.open(request.group, request.state or {}, state, action, context)
    state, action = group.put_in(state), Change() if isinstance(action, GoBack) else action
    if isinstance(action, Undo) or games.is_ended_by(action):
        games = Games(games.real) if games.is_ended_by(action) else replace(games, in_view=games.in_view.back())
        state = group.put_in(screen.restored(_read(screen, games.in_view), state))
        state = state if isinstance(action, Undo) else screen.resumed(state)
        games = games.then(_written(screen, state))
    else:
        try:
            after = state if games.aside and isinstance(action, KeepPractice) else _applied(screen, state, action)
            if sent is action and (question := _question(screen, games, state, action)):
                raise question.about(request.action, lang)
        except Interruption as interruption:
            return {"state": request.state or games.kept(), "view": wire.write(interruption.view)}
        is_opening = request.state is None and isinstance(action, Show)
        games, state = _kept_after(screen, games, state, None if is_opening else action, after), after
    view = replace(screen, can_undo=games.can_undo, in_practice=bool(games.aside)).view(state, screen.viewer(state))
    view, group = practice.marked(view, screen.noun, lang) if games.aside else view, group.after(state)
    return group.added_to({"state": games.kept(), "view": wire.write(group.announced(view, context))})


def _applied(screen: Screen[object, object], state: object, action: Action) -> object:
    if isinstance(action, (Confirm, EndPractice, KeepPractice)):
        raise action.not_now()
    return screen.apply(state, action)


def _question(screen: Screen[object, object], games: Games, state: object, action: Action) -> Question | None:
    """Only the real game is asked about."""
    if not games.aside:
        return screen.question(state, action)
    is_replaced = isinstance(action, (KeepPractice, *screen.replacing))
    return screen.question(_read(screen, games.aside), action) if is_replaced else None


def _kept_after(
    screen: Screen[object, object], games: Games, state: object, action: Action | None, after: object
) -> Games:
    """Without an `action` the table has only just been opened, which is no step."""
    written = _written(screen, after)
    if games.aside and isinstance(action, (KeepPractice, *screen.replacing)):
        return Games(games.aside).then(written, is_step=True)
    if action and not games.aside and screen.starts_practice(state, action):
        return Games(History(written), aside=games.then(_written(screen, state)).in_view)
    if action and screen.is_step(state, action):
        return games.then(_written(screen, state)).then(written, is_step=True)
    return games.then(written)


def _context(request: Request, lang: str, host: Host) -> Context:
    query = {key: wire.read(str(value), str) for key, value in request.visit.query.items()}
    if sum(map(len, query.values())) > documents.MAX_LINK:
        raise BadInput("documents.link_too_long", limit=documents.MAX_LINK)
    return Context(lang, query, request.visit.seed, host)


def _action(screen: Screen[object, object], sent: Json) -> Action:
    kind = wire.read(sent.get("type"), str, "type")
    known: tuple[type[Action], ...] = (Show, Undo, GoBack, Confirm, EndPractice, KeepPractice, *screen.actions)
    for action in known:
        if action.kind == kind:
            return wire.read(sent, action)
    raise BadInput("table.unknown_action", typed=quoted(kind))


def _written(screen: Screen[object, object], state: object) -> Written:
    """The group is kept apart, and no undo goes back over it."""
    parts = {name: part for name, part in wire.write(state).items() if name != "group"}
    return {"format": screen.format(), **parts}


def _read(screen: Screen[object, object], history: History) -> object:
    state_type, _ = get_args(vars(type(screen))["__orig_bases__"][0])
    return wire.read(screen.migrated(history.now), state_type)
