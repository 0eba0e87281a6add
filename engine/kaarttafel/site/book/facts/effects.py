"""One house rule's effect for every bot that has played it: checked, and as a table."""

from collections.abc import Iterable

from kaarttafel.analysis.president import book_figures
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.core.intervals import Difference, Estimate
from kaarttafel.site.book.facts.checks import require
from kaarttafel.site.book.facts.tables import table
from kaarttafel.words import say

STAYS = "president_stays"


def settled(found: Estimate | Difference) -> tuple[float, float, float]:
    """The value, and the ends of its interval."""
    value = found.difference if isinstance(found, Difference) else found.value
    require(None not in (value, found.low, found.high), "the sample is large enough for an interval")
    return value or 0, found.low or 0, found.high or 0


def value(outcome: Outcome, name: str, side: int = 0) -> float:
    return settled(outcome.estimate(name, side))[0]


def by_bots(rule: str, players: int | None = None, *, checked: bool = False) -> dict[str, Outcome]:
    return {
        bots: book_figures.rule_effect(rule, bots, players) for bots in (*book_figures.BOTS, *["searcher"] * checked)
    }


def lowers(outcomes: dict[str, Outcome], name: str, words: str, lang: str) -> str:
    """Require a noticeable fall with both bots. Gives what `searcher` says, which must not be the opposite."""
    for bots in book_figures.BOTS:
        require(outcomes[bots].verdict(name) == "lower" and outcomes[bots].is_noticeable(name), words)
    verdict = outcomes["searcher"].verdict(name)
    require(verdict in ("lower", "unsettled"), words)
    return say(f"chapters.searcher.{'agrees' if verdict == 'lower' else 'open'}", lang)


def change_cells(outcome: Outcome, name: str, lang: str) -> list[str]:
    return wording.difference_cells(name, outcome.difference(name), lang)[2:]


def changes(outcomes: dict[str, Outcome], name: str, lang: str) -> str:
    rows = [[say(f"chapters.values.{bots}", lang), *change_cells(one, name, lang)] for bots, one in outcomes.items()]
    return table(["bots", "change", "interval"], rows, lang)


def samples(outcomes: Iterable[Outcome], lang: str) -> str:
    return " ".join(dict.fromkeys(wording.sample_words(outcome).text(lang) for outcome in outcomes))
