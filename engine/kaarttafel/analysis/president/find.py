"""The search for the few sets of rules that best grant some wishes.

It adds one change at a time to the best sets so far (a beam search), plays the best of all again on a larger sample,
and measures the winners on fresh deals. Among so many some look good by luck, so only those last figures count.
"""

import dataclasses
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from kaarttafel.analysis.president import changes
from kaarttafel.analysis.president.simulator import runs
from kaarttafel.analysis.president.simulator.experiment import MIXED, Experiment
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.analysis.president.statistics.measures import HEADLINES
from kaarttafel.core.intervals import Estimate
from kaarttafel.core.jobs import Workers
from kaarttafel.core.options import Settings
from kaarttafel.core.steps import Steps
from kaarttafel.documents import whole
from kaarttafel.president import Rules
from kaarttafel.president.house_rules.idle import idle, missing_options
from kaarttafel.words import BadInput, Series, quoted


@dataclass(frozen=True)
class Wish:
    """`step` is a welcome change of the measure, of the size that one strong rule brings. It weighs the wishes."""

    measure: str
    step: float


WISHES = {
    "comebacks": Wish("beggar_comes_back", 0.1),
    "turnover": Wish("president_stays", -0.1),
    "shorter": Wish("moves_per_round", -10.0),
    "skill": Wish("skill", 0.05),
    "choices": Wish("no_choice", -0.05),
}
MOST_CHANGES = 4
ROUNDS = 20
# At each stage: how many sets go on to the next, and the matches that each plays at a table of four.
BEAM, SHORTLIST, WINNERS = 3, 10, 3
GLANCE, SECOND_LOOK, FRESH = 80, 320, 1200
# In steps: another rule to remember must earn its place.
COST_OF_A_CHANGE = 0.08
# Bots never forget the call, and one joker or three is seldom played. Rules for the first round are not tried either.
NOT_TRIED = (("call_last_card", True), ("call_last_card", False), ("jokers", 1), ("jokers", 3))


@dataclass(frozen=True)
class Found:
    """A set of rules against the starting one, on fresh deals: with `careful`, `mixed` and `lowest` bots."""

    rules: Rules
    strong: Outcome
    mixed: Outcome
    weak: Outcome

    def outcome(self, measure: str) -> Outcome:
        return self.mixed if measure == "skill" else self.strong

    def grants(self, wish: Wish) -> bool:
        return self.outcome(wish.measure).difference(wish.measure).verdict() == ("higher" if wish.step > 0 else "lower")


def read_wishes(names: Iterable[str]) -> list[Wish]:
    names = list(dict.fromkeys(names))
    for name in names:
        if name not in WISHES:
            raise BadInput("find.unknown_wish", typed=quoted(name), wishes=Series(WISHES, "or"))
    if not names:
        raise BadInput("find.no_wish")
    return [WISHES[name] for name in names]


def _is_a_game(rules: Rules, setting: Settings) -> bool:
    """One small pack does not serve a large table."""
    try:
        rules.replace(**setting)
    except BadInput:
        return False
    return True


def _neighbours(start: Rules, rules: Rules, keep: Collection[str]) -> Iterator[Rules]:
    """One more change, to a rule that is still as it was. Every change made must do something at this table."""
    closed = {*keep, *start.changes_to(rules), *idle(rules)}
    for name, value in changes.house_rules():
        option, setting = Rules.options()[name], changes.setting(name, value)
        if value != option.default:
            setting = setting | missing_options(rules, name, value)
        if option.rounds == "first" or (name, value) in NOT_TRIED or not _is_a_game(rules, setting):
            continue
        # A companion that this table has no use for, such as the vices' swap among three, is left out.
        needless = set(idle(rules.replace(**setting))) - {name}
        setting = {key: setting[key] for key in setting if key not in needless}
        if value != getattr(rules, name) and closed.isdisjoint(setting):
            changed = rules.replace(**setting)
            if set(idle(changed)).isdisjoint(start.changes_to(changed)):
                yield changed


