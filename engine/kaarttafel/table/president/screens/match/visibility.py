"""Which cards of a match may be shown. Every view of a match gets its cards from here."""

from dataclasses import dataclass, replace

from kaarttafel.president import Round, View
from kaarttafel.table.president.screens.match import jump_in
from kaarttafel.table.president.screens.match.state import Record, State


@dataclass(frozen=True)
class Visible:
    """The round as one seat sees it, and the hands that are shown face up, by seat."""

    view: View
    open_hands: dict[int, tuple[str, ...]]


def viewer(state: State, record: Record) -> int | None:
    """The seat whose hand is shown: the only person's, or on a shared screen that of the friend who asked for it.

    A friend may ask on their turn, or while they are in `yet_to_look`.
    """
    people, turn = record.people, record.match.round.turn
    if len(people) == 1:
        return people[0]
    allowed = [seat for seat in people if seat == turn or seat in yet_to_look(state, record)]
    return next((seat for seat in allowed if record.match.seating[seat] == state.shown), None)


def yet_to_look(state: State, record: Record) -> list[int]:
    """The friends who may be asked to jump in, but have not seen their cards yet."""
    return [seat for seat in jump_in.friends_offered(record) if seat not in state.seen]


def is_running(record: Record, round_index: int) -> bool:
    return round_index == len(record.match.past) and not record.match.round.over


def is_secret(record: Record, round_index: int) -> bool:
    """Whether this is a round that several people are still playing."""
    return record.is_shared and is_running(record, round_index)


def is_withheld(record: Record, round_index: int, *, peeks: bool) -> bool:
    """Whether the bots' cards stay hidden: a lone person is still playing this round, and has not asked to peek."""
    return len(record.people) == 1 and is_running(record, round_index) and not peeks


def in_play(record: Record, seat: int | None) -> Visible:
    """What is visible during play. If only bots play, the hand of the bot to move is face up."""
    game = record.match.round
    watched = [] if record.people or game.turn is None else [game.turn]
    return Visible(game.view(seat), {watched_seat: game.hand(watched_seat) for watched_seat in watched})


def looking_back(record: Record, round_index: int, game: Round, *, peeks: bool) -> Visible:
    """What is visible when replaying `game`, a position in that round. A finished round shows all cards.

    In an unfinished round friends see no hands, and a lone player sees only their own unless they ask to peek.
    """
    if is_secret(record, round_index):
        return Visible(game.view(None), {})
    if is_withheld(record, round_index, peeks=peeks):
        (seat,) = record.people
        return Visible(game.view(seat), {seat: game.hand(seat)} if game.hand(seat) else {})
    hands = {seat: game.hand(seat) for seat in range(game.rules.players) if game.hand(seat)}
    return Visible(replace(game.view(None), gifts=game.gifts), hands)
