"""Jumping in out of turn. It is not a race: the table waits for every person who might want to."""

from kaarttafel.president import Round, bot_jump
from kaarttafel.president.notation import read_move
from kaarttafel.president.refusals import symbols
from kaarttafel.president.rulebook import possibilities
from kaarttafel.table.actions import Show
from kaarttafel.table.blocks import Blocks, Button, Buttons
from kaarttafel.table.president.screens.match.actions import JumpIn, LetGo
from kaarttafel.table.president.screens.match.state import Record
from kaarttafel.table.screen import Context
from kaarttafel.words import say


def first_jump(record: Record, context: Context, claimant: int | None = None) -> tuple[int, str] | None:
    """The seat and move of whoever jumps in now: the first in line among the willing bots and the `claimant`."""
    match, game, host = record.match, record.match.round, context.host
    for seat in game.jumpers():
        player = record.player(match.seating[seat])
        if seat == claimant:
            return seat, _jump_of(game, seat)
        if seat in record.people:
            if seat == game.turn and claimant is None:
                return None
        elif player.name not in host.own_bots:
            number = len(match.past)
            move = bot_jump(
                game, seat, player.kind, seed=match.seed, match=match.number, number=number, workers=host.workers
            )
            if move:
                return seat, move
    return None


def _jump_of(game: Round, seat: int) -> str:
    """The seat's jump-in move. It includes any last-card call, since a shared screen hides the hand at that moment."""
    top = next(step for step in reversed(game.steps) if step.lies)
    ranks = {(meant or card)[0] for card, meant in zip(top.cards, top.stand_for, strict=True)}
    held = [card for card in game.hand(seat) if card[0] in ranks]
    # In turn, a large hand has thousands of legal plays, so only the sets of the rank on top are tried.
    moves = game.jump_ins(seat) or [" ".join(held[:size]) for size in range(1, len(held) + 1)]
    called = (move + "!" * game.needs_call(move) for move in moves if not game.refusal(move))
    return next(move for move in called if "jump_in" in game.play(move).steps[-1].effects)


def _on_top(game: Round) -> int | None:
    """The seat whose play can be jumped in on, if any."""
    if not possibilities.can_jump_in(game.rules.core) or game.over:
        return None
    return next((step.seat for step in reversed(game.view().trick) if step.lies), None)


def friends_offered(record: Record) -> list[int]:
    """The people who may try to jump in on a shared screen. This ignores their cards, so that it reveals none."""
    game = record.match.round
    if not record.is_shared or (top := _on_top(game)) is None:
        return []
    return [seat for seat in record.people if seat != top and not game.places[seat]]


def offered(record: Record, context: Context) -> list[int]:
    """The seats of the people who get the button to jump in."""
    if record.is_shared or _on_top(record.match.round) is None:
        return friends_offered(record)
    return [seat for seat in record.people if (jump := first_jump(record, context, seat)) and jump[0] == seat]


def ask_who(record: Record, seats: list[int], context: Context) -> tuple[str, Blocks]:
    names, lang = record.company(context).names, context.lang
    people = [Button(JumpIn(seat), names[seat], guarded=True) for seat in seats]
    return say("match.who_jumps", lang), [Buttons([*people, Button(Show(), say("president_table.cancel", lang))])]


def with_offer(record: Record, prompt: str, controls: Blocks, lang: str, *, waits: bool) -> tuple[str, Blocks]:
    """Add the jump-in button to the prompt and controls. If the table `waits`, it replaces the other buttons."""
    hand = [block for block in controls if not isinstance(block, Buttons)]
    usual = [button for block in controls if isinstance(block, Buttons) for button in block.buttons]
    jump = Button(JumpIn(), say("match.jump_in", lang))
    go_on, question = "nobody_jumps", say("match.anyone_jumps", lang)
    if len(record.people) == 1:
        cards = symbols(read_move(_jump_of(record.match.round, record.people[0])).cards)
        go_on, question = "let_go", say("match.you_can_jump", lang, cards=cards)
        prompt = f"{prompt} {question}".strip()
    if waits:
        let_go = Button(LetGo(), say(f"match.{go_on}", lang), primary=True, guarded=True)
        return question, [*hand, Buttons([let_go, jump])]
    return prompt, [*hand, Buttons([*usual, jump])]
