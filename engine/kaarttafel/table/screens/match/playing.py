"""A match in progress."""

import json
from dataclasses import replace

from kaarttafel.president import Match, Round, bot_move
from kaarttafel.president.advice import advise
from kaarttafel.president.notation import read_move
from kaarttafel.president.records import MAX_MOVES, rewound
from kaarttafel.table import view as blocks
from kaarttafel.table.presenter import Context
from kaarttafel.table.president import actions, drawing, telling
from kaarttafel.table.screens.match import agreeing, between
from kaarttafel.table.screens.match.sitting import PERSON, Sitting
from kaarttafel.table.view import Json
from kaarttafel.words import BadInput, quoted, say

# Once every person is out, nobody needs to follow each move.
HURRIED_MS = 350
PASS_PAUSE_MS = 650


def bots_move(match: Match, bot: str, context: Context) -> str:
    return bot_move(
        match.round, bot, seed=match.seed, match=match.number, number=len(match.past), lend=context.host.lend
    )


def _mover(sitting: Sitting, match: Match) -> str:
    """The kind of player whose turn it is; empty when the round is over."""
    return "" if match.round.turn is None else sitting.lineup.player(match.seating[match.round.turn]).kind


def _viewer(sitting: Sitting, match: Match) -> int | None:
    """The seat whose hand is on the screen."""
    people = sitting.lineup.people(match.rules.players)
    if len(people) == 1:
        return match.seating.index(people[0])
    turn = match.round.turn
    return turn if people and turn is not None and match.seating[turn] == sitting.shown else None


def _may_move(sitting: Sitting, match: Match) -> bool:
    return _mover(sitting, match) == PERSON and _viewer(sitting, match) == match.round.turn


def _movers(game: Round) -> list[int]:
    return [gift.seat for gift in game.gifts if gift.returned] + [step.seat for step in game.steps]


def _undo_point(sitting: Sitting, match: Match) -> tuple[int, int] | None:
    """The round and the move to go back to: before a person's last move, or else before this deal."""
    people = sitting.lineup.people(match.rules.players)
    own = [number for number, seat in enumerate(_movers(match.round)) if match.seating[seat] in people or not people]
    if own:
        return len(match.past), own[-1]
    return (len(match.past) - 1, MAX_MOVES) if match.past else None


def download(sitting: Sitting, match: Match, *, round_only: bool = False) -> tuple[str, str]:
    record = sitting.record(match)
    if round_only:
        record = match.round.record() | sitting.lineup.by_seat(match.seating).written()
    return f"presidenten{f'-{len(match.past) + 1}' * round_only}.json", json.dumps(record, indent=1, ensure_ascii=False)


def act(sitting: Sitting, match: Match, action: Json, context: Context) -> tuple[Sitting, Json | None]:
    """The next sitting, and its view if that is not the usual one."""
    kind, mover = action["type"], _mover(sitting, match)
    if kind == "bot":
        return _after(sitting, match, bots_move(match, mover, context)) if mover not in ("", PERSON) else sitting, None
    if kind in (*actions.MOVE_ACTIONS, "hint"):
        return _persons_turn(sitting, match, action, context)
    if kind in between.ACTIONS:
        return between.act(sitting, match, action, context), None
    if kind == "download":
        return sitting, draw(sitting, match, context, file=download(sitting, match))
    if kind in ("undo", "restart"):
        point = _undo_point(sitting, match) if kind == "undo" else (len(match.past), 0)
        watching = kind == "undo" and not sitting.lineup.people(match.rules.players)
        earlier = rewound(match, *point) if point else match
        return replace(sitting, match=earlier, shown=None, decree="", paused=watching), None
    if kind == "reveal":
        return replace(sitting, shown=match.seating[match.round.turn or 0] if mover == PERSON else None), None
    if kind == "pause":
        return replace(sitting, paused=not sitting.paused), None
    if kind == "review":
        return replace(sitting, stage="review", cursor=(len(match.past), 0), shown=None), None
    if kind == "new":
        return replace(sitting, stage="agree", shown=None), None
    raise BadInput("table.unknown_action", typed=quoted(kind))


def _after(sitting: Sitting, match: Match, move: str) -> Sitting:
    if len(match.round.moves) >= MAX_MOVES:
        raise BadInput("documents.too_many", key="moves", limit=MAX_MOVES)
    after = match.play(move)
    return replace(sitting, match=after, shown=sitting.shown if after.round.turn == match.round.turn else None)


