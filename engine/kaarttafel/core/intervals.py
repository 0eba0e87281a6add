"""95% intervals, on the standard library alone, so that a browser can work them out too."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, stdev
from typing import Literal, NamedTuple

TAIL = 0.025
Z = NormalDist().inv_cdf(1 - TAIL)
Verdict = Literal["higher", "lower", "same", "unsettled"]


@dataclass(frozen=True)
class Estimate:
    """None stands for what the sample cannot tell."""

    value: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Difference:
    """`difference` is b minus a, and `low` and `high` are its interval."""

    a: float | None = None
    b: float | None = None
    difference: float | None = None
    low: float | None = None
    high: float | None = None

    def verdict(self, margin: float = 0.0) -> Verdict:
        """Where b stands. It is `same` only if the interval rules out every difference larger than `margin`."""
        if self.low is None or self.high is None:
            return "unsettled"
        if self.low > 0 or self.high < 0:
            return "higher" if self.low > 0 else "lower"
        return "same" if max(-self.low, self.high) <= margin else "unsettled"


class Interval(NamedTuple):
    """An estimate of which every part is known."""

    value: float
    low: float
    high: float


def student(freedom: int) -> float:
    """The 97.5% point of Student's t: exact for 1 and 2 degrees of freedom, and then Fisher's expansion."""
    if freedom == 1:
        return 1 / math.tan(math.pi * TAIL)
    if freedom == 2:
        return (1 - 2 * TAIL) / math.sqrt(2 * TAIL * (1 - TAIL))
    z = Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))


def reach_when_alike(count: int) -> float:
    """Half the interval of values that are all alike: they leave room for a rare one that would differ by 1."""
    return 1 - math.pow(TAIL, 1 / count)


def mean(values: Sequence[float]) -> Interval:
    """For independent values, and enough of them for their mean to be near normal."""
    middle, reach = fmean(values), Z * stdev(values) / math.sqrt(len(values))
    return Interval(middle, middle - reach, middle + reach)


def wilson(share: float, cases: float, t: float = Z) -> tuple[float, float]:
    """Wilson's interval for a share of independent cases. It holds up when something seldom or never happens."""
    pull = t * t / cases
    centre, reach = share + pull / 2, math.sqrt(pull * (share * (1 - share) + pull / 4))
    return (centre - reach) / (1 + pull), (centre + reach) / (1 + pull)


def share(times: int, out_of: int) -> Interval:
    value = times / out_of
    low, high = wilson(value, out_of)
    return Interval(value, min(max(low, 0.0), value), max(min(high, 1.0), value))


def difference_of_shares(a: Estimate, b: Estimate) -> Difference:
    """Of two independent shares, with Newcombe's interval."""
    if a.value is None or a.low is None or a.high is None or b.value is None or b.low is None or b.high is None:
        return Difference(a.value, b.value)
    down, up = math.hypot(b.value - b.low, a.high - a.value), math.hypot(b.high - b.value, a.value - a.low)
    return Difference(a.value, b.value, b.value - a.value, b.value - a.value - down, b.value - a.value + up)


def _residuals(terms: Sequence[tuple[float, float]]) -> tuple[float | None, list[float]]:
    """The ratio of two sums over independent cases, and what each case adds to its error (the delta method)."""
    if not (below := sum(x for _, x in terms)):
        return None, []
    value = sum(y for y, _ in terms) / below
    return value, [(y - value * x) / below for y, x in terms]


def _error(residuals: Sequence[float]) -> float:
    return math.sqrt(math.fsum(one * one for one in residuals) * len(residuals) / (len(residuals) - 1))


def ratio(terms: Sequence[tuple[float, float]], *, is_share: bool = False) -> Estimate:
    """Σy/Σx, from each independent case's y and x. A share gets Wilson's interval, for as many cases as it is worth."""
    value, residuals = _residuals(terms)
    if value is None or len(terms) < 2:
        return Estimate(value)
    error, t = _error(residuals), student(len(terms) - 1)
    if is_share:
        low, high = wilson(value, value * (1 - value) / error**2 if error else len(terms), t)
        return Estimate(value, min(max(low, 0.0), value), max(min(high, 1.0), value))
    # A few cases that happen to be alike tell nothing about the spread.
    return Estimate(value, value - t * error, value + t * error) if error else Estimate(value)


def difference_of_ratios(a: Sequence[tuple[float, float]], b: Sequence[tuple[float, float]]) -> Difference:
    """As `ratio`, for cases that come in pairs."""
    (first, ours), (second, theirs) = _residuals(a), _residuals(b)
    if first is None or second is None or len(a) < 2:
        return Difference(first, second, None if first is None or second is None else second - first)
    error = _error([other - one for one, other in zip(ours, theirs, strict=True)])
    reach = student(len(a) - 1) * error if error else reach_when_alike(len(a))
    return Difference(first, second, second - first, second - first - reach, second - first + reach)


def mean_and_reach(values: Sequence[int]) -> tuple[float, float]:
    """The mean of independent whole numbers, and half its interval."""
    count, total = len(values), sum(values)
    spread = count * sum(value * value for value in values) - total * total
    if spread == 0:
        return total / count, reach_when_alike(count)
    return total / count, student(count - 1) * math.sqrt(spread / (count - 1)) / count
