"""The dealer's game tree: every hand, where each card leads, and what the player observes if the dealer stops."""

from typing import NamedTuple

import numpy as np

from kaarttafel.analysis.compiler.arguments import Floats, Indices, Ints
from kaarttafel.analysis.thirty_one.exact_edge.lattice import NOWHERE, Array, Lattice
from kaarttafel.thirty_one import scoring

# What lies face down: one of the ten kinds, or nothing because a 14 is shown.
NOTHING = 10
SLOTS = 11
_KINDS = np.arange(10)
_SHOWS = np.array([scoring.must_show(score) for score in range(scoring.SCORES)])


class Tree(NamedTuple):
    """The tree as flat arrays. A node is a hand, and comes before its descendants.

    The moves of node n are `moves_from[n]` up to `moves_from[n + 1]`, and likewise its cards. An *ending* is an
    observation together with its hidden card, whose kind is its *slot*.
    """

    moves_from: Indices
    ending: Ints
    """For each move `observation * SLOTS + hidden`, or `NOWHERE` for a draw."""
    cards_from: Indices
    leads_to: Indices
    chance: Floats
    busts: Floats
    """For each node, the chance that a draw busts. One that makes 31 wins the player nothing, and is left out."""


class DealerSide(NamedTuple):
    """The tree, with what its nodes and observations stand for."""

    tree: Tree
    hand: Array
    """The hand of each node, as a row of the lattice."""
    mark: Array
    shown: Array
    """The open cards of each observation, as a row of the lattice."""
    told: Array
    """The mark that each observation gives away, or `NOTHING` for a last card that is hidden."""
    possible: Array
    """Which slots of each observation the dealer can end in."""

    @property
    def node(self) -> Array:
        """The node of each move."""
        return np.repeat(np.arange(len(self.hand)), np.diff(self.tree.moves_from))


def dealer_side(hands: Lattice, deck: tuple[int, ...], first: int | None, without: str = "") -> DealerSide:
    """The tree of a dealer who has seen that the player's first card is of kind `first`, unless that is None.

    `without` takes one freedom away. Without `choosing`, the dealer hides the first card. Without `sorting`, the player
    sees which card came last. In both cases a node is a hand together with that card, its *mark*.
    """
    left = np.array(deck) - hands.held - (first == _KINDS)
    in_deck = left.sum(axis=1) - (first is None)
    marks = hands.held > 0 if without in ("choosing", "sorting") else np.tile(_KINDS == 0, (len(left), 1))
    marks[0, 0] = True
    playing = (left >= 0).all(axis=1) & (in_deck >= 0) & (hands.score != scoring.THIRTY_ONE)
    hand, mark = np.nonzero(marks & playing[:, None])
    node_of = np.full(marks.shape, NOWHERE)
    node_of[hand, mark] = np.arange(len(hand))

    after, may_draw = hands.after[hand], in_deck[hand] > 0
    takes_mark = ((without == "sorting") | ((without == "choosing") & (hand == 0)))[:, None]
    leads_to = np.where(after == NOWHERE, NOWHERE, node_of[after, np.where(takes_mark, _KINDS, mark[:, None])])
    chance = may_draw[:, None] * left[hand] / left[hand].sum(axis=1, keepdims=True).clip(min=1)
    goes_on = (leads_to != NOWHERE) & (chance > 0)

    node, hidden, told = _stops(hands, hand, mark, without)
    shown = np.where(hidden == NOTHING, hand[node], _before(hands)[hand[node], hidden % NOTHING])
    codes, observation = np.unique((shown * SLOTS + told) * 2 + (hidden == NOTHING), return_inverse=True)
    possible = np.zeros((len(codes), SLOTS), bool)
    possible[observation, hidden] = True

    owner = np.concatenate([np.flatnonzero(may_draw), node])
    ending = np.concatenate([np.full(may_draw.sum(), NOWHERE), observation * SLOTS + hidden])
    tree = Tree(
        moves_from=_starts(np.bincount(owner, minlength=len(hand))),
        ending=ending[np.argsort(owner, kind="stable")],
        cards_from=_starts(goes_on.sum(axis=1)),
        leads_to=leads_to[goes_on].astype(np.uint32),
        chance=chance[goes_on],
        busts=(chance * (after == NOWHERE)).sum(axis=1),
    )
    return DealerSide(tree, hand, mark, codes // (2 * SLOTS), codes // 2 % SLOTS, possible)


def _stops(hands: Lattice, hand: Array, mark: Array, without: str) -> tuple[Array, Array, Array]:
    """Each way to stop: its node, what it hides, and what the order of the cards tells."""
    shows = _SHOWS[hands.score[hand]] & (hand > 0)
    held, is_marked = hands.held[hand] * ~shows[:, None], mark[:, None] == _KINDS
    if without == "choosing":
        held = held * is_marked
    if without != "sorting":
        node, hidden = np.nonzero(np.column_stack([held > 0, shows]))
        # A 14 lies open, so its mark gives nothing away, and no two moves share an ending.
        return node, hidden, mark[node] * (hidden == NOTHING)
    last = np.flatnonzero((held * is_marked).any(axis=1))
    node, hidden = np.nonzero(np.column_stack([held - is_marked > 0, shows]))
    return np.r_[node, last], np.r_[hidden, mark[last]], np.r_[mark[node], np.full(len(last), NOTHING)]


def _before(hands: Lattice) -> Array:
    """The hand that is left without one card of each kind."""
    before = np.full(hands.after.shape, NOWHERE)
    hand, kind = np.nonzero(hands.after != NOWHERE)
    before[hands.after[hand, kind], kind] = hand
    return before


def _starts(counts: Array) -> Array:
    return np.asarray(np.r_[0, np.cumsum(counts)], np.uint32)
