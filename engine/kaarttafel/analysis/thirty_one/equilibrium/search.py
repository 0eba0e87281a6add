"""Finding both strategies: each side learns against the other, and the player gains the plans that are missing."""

import math
from typing import NamedTuple

import numpy as np

from kaarttafel.analysis.steps import Steps
from kaarttafel.analysis.thirty_one.equilibrium import walks
from kaarttafel.analysis.thirty_one.equilibrium.duel import Duel, chips
from kaarttafel.analysis.thirty_one.equilibrium.walks import Learner
from kaarttafel.analysis.thirty_one.lattice import Array
from kaarttafel.thirty_one.strategies import DOUBT, SURE, WHOLE

# The bracket that is good enough, in chips per chip bet. After `MOST_ROUNDS` it is as wide as it is, and still a proof.
WIDTH = 0.000_15
MOST_ROUNDS = 80
# A move or a plan with a smaller share is noise of the learning, and a coach should not mention it.
LEAST_SHARE = 0.004


class Plans(NamedTuple):
    """The player's plans, in the order of their sights. Every sight has at least one."""

    sight: Array
    belief: Array
    worth: Array
    share: Array
    regret: Array

    def take(self, which: Array) -> "Plans":
        return Plans(*(column[which] for column in self))


class Found(NamedTuple):
    low: float
    high: float
    dealer: Array
    """The share of each move."""
    wins: Array
    """The player's chance of winning after each move."""
    plans: Plans


def search(duel: Duel, width: float = WIDTH) -> Steps[Found]:
    sights, moves = len(duel.showing), len(duel.node)
    plans = _plans(duel, np.arange(sights), np.zeros((sights, 10)))._replace(share=np.ones(sights))
    dealer = Learner(_normalised(np.ones(moves), duel.node), np.zeros(moves), np.zeros(moves))
    yield (done := 0.0)
    for number in range(1, MOST_ROUNDS + 1):
        mix = _rounded(_learn(duel, dealer, plans, min(5 + 2 * number**2, 400)), plans.sight)
        low, wins = duel.against_player(plans.sight, plans.worth * mix[:, None])
        # On a hand that the dealer hardly ever holds nothing was learnt, and the best reply will do.
        share = _rounded(dealer.usage / dealer.usage[0] + 1e-9 * duel.only(wins), duel.node)
        estimate, better = _better_plans(duel, plans, share, width)
        gap = chips(estimate) - chips(low)
        if gap <= width or number == MOST_ROUNDS:
            high = duel.against_dealer(share)
            if chips(high) - chips(low) <= width or number == MOST_ROUNDS:
                break
        both = Plans(*map(np.concatenate, zip(plans.take((mix > 0) | (plans.share > 0)), better, strict=True)))
        plans = both.take(np.argsort(both.sight, kind="stable"))
        yield (done := max(done, min(0.99, math.sqrt(width / max(gap, width)))))
    return Found(chips(low), chips(high), share, wins, plans._replace(share=mix).take(mix > 0))


def _plans(duel: Duel, sights: Array, belief: Array) -> Plans:
    """Beliefs are rounded first, so that the plan that is stored is exactly the plan that was weighed."""
    belief = np.rint(SURE * belief).astype(np.int64)
    weights = belief + DOUBT
    worth = duel.worth(sights, weights / weights.max(axis=1, keepdims=True))
    return Plans(sights, belief, worth, np.zeros(len(sights)), np.zeros(len(sights)))


def _learn(duel: Duel, dealer: Learner, plans: Plans, steps: int) -> Array:
    """Let both sides learn on from where they were, and give the usage of each plan."""
    counts = np.bincount(plans.sight)
    picked = counts[plans.sight] > 1
    player = Learner(plans.share[picked], plans.regret[picked], np.zeros(picked.sum()))
    starts = np.r_[0, np.cumsum(counts[counts > 1])].astype(np.uint32)
    fixed = duel.by_ending(plans.sight[~picked], plans.worth[~picked])
    dealer.usage[:] = 0
    walks.learn(duel.tree, dealer, player, starts, duel.showing[counts > 1], plans.worth[picked], fixed, steps)
    usage = np.ones(len(picked))
    plans.share[picked], plans.regret[picked], usage[picked] = player
    return usage


def _better_plans(duel: Duel, plans: Plans, share: Array, width: float) -> tuple[float, Plans]:
    """About what the best reply to this dealer wins, and those of its plans that are worth having."""
    busts, ends = duel.play(share)
    so_far = np.zeros(len(ends))
    np.maximum.at(so_far, plans.sight, (plans.worth * ends[plans.sight]).sum(axis=1))
    # The rarest sights and the smallest gains are left alone, as long as they add up to a small part of the width.
    sights = np.flatnonzero(beyond_the_least(duel.met(ends), width))
    replies = _plans(duel, sights, duel.belief(ends, sights))
    gain = ((replies.worth * ends[sights]).sum(axis=1) - so_far[sights]).clip(min=0)
    return busts + so_far.sum() + gain.sum(), replies.take(beyond_the_least(gain, max(width / 25, gain.sum() / 20)))


def beyond_the_least(amounts: Array, allowance: float) -> Array:
    """All but the smallest amounts, which together stay within the allowance."""
    order = np.argsort(amounts, kind="stable")
    chosen = np.empty(len(amounts), bool)
    chosen[order] = np.cumsum(amounts[order]) > allowance
    return chosen


def _normalised(amounts: Array, owner: Array) -> Array:
    return np.asarray(amounts / np.bincount(owner, amounts)[owner])


def _rounded(usage: Array, owner: Array) -> Array:
    """Each owner's shares, as whole parts of `WHOLE` that add up to it."""
    shares = _normalised(usage, owner)
    so_far = np.rint(WHOLE * np.cumsum(_normalised(shares * (shares >= LEAST_SHARE), owner)))
    return np.asarray(np.diff(so_far, prepend=0) / WHOLE)
