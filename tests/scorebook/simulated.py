"""Evenings of which the truth is known: between equal players at tables of any stickiness, and between bots."""

from collections.abc import Sequence

import numpy as np

from kaarttafel.analysis.president.simulator.compiled import Simulator
from kaarttafel.president import Rules
from kaarttafel.president.rulebook.state import MAX_PLAYERS
from kaarttafel.president.scorebook.evening import Evening, Result

NAMES = tuple("ABCDEFGHIJKLMNOP")


def sticky_evening(
    dice: np.random.Generator, stickiness: float, players: int = 5, rounds: int = 30, sitting_out: int = 0
) -> Evening:
    """A round is pure chance, plus `stickiness` for each place that a player stood higher. Some take turns to rest."""
    everyone, results = players + sitting_out, []
    standing = np.zeros(everyone)
    for number in range(rounds):
        playing = (np.arange(players) + number // 3 * sitting_out) % everyone
        order = playing[np.argsort(stickiness * standing[playing] + dice.normal(size=players))]
        standing = np.zeros(everyone)
        standing[order] = np.arange(players) - (players - 1) / 2
        results.append(Result.of(order.tolist()))
    return Evening(NAMES[:everyone], tuple(results))


def bot_evenings(bots: Sequence[str], evenings: int, rounds: int = 30, seed: int = 1) -> list[Evening]:
    """A match of n rounds begins as that of n - 1 does, so the difference of their counts is its last round."""
    players = len(bots)
    simulators = (
        Simulator(Rules(players=players).core, bots, rounds=so_many, seed=seed) for so_many in range(1, rounds + 1)
    )
    counts = np.array([simulator.play(0, evenings)["places"] for simulator in simulators])
    by_round = np.diff(counts, axis=0, prepend=0).reshape(rounds, evenings, MAX_PLAYERS, MAX_PLAYERS)
    places = by_round[:, :, :players].argmax(axis=3).transpose(1, 0, 2) + 1
    return [Evening(NAMES[:players], tuple(Result(tuple(row)) for row in match)) for match in places.tolist()]
