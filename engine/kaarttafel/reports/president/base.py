"""What the reports about Presidenten share: a table size that follows the rules, the kept group, and small print."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import astuple
from typing import Any, ClassVar

from kaarttafel.analysis.president import changes
from kaarttafel.analysis.president.simulator import places
from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.analysis.president.statistics.measures import label
from kaarttafel.cards.chance import SEEDS
from kaarttafel.president import Rules
from kaarttafel.president.codes import read_code, write_code
from kaarttafel.reports.president.house_rules import for_class
from kaarttafel.reports.report import Report
from kaarttafel.reports.results import Example, Figures, RawData, Result, Term
from kaarttafel.reports.settings import Number, Slider
from kaarttafel.table.blocks import Text
from kaarttafel.words import BadInput, Sentence, say

ROUNDS = 20
STRONG, WEAK = "careful", "lowest"
# The first round has no titles, so the second is the one to look at.
EXAMPLE_ROUND = 2
# Enough for a class to do its own statistics, in a file that any spreadsheet opens.
RAW_MATCHES = 200


def seed_setting() -> Number:
    return Number(1, SEEDS, "debate.seed", about="debate.seed_about")


def deal_setting() -> Number:
    return Number(1, range(1, 1001), "debate.deal")


def bots_words(bots: str) -> Sentence:
    return Sentence(f"debate.bots.{bots}")


class PresidentReport(Report):
    """`SIDES` names the settings that hold rules. `players` is the table size of the first.

    Changing `players` resizes every side that had that size.
    """

    SIDES: ClassVar[tuple[str, ...]] = ("rules",)

    players = Slider(
        Rules().players, range(2, len(Rules.options()["players"].values) + 2), "president_rules.players.name"
    )

    def sides(self) -> list[Rules]:
        """`BadInput` if the rules do not allow this many players."""
        given: list[Rules] = [getattr(self, name) for name in self.SIDES]
        return [rules.replace(players=self.players) if rules.players == given[0].players else rules for rules in given]

    def after_change(self, name: str, before: Any) -> None:
        first: Rules = getattr(self, self.SIDES[0])
        if name == self.SIDES[0] and before.players != first.players:
            self.change(players=first.players)
        elif name in ("players", self.SIDES[0]) and first.players != self.players:
            # Rules that do not allow this size stay as they are, and the answer says why.
            with suppress(BadInput):
                self.change(**dict(zip(self.SIDES, self.sides(), strict=True)))

    def start_from(self, rules: Rules) -> None:
        self.change(**dict.fromkeys(self.SIDES, rules))

    def meet_group(self, code: str, name: str) -> None:
        """A bare link starts from the group's rules. A damaged code is left to the pages that keep the group."""
        with suppress(BadInput):
            rules = for_class(read_code(code), self.lang)
            self.kept_group = write_code(rules), name
            if self.is_bare and rules != getattr(self, self.SIDES[0]):
                self.start_from(rules)
                self.notice = Text(say("dashboard.rules.adopted", self.lang, rules=wording.rules_words(rules)), "hint")

    def waiting(self) -> Result:
        return Result(say("debate.waiting", self.lang), tone="plain", progress=0)

    def idle_rules(self, sides: Iterable[Rules]) -> list[Text]:
        return [Text(line, "hint") for line in wording.unused_words(sides, self.lang)]

    def small_print(self, outcomes: Iterable[Outcome]) -> Text:
        samples = dict.fromkeys(wording.sample_words(outcome).text(self.lang) for outcome in outcomes)
        return Text(" ".join([say("debate.bots_are_no_people", self.lang), *samples]), "quiet")

    def figures(self, outcomes: Sequence[Outcome]) -> Figures:
        """A row for every measure of experiments that all have one side, or all two."""
        lang, is_paired = self.lang, len(outcomes[0].experiment.sides) == 2
        middle = ("rules_a", "rules_b", "a", "b", "difference") if is_paired else ("rules", "randomised", "value")
        columns = ("measure", *middle, "low", "high", "bots", "matches", "rounds", "seed")
        rows = []
        for outcome in outcomes:
            experiment = outcome.experiment
            lots = " + ".join(say(f"debate.csv.drawn.{name}", lang) for name in experiment.randomised)
            about = [*map(self._rules_term, experiment.sides), Term(" ".join(experiment.randomised), lots)][:2]
            bots = Term(experiment.bots, bots_words(experiment.bots).text(lang))
            sample = [bots, outcome.matches, experiment.rounds, experiment.seed]
            for name, found in (outcome.differences() if is_paired else outcome.estimates()).items():
                rows.append([Term(name, label(name).text(lang)), *about, *astuple(found), *sample])
        return Figures({key: say(f"debate.csv.{key}", lang) for key in columns}, rows)

    def raw_rounds(self, sides: Sequence[Rules], bots: str, seed: int) -> RawData:
        """The first matches behind the figures: a row for each player in each round, as in `analysis.rounds`."""

        def figures() -> Figures:
            rows = [
                [*row, term]
                for rules, term in zip(sides, map(self._rules_term, sides), strict=True)
                for row in places.rows(Experiment((rules,), bots, RAW_MATCHES, ROUNDS, seed), self.workers)
            ]
            columns = (*places.COLUMNS, "rules")
            return Figures({key: say(f"debate.csv.{key}", self.lang) for key in columns}, rows)

        return RawData("rounds", say("debate.raw_rounds", self.lang), figures)

    def _rules_term(self, rules: Rules) -> Term:
        words = wording.rules_words(rules).text(self.lang)
        return Term(changes.as_text({"players": rules.players} | rules.settings()), words)


def example(heading: str, rules: Rules, bots: str, seed: int, number: int, *, watch: bool) -> Example:
    """The table at a round of one of the simulated matches."""
    played = {"rules": rules.settings(), "bots": bots, "seed": seed, "number": number}
    return Example(heading, "match", played | {"round": EXAMPLE_ROUND, "watch": watch, "paused": watch})
