"""Debates about tactics: one player takes a habit, and the same deals show what that does to their place."""

import math

from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.analysis.president.statistics.measures import measure
from kaarttafel.core.intervals import Difference
from kaarttafel.president import Rules
from kaarttafel.president.bots import habits
from kaarttafel.president.bots.searcher import PLAYOUTS
from kaarttafel.words import Amount, Sentence

HABITS = habits.HABITS[1:]
# The mean place of the player who takes the habit.
PLACE = "mean_place.1"
# Enough for a good place to pay off in the next exchange, as it does in an evening's match.
ROUNDS = 5


def opposite(habit: str) -> str:
    return HABITS[HABITS.index(habit) ^ 1]


def name(habit: str) -> Sentence:
    return Sentence(f"habits.names.{habit or 'none'}")


def meaning(habit: str) -> Sentence:
    return Sentence(f"habits.meanings.{habit}")


def trial(
    habit: str, against: str, rules: Rules, bots: str, matches: int, seed: int = 1, playouts: int = PLAYOUTS
) -> Experiment:
    """Side b has the habit and side a has `against`, which is empty for none. `searcher` plays among `careful` bots."""
    lineup = ",".join([bots, *["careful"] * (rules.players - 1)]) if bots == "searcher" else bots
    only, taken = ("mean_place",), (against, habit)
    return Experiment((rules, rules), lineup, matches, ROUNDS, seed, only=only, playouts=playouts, habits=taken)


def gain(outcome: Outcome) -> Difference:
    """The places that the habit gains. A gain makes a place smaller, so the difference changes sign."""
    found = outcome.difference(PLACE)
    size, high, low = (None if value is None else -value for value in (found.difference, found.low, found.high))
    return Difference(found.a, found.b, size, low, high)


def verdict_words(outcome: Outcome, bot: Sentence) -> Sentence:
    """What side b's habit does for a bot, compared with side a. It only "pays" compared with no habit."""
    against, habit = outcome.experiment.habits
    found, verdict = outcome.difference(PLACE), outcome.verdict(PLACE)
    other = Sentence("habits.with", habit=name(against)) if against else Sentence("habits.without")
    values = {"bot": bot, "habit": name(habit), "other": other}
    if found.difference is None or found.low is None or found.high is None:
        return Sentence("habits.verdict.too_few")
    if verdict == "same":
        most = Amount(math.ceil(100 * max(-found.low, found.high)) / 100, 2)
        return Sentence(f"habits.verdict.{'same_than_other' if against else 'same'}", **values, most=most)
    ends = sorted(map(abs, (found.low, found.high))) if verdict != "unsettled" else [-found.low, found.high]
    low, high = (Amount(end, measure(PLACE).digits) for end in ends)
    key = f"{verdict}_than_other" if against and verdict != "unsettled" else verdict
    return Sentence(f"habits.verdict.{key}", **values, size=Amount(abs(found.difference), 2), low=low, high=high)
