"""The class experiment: what bots do with and without the exchange, and what one class can hope to see."""

import math

from kaarttafel.analysis.president import book_figures
from kaarttafel.analysis.president.samples import margin
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.site.book.facts.checks import require
from kaarttafel.site.book.facts.effects import STAYS
from kaarttafel.words import brief_percent, number, say

TABLES, ROUNDS = 4, 7
CHANGES = TABLES * (ROUNDS - 1)
WANTED_MARGIN = 0.1


def facts(lang: str) -> dict[str, object]:
    weak, strong = (book_figures.rule_effect("exchange", bots) for bots in ("lowest", "careful"))
    (with_weak, without_weak), (with_strong, without_strong) = (
        [outcome.estimate(STAYS, side).value or 0 for side in (0, 1)] for outcome in (weak, strong)
    )
    require(
        with_weak > without_weak and with_strong > without_strong, "both kinds of bot stay longer with the exchange"
    )
    stays = [round(CHANGES * share) for share in (with_strong, without_strong)]
    first, second = (times / CHANGES for times in stays)
    reach = _reach(first, second)
    settled = sum(
        _chance(a, with_strong) * _chance(b, without_strong)
        for a in range(CHANGES + 1)
        for b in range(CHANGES + 1)
        if (a - b) / CHANGES > _reach(a / CHANGES, b / CHANGES)
    )
    require(0.2 < settled < 0.97, "one class may well leave the question open")
    low, high = (number(first - second + side * reach, lang, 2) for side in (-1, 1))
    shares = {
        "with_weak": with_weak,
        "without_weak": without_weak,
        "with_strong": with_strong,
        "without_strong": without_strong,
    }
    return {name: number(share, lang, 2) for name, share in shares.items()} | {
        "tables": TABLES,
        "rounds": ROUNDS,
        "changes": CHANGES,
        "basis": " ".join(wording.sample_words(outcome).text(lang) for outcome in (weak, strong)),
        "stays_with": stays[0],
        "stays_without": stays[1],
        "share_with": number(first, lang, 2),
        "share_without": number(second, lang, 2),
        "difference": number(first - second, lang, 2),
        "interval": say("simulation.interval", lang, low=low, high=high),
        "settled": brief_percent(settled, lang),
        "wanted": number(WANTED_MARGIN, lang, 2),
        "needed": number(round(CHANGES * (reach / WANTED_MARGIN) ** 2, -1), lang),
    }


def _reach(first: float, second: float) -> float:
    """Half of the interval of a difference, as it is taught at school."""
    return math.hypot(margin(first, CHANGES), margin(second, CHANGES))


def _chance(times: int, share: float) -> float:
    return math.comb(CHANGES, times) * share**times * (1 - share) ** (CHANGES - times)
