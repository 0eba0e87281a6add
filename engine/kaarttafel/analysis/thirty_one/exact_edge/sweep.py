"""The compiled dynamic programme behind the edge: the player's chance of winning with every hand.

It does the sums of `thirty_one.exact_odds.win_chance` for a batch of the dealer's observations at once. The last axis
of every array has one column (a SIMD *lane*) for each observation, so that the loops vectorise. No rule is written
here: they all arrive as lookup tables. Compiled code cannot allocate, so
it works in `scratch`.
"""

import sys

from kaarttafel.analysis.compiler import entry_point
from kaarttafel.analysis.compiler.arguments import Floats, Floats2D, Floats3D, Ints, Ints2D

STAND, DRAW, BEST = 0, 1, 2
TIE = 1e-12


def _has_any(values: Floats) -> bool:
    found = False
    for value in values:
        found |= value > 0
    return found


compiled = entry_point([sys.modules[__name__]])


@compiled
def sweep_back(
    hands: Ints,
    held: Ints2D,
    after: Ints2D,
    size: Ints,
    score: Ints,
    row: Ints,
    left: Floats2D,
    per_card: Floats2D,
    beaten: Floats3D,
    standing: Floats2D,
    policy: Ints2D,
    wins: Floats2D,
    gain: Floats2D,
    scratch: Floats2D,
) -> None:
    """Backward induction: fill `wins` for these hands, from the largest down.

    Unless `gain` is empty, it gets the value of drawing less that of standing. `beaten[score, kind]` is 1 where that
    hidden card loses to the score, and `standing[score]` counts such cards. `per_card[size]` is the chance that one
    given card comes next. `policy[row]` says how to play.
    """
    lanes = left.shape[1]
    stand, draw = scratch[0], scratch[1]
    can_win, may_draw = scratch[2], scratch[3]
    for points in range(len(standing)):
        can_win[points] = _has_any(standing[points])
    for choices in range(len(policy)):
        may_draw[choices] = _has_any(policy[choices])
    for hand in hands[::-1]:
        points, choices = score[hand], row[hand]
        for lane in range(lanes):
            stand[lane] = standing[points, lane]
            draw[lane] = 0.0
        for kind in range(10):
            count, onward = float(held[hand, kind]), after[hand, kind]
            if count and can_win[points]:
                for lane in range(lanes):
                    stand[lane] -= count * beaten[points, kind, lane]
            if onward >= 0 and may_draw[choices]:
                for lane in range(lanes):
                    draw[lane] += (left[kind, lane] - count) * wins[onward, lane]
        cards = size[hand]
        for lane in range(lanes):
            chance, choice, kept = per_card[cards, lane], policy[choices, lane], stand[lane]
            # With no card left, a player who wants one stands.
            drawn = draw[lane] * chance if chance > 0 else kept
            draw[lane] = drawn - kept
            wins[hand, lane] = drawn if (choice == DRAW) | ((choice == BEST) & (drawn > kept)) else kept
        if len(gain):
            for lane in range(lanes):
                gain[hand, lane] = draw[lane]


@compiled
def sweep_forward(
    hands: Ints,
    held: Ints2D,
    after: Ints2D,
    size: Ints,
    row: Ints,
    left: Floats2D,
    per_card: Floats2D,
    possible: Floats2D,
    hidden: Floats,
    gain: Floats2D,
    reach: Floats2D,
    met: Floats2D,
    gained: Floats2D,
    scratch: Floats2D,
) -> None:
    """Follow best play from the first cards in `reach`. Add up how often each row of the chart is `met`, and what is
    `gained` there.

    `possible[kind]` is 1 where the hidden card can be of that kind, and `hidden` counts such cards.
    """
    lanes = left.shape[1]
    weight, flow = scratch[0], scratch[1]
    for hand in hands:
        cards, choices = size[hand], row[hand]
        for lane in range(lanes):
            weight[lane] = hidden[lane]
            flow[lane] = reach[hand, lane] * per_card[cards, lane] if gain[hand, lane] > TIE else 0.0
        for kind in range(10):
            count, onward = float(held[hand, kind]), after[hand, kind]
            if count:
                for lane in range(lanes):
                    weight[lane] -= count * possible[kind, lane]
            if onward >= 0:
                for lane in range(lanes):
                    reach[onward, lane] += flow[lane] * (left[kind, lane] - count)
        for lane in range(lanes):
            met[choices, lane] += reach[hand, lane] * weight[lane]
            gained[choices, lane] += reach[hand, lane] * gain[hand, lane]
            reach[hand, lane] = 0.0


@compiled
def sweep_to_the_end(
    hands: Ints,
    held: Ints2D,
    after: Ints2D,
    size: Ints,
    score: Ints,
    row: Ints,
    left: Floats2D,
    per_card: Floats2D,
    policy: Ints2D,
    gain: Floats2D,
    reach: Floats2D,
    stood: Floats2D,
    taken: Floats3D,
    scratch: Floats2D,
) -> None:
    """Follow `policy` from `reach`. Add up by final score how often the player `stood`, and the cards `taken`."""
    lanes = left.shape[1]
    stays, flow = scratch[0], scratch[1]
    for hand in hands:
        cards, choices, points = size[hand], row[hand], score[hand]
        staying = flowing = False
        for lane in range(lanes):
            chance, choice, here = per_card[cards, lane], policy[choices, lane], reach[hand, lane]
            draws = (chance > 0) & ((choice == DRAW) | ((choice == BEST) & (gain[hand, lane] > TIE)))
            flow[lane] = here * chance if draws else 0.0
            stays[lane] = 0.0 if draws else here
            staying |= stays[lane] != 0
            flowing |= flow[lane] != 0
            reach[hand, lane] = 0.0
        if staying:
            for lane in range(lanes):
                stood[points, lane] += stays[lane]
        for kind in range(10):
            count, onward = float(held[hand, kind]), after[hand, kind]
            if staying and count:
                for lane in range(lanes):
                    taken[points, kind, lane] += count * stays[lane]
            if flowing and onward >= 0:
                for lane in range(lanes):
                    reach[onward, lane] += flow[lane] * (left[kind, lane] - count)
