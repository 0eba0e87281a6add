"""A room of Presidenten as one member sees it, with the blocks of the match on one screen."""

from dataclasses import replace

from kaarttafel.president.rulebook import possibilities
from kaarttafel.rooms import actions as own
from kaarttafel.rooms import jump_window, scores, table_view
from kaarttafel.rooms.president import PresidentRoom
from kaarttafel.rooms.room import Member, Visit
from kaarttafel.rooms.table_view import Scene
from kaarttafel.table.addresses import own_page, with_fragment
from kaarttafel.table.blocks import Blocks, Button, Buttons, Field, Link, Text, View
from kaarttafel.table.president import drawing, narration
from kaarttafel.table.president.advice import advice_blocks
from kaarttafel.table.president.moves import Deal
from kaarttafel.table.president.rule_form import RuleForm
from kaarttafel.table.president.screens.match import form, interlude
from kaarttafel.table.president.screens.match.actions import Advise, JumpIn, LetGo
from kaarttafel.table.president.screens.match.play_view import own_hand
from kaarttafel.table.president.screens.match.state import State
from kaarttafel.table.president.titles import Company
from kaarttafel.table.screen import Context
from kaarttafel.words import say


def view(room: PresidentRoom, member: Member, visit: Visit) -> View:
    context, group = visit.context, room.group
    if room.seats:
        return table_view.table(room, member, visit, _scene(room, member, visit))
    told = [Text(form.rules_in_short(group.rules, context, group.rule_names)), *_score(room, context)]
    rules = RuleForm(group, context)
    is_host = member.number == room.host(visit.present)
    fields = [*_settings(room, context.lang), *rules.start(), *rules.house_rules()] if is_host else []
    return table_view.lobby(room, member, visit, group.rules.players, told, fields)


def _settings(room: PresidentRoom, lang: str) -> Blocks:
    if not possibilities.can_jump_in((room.round.rules if room.seats else room.group.rules).core):
        return []
    choices = {
        str(seconds): say(f"rooms.jump.{'seconds' if seconds else 'until_all'}", lang, count=seconds)
        for seconds in jump_window.SECONDS
    }
    label = say("rooms.jump.time", lang)
    return [Field("choice", "jump_seconds", label, str(room.jump_seconds), choices=choices, sends=own.Settings)]


def _score(room: PresidentRoom, context: Context) -> Blocks:
    """The standings, and the rounds as links. Those lead to the reader's own address, which has their scorebook."""
    if not room.played:
        return []
    found = scores.score(room.played, room.group.scoring, room.group.name, str(context.lang))
    links = [
        Link(say(f"rooms.to.{name}", context.lang), with_fragment(own_page(context, page), evening=found.tokens))
        for name, page in (("scorebook", "play/scorebook"), ("games", "dashboards/games"))
    ]
    return [found.grid if room.played[-1].evening == room.evening else None, *links]


def _scene(room: PresidentRoom, member: Member, visit: Visit) -> Scene:
    context, lang, seat, record = visit.context, visit.context.lang, room.seat_of(member), room.seated
    names = tuple(say("table.you", lang) if at == seat else name for at, name in enumerate(room.names(lang)))
    company, seen = (
        Company(room.round.rules, lang, names, seat, record.titles, record.rule_names),
        room.round.view(seat),
    )
    log = narration.tell_round(seen, company)
    news, prompt = narration.latest_news(seen, company, log), narration.prompt(seen, company)
    scene = Scene(
        felt=drawing.felt(seen, company),
        first=seat or 0,
        is_paused=room.window is not None,
        round=len(room.played) + (seen.turn is not None),
        status=f"{news} {prompt}",
        above=interlude.new_this_round(record, context),
        log=log,
        more=[*form.agreed_rules(record, company, context), *(() if seen.turn is None else _score(room, context))],
        settings=_settings(room, lang),
    )
    if seen.turn is None:
        return _between_rounds(room, seat, company, context, scene)
    if seat is None:
        return replace(scene, status=f"{news} {say('match.anyone_jumps', lang)}") if room.window else scene
    asked, may_move = room.remark(visit), seat == seen.turn and seat in room.people and not room.window
    asked = asked if isinstance(asked, State) and may_move and (room.hints or asked.readings) else State()
    remark, (hand, buttons) = own_hand(asked, room.round, seen, company, may_move=may_move)
    scene = replace(scene, status=remark or scene.status, hand=[hand], controls=[buttons])
    if asked.advice:
        scene = replace(scene, below=advice_blocks(asked.advice, room.round, lang))
    elif room.hints:
        scene = replace(scene, below=[Buttons([Button(Advise(), say("advice.ask", lang), enabled=may_move)], True)])
    scene = replace(scene, tone="hint") if asked.hinted or asked.advice else scene
    return scene if asked.readings else _with_jump(room, seat, news, lang, scene)


def _with_jump(room: PresidentRoom, seat: int, news: str, lang: str, scene: Scene) -> Scene:
    """Only the seat itself learns whether it can jump in, and whether it has answered."""
    window, can_jump = room.window, seat in room.round.jumpers()
    jump = Button(JumpIn(), say("match.jump_in", lang), primary=can_jump, enabled=can_jump, guarded=True)
    if not window:
        usual = [button for row in scene.controls if isinstance(row, Buttons) for button in row.buttons]
        return replace(scene, controls=[Buttons([*usual, replace(jump, primary=False)])]) if can_jump else scene
    if seat not in window.unanswered(room.people):
        said = say("rooms.jump.claimed" if seat in window.claims else "match.anyone_jumps", lang)
        return replace(scene, status=f"{news} {said}")
    let_go = Button(LetGo(), say("match.let_go", lang), guarded=True)
    said = say("rooms.jump.you_can" if can_jump else "match.anyone_jumps", lang)
    return replace(
        scene, status=f"{news} {said}", tone="goal" if can_jump else "plain", controls=[Buttons([jump, let_go])]
    )


def _between_rounds(room: PresidentRoom, seat: int | None, company: Company, context: Context, scene: Scene) -> Scene:
    record, lang, lawgiver = room.seated, context.lang, room.lawgiver
    scene = replace(scene, below=_score(room, context))
    if room.is_won:
        winners = scores.score(room.played, room.group.scoring, room.group.name, str(lang)).winners
        return replace(scene, status=winners, tone="good")
    may_deal = seat in room.people and lawgiver in (None, seat)
    is_decided = bool(record.decree) or (lawgiver is None and interlude.lawgiver(record) is not None)
    deal = Buttons([Button(Deal(), company.say("next_round"), primary=True, guarded=True)])
    controls = [*(interlude.new_rule(record, context) if may_deal or is_decided else ()), deal if may_deal else None]
    if lawgiver not in (None, seat):
        choosing = say("rooms.lawgiver", lang, name=company.names[lawgiver or 0])
        scene = replace(scene, status=f"{scene.status} {choosing}")
    return replace(scene, hand=interlude.announced(record, company), controls=controls)
