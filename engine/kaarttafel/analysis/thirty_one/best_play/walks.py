"""Compiled passes over the dealer's tree. A value is the player's chance of winning, which the dealer minimises."""

import sys
from typing import NamedTuple

from kaarttafel.analysis.compiler import entry_point
from kaarttafel.analysis.compiler.arguments import Floats, Floats2D, Indices, Ints
from kaarttafel.analysis.thirty_one.best_play import tree as layout
from kaarttafel.analysis.thirty_one.best_play.tree import SLOTS, Tree


class Learner(NamedTuple):
    """One side's state in CFR. For each move: its probability (`share`), cumulative `regret`, and summed `usage`."""

    share: Floats
    regret: Floats
    usage: Floats


class Scratch(NamedTuple):
    """Zeros for `learn` to work in: three by node, two by ending, one by move, and one for the moves of one node."""

    before: Floats
    after: Floats
    reach: Floats
    wins: Floats
    ends: Floats
    flow: Floats
    now: Floats


def _by_drawing(tree: Tree, node: int, values: Floats) -> float:
    total: float = tree.busts[node]
    for card in range(tree.cards_from[node], tree.cards_from[node + 1]):
        total += tree.chance[card] * values[tree.leads_to[card]]
    return total


def _spread(tree: Tree, share: Floats, reach: Floats, flow: Floats, ends: Floats) -> None:
    reach[:] = 0.0
    reach[0] = 1.0
    for node in range(len(reach)):
        for move in range(tree.moves_from[node], tree.moves_from[node + 1]):
            flow[move] = part = reach[node] * share[move]
            if tree.ending[move] >= 0:
                ends[tree.ending[move]] = part
            elif part:
                for card in range(tree.cards_from[node], tree.cards_from[node + 1]):
                    reach[tree.leads_to[card]] += part * tree.chance[card]


compiled = entry_point([sys.modules[__name__], layout])


@compiled
def spread(tree: Tree, share: Floats, reach: Floats, flow: Floats, ends: Floats) -> None:
    """How often a dealer with this strategy reaches each node, makes each move, and comes to each ending."""
    _spread(tree, share, reach, flow, ends)


@compiled
def best_reply(tree: Tree, wins: Floats, values: Floats, of_move: Floats) -> float:
    """The value against the dealer's best response, given what the player `wins` at each ending.

    It also fills in the value of each node and of each move.
    """
    for node in range(len(values) - 1, -1, -1):
        best = 1.0
        for move in range(tree.moves_from[node], tree.moves_from[node + 1]):
            of_move[move] = wins[tree.ending[move]] if tree.ending[move] >= 0 else _by_drawing(tree, node, values)
            best = min(best, of_move[move])
        values[node] = best
    return float(values[0])


@compiled
def learn(
    tree: Tree,
    dealer: Learner,
    player: Learner,
    plans_from: Indices,
    observation: Ints,
    worth: Floats2D,
    fixed: Floats,
    steps: int,
    scratch: Scratch,
) -> None:
    """Predictive CFR+, with each side's usage weighed by the square of the step.

    At `observation[g]` the player picks among the plans from `plans_from[g]` on, which have a `worth` at each slot.
    `fixed` is what the player wins at each ending where there is nothing to pick.
    """
    nodes = len(tree.busts)
    before, after, reach, wins, ends, flow, now = scratch
    for step in range(1, steps + 1):
        for ending in range(len(fixed)):
            wins[ending] = fixed[ending]
        for group in range(len(observation)):
            for plan in range(plans_from[group], plans_from[group + 1]):
                if player.share[plan]:
                    player.usage[plan] += step * step * player.share[plan]
                    for slot in range(SLOTS):
                        wins[observation[group] * SLOTS + slot] += player.share[plan] * worth[plan, slot]

        for node in range(nodes - 1, -1, -1):
            low, high = tree.moves_from[node], tree.moves_from[node + 1]
            drawn, foreseen = _by_drawing(tree, node, before), _by_drawing(tree, node, after)
            value = expected = total = result = 0.0
            for move in range(low, high):
                stops = tree.ending[move] >= 0
                now[move - low] = wins[tree.ending[move]] if stops else foreseen
                value += dealer.share[move] * (now[move - low] if stops else drawn)
                expected += dealer.share[move] * now[move - low]
            for move in range(low, high):
                gained = value - (now[move - low] if tree.ending[move] >= 0 else drawn)
                dealer.regret[move] = max(0.0, dealer.regret[move] + gained)
                flow[move] = max(0.0, dealer.regret[move] + expected - now[move - low])
                total += flow[move]
            for move in range(low, high):
                if total > 0:
                    dealer.share[move] = flow[move] / total
                result += dealer.share[move] * now[move - low]
            before[node], after[node] = value, result

        _spread(tree, dealer.share, reach, flow, ends)
        for move in range(len(flow)):
            dealer.usage[move] += step * step * flow[move]

        for group in range(len(observation)):
            low, high = plans_from[group], plans_from[group + 1]
            value = total = 0.0
            for plan in range(low, high):
                won = 0.0
                for slot in range(SLOTS):
                    won += worth[plan, slot] * ends[observation[group] * SLOTS + slot]
                now[plan - low] = won
                value += player.share[plan] * won
            for plan in range(low, high):
                player.regret[plan] = max(0.0, player.regret[plan] + now[plan - low] - value)
                now[plan - low] = max(0.0, player.regret[plan] + now[plan - low] - value)
                total += now[plan - low]
            if total > 0:
                for plan in range(low, high):
                    player.share[plan] = now[plan - low] / total
