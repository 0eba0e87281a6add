"""Opening a record, stepping through it with every hand face up, and playing on from any move."""

from dataclasses import replace

from kaarttafel import documents
from kaarttafel.president import Match
from kaarttafel.president.records import MAX_MOVES, read_moves, rewound
from kaarttafel.table import view as blocks
from kaarttafel.table.presenter import Context
from kaarttafel.table.president import drawing, telling
from kaarttafel.table.screens.match import between, playing
from kaarttafel.table.screens.match.sitting import PERSON, USUAL_BOT, Lineup, Player, Sitting
from kaarttafel.table.view import Json
from kaarttafel.words import BadInput, quoted, read_whole, say

AS_RECORDED = "recorded"


def _length(match: Match, index: int) -> int:
    return len(read_moves(match.past[index].record) if index < len(match.past) else match.round.moves)


def _within(match: Match, index: int, move: int) -> tuple[int, int]:
    index = min(max(index, 0), len(match.past))
    return index, min(max(move, 0), _length(match, index))


def _number(fields: Json, name: str) -> int:
    return int(documents.field({name: read_whole(fields.get(name))}, name, int))


def _open(sitting: Sitting, fields: Json) -> Sitting:
    opened = sitting.with_record(documents.read_upload(str(fields.get("file", ""))))
    return replace(opened, cursor=(0, 0), decree="", paused=False)


def _play_on(sitting: Sitting, match: Match, choice: str) -> Sitting:
    lineup = sitting.lineup
    if choice != AS_RECORDED:
        players = []
        for number in range(match.rules.players):
            player = lineup.player(number)
            bot = USUAL_BOT if player.kind == PERSON else player.kind
            players.append(Player(PERSON if str(number) == choice else bot, player.name))
        lineup = Lineup(tuple(players), lineup.titles)
    return replace(sitting, stage="play", match=match, lineup=lineup, decree="", paused=False)


def act(sitting: Sitting, action: Json, context: Context) -> tuple[Sitting, Json | None]:
    kind, fields, match = action["type"], documents.field(action, "fields", dict, {}), sitting.match
    if kind == "open":
        return _open(sitting, fields), None
    if match is None:
        raise BadInput("table.unknown_action", typed=quoted(kind))
    index, move = _within(match, *sitting.cursor)
    if kind == "play_on":
        return _play_on(sitting, rewound(match, index, move), str(fields.get("seat", AS_RECORDED))), None
    if kind == "resume":
        return replace(sitting, stage="play"), None
    if kind in ("download", "download_round"):
        shown = match if kind == "download" else rewound(match, index, MAX_MOVES)
        return sitting, draw(sitting, context, playing.download(sitting, shown, round_only=kind != "download"))
    if kind == "forward":
        cursor = (index + 1, 0) if move == _length(match, index) and index < len(match.past) else (index, move + 1)
    elif kind == "back":
        cursor = (index - 1, MAX_MOVES) if move == 0 and index else (index, move - 1)
    elif kind == "go_to_round":
        cursor = _number(fields, "round"), 0
    elif kind == "go_to_move":
        cursor = index, _number(fields, "move")
    else:
        raise BadInput("table.unknown_action", typed=quoted(kind))
    return replace(sitting, cursor=_within(match, *cursor)), None


def _stepper(match: Match, index: int, move: int, lang: str) -> list[Json]:
    length, last = _length(match, index), len(match.past)
    rounds = {str(number): say("match.round", lang, number=number + 1) for number in range(last + 1)}
    choice = blocks.field(
        "choice", "round", say("match.which_round", lang), str(index), choices=rounds, sends="go_to_round"
    )
    slider = blocks.field("slider", "move", say("match.move", lang), str(move), limits=(0, length), sends="go_to_move")
    return [
        blocks.buttons(
            blocks.button("back", say("match.back", lang), enabled=(index, move) != (0, 0)),
            blocks.button("forward", say("match.forward", lang), primary=True, enabled=(index, move) != (last, length)),
        ),
        blocks.panel([choice if last else None, slider if length else None], "columns"),
    ]


def draw(sitting: Sitting, context: Context, file: tuple[str, str] | None = None) -> Json:
    lang, match = context.lang, sitting.match
    chooser = blocks.field("file", "file", say("match.open", lang), sends="open")
    if match and not context.setup.get("open"):
        # Here a file would take the place of the reader's own match. The page for records keeps its own.
        chooser = blocks.link(say("match.open", lang), f"{lang}/play/records.html")
    if match is None:
        return blocks.view([chooser], say("match.nothing_open", lang))
    index, move = _within(match, *sitting.cursor)
    shown = rewound(match, index, move)
    game, company = shown.round, sitting.company(shown, context)
    seats = range(game.rules.players)
    view = replace(game.view(None), gifts=game.gifts)
    log = telling.tell_round(view, company)
    who = {AS_RECORDED: say("match.as_recorded", lang)}
    who |= {str(player): company.names[seat] for seat, player in enumerate(shown.seating)}
    play_on = [
        blocks.field("choice", "seat", say("match.play_as", lang), AS_RECORDED, choices=who),
        blocks.text(say("match.play_on_drops", lang), "quiet"),
        blocks.buttons(blocks.button("play_on", say("match.play_on", lang), primary=True)),
    ]
    hands = [blocks.hand(company.names[s], blocks.cards(game.hand(s), lang)) for s in seats if game.hand(s)]
    return blocks.view(
        [
            *between.new_this_round(sitting, shown, context),
            drawing.felt(view, company),
            blocks.status_line(),
            *_stepper(match, index, move, lang),
            blocks.fold("hands", say("match.all_hands", lang), hands, opened=True),
            blocks.fold("play_on", say("match.play_on", lang), play_on),
            blocks.fold("log", say("table.log", lang), [blocks.lines(log, log=True)]),
            blocks.buttons(
                blocks.button("resume", say("match.to_the_end", lang)),
                blocks.button("download", say("table.download", lang)),
                blocks.button("download_round", say("match.download_round", lang)),
                small=True,
            ),
            chooser,
        ],
        f"{say('match.at', lang, round=index + 1, move=move)} {log[-1] if log else say('match.dealt', lang)}",
        download=file,
    )
