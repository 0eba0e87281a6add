"""What may be seen of a match. Every view of it gets its cards from here."""

from dataclasses import dataclass, replace

from kaarttafel.president import Round, View
from kaarttafel.table.screens.match import jumping
from kaarttafel.table.screens.match.state import Record, State


@dataclass(frozen=True)
class Sight:
    """The round from one seat, and the hands that lie face up for everybody, by seat."""

    view: View
    open_hands: dict[int, tuple[str, ...]]


def viewer(state: State, record: Record) -> int | None:
    """The seat whose hand is on the screen: a lone person's, or that of whoever has asked for it.

    They may ask on their turn, or when they are `to_look`.
    """
    people, turn = record.people, record.match.round.turn
    if len(people) == 1:
        return people[0]
    allowed = [seat for seat in people if seat == turn or seat in to_look(state, record)]
    return next((seat for seat in allowed if record.match.seating[seat] == state.shown), None)


def to_look(state: State, record: Record) -> list[int]:
    """The friends who may be asked to jump in, but have not seen their cards yet."""
    return [seat for seat in jumping.friends_offered(record) if seat not in state.seen]


def is_running(record: Record, round_index: int) -> bool:
    return round_index == len(record.match.past) and not record.match.round.over


def is_secret(record: Record, round_index: int) -> bool:
    """Whether this is a round that several people are still playing."""
    return record.is_shared and is_running(record, round_index)


def is_withheld(record: Record, round_index: int, *, peeks: bool) -> bool:
    """Whether this is a round that a lone person is still playing, and they have not asked for the bots' cards."""
    return len(record.people) == 1 and is_running(record, round_index) and not peeks


def in_play(record: Record, seat: int | None) -> Sight:
    """Whoever watches only bots sees the hand of the one to move."""
    game = record.match.round
    watched = [] if record.people or game.turn is None else [game.turn]
    return Sight(game.view(seat), {watched_seat: game.hand(watched_seat) for watched_seat in watched})


def looking_back(record: Record, round_index: int, game: Round, *, peeks: bool) -> Sight:
    """`game` is a position in that round. All its cards lie open once it is over.

    Until then friends see none, and a lone player only their own, unless they ask for more.
    """
    if is_secret(record, round_index):
        return Sight(game.view(None), {})
    if is_withheld(record, round_index, peeks=peeks):
        (seat,) = record.people
        return Sight(game.view(seat), {seat: game.hand(seat)} if game.hand(seat) else {})
    hands = {seat: game.hand(seat) for seat in range(game.rules.players) if game.hand(seat)}
    return Sight(replace(game.view(None), gifts=game.gifts), hands)
