"""Opening a record, stepping through it, and playing on from any move."""

from dataclasses import replace

from kaarttafel.core.games import PRESIDENT
from kaarttafel.president import Match, Round
from kaarttafel.president.match import MAX_ROUNDS
from kaarttafel.president.records import MAX_MOVES, read_moves, rewound
from kaarttafel.table import uploads
from kaarttafel.table.actions import Action, Back, Forward, Open, PlayOn
from kaarttafel.table.addresses import own_page
from kaarttafel.table.blocks import Blocks, Button, Buttons, Field, Fold, Lines, Link, Panel, Status, Text, View
from kaarttafel.table.drafts import change_button
from kaarttafel.table.president import drawing, narration
from kaarttafel.table.president.screens.match import actions as own
from kaarttafel.table.president.screens.match import downloads, form, interlude, round_review, visibility
from kaarttafel.table.president.screens.match.state import Record, State, read_record
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput, say

AS_RECORDED = "recorded"


def _length(match: Match, index: int) -> int:
    return len(read_moves(match.past[index].record) if index < len(match.past) else match.round.moves)


def _clamped(match: Match, index: int, move: int) -> tuple[int, int]:
    index = min(max(index, 0), len(match.past))
    return index, min(max(move, 0), _length(match, index))


def opened(state: State, action: Open, context: Context) -> State:
    """A record opens at its last move, where the play can go on."""
    record = read_record(uploads.record_of(PRESIDENT, action.fields.text("file"), context))
    last = len(record.match.past)
    return replace(state.playing(record), stage="review", at_round=last, at_move=_length(record.match, last))


def apply(state: State, record: Record, action: Action, context: Context) -> State:
    match = record.match
    index, move = _clamped(match, state.at_round, state.at_move)
    match action:
        case PlayOn():
            if visibility.is_secret(record, index):
                raise BadInput("match.still_secret")
            choice, seated = action.fields.text("seat", AS_RECORDED), record.branched(context.seed)
            seated = seated.at(rewound(seated.match, index, move))
            return state.playing(seated.played_by(int(choice)) if choice.isdecimal() and len(choice) < 3 else seated)
        case own.Peek():
            return replace(state, peeks=True)
        case own.DownloadRound():
            return replace(state, download=downloads.round_file(record, index))
        case Forward():
            to = (index + 1, 0) if move == _length(match, index) and index < len(match.past) else (index, move + 1)
        case Back():
            to = (index - 1, MAX_MOVES) if move == 0 and index else (index, move - 1)
        case own.GoToRound():
            to = action.fields.whole("round", range(MAX_ROUNDS)), 0
        case own.GoToMove():
            to = index, action.fields.whole("move", range(MAX_MOVES + 1))
        case _:
            raise action.not_now()
    index, move = _clamped(match, *to)
    return replace(state, at_round=index, at_move=move)


def in_view(state: State, record: Record) -> tuple[int, Round]:
    """The index of the round that is shown, and its position."""
    index, move = _clamped(record.match, state.at_round, state.at_move)
    return index, rewound(record.match, index, move).round


def _stepper(match: Match, index: int, move: int, lang: str) -> Blocks:
    length, last = _length(match, index), len(match.past)
    rounds = {str(number): say("match.round", lang, number=number + 1) for number in range(last + 1)}
    choice = Field("choice", "round", say("match.which_round", lang), str(index), choices=rounds, sends=own.GoToRound)
    slider = Field("slider", "move", say("match.move", lang), str(move), limits=(0, length), sends=own.GoToMove)
    back = Button(Back(), say("match.back", lang), enabled=(index, move) != (0, 0))
    forward = Button(Forward(), say("match.forward", lang), primary=True, enabled=(index, move) != (last, length))
    return [Buttons([back, forward]), Panel([choice if last else None, slider if length else None], "columns")]


def view(state: State, record: Record, context: Context, resume: Button, undo: Button, *, opens_files: bool) -> View:
    lang, match = context.lang, record.match
    index, move = _clamped(match, state.at_round, state.at_move)
    shown, is_secret = record.at(rewound(match, index, move)), visibility.is_secret(record, index)
    # A record from a file shows all hands without asking.
    company, peeks = shown.company(context, state.group.rule_names), state.peeks or opens_files
    visible = visibility.looking_back(record, index, shown.match.round, peeks=peeks)
    log = narration.tell_round(visible.view, company)
    who = {AS_RECORDED: say("match.as_recorded", lang)}
    who |= {str(player): company.names[seat] for seat, player in enumerate(shown.match.seating)}
    play_on = [
        Field("choice", "seat", say("match.play_as", lang), AS_RECORDED, choices=who),
        None if opens_files else Text(say("match.play_on_apart", lang), "quiet"),
        Buttons([Button(PlayOn(), say("match.play_on", lang), primary=True)]),
    ]
    hands: Blocks = drawing.open_hands(visible.open_hands, company)
    if is_secret:
        hands = [Text(say("match.still_secret", lang), "quiet")]
    elif visibility.is_withheld(record, index, peeks=peeks):
        hands = [*hands, Buttons([Button(own.Peek(), say("match.peek", lang), guarded=True)], small=True)]
    else:
        hands = [Fold("hands", say("match.all_hands", lang), hands, open=True)]
    files = [
        downloads.button(record, lang),
        Button(own.DownloadRound(), say("match.download_round", lang), enabled=not is_secret),
    ]
    steps, sliders = _stepper(match, index, move, lang)
    return View(
        [
            *interlude.new_this_round(shown, context),
            drawing.felt(visible.view, company),
            Status(),
            steps,
            Buttons(
                [resume, round_review.button(record, index, lang), undo if opens_files and undo.enabled else None],
                small=True,
            ),
            sliders,
            *hands,
            None if is_secret else Fold("play_on", say("match.play_on", lang), play_on),
            None if is_secret else change_button(lang),
            Fold("log", say("table.log", lang), [Lines(log, log=True)]),
            *form.agreed_rules(record, company, context),
            Buttons(files, small=True),
            downloads.note(record, lang),
            None if opens_files else Link(say("match.open", lang), own_page(context, "play/records")),
        ],
        f"{say('match.at', lang, round=index + 1, move=move)} {log[-1] if log else say('match.dealt', lang)}",
        download=state.download,
        scene="looking_back",
    )
