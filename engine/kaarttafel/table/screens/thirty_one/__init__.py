"""The table of 31: the reader against bots, as a player or as the dealer.

`setup` may hold `rules`, `first_dealer`, `dealer_stands`, `coach` and `pace`. A link may name options, `dealer_stands`
and a `class`.
"""

import json

from kaarttafel import documents
from kaarttafel.table.presenter import Context
from kaarttafel.table.screens.thirty_one import pages
from kaarttafel.table.screens.thirty_one.sitting import Sitting, Wishes, new_tape
from kaarttafel.table.screens.thirty_one.tape import Tape
from kaarttafel.table.thirty_one import choices, coaching, drawing
from kaarttafel.table.view import Json
from kaarttafel.thirty_one import Rules, bots
from kaarttafel.thirty_one.moves import DEAL
from kaarttafel.words import BadInput, Sentence, quoted, read_whole

_STEPPING = ("review", "back", "forward", "go_to", "seat", "play_on", "to_end")


def _asked_by_link(context: Context) -> Json:
    names = (*Rules.options(), "dealer_stands", "class")
    return {name: context.query[name] for name in names if name in context.query}


def start(context: Context) -> Json:
    asked = _asked_by_link(context)
    # Without a shuffle, the second hand would depend on how each pupil played the first.
    for_a_class: Json = {"shuffle": "every_hand"} if "class" in asked else {}
    settings = for_a_class | Rules.read_settings(documents.field(context.setup, "rules", dict, {}))
    rules = Rules(**settings | Rules.read_settings({name: asked[name] for name in Rules.options() if name in asked}))
    wishes = Wishes().changed(context.setup | asked)
    link = json.dumps(asked) if asked else ""
    return Sitting(tape=new_tape(rules, wishes, context.seed, 0), wishes=wishes, link=link).state()


def act(state: Json, action: Json, context: Context) -> tuple[Json, Json]:
    sitting, kind = Sitting.read(state), action["type"]
    asked = _asked_by_link(context)
    note: Sentence | None = None
    if kind == "show" and asked and sitting.link != json.dumps(asked):
        linked = Sitting.read(start(context))
        sitting.replace_game(linked.tape)
        sitting.wishes, sitting.link = linked.wishes, linked.link
    elif kind in drawing.MOVE_ACTIONS:
        _move(sitting, action)
    elif kind in ("bot", "skip"):
        _let_bots_play(sitting, to_the_end=kind == "skip")
    elif kind in _STEPPING:
        _step(sitting, action)
    elif kind == "undo":
        sitting = _undo(sitting)
    elif kind == "restart":
        sitting.replace_game(Tape(sitting.tape.start), sitting.you)
    elif kind in ("set_up", "close"):
        sitting.setting_up = kind == "set_up"
    elif kind == "wish":
        fields = choices.fields_of(action)
        sitting.wishes = sitting.wishes.changed({name: fields[name] for name in ("coach", "pace") if name in fields})
    elif kind == "new_game":
        _new_game(sitting, choices.fields_of(action), context)
    elif kind == "open":
        note = sitting.open(documents.field(choices.fields_of(action), "record", str))
    elif kind not in ("show", "hint", "download"):
        raise BadInput("table.unknown_action", typed=quoted(kind))
    return sitting.state(), _view(sitting, kind, note, context.lang)


def _view(sitting: Sitting, kind: str, note: Sentence | None, lang: str) -> Json:
    steps = sitting.tape.steps(sitting.at)
    game = steps[-1].game
    if sitting.setting_up:
        return pages.setup(sitting, game.rules, lang)
    if kind == "hint":
        if not sitting.wishes.coach or game.turn != sitting.you:
            raise BadInput("play31.no_hint")
        advice = coaching.hint(game.view(sitting.you), sitting.wishes.dealer_stands, lang)
        return pages.table(sitting, steps, lang, advice=advice)
    shown = pages.table(sitting, steps, lang, fault=note)
    if kind == "download":
        shown["download"] = {"name": "31.json", "text": json.dumps(sitting.record(), indent=1) + "\n"}
    return shown


def _move(sitting: Sitting, action: Json) -> None:
    game = sitting.tape.steps()[-1].game
    seen = game.view(sitting.you)
    move = drawing.move_of(action, seen)
    if sitting.at is not None or (game.turn not in (sitting.you, None) and move.kind != "stop"):
        raise BadInput("play31.not_your_turn")
    if move == DEAL and game.turn is None:
        sitting.tape.add(game, [*(buy for buy in bots.rebuys(seen) if buy.seat != sitting.you), DEAL])
        sitting.before = None
    else:
        sitting.tape.add(game, [move])


def _let_bots_play(sitting: Sitting, *, to_the_end: bool) -> None:
    """One move, or all of them until the reader is asked again."""
    game, bot = sitting.tape.steps()[-1].game, sitting.bot
    while sitting.at is None and game.turn not in (sitting.you, None):
        game = sitting.tape.add(game, [bot(game.view(game.turn))])[-1].game
        if not to_the_end:
            return


def _undo(sitting: Sitting) -> Sitting:
    """Back to the reader's last decision, or else to the game that this one replaced."""
    taken_back = pages.moves_to_undo(sitting.tape.steps(), sitting.you)
    kept = len(sitting.tape.moves) - taken_back
    if taken_back and (kept >= sitting.fork or sitting.before is None):
        sitting.tape.cut(kept)
        sitting.at = None
        return sitting
    if sitting.before is None:
        raise BadInput("play31.nothing_to_undo")
    earlier = Sitting.read(sitting.before)
    earlier.link = sitting.link
    return earlier


def _step(sitting: Sitting, action: Json) -> None:
    kind, last = action["type"], len(sitting.tape.moves)
    at = last if sitting.at is None else sitting.at
    if kind == "go_to":
        at = _whole(action, "move", last + 1)
    elif kind == "seat":
        sitting.you = _whole(action, "seat", sitting.tape.steps(0)[0].game.rules.players)
    elif kind == "play_on" and at < last:
        shortened = Tape(sitting.tape.start, sitting.tape.moves, sitting.tape.marks)
        shortened.cut(at)
        sitting.replace_game(shortened, sitting.you)
    at += (kind == "forward") - (kind == "back")
    sitting.at = None if kind in ("play_on", "to_end") else min(max(at, 0), last)


def _whole(action: Json, name: str, limit: int) -> int:
    typed = str(choices.fields_of(action).get(name, ""))
    return int(documents.whole_field({name: read_whole(typed)}, name, range(limit)))


def _new_game(sitting: Sitting, fields: Json, context: Context) -> None:
    rules = choices.read_rules(fields, sitting.tape.steps(0)[0].game.rules)
    wishes = sitting.wishes.changed(fields)
    match = 0 if "class" in context.query else sitting.games + 1
    sitting.replace_game(new_tape(rules, wishes, context.seed, match))
    sitting.wishes, sitting.games = wishes, match
