"""A match in progress: what each action does to it."""

from dataclasses import replace

from kaarttafel.core.own_bots import ask_bot
from kaarttafel.president import Match, Round, bot_move
from kaarttafel.president.notation import read_move
from kaarttafel.president.records import MAX_MOVES, rewound
from kaarttafel.table.actions import Action, Bot, Hint, Restart, Review
from kaarttafel.table.president.advice import best_move
from kaarttafel.table.president.moves import MOVE_ACTIONS, Choose, Deal, moves_meant
from kaarttafel.table.president.screens.match import actions as own
from kaarttafel.table.president.screens.match import interlude, jump_in
from kaarttafel.table.president.screens.match.state import Player, Record, State
from kaarttafel.table.president.screens.match.visibility import viewer, yet_to_look
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput

TURN_ACTIONS = (*MOVE_ACTIONS, Hint, own.Advise)


def bots_move(match: Match, bot: Player, context: Context) -> str:
    game, host = match.round, context.host
    if own := host.own_bots.get(bot.name):
        move = ask_bot(own, game)
        return move.rstrip("!") + "!" * game.needs_call(move)
    return bot_move(game, bot.kind, seed=match.seed, match=match.number, number=len(match.past), workers=host.workers)


def moves_by_itself(state: State, record: Record, context: Context) -> bool:
    """Whether the next move is a bot's, or a pass that the people have chosen not to be asked for."""
    if record.bot_to_move or jump_in.first_jump(record, context):
        return True
    return state.skips_passes and record.match.round.options() == ["pass"]


def next_to_look(state: State, record: Record, context: Context) -> int | None:
    """The next friend who must be handed the screen just to see their cards. The player to move needs no such look."""
    seats = yet_to_look(state, record)
    mover = None if not seats or moves_by_itself(state, record, context) else record.match.turn
    return next((seat for seat in seats if seat != mover), None)


def on_turn(state: State, game: Round, seat: int | None, action: Action, context: Context) -> State | str:
    """The move that `seat` makes with one of `TURN_ACTIONS`, or else the state with a hint or a question for it."""
    # A move that names a seat is refused before the game sees it: its refusal could tell what that seat holds.
    typed = action.move if isinstance(action, Choose) else " ".join(action.cards)
    if game.turn is None or seat != game.turn or (typed and read_move(typed).seat is not None):
        raise BadInput("lesson.not_your_turn")
    if isinstance(action, Hint):
        return replace(state, hinted=True)
    if isinstance(action, own.Advise):
        return replace(state, advice=best_move(game, context))
    moves = moves_meant(game, action)
    return replace(state, readings=tuple(moves)) if len(moves) > 1 else moves[0]


def played(record: Record, move: str) -> Record:
    if len(record.match.round.moves) >= MAX_MOVES:
        raise BadInput("documents.too_many", key="moves", limit=MAX_MOVES)
    return record.at(record.match.play(move))


def apply(state: State, record: Record, action: Action, context: Context) -> State:
    match, game = record.match, record.match.round
    if isinstance(action, TURN_ACTIONS):
        if not isinstance(move := on_turn(state, game, viewer(state, record), action, context), str):
            return move
        seen = state.seen if game.owed or not record.is_shared else tuple(sorted({*state.seen, game.turn or 0}))
        return _after(replace(state, let_go=True, seen=seen), record, move)
    match action:
        case Bot() if jump := jump_in.first_jump(record, context):
            return _after(state, record, jump[1])
        case Bot() if moves_by_itself(state, record, context):
            return _after(state, record, bots_move(match, bot, context) if (bot := record.bot_to_move) else "pass")
        case Bot():
            return state
        case own.JumpIn(seat):
            return _jump_in(state, record, seat, context)
        case own.LetGo():
            return replace(state, let_go=True)
        case own.SkipPasses():
            return replace(state, skips_passes=action.fields.switch("skips_passes"))
        case own.Draw() | Deal():
            return replace(state, record=interlude.apply(record, action, context), seen=())
        case Restart():
            dealt = record.at(rewound(match, len(match.past), 0))
            return replace(state, record=dealt, shown=None, seen=(), note="restarted" if game.moves else "")
        case own.Reveal():
            looker = next_to_look(state, record, context)
            seat = game.turn if looker is None else looker
            return replace(state, shown=None if seat is None else match.seating[seat])
        case own.Seen() if (seat := viewer(state, record)) is not None and seat in yet_to_look(state, record):
            return replace(state, seen=(*state.seen, seat), shown=None)
        case own.Pause():
            return replace(state, paused=not state.paused)
        case Review():
            return replace(state, stage="review", at_round=len(match.past), at_move=0, shown=None, peeks=False)
        case own.New():
            return replace(state, stage="agree", shown=None)
    raise action.not_now()


def _jump_in(state: State, record: Record, seat: int | None, context: Context) -> State:
    offered = jump_in.offered(record, context)
    if seat is None and len(offered) > 1:
        return replace(state, asks_who=True)
    claimant = next((person for person in offered if seat in (None, person)), None)
    if claimant not in record.match.round.jumpers() or not (jump := jump_in.first_jump(record, context, claimant)):
        raise BadInput("match.cannot_jump")
    return _after(state, record, jump[1])


def _after(state: State, record: Record, move: str) -> State:
    after = played(record, move)
    shown = state.shown if after.match.turn == record.match.turn else None
    let_go = state.let_go and not any(step.lies for step in after.match.round.steps[-1:])
    return replace(state, record=after, shown=shown, let_go=let_go)
