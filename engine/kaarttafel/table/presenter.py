"""The pure function behind every table: a request in, the next state and its view out.

This module converts from and to JSON, so that screens deal only with dataclasses.
"""

import importlib
from dataclasses import dataclass, field, replace
from typing import Annotated

from kaarttafel.cards.chance import SEEDS
from kaarttafel.core import wire
from kaarttafel.core.wire import Json
from kaarttafel.table import practice
from kaarttafel.table.actions import Action, Change, Show, Undo, read_action
from kaarttafel.table.addresses import own_page
from kaarttafel.table.blocks import Departure
from kaarttafel.table.drafts import PAGE, ChangeHand, TakeHand
from kaarttafel.table.history import History, Written
from kaarttafel.table.host import Host
from kaarttafel.table.interruptions import Confirm, Interruption
from kaarttafel.table.kept_group import KeptGroup
from kaarttafel.table.practice import EndPractice, Histories, KeepPractice
from kaarttafel.table.president.group_notice import GoBack
from kaarttafel.table.screen import Context, Screen
from kaarttafel.words import LANGUAGES, Audience, BadInput, quoted

# The module of each screen, by the name that pages and notebooks ask for. It is loaded when it is first needed.
SCREENS = {
    "lesson": "lessons.screen",
    "exercises": "exercises.screen",
    "worksheet": "answers.worksheet",
    "room": "room_door",
    "allowed": "president.screens.referee",
    "draw": "president.screens.rule_deck",
    "five_minutes": "president.screens.five_minutes",
    "house_rules": "president.screens.house_rules",
    "match": "president.screens.match",
    "our_rules": "president.screens.our_rules",
    "puzzles": "president.screens.puzzles",
    "scorebook": "president.screens.scorebook",
    "versions": "president.screens.versions",
    "drill": "thirty_one.screens.drill",
    "odds": "thirty_one.screens.odds",
    "thirty_one": "thirty_one.screens.game",
}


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
    screen = _screen(request, lang, host)
    sent = _action(screen, request.action)
    action = _action(screen, sent.asked) if isinstance(sent, Confirm) else sent
    if request.state is None:
        state = screen.start()
        histories = Histories(History(screen.write(state)))
    else:
        histories = Histories.of(request.state)
        state = screen.read(histories.in_view.now)

    group = KeptGroup.open(request.group, request.state or {}, state, action, screen.context)
    state, action = group.put_in(state), Change() if isinstance(action, GoBack) else action
    departure = None
    if isinstance(action, ChangeHand):
        if not host.has_book:
            raise BadInput("exercises.needs_book")
        departure = Departure(own_page(screen.context, PAGE), TakeHand(screen.draft(state, action.number)))
    elif isinstance(action, Undo) or histories.is_ended_by(action):
        histories = (
            Histories(histories.real)
            if histories.is_ended_by(action)
            else replace(histories, in_view=histories.in_view.back())
        )
        state = group.put_in(screen.restored(screen.read(histories.in_view.now), state))
        state = state if isinstance(action, Undo) else screen.resumed(state)
        histories = histories.then(screen.write(state))
    else:
        try:
            histories, state = _applied(screen, histories, state, action, request, is_confirmed=sent is not action)
        except Interruption as interruption:
            return {"state": request.state or histories.kept(), "view": wire.write(interruption.view)}
    view = replace(screen, can_undo=histories.can_undo, in_practice=bool(histories.aside)).view(
        state, screen.viewer(state)
    )
    view = replace(view, departure=departure, auto=None) if departure else view
    view, group = practice.with_banner(view, screen.noun, lang) if histories.aside else view, group.after(state)
    return group.added_to({"state": histories.kept(), "view": wire.write(group.with_notice(view, screen.context))})


def _applied(
    screen: Screen[object, object],
    histories: Histories,
    state: object,
    action: Action,
    request: Request,
    *,
    is_confirmed: bool,
) -> tuple[Histories, object]:
    """The undo histories and the state after an action. Raises `Interruption` if the reader must confirm it first."""
    if isinstance(action, (Confirm, EndPractice)) or (isinstance(action, KeepPractice) and not histories.aside):
        raise action.not_now()
    after = state if isinstance(action, KeepPractice) else screen.apply(state, action)
    replaces_real = histories.aside and isinstance(action, (KeepPractice, *screen.replacing))
    # Nothing needs confirming within a practice run, since the real game is safe.
    if not is_confirmed and (replaces_real or not histories.aside):
        real = screen.read(histories.real.now) if histories.aside else state
        if confirmation := screen.confirmation(real, action):
            raise confirmation.about(request.action, screen.context.lang)
    written, is_first_view = screen.write(after), request.state is None and isinstance(action, Show)
    if replaces_real:
        return Histories(histories.real).then(written, is_step=True), after
    if not is_first_view and not histories.aside and screen.starts_practice(state, action):
        return Histories(History(written), aside=histories.then(screen.write(state)).in_view), after
    if not is_first_view and screen.is_step(state, action):
        return histories.then(screen.write(state)).then(written, is_step=True), after
    return histories.then(written), after


def _screen(request: Request, lang: str, host: Host) -> Screen[object, object]:
    if request.screen not in SCREENS:
        raise BadInput("table.unknown_screen", typed=quoted(request.screen))
    kind: type[Screen[object, object]] = importlib.import_module(f"{__package__}.{SCREENS[request.screen]}").SCREEN
    query = {key: wire.read(str(value), str) for key, value in request.visit.query.items()}
    if sum(map(len, query.values())) > kind.longest_link:
        raise BadInput("documents.link_too_long", limit=kind.longest_link)
    context = Context(Audience(lang, query.get("class")), query, request.visit.seed, host)
    return kind(wire.read(request.setup, kind.types()[1]), context)


def _action(screen: Screen[object, object], sent: Json) -> Action:
    return read_action(sent, (Show, Undo, GoBack, Confirm, EndPractice, KeepPractice, ChangeHand, *screen.actions))
