"""Every hand that a deck can make without going bust, whatever the order of its cards."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kaarttafel.thirty_one import scoring

Array = NDArray[Any]
NOWHERE = -1
# Scores by total alone, without the special ranks of 14 and 2-2.
_TOTALS_ONLY = {"twos_are_fourteen": False, "fourteen_is_special": False}


class Lattice(NamedTuple):
    """A table of hands, with a column for each kind of card. Each hand comes before all that it can grow into."""

    held: Array
    after: Array
    """The hand that one more card makes, or `NOWHERE` if it busts or the deck has none left."""
    size: Array
    score: Array
    soft: Array
    """Whether the hand can also count lower, as with an ace of 11."""
    total_score: Array
    """The score of the best total alone, as someone reads the dealer's open cards."""
    ways: Array
    """In how many ways the deck's cards give this hand in one given order of kinds."""
    by_kind: Array
    """`held` transposed, as bytes, which makes `fitting` quick."""

    def fitting(self, supply: Array) -> Array:
        """Which hands can be made from this many cards of each kind."""
        return np.asarray((self.by_kind <= supply.astype(np.int8)[:, None]).all(axis=0))


@lru_cache(maxsize=4)
def lattice(rules: scoring.Scoring, deck: tuple[int, ...]) -> Lattice:
    held, pips, ways = np.zeros((1, 0), np.int64), np.zeros(1, np.int64), np.ones(1)
    for value, supply in enumerate(deck, 1):
        hands, counts = np.nonzero(pips[:, None] + value * np.arange(supply + 1) <= scoring.TARGET)
        held, pips = np.column_stack([held[hands], counts]), pips[hands] + value * counts
        ways = ways[hands] * falling(supply)[counts]

    size = held.sum(axis=1)
    shapes, shape = np.unique((pips * 32 + held[:, 0]) * 32 + size, return_inverse=True)
    numbers = [(int(code) >> 10, int(code) >> 5 & 31, int(code) & 31) for code in shapes]
    score = np.array([scoring.score(rules, *hand) for hand in numbers])[shape]
    total_score = np.array([scoring.score(rules._replace(**_TOTALS_ONLY), *hand) for hand in numbers])[shape]
    soft = np.array(
        [scoring.total_of(scoring.score(rules, *hand)) > scoring.lowest_total(rules, *hand[:2]) for hand in numbers]
    )[shape]

    kept = np.flatnonzero((score != scoring.BUST) | (size == 0))
    held = held[kept]
    facts = size[kept], score[kept], soft[kept], total_score[kept], ways[kept]
    return Lattice(held, _successors(held), *facts, np.ascontiguousarray(held.T, np.int8))


def _successors(held: Array) -> Array:
    one_more = 32 ** np.arange(held.shape[1], dtype=np.int64)
    codes = held @ one_more
    order = np.argsort(codes)
    wanted = codes[:, None] + one_more
    found = order[np.searchsorted(codes[order], wanted).clip(max=len(codes) - 1)]
    return np.where(codes[found] == wanted, found, NOWHERE)


def falling(count: int) -> Array:
    """The falling factorials of `count`: item k is the number of ways to draw k of these cards, in order."""
    return np.cumprod([1.0, *range(count, 0, -1)])
