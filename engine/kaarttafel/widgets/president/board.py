"""What the dashboards of Presidenten share: a table size that follows the rules, the kept group, and small print."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple
from typing import ClassVar

import traitlets

from kaarttafel.analysis.president import changes, places, wording
from kaarttafel.analysis.president.estimates import Outcome
from kaarttafel.analysis.president.experiment import Experiment
from kaarttafel.analysis.president.measures import label
from kaarttafel.cards.chance import SEEDS
from kaarttafel.president import Rules
from kaarttafel.president.codes import read_code, write_code
from kaarttafel.table.blocks import Text
from kaarttafel.widgets.dashboard import BrowserGroup, Dashboard
from kaarttafel.widgets.president.house_rules import HouseRulesEditor, for_class
from kaarttafel.widgets.results import Example, Figures, RawData, Result, Term
from kaarttafel.widgets.settings import Number, Slider
from kaarttafel.widgets.workers import SHARED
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


class PresidentDashboard(Dashboard):
    """`SIDES` names the settings that hold rules. `players` is the size of the first, and moves those of that size."""

    SIDES: ClassVar[tuple[str, ...]] = ("rules",)

    players = Slider(
        Rules().players, range(2, len(Rules.options()["players"].values) + 2), "president_rules.players.name"
    )

    def sides(self) -> list[Rules]:
        """`BadInput` if the rules do not allow this many players."""
        given: list[Rules] = [getattr(self, name) for name in self.SIDES]
        return [rules.replace(players=self.players) if rules.players == given[0].players else rules for rules in given]

    @traitlets.observe(traitlets.All)
    def _keep_in_step(self, change: Mapping[str, object]) -> None:
        first: Rules = getattr(self, self.SIDES[0])
        if change["name"] == "players" and first.players != self.players:
            # Rules that cannot follow stay as they are, and the answer says why.
            with suppress(BadInput):
                for name, rules in zip(self.SIDES, self.sides(), strict=True):
                    setattr(self, name, rules)
        elif change["name"] == self.SIDES[0]:
            before = change["old"]
            if not isinstance(before, Rules) or before.players != first.players:
                self.players = first.players
            else:
                self._keep_in_step({"name": "players"})

    def start_from(self, rules: Rules) -> None:
        self.change(**dict.fromkeys(self.SIDES, rules))

    def yielding(self) -> str:
        return write_code(getattr(self, self.SIDES[0])) if self.is_untouched() else ""

    def meet(self, group: BrowserGroup) -> None:
        # A damaged group is for the pages that keep it to deal with.
        with suppress(BadInput):
            rules = for_class(read_code(group.code)) if self.classroom else read_code(group.code)
            for editor in map(self.control, self.SIDES):
                assert isinstance(editor, HouseRulesEditor)
                editor.offer(group.name, rules)
            if self.yielding() not in ("", write_code(rules)):
                self.start_from(rules)
                words = wording.rules_words(rules, bool(self.classroom))
                self.tell(Text(say("dashboard.rules.adopted", self.lang, rules=words), "hint"))

    def waiting(self) -> Result:
        return Result(say("debate.waiting", self.lang), tone="plain", progress=0)

    def idle_rules(self, sides: Iterable[Rules]) -> list[Text]:
        return [Text(line, "hint") for line in wording.unused_words(sides, self.lang, bool(self.classroom))]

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
                for row in places.rows(Experiment((rules,), bots, RAW_MATCHES, ROUNDS, seed), SHARED)
            ]
            columns = (*places.COLUMNS, "rules")
            return Figures({key: say(f"debate.csv.{key}", self.lang) for key in columns}, rows)

        return RawData("rounds", say("debate.raw_rounds", self.lang), figures)

    def _rules_term(self, rules: Rules) -> Term:
        words = wording.rules_words(rules, bool(self.classroom)).text(self.lang)
        return Term(changes.as_text({"players": rules.players} | rules.settings()), words)


def example(heading: str, rules: Rules, bots: str, seed: int, number: int, *, watch: bool) -> Example:
    """The table at a round of one of the simulated matches."""
    played = {"rules": rules.settings(), "bots": bots, "seed": seed, "number": number}
    return Example(heading, "match", played | {"round": EXAMPLE_ROUND, "watch": watch, "paused": watch})
