"""Asking workers for evenings, and what is measured on them. This needs the standard library alone."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from kaarttafel.analysis import stored
from kaarttafel.analysis.thirty_one.best_play.cases import solutions_of
from kaarttafel.analysis.thirty_one.evening.side import Piece, Side
from kaarttafel.core import intervals
from kaarttafel.core.intervals import Difference, Estimate
from kaarttafel.core.jobs import Job, Workers
from kaarttafel.core.steps import Steps
from kaarttafel.thirty_one.hands import KINDS, score_name

TOPIC = "evening"
MOMENTS = 20
# The usual size of a simulation.
HANDS, EVENINGS = 50, 2000
COLUMNS = (
    *("evening", "hand", "seat", "place", "first_card", "bet", "depth", "cards", "score", "dealer_score"),
    *("result", "chips"),
)


class Evening(NamedTuple):
    """A place in the playing order counts from the dealer, who has 0."""

    hands: int
    first_dealer: int
    deals: int
    """How many dealers it had, one after another."""
    staked: int
    won: list[int]
    ran_out: list[int]
    won_by_place: list[int]
    hands_by_place: list[int]
    chips: list[int]
    """Those of seat 0, at the start and after each of `MOMENTS` equal parts of the evening."""
    known_after: int
    """After how many hands a perfect memory knows the next card; 0 if it never does."""


PLAY = Job("evening.play", Piece, list[Evening])
ROWS = Job("evening.rows", Piece, list[list[int]])

# Each measure is a ratio of two sums over the evenings. One with a number after a dot is for that seat or place.
MEASURES: dict[str, Callable[[Evening, int], tuple[float, float]]] = {
    "dealer": lambda one, _: (100 * one.won_by_place[0], one.hands),
    "player": lambda one, _: (-100 * one.won_by_place[0], sum(one.hands_by_place[1:])),
    "per_chip": lambda one, _: (-100 * one.won_by_place[0], one.staked),
    "seat": lambda one, seat: (100 * one.won[seat], one.hands),
    "place": lambda one, place: (100 * one.won_by_place[place], one.hands_by_place[place]),
    "first_dealer": lambda one, _: (one.won[one.first_dealer], 1),
    "reign": lambda one, _: (one.hands, one.deals),
    "swing": lambda one, _: (sum(map(abs, one.won)), len(one.won)),
    "broke": lambda one, _: (sum(one.ran_out), len(one.won)),
    "seat_broke": lambda one, seat: (one.ran_out[seat], 1),
    "others_broke": lambda one, _: (sum(one.ran_out[1:]), len(one.won) - 1),
    "first_dealer_broke": lambda one, _: (one.ran_out[one.first_dealer], 1),
}
BY_SEAT = ("seat", "place", "seat_broke")
SHARES = ("broke", "seat_broke", "others_broke", "first_dealer_broke")


def measures(players: int) -> list[str]:
    parts = ([f"{name}.{seat}" for seat in range(players)] if name in BY_SEAT else [name] for name in MEASURES)
    return [name for names in parts for name in names]


def _terms(measure: str, played: Sequence[Evening]) -> list[tuple[float, float]]:
    name, _, number = measure.partition(".")
    return [MEASURES[name](evening, int(number or 0)) for evening in played]


def estimate(measure: str, played: Sequence[Evening]) -> Estimate:
    return intervals.ratio(_terms(measure, played), is_share=measure.partition(".")[0] in SHARES)


def difference(measure: str, a: Sequence[Evening], b: Sequence[Evening], in_b: str = "") -> Difference:
    """Of evenings with the same shuffles. `in_b` is another measure to take on the second side."""
    return intervals.difference_of_ratios(_terms(measure, a), _terms(in_b or measure, b))


def solving(sides: Sequence[Side], workers: Workers) -> Steps[None]:
    """Solved here, side by side, every piece finds the bots' strategies in the cache."""
    for rules in dict.fromkeys(side.solved_for for side in sides if side.solved_for):
        yield from solutions_of(rules, workers)


def growing(sides: Sequence[Side], evenings: int, workers: Workers) -> Iterator[list[list[Evening]]]:
    """Ever more evenings, equally many of each side, until there are this many."""
    played: dict[Side, list[Evening]] = {side: [] for side in sides}
    pieces = sorted((piece for side in played for piece in side.pieces(evenings)), key=lambda piece: piece.first)
    # A piece with a user's bot compares equal to one with the built-in bot in its seat.
    kept = {one: found for one in pieces if not one.side.has_own_bots and (found := stored.find(TOPIC, PLAY, one))}
    with closing(workers.answers(PLAY, [piece for piece in pieces if piece not in kept])) as coming:
        for piece in pieces:
            while not (new := kept.get(piece) or next(coming)):
                yield _equally_many(played, sides)
            played[piece.side] += new
            if piece not in kept or piece is pieces[-1]:
                yield _equally_many(played, sides)


def _equally_many(played: dict[Side, list[Evening]], sides: Sequence[Side]) -> list[list[Evening]]:
    count = min(map(len, played.values()))
    return [played[side][:count] for side in sides]


def play(sides: Sequence[Side], evenings: int, workers: Workers) -> Steps[list[list[Evening]]]:
    for side in sides:
        side.pieces(evenings)
    yield from solving(sides, workers)
    for played in growing(sides, evenings, workers):
        yield len(played[0]) / evenings
    return played


def card_word(value: int) -> str | None:
    return KINDS[value - 1] if value else None


def written(row: Sequence[int]) -> list[object]:
    """A row of `ROWS`, with its cards and scores as text."""
    cells: dict[str, object] = dict(zip(COLUMNS, row, strict=True))
    scores = {name: score_name(row[COLUMNS.index(name)]) for name in ("score", "dealer_score")}
    cells |= scores | {"first_card": card_word(row[COLUMNS.index("first_card")])}
    return list((cells if cells["cards"] else cells | {"score": None}).values())
