"""How often a title stays at a real table, whether a rule changed that, and how bots fare under the same rules.

One sheet is one match, so intervals cannot be taken over independent matches. They are taken over its changes from
round to round: among equal players those are independent trials, however long titles last.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kaarttafel.analysis.president.simulator import runs
from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.core.intervals import Estimate, share
from kaarttafel.core.jobs import Workers
from kaarttafel.president import Rules
from kaarttafel.president.scorebook.evening import rules_of
from kaarttafel.president.scorebook.standings import MEASURES, Change, Count, count

BOTS = ("lowest", "careful")
MATCHES, ROUNDS, SEED = 300, 30, 1
MOST_RULE_SETS, MOST_SIZES = 4, 3


def estimate(found: Count) -> Estimate:
    return Estimate(*share(found.times, found.out_of)) if found.out_of else Estimate()


@dataclass(frozen=True)
class Spell:
    """All the changes from round to round that were played under one set of rules."""

    code: str
    changes: Sequence[Change]

    @property
    def rules(self) -> Rules:
        return rules_of(self.code)

    def count(self, measure: str) -> Count:
        return count(measure, self.changes)

    def estimate(self, measure: str) -> Estimate:
        return estimate(self.count(measure))

    def sizes(self) -> dict[int, float]:
        """The most common table sizes, each with its share."""
        commonest = Counter(change.after.players for change in self.changes).most_common(MOST_SIZES)
        return {size: times / sum(times for _, times in commonest) for size, times in commonest}

    def experiments(self, bots: str) -> list[Experiment]:
        sides = [rules_of(self.code, size) for size in self.sizes()]
        return [Experiment((rules,), bots, MATCHES, ROUNDS, SEED, only=MEASURES) for rules in sides]


def spells(changes: Sequence[Change]) -> list[Spell]:
    """The most played rule sets, ordered by their number of house rules. Sets that play identically are merged."""
    alike: dict[object, list[Change]] = {}
    for change in changes:
        if change.after.rules:
            alike.setdefault(rules_of(change.after.rules).core, []).append(change)
    found = [Spell(own[0].after.rules, own) for own in sorted(alike.values(), key=len, reverse=True)[:MOST_RULE_SETS]]
    return sorted(found, key=lambda spell: len(Rules().changes_to(spell.rules)))


def comparisons(found: Sequence[Spell]) -> Iterator[tuple[Spell, Spell]]:
    """Pairs (baseline, spell) for each spell after the first. The baseline is the most similar earlier spell."""
    for at, spell in enumerate(found[1:], 1):
        distances = [len(other.rules.changes_to(spell.rules)) for other in found[:at]]
        yield found[distances.index(min(distances))], spell


def by_bots(spell: Spell, bots: str, workers: Workers) -> dict[str, Estimate]:
    """Each measure for bots under the spell's rules, averaged over its table sizes. The interval is conservative."""
    outcomes = list(runs.outcomes(spell.experiments(bots), workers))

    def weighted(measure: str, part: str) -> float:
        parts = (getattr(outcome.estimate(measure), part) for outcome in outcomes)
        return float(sum(weight * value for weight, value in zip(spell.sizes().values(), parts, strict=True)))

    return {measure: Estimate(*(weighted(measure, part) for part in ("value", "low", "high"))) for measure in MEASURES}
