"""Everything that the player can see of the dealer's finished hand, and how likely it is.

An *observation* is a set of open cards, with the kinds that the hidden card can then be. Different orders of the open
cards count as one observation if they allow the same hidden cards.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kaarttafel.analysis.thirty_one.exact_edge.lattice import NOWHERE, Array, Lattice, falling, lattice
from kaarttafel.thirty_one import scoring

_KIND_BITS = 1 << np.arange(10)
_ANY_KIND = (1 << 10) - 1


class DealerOutcomes(NamedTuple):
    """One row for each observation, apart from `finals`."""

    hand: Array
    """The open cards, as a row of the lattice."""
    hidden: Array
    """For each kind, how likely one such card is to be the hidden one; all 0 if every card is open."""
    weight: Array
    """The chance of the observation together with one given first card, by kind, and one hidden card of weight 1."""
    finals: Array
    """The chance of each first card of the player together with each final score of the dealer."""


@lru_cache(maxsize=4)
def outcomes_of(rules: scoring.Scoring, deck: tuple[int, ...], stands_on: int, hides: str) -> DealerOutcomes:
    hands, cards = lattice(rules, deck), sum(deck)
    stops = np.array([scoring.stops(score, stands_on) for score in range(scoring.SCORES)])[hands.score]
    # The empty hand is no bust, and a dealer who has taken the last card must stop.
    stops = (stops & (hands.size > 0)) | (hands.size >= cards - 1)
    shows = np.array([scoring.must_show(score) or hides == "none" for score in range(scoring.SCORES)])[hands.score]
    hides_with = _kinds_that_lead_to(hands, stops & ~shows)

    reached, _, orders = _walk(hands, np.where(stops, 0, _ANY_KIND))
    ended = stops[reached]
    in_play = ended & shows[reached] & (hands.score[reached] != scoring.THIRTY_ONE)
    if hides == "first":
        shown, possible, shown_orders = _walk(hands, _kinds_that_lead_to(hands, ~stops))
    else:
        shown, possible, shown_orders = reached[~ended], np.full((~ended).sum(), _ANY_KIND), orders[~ended]
    shown, hidden, shown_orders = _merge(shown, possible & hides_with[shown], shown_orders)

    hand = np.concatenate([shown, reached[in_play]])
    hidden = np.concatenate([hidden, np.zeros(in_play.sum(), np.int64)])
    dealt = hands.size[hand] + (hidden > 0) + 1
    weight = np.concatenate([shown_orders, orders[in_play]]) * hands.ways[hand] / falling(cards)[dealt]
    # The solver takes rows in batches. Similar rows share a batch, so it can skip the hands that none of them allows.
    order = np.lexsort(hands.held[hand].T[::-1])
    kinds, by_first = hidden[order, None] & _KIND_BITS > 0, np.broadcast_to(weight[order, None], (len(order), 10))
    return DealerOutcomes(hand[order], kinds, by_first, _finals(hands, deck, reached, orders, stops))


def _kinds_that_lead_to(hands: Lattice, wanted: Array) -> Array:
    bits: Array = ((hands.after != NOWHERE) & wanted[hands.after]) @ _KIND_BITS
    return bits


def _walk(hands: Lattice, draws_on_with: Array) -> tuple[Array, Array, Array]:
    """Each hand that the dealer can reach, the hidden kinds that allow it, and the number of orders that lead to it."""
    hand, possible, orders = np.zeros(1, np.int64), np.full(1, _ANY_KIND), np.ones(1)
    steps = []
    while len(hand):
        steps.append((hand, possible, orders))
        rows, kinds = np.nonzero(hands.after[hand] != NOWHERE)
        hand, possible, orders = _merge(
            hands.after[hand[rows], kinds], (possible & draws_on_with[hand])[rows], orders[rows]
        )
    hand, possible, orders = (np.concatenate(column) for column in zip(*steps, strict=True))
    return hand, possible, orders


def _merge(hand: Array, possible: Array, orders: Array) -> tuple[Array, Array, Array]:
    """Add up equal rows, and drop those that no hidden card allows."""
    kept = possible > 0
    codes, same = np.unique(hand[kept] << 10 | possible[kept], return_inverse=True)
    return codes >> 10, codes & _ANY_KIND, np.bincount(same, orders[kept], len(codes))


def _finals(hands: Lattice, deck: tuple[int, ...], reached: Array, orders: Array, stops: Array) -> Array:
    cards, size, ended = sum(deck), hands.size[reached], stops[reached]
    left = np.array(deck) - hands.held[reached]
    # Hands of the whole deck leave the player no first card, and have no chance.
    chance = (orders * hands.ways[reached] / falling(cards)[np.minimum(size + 1, cards)])[:, None] * left
    finals = np.zeros((scoring.SCORES, 10))
    np.add.at(finals, hands.score[reached[ended]], chance[ended])
    busts = hands.after[reached[~ended]] == NOWHERE
    busting = (left[~ended] * busts).sum(axis=1)[:, None] - busts
    finals[scoring.BUST] = (chance[~ended] * busting / (cards - 1 - size[~ended])[:, None]).sum(axis=0)
    return finals.T
