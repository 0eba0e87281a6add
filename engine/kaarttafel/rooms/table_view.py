"""The view of a room with a table: the lobby, the game, or a review. A game supplies its `Scene`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from kaarttafel.rooms import actions as own
from kaarttafel.rooms import people
from kaarttafel.rooms.reviews import Reviewing, review_page
from kaarttafel.rooms.room import Member, Visit
from kaarttafel.rooms.table_room import TableRoom
from kaarttafel.table.actions import Hint, Undo
from kaarttafel.table.blocks import Blocks, Button, Buttons, Felt, Field, Fold, Lines, Panel, Status, Text, Tone, View
from kaarttafel.table.president.moves import Deal
from kaarttafel.words import Series, say


@dataclass(frozen=True, kw_only=True)
class Scene:
    """A game as one seat sees it. `first` is the seat with which the felt begins, and `round` tells deals apart.

    While the table `is_paused`, the seat in turn cannot move yet.
    """

    felt: Felt
    status: str
    round: int
    first: int = 0
    is_paused: bool = False
    tone: Tone = "plain"
    above: Blocks = ()
    hand: Blocks = ()
    controls: Blocks = ()
    below: Blocks = ()
    log: Sequence[str] = ()
    more: Blocks = ()
    settings: Blocks = ()


def _hints(room: TableRoom, lang: str) -> Field:
    return Field("switch", "hints", say("rooms.hints", lang), room.hints, sends=own.Settings)


def _review_button(room: TableRoom, member: Member, lang: str) -> Button | None:
    has_played = any(played.was_played_by(member.number) for played in room.played)
    return Button(own.ReviewOwn(), say("advice.review.open", lang)) if has_played else None


def lobby(room: TableRoom, member: Member, visit: Visit, size: int, told: Blocks, form: Blocks) -> View:
    """`size` is the agreed number of seats. Everybody reads `told`, and the host gets the `form` for the rules."""
    if isinstance(visit.private.review, Reviewing):
        return review_page(room, member, visit, visit.private.review)
    lang, host = visit.context.lang, room.member(room.host(visit.present))
    people_count = len(room.players)
    seats = say("rooms.lobby.seats", lang, count=people_count)
    bots = say("rooms.lobby.bots", lang, count=size - people_count) if size > people_count else ""
    asked = say(f"rooms.lobby.{'host' if member == host else 'guest'}", lang, name=host.name)
    start = Button(own.Start(), say("match.start", lang), primary=True, guarded=True)
    role = Button(own.Join() if member.watches else own.Watch(), say(f"rooms.buttons.{_other_role(member)}", lang))
    company = [Status(), Buttons([start]) if member == host else None, *people.roll(room, member, visit)]
    name = Field("text", "own_name", say("rooms.name", lang), member.name, sends=own.Rename)
    blocks = [
        *people.claims(room, member, visit),
        Panel([people.invitation(room, visit), Panel(company)][:: 1 if member == host else -1], "columns"),
        *told,
        name if room.may_rename else None,
        Fold("rules", say("rooms.lobby.rules", lang), [_hints(room, lang), *form]) if member == host else None,
        Buttons([_review_button(room, member, lang), role], small=True),
        *people.housekeeping(room, member, visit),
    ]
    return View(blocks, " ".join(filter(None, (seats, bots, asked))), scene="lobby")


def _other_role(member: Member) -> str:
    return "play_too" if member.watches else "watch"


def table(room: TableRoom, member: Member, visit: Visit, scene: Scene) -> View:
    if isinstance(visit.private.review, Reviewing):
        return review_page(room, member, visit, visit.private.review)
    lang, seat, is_host = visit.context.lang, room.seat_of(member), member.number == room.host(visit.present)
    scene = _with_absence(room, member, visit, _with_undo(room, seat, visit, scene))
    hint = Button(Hint(), say("table.hint", lang), enabled=room.waits_for(member) and not scene.is_paused)
    undo = Button(Undo(), say("table.undo", lang), enabled=room.can_undo(seat))
    is_between, review = room.turn is None, _review_button(room, member, lang)
    deal = Button(Deal(), say("president_table.next_round", lang), primary=True, guarded=True)
    new_game = Button(own.NewGame(), say("rooms.buttons.new_game", lang), primary=room.is_won) if is_host else None
    small = [review, new_game] if is_between else [hint if room.hints else None, undo] * (seat in room.people)
    about_room = [
        *people.roll(room, member, visit, partial(_bot_button, room, lang)),
        None if is_host else _bot_for_host(room, member, visit),
        None if member.watches else people.invitation(room, visit),
        *([_hints(room, lang), *scene.settings] if is_host else ()),
        Buttons([Button(own.Join(), say("rooms.buttons.play_too", lang))], small=True) if member.watches else None,
        *people.housekeeping(room, member, visit),
    ]
    blocks = [
        *people.claims(room, member, visit),
        *scene.above,
        _with_tags(room, visit, scene),
        Status(),
        *scene.hand,
        *scene.controls,
        Buttons([deal]) if is_host and seat not in room.people and room.is_ready_to_deal else None,
        Buttons(small, small=True) if any(small) else None,
        *scene.below,
        people.invitation(room, visit) if member.watches and not room.locked else None,
        Fold("log", say("table.log", lang), [Lines(scene.log, log=True)]),
        Fold(
            "more",
            say("rooms.folds.round", lang, number=scene.round),
            [*scene.more, Buttons([review], small=True) if review and not is_between else None],
        ),
        Fold("room", say("rooms.folds.room", lang), about_room),
    ]
    keeps_input = room.remark(visit) is not None
    return View(blocks, scene.status, tone=scene.tone, keep_input=keeps_input, scene=f"round {scene.round}")


def _bot_button(room: TableRoom, lang: str, one: Member) -> Button | None:
    if one.number not in room.seats:
        return None
    action = (own.FromBot if one.number in room.by_bot else own.ToBot)(one.number)
    return Button(action, say(f"rooms.buttons.{action.kind}", lang), guarded=True)


def _bot_for(other: Member, lang: str) -> Button:
    return Button(own.ToBot(other.number), say("rooms.buttons.bot_for", lang, name=other.name), guarded=True)


def _bot_for_host(room: TableRoom, member: Member, visit: Visit) -> Buttons | None:
    """A table of a class has no host."""
    number = room.host(visit.present)
    host = next((one for one in room.players if one.number == number), None)
    if host is None or not room.may_send_to_bot(member, host, visit):
        return None
    return Buttons([_bot_for(host, visit.context.lang)], small=True)


def _with_tags(room: TableRoom, visit: Visit, scene: Scene) -> Felt:
    """The felt, on which a seat says that it is a bot's, or that its person is away."""
    seats = []
    for at, seat in enumerate(scene.felt.seats):
        number = (scene.first + at) % len(room.seats)
        sitter, has_left = room.seats[number], any(leaver.seat == number for leaver in room.leavers)
        is_away = sitter >= 0 and room.member(sitter).key not in visit.present
        tags = ["left"] if has_left else ["bot"] * (sitter < 0 or sitter in room.by_bot) + ["away"] * is_away
        said = [say(f"rooms.tags.{tag}", visit.context.lang) for tag in tags]
        seats.append(replace(seat, facts=[*seat.facts, *said], away=is_away))
    return replace(scene.felt, seats=seats)


