"""A debate about tactics: one bot takes a habit, or its opposite, on the same deals."""

from collections.abc import Mapping
from dataclasses import astuple

from kaarttafel.analysis.president import running_estimates, tactics
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.analysis.president.tactics import HABITS, PLACE, opposite
from kaarttafel.president import Rules
from kaarttafel.president.rulebook import dealing
from kaarttafel.reports.charts import BLUE, GREY, Axes, Chart, bars, wrapped
from kaarttafel.reports.president.base import STRONG, WEAK, PresidentReport, bots_words, seed_setting
from kaarttafel.reports.president.house_rules import HouseRules
from kaarttafel.reports.president.marks import marks
from kaarttafel.reports.results import Answers, Figures, Result, Shortcut, Shortcuts, Term
from kaarttafel.reports.settings import Choice
from kaarttafel.table.blocks import Lines, Text
from kaarttafel.words import Sentence, say

# At a table of up to six; a larger one plays fewer, longer rounds.
MATCHES = 4_000
# The key of an experiment: its bots, its habit, and the habit that it is compared with.
Outcomes = Mapping[tuple[str, str, str], Outcome]


class TacticsReport(PresidentReport):
    """What a `habit` does to the place of the one bot that takes it, next to no habit at all and to its opposite."""

    NAME, WORDS = "tactics", "habits"
    CONTROLS, FOLDED = ("habit", "players", "rules"), ("seed",)

    habit = Choice(HABITS[0], {habit: tactics.name(habit) for habit in HABITS}, "habits.habit")
    rules = HouseRules("habits.rules")
    seed = seed_setting()

    def answers(self) -> Answers:
        lang, habit, other, rules = self.lang, self.habit, opposite(self.habit), self.sides()[0]
        matches = MATCHES * 6 // max(6, rules.players)
        experiments = {
            (bots, *pair): tactics.trial(*pair, rules, bots, matches, self.seed)
            for pair in ((habit, ""), (habit, other), (other, ""))
            for bots in (STRONG, WEAK)
        }
        for so_far in running_estimates.growing(experiments, self.workers, needed=len(experiments)):
            if not (outcomes := so_far.outcomes):
                yield self.waiting()
                continue
            strong, weak = outcomes[STRONG, habit, ""], outcomes[WEAK, habit, ""]
            verdict, *told = (self._told(outcomes[key]) for key in list(experiments)[:4])
            parts = [
                *(
                    Text(tactics.meaning(one).text(lang), lead=f"{tactics.name(one).text(lang)}.")
                    for one in (habit, other)
                ),
                Text(say("habits.no_return", lang), "hint") if _is_idle(habit, rules) else None,
                *self.idle_rules([rules]),
                self._chart(outcomes, habit, other),
                Lines([told[0], wording.agreement_words(weak, strong, PLACE).text(lang), *told[1:]]),
                Shortcuts([Shortcut(say("habits.turn_round", lang), {"habit": other})]),
                Text(say("habits.how", lang), "quiet"),
                self.small_print([strong, weak]),
            ]
            verdict = verdict if so_far.done == 1 else say("debate.so_far", lang, verdict=verdict)
            yield Result(verdict, parts, figures=self._figures(outcomes), progress=so_far.done)

    def _told(self, outcome: Outcome) -> str:
        return tactics.verdict_words(outcome, Sentence(f"bots.{outcome.experiment.bots}.one")).text(self.lang)

    def _chart(self, outcomes: Outcomes, *habits: str) -> Chart:
        lang, series = self.lang, []
        names = [wrapped(tactics.name(habit).text(lang)) for habit in habits]
        for bots, colour in ((STRONG, BLUE), (WEAK, GREY)):
            gains = [tactics.gain(outcomes[bots, habit, ""]) for habit in habits]
            series.append(marks(PLACE, names, gains, lang, colour, bots_words(bots).text(lang)))
        return bars(say("habits.chart", lang), Axes("", say("habits.axis", lang)), *series)

    def _figures(self, outcomes: Outcomes) -> Figures:
        lang, rows = self.lang, []
        for (bots, *habits), outcome in outcomes.items():
            terms = [
                *(Term(habit, tactics.name(habit).text(lang)) for habit in habits),
                Term(bots, bots_words(bots).text(lang)),
            ]
            rows.append(
                [*terms, *astuple(outcome.difference(PLACE)), outcome.matches, tactics.ROUNDS, outcome.experiment.seed]
            )
        own = {key: say(f"habits.csv.{key}", lang) for key in ("habit", "against")}
        shared = ("bots", "a", "b", "difference", "low", "high", "matches", "rounds", "seed")
        columns = own | {key: say(f"{'habits' if key in 'ab' else 'debate'}.csv.{key}", lang) for key in shared}
        return Figures(columns, rows)


def _is_idle(habit: str, rules: Rules) -> bool:
    return habit.startswith("return") and (rules.return_lowest or dealing.exchange_size(rules.core, 0) < 2)


REPORT = TacticsReport
