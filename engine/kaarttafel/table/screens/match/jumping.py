"""Jumping in without a race against the clock: the table waits for whoever may want to."""

from kaarttafel.president import Round, bot_jump
from kaarttafel.president.notation import read_move
from kaarttafel.president.refusals import symbols
from kaarttafel.table.actions import Show
from kaarttafel.table.blocks import Blocks, Button, Buttons
from kaarttafel.table.screen import Context
from kaarttafel.table.screens.match.actions import JumpIn, LetGo
from kaarttafel.table.screens.match.state import Record
from kaarttafel.words import say


def first_jump(record: Record, context: Context, claimant: int | None = None) -> tuple[int, str] | None:
    """The seat and the move of whoever jumps in now: the first in line of the bots who want to and this person."""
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
                game, seat, player.kind, seed=match.seed, match=match.number, number=number, lend=host.run_job
            )
            if move:
                return seat, move
    return None


def _jump_of(game: Round, seat: int) -> str:
    """The button also calls the last card, since nobody on a shared screen sees their hand at that moment."""
    top = next(step for step in reversed(game.steps) if step.lies)
    ranks = {(meant or card)[0] for card, meant in zip(top.cards, top.stand_for, strict=True)}
    held = [card for card in game.hand(seat) if card[0] in ranks]
    # In turn, a large hand has thousands of legal plays, so only the sets of the rank on top are tried.
    moves = game.jump_ins(seat) or [" ".join(held[:size]) for size in range(1, len(held) + 1)]
    called = (move + "!" * game.needs_call(move) for move in moves if not game.refusal(move))
    return next(move for move in called if "jump_in" in game.play(move).steps[-1].effects)


def _on_top(game: Round) -> int | None:
    """The seat whose play can be jumped in on, if any."""
    if not game.rules.jump_in or game.over:
        return None
    return next((step.seat for step in reversed(game.view().trick) if step.lies), None)


def friends_offered(record: Record) -> list[int]:
    """Where several share the screen, who gets the button may not depend on anybody's cards."""
    game = record.match.round
    if not record.is_shared or (top := _on_top(game)) is None:
        return []
    return [seat for seat in record.people if seat != top and not game.places[seat]]


def offered(record: Record, context: Context) -> list[int]:
    """The people who get the button."""
    if record.is_shared or _on_top(record.match.round) is None:
        return friends_offered(record)
    return [seat for seat in record.people if (jump := first_jump(record, context, seat)) and jump[0] == seat]


def ask_who(record: Record, seats: list[int], context: Context) -> tuple[str, Blocks]:
    names, lang = record.company(context).names, context.lang
    people = [Button(JumpIn(seat), names[seat], guarded=True) for seat in seats]
    return say("match.who_jumps", lang), [Buttons([*people, Button(Show(), say("president_table.cancel", lang))])]


def with_offer(record: Record, prompt: str, controls: Blocks, lang: str, *, waits: bool) -> tuple[str, Blocks]:
    """The prompt and the controls with the button added. While the table `waits`, the choice is all there is."""
    hand = [block for block in controls if not isinstance(block, Buttons)]
    usual = [button for block in controls if isinstance(block, Buttons) for button in block.buttons]
    jump, go_on, question = (
        Button(JumpIn(), say("match.jump_in", lang)),
        "nobody_jumps",
        say("match.anyone_jumps", lang),
    )
    if len(record.people) == 1:
        cards = symbols(read_move(_jump_of(record.match.round, record.people[0])).cards)
        go_on, question = "let_go", say("match.you_can_jump", lang, cards=cards)
        prompt = f"{prompt} {question}".strip()
    if waits:
        return question, [
            *hand,
            Buttons([Button(LetGo(), say(f"match.{go_on}", lang), primary=True, guarded=True), jump]),
        ]
    return prompt, [*hand, Buttons([*usual, jump])]
