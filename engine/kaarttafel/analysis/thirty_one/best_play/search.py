"""Finding an equilibrium by column generation.

Both sides learn with CFR, the player over a limited set of plans. After each round, the player's best responses join
that set.
"""

import math
from typing import NamedTuple

import numpy as np

from kaarttafel.analysis.thirty_one.best_play import walks
from kaarttafel.analysis.thirty_one.best_play.duel import Duel, chips
from kaarttafel.analysis.thirty_one.best_play.tree import SLOTS
from kaarttafel.analysis.thirty_one.best_play.walks import Learner
from kaarttafel.analysis.thirty_one.exact_edge.lattice import Array
from kaarttafel.core.steps import Steps
from kaarttafel.thirty_one.best_play.strategies import DOUBT, SURE, WHOLE

# The bracket that is good enough, in chips per chip bet. After `MOST_ROUNDS` it may be wider, but still holds.
WIDTH = 0.000_15
MOST_ROUNDS = 80
# A move or a plan with a smaller share is noise of the learning, and a coach should not mention it.
LEAST_SHARE = 0.004


class Plans(NamedTuple):
    """The player's plans, sorted by information set. Each of those has at least one."""

    infoset: Array
    belief: Array
    worth: Array
    share: Array
    regret: Array

    def take(self, which: Array) -> "Plans":
        return Plans(*(column[which] for column in self))


class Equilibrium(NamedTuple):
    """Both strategies, and the proved bounds `low` and `high` of the player's value."""

    low: float
    high: float
    dealer: Array
    """The share of each move."""
    wins: Array
    """The player's chance of winning after each move."""
    plans: Plans


def search(duel: Duel, width: float = WIDTH) -> Steps[Equilibrium]:
    infosets, moves = len(duel.observation), len(duel.node)
    plans = _plans(duel, np.arange(infosets), np.zeros((infosets, 10)))._replace(share=np.ones(infosets))
    dealer = Learner(_normalised(np.ones(moves), duel.node), np.zeros(moves), np.zeros(moves))
    yield (done := 0.0)
    for number in range(1, MOST_ROUNDS + 1):
        mix = _rounded(_learn(duel, dealer, plans, min(5 + 2 * number**2, 400)), plans.infoset)
        low, wins = duel.against_player(plans.infoset, plans.worth * mix[:, None])
        # On a hand that the dealer hardly ever holds nothing was learnt, and the best reply will do.
        share = _rounded(dealer.usage / dealer.usage[0] + 1e-9 * duel.pure_strategy(wins), duel.node)
        estimate, better = _better_plans(duel, plans, share, width)
        gap = chips(estimate) - chips(low)
        if gap <= width or number == MOST_ROUNDS:
            high = duel.against_dealer(share)
            if chips(high) - chips(low) <= width or number == MOST_ROUNDS:
                break
        both = Plans(*map(np.concatenate, zip(plans.take((mix > 0) | (plans.share > 0)), better, strict=True)))
        plans = both.take(np.argsort(both.infoset, kind="stable"))
        yield (done := max(done, min(0.99, math.sqrt(width / max(gap, width)))))
    return Equilibrium(chips(low), chips(high), share, wins, plans._replace(share=mix).take(mix > 0))


def _plans(duel: Duel, infosets: Array, belief: Array) -> Plans:
    """Beliefs are rounded first, so that the plan that is stored is exactly the plan that was weighed."""
    belief = np.rint(SURE * belief).astype(np.int64)
    weights = belief + DOUBT
    worth = duel.worth(infosets, weights / weights.max(axis=1, keepdims=True))
    return Plans(infosets, belief, worth, np.zeros(len(infosets)), np.zeros(len(infosets)))


def _learn(duel: Duel, dealer: Learner, plans: Plans, steps: int) -> Array:
    """Continue CFR for so many steps, and give the usage of each plan."""
    counts = np.bincount(plans.infoset)
    picked = counts[plans.infoset] > 1
    player = Learner(plans.share[picked], plans.regret[picked], np.zeros(picked.sum()))
    starts = np.r_[0, np.cumsum(counts[counts > 1])].astype(np.uint32)
    fixed = duel.by_ending(plans.infoset[~picked], plans.worth[~picked])
    dealer.usage[:] = 0
    sizes = *[len(duel.tree.busts)] * 3, len(fixed), len(fixed), len(duel.node), len(player.share) + SLOTS + 2
    scratch, observations = walks.Scratch(*map(np.zeros, sizes)), duel.observation[counts > 1]
    walks.learn(duel.tree, dealer, player, starts, observations, plans.worth[picked], fixed, steps, scratch)
    usage = np.ones(len(picked))
    plans.share[picked], plans.regret[picked], usage[picked] = player
    return usage


def _better_plans(duel: Duel, plans: Plans, share: Array, width: float) -> tuple[float, Plans]:
    """An estimate of what the best response to this dealer wins, and those of its plans that gain enough to add."""
    busts, ends = duel.play(share)
    so_far = np.zeros(len(ends))
    np.maximum.at(so_far, plans.infoset, (plans.worth * ends[plans.infoset]).sum(axis=1))
    # The rarest infosets and the smallest gains are left alone, as long as they add up to a small part of the width.
    infosets = np.flatnonzero(all_but_smallest(duel.met(ends), width))
    replies = _plans(duel, infosets, duel.belief(ends, infosets))
    gain = ((replies.worth * ends[infosets]).sum(axis=1) - so_far[infosets]).clip(min=0)
    return busts + so_far.sum() + gain.sum(), replies.take(all_but_smallest(gain, max(width / 25, gain.sum() / 20)))


def all_but_smallest(amounts: Array, allowance: float) -> Array:
    """A mask that leaves out the smallest amounts, as many as together stay within the allowance."""
    order = np.argsort(amounts, kind="stable")
    chosen = np.empty(len(amounts), bool)
    chosen[order] = np.cumsum(amounts[order]) > allowance
    return chosen


def _normalised(amounts: Array, owner: Array) -> Array:
    return np.asarray(amounts / np.bincount(owner, amounts)[owner])


def _rounded(usage: Array, owner: Array) -> Array:
    """Probabilities that are multiples of 1/`WHOLE`, and add up to 1 for each owner."""
    shares = _normalised(usage, owner)
    so_far = np.rint(WHOLE * np.cumsum(_normalised(shares * (shares >= LEAST_SHARE), owner)))
    return np.asarray(np.diff(so_far, prepend=0) / WHOLE)
