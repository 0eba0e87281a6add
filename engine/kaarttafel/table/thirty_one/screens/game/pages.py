"""The two views of the table of 31: the game, and its set-up form."""

import json
from collections.abc import Sequence
from itertools import pairwise
from typing import get_args

from kaarttafel.table import blocks
from kaarttafel.table.actions import Action, Back, Bot, Download, Forward, Hint, Open, PlayOn, Restart, Review
from kaarttafel.table.blocks import Block, Button, Buttons, Field, Fold, Tone
from kaarttafel.table.drafts import change_button
from kaarttafel.table.thirty_one import drawing, fields, narration, player_coach
from kaarttafel.table.thirty_one.actions import Stop
from kaarttafel.table.thirty_one.best_play import OnRequest
from kaarttafel.table.thirty_one.screens.game import state as own
from kaarttafel.table.thirty_one.screens.game.move_log import Step
from kaarttafel.table.thirty_one.screens.game.state import State
from kaarttafel.thirty_one import Phase, View, events
from kaarttafel.thirty_one.exact_odds.dealer import BEST, STANDS_ON, Dealer
from kaarttafel.words import Sentence, Series, say

_PACES = {"calm": 1.5, "normal": 1.0, "quick": 0.4}
_LOG_LINES = 80


def _button(action: Action, lang: str, *, primary: bool = False, enabled: bool = True) -> Button:
    return Button(action, say(f"play31.buttons.{action.kind}", lang), primary=primary, enabled=enabled)


def table(state: State, seat: int | None, dealer: Dealer, undo: Button, solutions: OnRequest, lang: str) -> blocks.View:
    """The view of the game. `dealer` is the strategy that the coach assumes for a bot that deals."""
    steps = state.log.steps(state.at)
    game = steps[-1].game
    seen, live, remembers = game.view(seat), state.at is None, state.wishes.memory != "nothing"
    status, tone = _status(seen, game.events)
    reasons: blocks.Blocks = ()
    if state.asked == "hint":
        (status, reasons), tone = player_coach.hint(seen, dealer, lang, solutions), "hint"
    shown = [
        drawing.felt(seen, lang),
        blocks.Status(),
        drawing.hand(seen, lang, live=live),
        *(_playing(state, seen, undo, lang) if live else _stepping(state, seen, lang)),
        blocks.Panel(reasons) if reasons else None,
        _latest_mistake(state, steps, dealer, lang) if state.wishes.coach and seat == state.you else None,
        _fallback_note(seen, remembers, solutions, lang) if live and (remembers or dealer == BEST) else None,
        drawing.standings(seen, lang) if game.over else None,
        Fold("log", say("table.log", lang), [blocks.Lines(_log(steps, seat, lang), log=True)]),
        Fold("more", say("play31.more", lang), _more(state, seen, lang)),
        change_button(lang),
    ]
    waiting = live and seen.turn not in (state.you, None)
    return blocks.View(
        shown,
        state.fault or status.text(lang),
        tone="bad" if state.fault else tone,
        auto=blocks.Auto(Bot(), round(drawing.bot_pause(seen) * _PACES[state.wishes.pace])) if waiting else None,
        download=_record(state) if state.asked == "download" else None,
        keep_input=state.asked == "hint",
        scene="" if live else "looking_back",
    )


def _record(state: State) -> blocks.File:
    record = state.log.steps(whole=True)[-1].game.record()
    record |= {"you": state.you, "dealer_stands": state.wishes.dealer_stands}
    record |= {} if state.wishes.memory == "nothing" else {"memory": state.wishes.memory}
    return blocks.File("31.json", json.dumps(record, indent=1) + "\n")


def _status(seen: View, happened: Sequence[events.Event]) -> tuple[Sentence, Tone]:
    said, you = narration.status(seen, happened), seen.seat
    if you is None:
        return said, "plain"
    if seen.phase is Phase.SETTLED and not seen.chips[you]:
        said = Series([said, Sentence("play31.broke.buy" if seen.rules.buy_in else "play31.broke.watch")], "space")
    settled = any(isinstance(event, events.Settled) for event in happened)
    return said, "good" if settled and (seen.gains[you] or 0) > 0 else "plain"


def _playing(state: State, seen: View, undo: Button, lang: str) -> list[Block | None]:
    waiting = seen.turn not in (state.you, None)
    hint = Button(Hint(), say("table.hint", lang), enabled=seen.turn == state.you)
    first = hint if state.wishes.coach and not waiting else _button(own.Skip(), lang, enabled=waiting)
    return [
        *drawing.controls(seen, lang, sort=state.wishes.sort),
        Buttons([_button(own.NewGame(), lang, primary=True)]) if seen.phase is Phase.OVER else None,
        Buttons([first, undo, Button(Restart(), say("table.restart", lang)), _button(own.SetUp(), lang)], small=True),
    ]


