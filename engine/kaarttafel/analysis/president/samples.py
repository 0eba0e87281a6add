"""Samples small enough to count by hand. They are played in plain Python, so a page does not wait for Numba."""

import math
from functools import cache

import pandas as pd

from kaarttafel.analysis.president import changes
from kaarttafel.analysis.president.simulator.counting import Counts
from kaarttafel.analysis.president.simulator.matches import Run, play_match
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.cards.chance import SEEDS
from kaarttafel.documents import whole
from kaarttafel.president import Rules
from kaarttafel.president.bots.lineup import BOTS, Sense
from kaarttafel.words import Sentence

__all__ = ["second_rounds"]

# A sample for each pair in a class of thirty. With this seed one interval misses, which the lesson needs.
SAMPLES, SIZE, SEED = 15, 50, 6


@cache
def _places(rules: Rules, matches: int, seed: int) -> tuple[int, ...]:
    run, places = Run(seed=seed, rounds=2, bots=[BOTS.index("lowest")] * rules.players), []
    for number in range(matches):
        counts = Counts()
        play_match(rules.core, run, number, counts, [], Sense(), None, None)
        places.append(counts.transitions.index(1) + 1)
    return tuple(places)


def second_rounds(samples: int = SAMPLES, size: int = SIZE, *, exchange: bool = True, seed: int = SEED) -> pd.DataFrame:
    """Independent matches of two rounds between four `lowest` bots: the `place` that the first president takes next.

    The matches are divided into groups of `size`, numbered from 1 in the column `group`.
    """
    matches = whole("samples", samples, range(1, 101)) * whole("size", size, range(1, 1001))
    rules = Rules.read({} if exchange else changes.NO_EXCHANGE)
    places = _places(rules, matches, whole("seed", seed, SEEDS))
    frame = pd.DataFrame({"group": [1 + number // size for number in range(matches)], "place": places})
    table = wording.rules_words(rules)
    frame.attrs["basis"] = Sentence("chapters.samples", table=table, count=samples, size=size, seed=seed)
    return frame


def margin(share: float, size: int) -> float:
    """Half of the 95% interval of a proportion, as it is taught at school."""
    return 2 * math.sqrt(share * (1 - share) / size)
