"""What a page or a notebook can ask of the match screen, and the state that it starts from."""

from dataclasses import dataclass
from typing import Annotated

from kaarttafel.cards.chance import SEEDS
from kaarttafel.core.wire import AtMost
from kaarttafel.president import Match, Rules
from kaarttafel.president.rulebook.state import MAX_PLAYERS
from kaarttafel.table.president.group import Group
from kaarttafel.table.president.screens.match.play import bots_move
from kaarttafel.table.president.screens.match.state import PERSON, USUAL_BOT, Form, Player, Record, State
from kaarttafel.table.screen import Context
from kaarttafel.words import BadInput


@dataclass(frozen=True)
class Setup:
    """An empty setup starts on the form. With `open`, the screen starts by asking for a record to replay.

    If `play_at` names a page, playing on from an opened record moves there.

    A `record` is continued. Otherwise `rules` are dealt at once, and `seed`, `number` and `round` select a round of a
    simulated match. The reader has `seat`, unless they `watch`, and `bots` fills the other seats. Alternatively,
    `lineup` names `person` or a bot for each seat. `paused` makes the bots wait.
    """

    open: bool = False
    play_at: str = ""
    record: Record | None = None
    rules: Rules | None = None
    seed: Annotated[int, SEEDS] | None = None
    number: Annotated[int, SEEDS] = 0
    round: Annotated[int, range(1, 11)] = 1
    seat: int = 0
    bots: str = USUAL_BOT
    lineup: Annotated[tuple[str, ...], AtMost(MAX_PLAYERS)] = ()
    watch: bool = False
    paused: bool = False


def first_state(setup: Setup, context: Context) -> State:
    if setup.open or setup == Setup():
        return State("review" if setup.open else "agree")
    match = setup.record.match if setup.record else _dealt(setup, context)
    seats = range(match.rules.players)
    if setup.seat not in seats:
        raise BadInput("documents.out_of_range", key="seat", value=setup.seat, low=0, high=seats[-1])
    kinds = setup.lineup or [PERSON if seat == setup.seat and not setup.watch else setup.bots for seat in seats]
    if len(kinds) != len(seats):
        raise BadInput("match.one_for_each_seat", count=len(kinds), players=len(seats))
    lineup = tuple(_player(kinds[match.seating.index(number)], context) for number in seats)
    plan = Form(lineup=lineup)
    return State("play", plan, Record(match=match, lineup=lineup), paused=setup.paused, group=Group(match.rules))


def _player(kind: str, context: Context) -> Player:
    """A user's own bot is stored as the usual bot with its name, so the record also opens without that function."""
    return Player(USUAL_BOT, kind) if kind in context.host.own_bots else Player(kind)


def _dealt(setup: Setup, context: Context) -> Match:
    seed = context.seed if setup.seed is None else setup.seed
    rules = setup.rules or Rules(players=len(setup.lineup) or Rules().players)
    match = Match.start(rules, seed, rounds=setup.round - 1 + Form().rounds, number=setup.number)
    for _ in range(setup.round - 1):
        while not match.round.over:
            match = match.play(bots_move(match, _player(setup.bots, context), context))
        match = match.next_round()
    return match