def _stepping(state: State, seen: View, lang: str) -> list[Block | None]:
    at, last = state.at or 0, len(state.log.moves)
    seats = {str(seat): narration.seat_name(seat, None).text(lang) for seat in range(seen.rules.players)}
    seat = state.you if state.looking_from is None else state.looking_from
    forward = _button(Forward(), lang, primary=True, enabled=at < last)
    return [
        Buttons([_button(Back(), lang, enabled=at > 0), forward]),
        Field("slider", "move", say("play31.move_of", lang, last=last), str(at), limits=(0, last), sends=own.GoTo),
        Field("choice", "seat", say("play31.your_seat", lang), str(seat), choices=seats, sends=own.Seat),
        blocks.Text(say("play31.still_hidden", lang), "quiet") if seen.seat is None else None,
        Buttons([_button(PlayOn(), lang), _button(own.ToEnd(), lang)], small=True),
    ]


def _latest_mistake(state: State, steps: Sequence[Step], dealer: Dealer, lang: str) -> Block | None:
    """The reader's latest mistake in this hand."""
    for later, earlier in pairwise(reversed(steps)):
        game = earlier.game
        if game.number != steps[-1].game.number:
            break
        if later.move and game.turn == state.you:
            said = player_coach.mistake_note(game.view(state.you), later.move, dealer, lang)
            if said:
                return blocks.Text(said.text(lang), "hint", lead=say("play31.coach.lead", lang))
    return None


def _fallback_note(seen: View, remembers: bool, solutions: OnRequest, lang: str) -> Block | None:
    """A note if the bots should play best but have no solution yet. Looking one up here also starts the solve."""
    solved = [solutions(seen.rules, hand[0]) for seat, hand in enumerate(seen.hands) if hand and seat != seen.dealer]
    key = "coach31.stand_in_remembers" if remembers else "coach31.stand_in"
    note = blocks.Text(say(key, lang, excuse=solutions.excuse, usual=STANDS_ON), "quiet")
    return None if all(solved) else note


def _log(steps: Sequence[Step], you: int | None, lang: str) -> list[str]:
    happened = [event for step in steps[-_LOG_LINES:] for event in step.game.events]
    return [narration.tell(event, you).text(lang) for event in happened[-_LOG_LINES:]]


def _more(state: State, seen: View, lang: str) -> list[Block]:
    row = [
        _button(Stop(), lang, enabled=seen.phase is Phase.SETTLED and state.at is None),
        _button(Review(), lang, enabled=state.at is None),
        Button(Download(), say("table.download", lang)),
    ]
    upload = Field("file", "record", say("play31.open", lang), sends=Open)
    return [*_wish_fields(state.wishes, lang, own.Wish), Buttons(row, small=True), upload]


def _wish_fields(wishes: own.Wishes, lang: str, sends: type[Action] | None = None) -> list[Field]:
    paces = {pace: say(f"play31.setup.paces.{pace}", lang) for pace in _PACES}
    about = say("play31.setup.coach_about", lang)
    return [
        Field("switch", "coach", say("play31.setup.coach", lang), wishes.coach, about=about, sends=sends),
        Field("choice", "pace", say("play31.setup.pace", lang), wishes.pace, choices=paces, sends=sends),
    ]


def setup(state: State, lang: str) -> blocks.View:
    rules, wishes = state.log.game(0).rules, state.wishes
    dealers = {who: say(f"play31.setup.dealers.{who}", lang) for who in get_args(own.FirstDealer)}
    memories = {kind: say(f"play31.setup.memories.{kind}", lang) for kind in get_args(own.Memory)}
    label, about = say("play31.setup.memory", lang), say("play31.setup.memory_about", lang)
    remembered = Field("choice", "memory", label, wishes.memory, about=about, choices=memories)
    players, *of_the_table = fields.rule_fields(rules, "table", lang)
    # A memory overrules the total that the bots stand on, so then it is shown next to that.
    overrules = wishes.memory != "nothing"
    folded = {
        "table": of_the_table if overrules else [*of_the_table, remembered],
        "chips": fields.rule_fields(rules, "chips", lang),
        "scoring": fields.rule_fields(rules, "scoring", lang),
    }
    shown = [
        blocks.Heading(say("play31.setup.heading", lang)),
        players,
        Field("choice", "first_dealer", say("play31.setup.first", lang), wishes.first_dealer, choices=dealers),
        fields.stands_field(wishes.dealer, lang),
        remembered if overrules else None,
        *_wish_fields(wishes, lang),
        *(Fold(group, say(f"thirty_one_rules.groups.{group}", lang), inside) for group, inside in folded.items()),
        blocks.Status(),
        Buttons([_button(own.NewGame(), lang, primary=True), _button(own.Close(), lang)]),
    ]
    return blocks.View(shown, say("play31.setup.status", lang), tone="quiet")