def _undo_news(room: TableRoom, seat: int | None, lang: str) -> str:
    """How a request for Undo ended. A request that was withdrawn is no news, nor is a refusal to its own author."""
    outcome = room.undo_outcome
    if not outcome or outcome.step != room.step:
        return ""
    if outcome.refuser is None:
        key = "you_took_back" if seat == outcome.asker else "took_back"
        return say(f"rooms.undo.{key}", lang, name=room.names(lang)[outcome.asker])
    is_news = outcome.refuser not in (seat, outcome.asker)
    return say("rooms.undo.refused", lang, name=room.names(lang)[outcome.refuser]) if is_news else ""


def _with_undo(room: TableRoom, seat: int | None, visit: Visit, scene: Scene) -> Scene:
    lang = visit.context.lang
    if not room.consent:
        news = "" if room.remark(visit) else _undo_news(room, seat, lang)
        return replace(scene, status=f"{news} {scene.status}".strip())
    names, asker = room.names(lang), room.consent[0]
    waiting = [names[other] for other in room.people if other not in room.consent]
    refuse = Button(own.Refuse(), say(f"rooms.undo.{'never_mind' if seat == asker else 'refuse'}", lang))
    if seat in room.people and seat not in room.consent:
        agree = Button(own.Agree(), say("rooms.undo.agree", lang), primary=True, guarded=True)
        status, buttons = say("rooms.undo.asked", lang, name=names[asker]), [agree, refuse]
    else:
        key = "you_asked" if seat == asker else "waiting"
        status = say(f"rooms.undo.{key}", lang, name=names[asker], names=Series(waiting))
        buttons = [refuse] * (seat in room.people)
    return replace(scene, status=status, tone="hint", is_paused=True, controls=[Buttons(buttons)] if buttons else [])


def _with_absence(room: TableRoom, member: Member, visit: Visit, scene: Scene) -> Scene:
    """What a latecomer, someone who comes back, and a table that waits for someone must be told."""
    lang, notes, controls, host = visit.context.lang, [], scene.controls, room.host(visit.present)
    if room.is_won and member.number != host:
        notes.append(say("rooms.host_starts_anew", lang, name=room.member(host).name))
    if member.number in room.latecomers and not room.is_won:
        notes.append(say("rooms.latecomer", lang))
    if member.number in room.by_bot:
        notes.append(say("rooms.bot_plays", lang))
        controls = [Buttons([Button(own.FromBot(member.number), say("rooms.buttons.take_over", lang), primary=True)])]
    missed = next((one for one in room.players if one.key not in visit.present and room.waits_for(one)), None)
    if missed:
        notes.append(say("rooms.waiting_for", lang, name=missed.name))
    if missed and member.number == host:
        usable = [block for block in controls if isinstance(block, Buttons) and _is_usable(block)]
        controls = [Buttons([_bot_for(missed, lang)]), *usable]
    joining = [room.member(one).name for one in room.latecomers if one != member.number]
    if joining and room.turn is None and not room.is_won:
        scene = replace(scene, below=[Text(say("rooms.joining", lang, names=Series(joining)), "hint"), *scene.below])
    return replace(scene, status=" ".join([scene.status, *notes]).strip(), controls=controls)


def _is_usable(row: Buttons) -> bool:
    return any(button and button.enabled for button in row.buttons)
