"""The worksheet on the exchange: a sample for each pair of pupils, and the answers for every one of them."""

import math

from kaarttafel.analysis.president import book_figures
from kaarttafel.analysis.president.samples import SAMPLES, SIZE, margin, second_rounds
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.site.book.facts.checks import require
from kaarttafel.site.book.facts.effects import STAYS, value
from kaarttafel.site.book.facts.tables import table
from kaarttafel.words import number, say

Facts = dict[str, object]
FAIR = 1 / 4
# Small enough that its interval cannot tell the game without an exchange from pure luck.
WITHOUT = 200
WANTED_MARGIN = 0.01


def facts(lang: str) -> Facts:
    return _pairs(lang) | _without(lang)


def _interval(share: float, size: int, lang: str) -> str:
    low, high = (number(share + side * margin(share, size), lang, 2) for side in (-1, 1))
    return say("simulation.interval", lang, low=low, high=high)


def _pairs(lang: str) -> Facts:
    matches, large = second_rounds(), book_figures.rule_effect("exchange", "lowest")
    real, given, answers, holding, ones = value(large, STAYS), [], [], 0, []
    for group, rows in matches.groupby("group"):
        digits = "".join(map(str, rows["place"]))
        ones.append(digits.count("1"))
        share = ones[-1] / SIZE
        require(share - margin(share, SIZE) > FAIR, "every interval lies above a quarter")
        holds = abs(share - real) <= margin(share, SIZE)
        holding += holds
        given.append([group, " ".join(digits[start : start + 5] for start in range(0, SIZE, 5))])
        answers.append([group, ones[-1], number(share, lang, 2), _interval(share, SIZE, lang) + " ✗" * (not holds)])
    pooled = sum(ones) / len(matches)
    require(abs(pooled - real) < margin(pooled, len(matches)), "the interval of the class holds the real share")
    require(0 < SAMPLES - holding <= 2, "most intervals hold the real share, and not all")
    tail = sum(math.comb(SIZE, k) * FAIR**k * (1 - FAIR) ** (SIZE - k) for k in range(min(ones), SIZE + 1))
    require(tail < 0.05, "every pair rejects the null hypothesis")
    return {
        "samples": SAMPLES,
        "size": SIZE,
        "given": table(["sample", "places"], given, lang),
        "basis": matches.attrs["basis"].text(lang),
        "answers": table(["sample", "ones", "p", "interval"], answers, lang),
        "fair": number(FAIR, lang, 2),
        "real": number(real, lang, 3),
        "large_sample": wording.sample_words(large).text(lang),
        "holding": holding,
        "expected": number(0.95 * SAMPLES, lang, 2),
        "all_ones": sum(ones),
        "all_matches": len(matches),
        "pooled": number(pooled, lang, 3),
        "pooled_interval": _interval(pooled, len(matches), lang),
        "narrower": number(math.sqrt(SAMPLES), lang, 1),
        "wanted": number(WANTED_MARGIN, lang, 2),
        "needed": number(round((margin(pooled, 1) / WANTED_MARGIN) ** 2, -2), lang),
        "fewest": min(ones),
        "tail": number(tail, lang, 1 - math.floor(math.log10(tail))),
    }


def _without(lang: str) -> Facts:
    matches = second_rounds(1, WITHOUT, exchange=False, seed=1)
    ones = int((matches["place"] == 1).sum())
    share, large = ones / WITHOUT, book_figures.rule_effect("exchange", "lowest").estimate(STAYS, 1)
    require(abs(share - FAIR) < margin(share, WITHOUT) - 0.01, "this sample cannot tell it from a quarter")
    require((large.high or 1) < FAIR, "the large simulation can")
    return {
        "without_size": WITHOUT,
        "without_ones": ones,
        "without_share": number(share, lang, 2),
        "without_interval": _interval(share, WITHOUT, lang),
        "without_basis": matches.attrs["basis"].text(lang),
        "without_real": number(large.value or 0, lang, 3),
    }