@dataclass
class Search:
    start: Rules
    wishes: Sequence[Wish]
    workers: Workers
    most_changes: int = 2
    keep: Collection[str] = ()
    seed: int = 1
    # For whoever watches: how many sets were tried, and the start and the leaders on the first wish's measure.
    tried: int = 0
    leaders: dict[Rules, Estimate] = dataclasses.field(default_factory=dict)

    def __post_init__(self) -> None:
        whole("changes", self.most_changes, range(1, MOST_CHANGES + 1))

    def _experiment(self, sides: tuple[Rules, ...], bots: str, matches: int, first: int) -> Experiment:
        # A large table has longer rounds, so it gets fewer.
        matches = matches * 6 // max(6, self.start.players)
        return Experiment(sides, bots, matches, ROUNDS, self.seed, first, only=HEADLINES)

    def _played(self, experiments: Sequence[Experiment], stage: int) -> Steps[list[Outcome]]:
        outcomes: list[Outcome] = []
        for outcome in runs.outcomes_or_waiting(experiments, self.workers):
            outcomes += [outcome] if outcome else []
            yield (stage + len(outcomes) / len(experiments)) / (self.most_changes + 2)
        return outcomes

    def _scores(self, candidates: dict[Rules, int], matches: int, first: int, stage: int) -> Steps[dict[Rules, float]]:
        """Half the mean gain and half the least, so that no wish is traded away for another."""
        lineups = {wish: MIXED if wish.measure == "skill" else "careful" for wish in self.wishes}
        keys = [(rules, bots) for rules in (self.start, *candidates) for bots in sorted(set(lineups.values()))]
        experiments = [self._experiment((rules,), bots, matches, first) for rules, bots in keys]
        played = yield from self._played(experiments, stage)
        outcomes = dict(zip(keys, played, strict=True))

        def level(rules: Rules, wish: Wish) -> float:
            return (outcomes[rules, lineups[wish]].estimate(wish.measure).value or 0) / wish.step

        scores = {}
        for rules, count in candidates.items():
            gains = [level(rules, wish) - level(self.start, wish) for wish in self.wishes]
            scores[rules] = (sum(gains) / len(gains) + min(gains)) / 2 - COST_OF_A_CHANGE * count
        first_wish = self.wishes[0]
        self.leaders = {
            rules: outcomes[rules, lineups[first_wish]].estimate(first_wish.measure)
            for rules in (self.start, *_best(scores, WINNERS))
        }
        return scores

    def steps(self) -> Steps[list[Found]]:
        """The winners in the order of the search, so that the fresh figures have had no part in choosing."""
        scores: dict[Rules, float] = {}
        counts: dict[Rules, int] = {}
        beam = [self.start]
        for stage in range(self.most_changes):
            nearby = (new for rules in beam for new in _neighbours(self.start, rules, self.keep) if new not in counts)
            sizes = {new: changes.count(self.start, new) for new in nearby}
            candidates = {new: size for new, size in sizes.items() if size <= self.most_changes}
            counts |= candidates
            self.tried = len(counts)
            glanced = yield from self._scores(candidates, GLANCE, 0, stage)
            scores |= glanced
            beam = _best(glanced, BEAM)
        shortlist = {rules: counts[rules] for rules in _best(scores, SHORTLIST)}
        scores = yield from self._scores(shortlist, SECOND_LOOK, GLANCE, self.most_changes)
        winners = _best(scores, WINNERS)
        fresh = [
            self._experiment((self.start, rules), bots, FRESH, GLANCE + SECOND_LOOK)
            for rules in winners
            for bots in ("careful", MIXED, "lowest")
        ]
        outcomes = yield from self._played(fresh, self.most_changes + 1)
        return [Found(rules, *outcomes[3 * rank : 3 * rank + 3]) for rank, rules in enumerate(winners)]


def _best(scores: dict[Rules, float], count: int) -> list[Rules]:
    return sorted(scores, key=scores.__getitem__, reverse=True)[:count]


def rows(found: Sequence[Found]) -> Iterator[dict[str, object]]:
    """A row for each set of rules and headline measure."""
    for rank, one in enumerate(found, 1):
        changed = changes.as_text(Rules.changes_to(*one.strong.experiment.sides))
        for name in HEADLINES:
            difference = dataclasses.asdict(one.outcome(name).difference(name))
            yield {"rank": rank, "changes": changed, "measure": name, **difference}
