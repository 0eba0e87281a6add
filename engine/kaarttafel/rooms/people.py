"""The parts of a room's view that are about people: coming in, the invitation, and who is here."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from kaarttafel.rooms import actions as own
from kaarttafel.rooms.room import IDLE_DAYS, Member, Room, Visit
from kaarttafel.table.addresses import own_page, page_address, public_root, with_fragment
from kaarttafel.table.blocks import Blocks, Button, Buttons, Field, Heading, Lines, Link, Panel, Status, Text, View
from kaarttafel.table.room_door import PAGE, spaced
from kaarttafel.words import say


def join_page(room: Room, visit: Visit) -> View:
    """For a device that is no member. It names nobody, since the code may have been guessed."""
    lang = visit.context.lang
    heading = Heading(say(f"rooms.games.{room.game}", lang, code=spaced(room.code)))
    if refusal := room.barred(visit.key):
        door = Link(say("renderer.to_door", lang), own_page(visit.context, PAGE))
        return View([heading, Status(), door], say(refusal, lang), tone="hint", scene="barred")
    blocks = [
        heading,
        Field("text", "name", say("rooms.name", lang), about=say("rooms.or_made_up", lang)),
        Buttons([Button(own.Join(), say("rooms.buttons.join", lang), primary=True)]),
        Status(),
        Buttons([Button(own.Watch(), say("rooms.buttons.watch", lang))], small=True),
    ]
    return View(blocks, say("rooms.join_status", lang, count=len(room.players)), tone="quiet", scene="join")


def claim_page(member: Member, lang: str) -> View:
    leave = Buttons([Button(own.Leave(), say("rooms.buttons.other_name", lang))], small=True)
    return View([Status(), leave], say("rooms.claim.waiting", lang, name=member.name), tone="hint", scene="claim")


def claims(room: Room, member: Member, visit: Visit) -> Blocks:
    """For the host: who asks for a lost place."""
    lang = visit.context.lang
    claimants = [one for one in room.members if one.claims is not None and member.number == room.host(visit.present)]

    def notice(claimant: Member) -> Panel:
        give = Button(own.GiveBack(claimant.number), say("rooms.buttons.give_back", lang), guarded=True)
        refuse = Button(own.Remove(claimant.number), say("rooms.buttons.refuse", lang))
        asked = Text(say("rooms.claim.asked", lang, name=claimant.name))
        return Panel([asked, Buttons([give, refuse], small=True)], "notice")

    return list(map(notice, claimants))


@lru_cache(maxsize=256)
def _qr(draw: Callable[[str], Sequence[str]], address: str) -> Sequence[str]:
    """Cached, since the invitation is in every view of a room."""
    return draw(address)


def invitation(room: Room, visit: Visit) -> Panel:
    context, lang, draw = visit.context, visit.context.lang, visit.context.host.qr
    address, root = with_fragment(page_address(context, PAGE), room=room.invitation), public_root(context)
    rows = _qr(draw, address) if draw and root else ()
    how = say("rooms.invite.how", lang, address=root.partition("://")[2] + "room") if root else ""
    blocks = [
        Heading(spaced(room.code)),
        Link(say("rooms.invite.link", lang), address, say("table.copy", lang), rows, invites=True),
        Text(how or say("rooms.invite.only_here", lang), "quiet" if how else "hint"),
    ]
    return Panel(blocks, "invitation")


def roll(room: Room, member: Member, visit: Visit, more: Callable[[Member], Button | None] | None = None) -> Blocks:
    """Who is here. The host gets buttons beside each name: to remove them, and what `more` adds."""
    lang, host = visit.context.lang, room.host(visit.present)
    members = [one for one in room.members if one.claims is None]

    def line(one: Member) -> str:
        tags = {
            "you": one is member,
            "host": one.number == host,
            "screen": one.watches,
            "away": one.key not in visit.present,
        }
        said = ", ".join(say(f"rooms.tags.{tag}", lang) for tag, holds in tags.items() if holds)
        return f"{one.name} ({said})" if said else one.name

    def row(one: Member) -> Panel:
        remove = Button(own.Remove(one.number), say("rooms.buttons.remove", lang), guarded=True)
        buttons = [more and more(one), None if one.number in (member.number, room.owner) else remove]
        return Panel([Text(line(one)), Buttons(buttons, small=True) if any(buttons) else None], "row")

    return list(map(row, members)) if member.number == host else [Lines(list(map(line, members)))]


def housekeeping(room: Room, member: Member, visit: Visit) -> Blocks:
    """Locking, leaving and closing, and for how long the room is kept."""
    lang = visit.context.lang
    lock = Button(own.Lock(not room.locked), say(f"rooms.buttons.{'unlock' if room.locked else 'lock'}", lang))
    buttons = [
        lock if member.number == room.host(visit.present) else None,
        Button(own.Leave(), say("rooms.buttons.leave", lang), guarded=True),
        Button(own.CloseRoom(), say("rooms.buttons.close", lang), guarded=True)
        if member.number == room.owner
        else None,
    ]
    kept = say("rooms.kept", lang, days=IDLE_DAYS)
    return [
        Buttons(buttons, small=True),
        Text(f"{say('rooms.is_locked', lang)} {kept}" if room.locked else kept, "quiet"),
    ]
