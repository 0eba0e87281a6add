"""The two faces of the table of 31: the game, and its set-up."""

from collections.abc import Sequence
from itertools import pairwise

from kaarttafel.table import view
from kaarttafel.table.screens.thirty_one.sitting import FIRST_DEALERS, PACES, Sitting
from kaarttafel.table.screens.thirty_one.tape import Step
from kaarttafel.table.thirty_one import choices, coaching, drawing, telling
from kaarttafel.table.view import Json, Tone
from kaarttafel.thirty_one import Phase, Rules, View, events
from kaarttafel.words import Sentence, Series, number, say

_PAUSE_MS = {Phase.BETTING: 600, Phase.DEALER: 650, Phase.PLAYERS: 950}
# At a larger table the bots hurry, or the reader would wait a minute for each turn.
_UNHURRIED_SEATS = 6
_LOG_LINES = 80


def moves_to_undo(steps: Sequence[Step], you: int) -> int:
    """How many moves back the reader last decided something; 0 if they have not."""
    for count, (later, earlier) in enumerate(pairwise(reversed(steps)), 1):
        bots_buy = later.move is not None and later.move.kind == "buy" and later.move.seat != you
        if earlier.game.turn in (you, None) and not bots_buy:
            return count
    return 0


def table(
    sitting: Sitting,
    steps: Sequence[Step],
    lang: str,
    *,
    advice: tuple[Sentence, list[Json | None]] | None = None,
    fault: Sentence | None = None,
) -> Json:
    game = steps[-1].game
    seen = game.view(sitting.you)
    live = sitting.at is None
    waiting = live and seen.turn not in (sitting.you, None)
    blocks = [
        drawing.felt(seen, lang),
        view.status_line(),
        drawing.hand(seen, lang, live=live),
        *(_playing(sitting, steps, seen, lang) if live else _stepping(sitting, seen, lang)),
        view.panel(advice[1]) if advice and advice[1] else None,
        _reproach(sitting, steps, lang),
        _standings(seen, lang) if game.over else None,
        view.fold("log", say("table.log", lang), [view.lines(_log(steps, sitting.you, lang), log=True)]),
        view.fold("more", say("play31.more", lang), _more(sitting, seen, lang)),
    ]
    status, tone = _status(seen, game.events)
    if fault or advice:
        status, tone = (advice[0], "hint") if advice else (fault or status, "bad")
    hurry = min(1.0, _UNHURRIED_SEATS / seen.rules.players) * PACES[sitting.wishes.pace]
    return view.view(
        blocks,
        status.text(lang),
        tone=tone,
        auto={"type": "bot"} if waiting else None,
        pause=round(_PAUSE_MS.get(seen.phase, 0) * hurry),
        keep_input=advice is not None,
    )


def _status(seen: View, happened: Sequence[events.Event]) -> tuple[Sentence, Tone]:
    you = seen.seat or 0
    said = telling.status(seen, happened)
    if seen.phase is Phase.SETTLED and not seen.chips[you]:
        said = Series([said, Sentence("play31.broke.buy" if seen.rules.buy_in else "play31.broke.watch")], "space")
    settled = any(isinstance(event, events.Settled) for event in happened)
    return said, "good" if settled and (seen.gains[you] or 0) > 0 else "plain"


def _playing(sitting: Sitting, steps: Sequence[Step], seen: View, lang: str) -> list[Json]:
    mine, waiting = seen.turn == sitting.you, seen.turn not in (sitting.you, None)
    again = view.button("new_game", say("play31.buttons.new_game", lang), primary=True)
    hint = view.button("hint", say("table.hint", lang), enabled=mine)
    skip = view.button("skip", say("play31.buttons.skip", lang), enabled=waiting)
    can_undo = bool(moves_to_undo(steps, sitting.you) or sitting.before)
    return [
        *drawing.controls(seen, lang),
        *([view.buttons(again)] if seen.phase is Phase.OVER else []),
        view.buttons(
            hint if sitting.wishes.coach and not waiting else skip,
            view.button("undo", say("table.undo", lang), enabled=can_undo),
            view.button("restart", say("table.restart", lang)),
            view.button("set_up", say("play31.buttons.set_up", lang)),
            small=True,
        ),
    ]


