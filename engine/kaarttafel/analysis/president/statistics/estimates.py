"""From sums over independent matches to estimates with 95% intervals, on the standard library alone.

Every measure is a ratio Σy/Σx over matches. Its variance is that of the residuals y − ratio·x (the delta method), and
that of a difference takes in how the residuals of the two sides move together on the same deals. The sums are whole
numbers, so pieces of work add up exactly, in any order.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.statistics.measures import measure
from kaarttafel.core.intervals import Difference, Estimate, Verdict, reach_when_alike, student, wilson
from kaarttafel.core.jobs import Job

# With fewer rounds (or whatever else is below the line) than this, no interval of this kind is to be trusted.
FEWEST_CASES = 30


@dataclass(frozen=True)
class Tally:
    """`sums` has for each side Σy, Σx, Σyy, Σyx and Σxx by measure, and for two sides also the four Σ(a·b)."""

    matches: int
    sums: list[dict[str, list[int]]]

    def __add__(self, other: "Tally") -> "Tally":
        sums = [
            {name: [one + more for one, more in zip(old[name], new[name], strict=True)] for name in old}
            for old, new in zip(self.sums, other.sums, strict=True)
        ]
        return Tally(self.matches + other.matches, sums)


PLAY = Job("president.play", Experiment, Tally)


def _covariance(matches: int, one: list[int], other: list[int], products: list[int]) -> Fraction:
    """Of two ratios, given their sums and the products y·y, y·x, x·y and x·x between them."""
    first, second = Fraction(one[0], one[1]), Fraction(other[0], other[1])
    residuals = products[0] - second * products[1] - first * products[2] + first * second * products[3]
    return residuals * matches / ((matches - 1) * one[1] * other[1])


def _variance(matches: int, sums: list[int]) -> Fraction:
    return _covariance(matches, sums, sums, [sums[2], sums[3], sums[3], sums[4]])


def _reach(matches: int, variance: Fraction, size: float) -> float:
    """Half an interval."""
    if variance == 0:
        return reach_when_alike(matches) * max(1, abs(size))
    return student(matches - 1) * math.sqrt(variance)


@dataclass(frozen=True)
class Outcome:
    """What an experiment has shown, perhaps after only some of its matches."""

    experiment: Experiment
    tally: Tally

    @property
    def matches(self) -> int:
        return self.tally.matches

    def _sums(self, name: str, side: int) -> list[int]:
        return list(self.tally.sums[side].get(name, [0] * 5))

    def _is_enough(self, *sides: list[int]) -> bool:
        return self.matches > 1 and all(sums[1] >= FEWEST_CASES for sums in sides)

    def _most(self, name: str) -> float:
        if measure(name).is_place:
            return self.experiment.sides[0].players
        return 1.0 if measure(name).is_share else math.inf

    def estimate(self, name: str, side: int = 0) -> Estimate:
        sums = self._sums(name, side)
        if sums[1] == 0:
            return Estimate()
        value = sums[0] / sums[1]
        if not self._is_enough(sums):
            return Estimate(value)
        variance, declared = _variance(self.matches, sums), measure(name)
        if declared.is_share and variance:
            return Estimate(value, *wilson(value, value * (1 - value) / float(variance), student(self.matches - 1)))
        reach = _reach(self.matches, variance, value)
        return Estimate(value, max(declared.least, value - reach), min(self._most(name), value + reach))

    def difference(self, name: str) -> Difference:
        first, second = self._sums(name, 0), self._sums(name, 1)
        a, b = (sums[0] / sums[1] if sums[1] else None for sums in (first, second))
        if a is None or b is None:
            return Difference(a, b)
        (one, other), own = self.experiment.sides, self.experiment.has_functions
        # A user's bot may read any rule, or throw dice of its own.
        if one.core == other.core and len(set(self.experiment.habits)) < 2 and not own:
            return Difference(a, b, 0.0, 0.0, 0.0)
        if not self._is_enough(first, second):
            return Difference(a, b, b - a)
        together = _covariance(self.matches, first, second, self.tally.sums[2][name])
        variance = _variance(self.matches, first) + _variance(self.matches, second) - 2 * together
        reach, most = _reach(self.matches, variance, a), self._most(name) - measure(name).least
        return Difference(a, b, b - a, max(-most, b - a - reach), min(most, b - a + reach))

    def margin(self, name: str) -> float:
        """The difference under which nobody at a table would notice this measure change."""
        found = self.difference(name)
        return measure(name).margin_between(found.a, found.b)

    def verdict(self, name: str) -> Verdict:
        return self.difference(name).verdict(self.margin(name))

    def is_noticeable(self, name: str) -> bool:
        """Whether a difference is settled, and estimated at more than the margin."""
        found = self.difference(name)
        return found.verdict() in ("higher", "lower") and abs(found.difference or 0) > self.margin(name)

    def estimates(self, side: int = 0) -> dict[str, Estimate]:
        return {name: self.estimate(name, side) for name in self.tally.sums[side]}

    def differences(self) -> dict[str, Difference]:
        return {name: self.difference(name) for name in self.tally.sums[2]}

    def series(self, name: str, side: int = 0) -> list[Estimate]:
        """The parts of a measure in order, such as `mean_place` by player, or `transition.1` by place."""
        return [self.estimate(part, side) for part in self.tally.sums[side] if part.startswith(f"{name}.")]
