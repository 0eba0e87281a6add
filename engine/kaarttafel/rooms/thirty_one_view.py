"""A room of 31 as one member sees it, with the blocks of the game on one screen."""

from dataclasses import replace

from kaarttafel.rooms import table_view
from kaarttafel.rooms.room import Member, Visit
from kaarttafel.rooms.table_view import Scene
from kaarttafel.rooms.thirty_one import Advice, ThirtyOneRoom
from kaarttafel.table.actions import Change
from kaarttafel.table.blocks import Blocks, Fold, Panel, Text, View
from kaarttafel.table.thirty_one import drawing, fields, narration
from kaarttafel.thirty_one import Rules
from kaarttafel.words import Sentence, Series, say

GROUPS = ("table", "chips", "scoring")


def view(room: ThirtyOneRoom, member: Member, visit: Visit) -> View:
    lang = visit.context.lang
    if room.seats:
        return table_view.table(room, member, visit, _scene(room, member, visit))
    form = [
        Fold(group, say(f"thirty_one_rules.groups.{group}", lang), fields.rule_fields(room.rules, group, lang, Change))
        for group in GROUPS
    ]
    return table_view.lobby(room, member, visit, room.rules.players, _rules_in_short(room.rules, lang), form)


def _rules_in_short(rules: Rules, lang: str) -> Blocks:
    stakes = say("rooms.stakes", lang, chips=narration.chips(rules.chips), low=rules.min_bet, high=rules.max_bet)
    others = [
        f"{option.title.text(lang)}: {Series([option.label(value)]).text(lang)}."
        for name, option in Rules.options().items()
        if name not in ("players", "chips", "min_bet", "max_bet") and (value := getattr(rules, name)) != option.default
    ]
    return [Text(" ".join([stakes, *others]))]


def _scene(room: ThirtyOneRoom, member: Member, visit: Visit) -> Scene:
    lang, seat, game, names = visit.context.lang, room.seat_of(member), room.position, room.names(visit.context.lang)
    seen = game.view(seat)
    standings = drawing.standings(seen, lang, names)
    said = [narration.status(seen, game.events, names)]
    if seat is not None and seen.turn is None and not game.over and not seen.chips[seat]:
        said.append(Sentence("play31.broke.buy" if seen.rules.buy_in else "rooms.broke"))
    scene = Scene(
        felt=drawing.felt(seen, lang, names=names),
        round=game.number,
        status=Series(said, "space").text(lang),
        tone="good" if seat is not None and (seen.gains[seat] or 0) > 0 else "plain",
        below=[standings] if game.over else [],
        log=[narration.tell(event, seat, names).text(lang) for event in seen.log],
        more=[None if game.over else standings, *_rules_in_short(room.rules, lang)],
    )
    if seat is None:
        return scene
    scene = replace(scene, hand=[drawing.hand(seen, lang)], controls=drawing.controls(seen, lang, sort=False))
    if isinstance(hint := room.remark(visit), Advice) and room.hints:
        return replace(
            scene, status=hint.said.text(lang), tone="hint", below=[Panel(hint.reasons)] * bool(hint.reasons)
        )
    return scene