def _stepping(sitting: Sitting, seen: View, lang: str) -> list[Json]:
    at, last = sitting.at or 0, len(sitting.tape.moves)
    just_opened = sitting.before is not None and sitting.fork == last
    seats = {str(seat): telling.seat_name(seat, None).text(lang) for seat in range(seen.rules.players)}
    return [
        view.buttons(
            view.button("back", say("play31.buttons.back", lang), enabled=at > 0),
            view.button("forward", say("play31.buttons.forward", lang), primary=True, enabled=at < last),
        ),
        view.field("slider", "move", say("play31.move_of", lang, last=last), at, limits=(0, last), sends="go_to"),
        view.field("choice", "seat", say("play31.your_seat", lang), str(sitting.you), choices=seats, sends="seat"),
        view.buttons(
            view.button("play_on", say("play31.buttons.play_on", lang)),
            view.button("to_end", say("play31.buttons.to_end", lang)),
            view.button("undo", say("play31.buttons.own_game", lang)) if just_opened else None,
            small=True,
        ),
    ]


def _reproach(sitting: Sitting, steps: Sequence[Step], lang: str) -> Json | None:
    """The reader's latest mistake in this hand."""
    for later, earlier in pairwise(reversed(steps)):
        game = earlier.game
        if not sitting.wishes.coach or game.number != steps[-1].game.number:
            break
        if later.move and game.turn == sitting.you:
            said = coaching.reproach(game.view(sitting.you), later.move, sitting.wishes.dealer_stands, lang)
            if said:
                return view.text(said.text(lang), "hint", lead=say("play31.coach.lead", lang))
    return None


def _log(steps: Sequence[Step], you: int, lang: str) -> list[str]:
    happened = [event for step in steps[-_LOG_LINES:] for event in step.game.events]
    return [telling.tell(event, you).text(lang) for event in happened[-_LOG_LINES:]]


def _standings(seen: View, lang: str) -> Json:
    net = [chips - bought for chips, bought in zip(seen.chips, seen.bought, strict=True)]
    columns = {"chips": seen.chips} | ({"bought": seen.bought, "net": tuple(net)} if seen.rules.buy_in else {})
    rows = [
        [telling.seat_name(seat, seen.seat).text(lang), *(number(column[seat], lang) for column in columns.values())]
        for seat in sorted(range(len(net)), key=lambda seat: -net[seat])
    ]
    head = [say(f"play31.standings.{key}", lang) for key in ("player", *columns)]
    return view.grid(say("play31.standings.caption", lang), head, rows)


def _more(sitting: Sitting, seen: View, lang: str) -> list[Json]:
    can_stop = seen.phase is Phase.SETTLED and sitting.at is None
    return [
        *_wish_fields(sitting, lang, "wish"),
        view.buttons(
            view.button("stop", say("play31.buttons.stop", lang), enabled=can_stop),
            view.button("review", say("play31.buttons.review", lang), enabled=sitting.at is None),
            view.button("download", say("table.download", lang)),
            small=True,
        ),
        view.field("file", "record", say("play31.open", lang), sends="open"),
    ]


def _wish_fields(sitting: Sitting, lang: str, sends: str = "") -> list[Json]:
    paces = {pace: say(f"play31.setup.paces.{pace}", lang) for pace in PACES}
    about = say("play31.setup.coach_about", lang)
    return [
        view.field("switch", "coach", say("play31.setup.coach", lang), sitting.wishes.coach, about=about, sends=sends),
        view.field("choice", "pace", say("play31.setup.pace", lang), sitting.wishes.pace, choices=paces, sends=sends),
    ]


def setup(sitting: Sitting, rules: Rules, lang: str) -> Json:
    wishes = sitting.wishes
    dealers = {who: say(f"play31.setup.dealers.{who}", lang) for who in FIRST_DEALERS}
    players, *of_the_table = choices.rule_fields(rules, "table", lang)
    folded = {
        "table": [*of_the_table, choices.stands_field(wishes.dealer_stands, lang)],
        "chips": choices.rule_fields(rules, "chips", lang),
        "scoring": choices.rule_fields(rules, "scoring", lang),
    }
    blocks = [
        view.heading(say("play31.setup.heading", lang)),
        players,
        view.field("choice", "first_dealer", say("play31.setup.first", lang), wishes.first_dealer, choices=dealers),
        *_wish_fields(sitting, lang),
        *(view.fold(group, say(f"thirty_one_rules.groups.{group}", lang), fields) for group, fields in folded.items()),
        view.status_line(),
        view.buttons(
            view.button("new_game", say("play31.buttons.new_game", lang), primary=True),
            view.button("close", say("play31.buttons.close", lang)),
        ),
    ]
    return view.view(blocks, say("play31.setup.status", lang), tone="quiet")