def _persons_turn(sitting: Sitting, match: Match, action: Json, context: Context) -> tuple[Sitting, Json | None]:
    lang = context.lang
    if not _may_move(sitting, match):
        raise BadInput("lesson.not_your_turn")
    if action["type"] == "hint":
        move, reason = advise(match.round)
        words = f"{say('lesson.best_move', lang, move=actions.move_words(move))} {reason.text(lang)}"
        return sitting, draw(sitting, match, context, hint=(words, move))
    moves = actions.moves_meant(match.round, action)
    if len(moves) > 1:
        return sitting, draw(sitting, match, context, question=actions.joker_question(match.round, moves, lang))
    return _after(sitting, match, moves[0]), None


def _pause(sitting: Sitting, match: Match) -> int:
    game, people = match.round, sitting.lineup.people(match.rules.players)
    if people and all(game.places[match.seating.index(player)] for player in people):
        return HURRIED_MS
    if not game.steps or set(game.steps[-1].effects) - {"locked_out"}:
        return 2 * blocks.BOT_PAUSE_MS
    return blocks.BOT_PAUSE_MS if game.steps[-1].cards else PASS_PAUSE_MS


def _small_buttons(sitting: Sitting, match: Match, lang: str) -> Json:
    return blocks.buttons(
        blocks.button("hint", say("table.hint", lang), enabled=_may_move(sitting, match)),
        blocks.button("undo", say("table.undo", lang), enabled=_undo_point(sitting, match) is not None),
        blocks.button("restart", say("table.restart", lang)),
        small=True,
    )


def _more(sitting: Sitting, match: Match, context: Context, score: Json) -> Json:
    lang = context.lang
    return blocks.fold(
        "more",
        say("match.round_of", lang, number=len(match.past) + 1, rounds=match.rounds),
        [
            blocks.text(agreeing.rules_in_short(match.rules, context)),
            None if match.round.over else score,
            blocks.buttons(
                blocks.button("download", say("table.download", lang)),
                blocks.button("review", say("match.review", lang)),
                None if match.over else blocks.button("new", say("match.new", lang)),
                small=True,
            ),
        ],
    )


def draw(
    sitting: Sitting,
    match: Match,
    context: Context,
    *,
    hint: tuple[str, str] | None = None,
    question: tuple[str, Json] | None = None,
    file: tuple[str, str] | None = None,
) -> Json:
    game, lang, mover = match.round, context.lang, _mover(sitting, match)
    company, view = sitting.company(match, context), game.view(_viewer(sitting, match))
    watching = not sitting.lineup.people(match.rules.players)
    log = telling.tell_round(view, company)
    news, prompt = telling.latest_news(view, company, log), telling.prompt(view, company)
    marked = read_move(hint[1]).cards if hint else ()
    hand = None if view.seat is None else drawing.hand(view, company, selectable=not game.over, marked=marked)
    controls = [
        hand,
        question[1] if question else drawing.move_buttons(view, company, enabled=_may_move(sitting, match)),
    ]
    if game.over:
        controls = [*between.blocks_after_round(sitting, match, company, context)]
        prompt = between.verdict(match, company) if match.over else prompt
    elif watching:
        mover_view = game.view(game.turn)
        pause = blocks.button("pause", say("match.go_on" if sitting.paused else "match.pause", lang), primary=True)
        step = blocks.button("bot", say("match.one_move", lang), enabled=sitting.paused)
        controls = [drawing.hand(mover_view, company, selectable=False), blocks.buttons(pause, step)]
    elif view.seat is None:
        name = company.names[game.turn or 0]
        prompt = say("match.hand_over", lang, name=name) if mover == PERSON else prompt
        reveal = blocks.button("reveal", say("match.reveal", lang, name=name), primary=True)
        controls = [blocks.buttons(reveal)] if mover == PERSON else []
    return blocks.view(
        [
            *between.new_this_round(sitting, match, context),
            drawing.felt(view, company),
            blocks.status_line(),
            *controls,
            _small_buttons(sitting, match, lang),
            blocks.fold("log", say("table.log", lang), [blocks.lines(log, log=True)]),
            _more(sitting, match, context, drawing.score(match, company)),
        ],
        (hint or question or [f"{news} {prompt}".strip()])[0],
        tone="hint" if hint else "good" if match.over else "plain",
        auto={"type": "bot"} if mover not in ("", PERSON) and not sitting.paused else None,
        pause=_pause(sitting, match),
        download=file,
        keep_input=bool(hint or question or file),
    )
