"""Debates about 31: whole evenings under two sets of rules, on the same shuffles."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from kaarttafel.analysis.thirty_one.best_play import findings
from kaarttafel.analysis.thirty_one.evening import plan, results, wording
from kaarttafel.analysis.thirty_one.evening.plan import Plan
from kaarttafel.analysis.thirty_one.evening.side import Side
from kaarttafel.cards.chance import SEEDS
from kaarttafel.core.options import Settings
from kaarttafel.core.steps import finish, told_as
from kaarttafel.reports.questions import OWN, QuestionChoice, QuestionReport
from kaarttafel.reports.results import Answers, Figures, Part, RawData, Result, Shortcut, Shortcuts
from kaarttafel.reports.settings import Choice, Number, Slider
from kaarttafel.reports.thirty_one import evening_results as shown
from kaarttafel.reports.thirty_one.base import (
    TableRules,
    ThirtyOneReport,
    dealer_stands_setting,
    fixed_total,
    player_stands_setting,
)
from kaarttafel.reports.thirty_one.their_rules import OFFERED, TheirRules
from kaarttafel.table.blocks import Text
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.best_play.solution import solved_for
from kaarttafel.words import Sentence, Series, say

# With fewer, the interval of the average is not to be trusted.
FEWEST_SHOWN = 30
RAW_EVENINGS = 20
COUNTS = (100, plan.EVENINGS, 1_000, 4_000, 10_000)
BETTINGS = {name: Sentence(f"evening.betting.{name}") for name in plan.BETTINGS}
# Your bot and that of the others. `steady` follows the settings of a `Plan` instead.
LINEUPS = {
    "steady": ("", ""),
    "best": ("best", "best"),
    "remembers_last": ("remembers_last", "best"),
    "remembers_aces": ("remembers_aces", "best"),
    "remembers": ("remembers", "best"),
    "all_remember": ("remembers", "remembers"),
}
USUAL = Plan()


def _other_value(name: str) -> Callable[[Rules], Settings]:
    return lambda ours: {name: next(value for value in ours.options()[name].values if value != getattr(ours, name))}


def _other_limit(ours: Rules) -> Settings:
    """Equal bets; or if we have those already, limits as far apart as the usual ones."""
    if ours.max_bet > ours.min_bet:
        return {"max_bet": ours.min_bet}
    return {"min_bet": Rules().min_bet, "max_bet": Rules().max_bet}


class Question(NamedTuple):
    """The first two `measures` make the verdict. Picking a question also sets its `bots` and `evenings`."""

    measures: tuple[str, ...]
    theirs: Callable[[Rules], Settings] = lambda ours: {}
    bots: str = "best"
    evenings: int = 4_000


QUESTIONS = {
    "broke": Question(("seat_broke.0", "broke"), bots="steady", evenings=plan.EVENINGS),
    "max_bet": Question(("player", "broke"), _other_limit),
    "shuffle": Question(("seat.0", "broke"), _other_value("shuffle"), "remembers", 1_000),
    "deal_passes": Question(("reign", "first_dealer"), _other_value("deal_passes")),
    "seat": Question(()),
    "size": Question(("player", "dealer"), lambda ours: {"players": 8 if ours.players < 6 else 4}),
    OWN: Question(("player", "broke")),
}


class EveningReport(QuestionReport, ThirtyOneReport):
    """Many evenings of 31, played by bots: under our `rules`, and under those with the changes `b`."""

    NAME, WORDS, MORE = "evening", "boards31.evening", "boards31.evening.more"
    CONTROLS = ("questions", "players", "hands", "bots", "rules", "b")
    FOLDED = ("betting", "player_stands", "others_betting", "dealer_stands", "evenings", "seed")

    question = QuestionChoice("broke", {key: Sentence(f"evening.questions.{key}") for key in QUESTIONS})
    players = Slider(USUAL.rules.players, range(2, 17), "evening.players")
    hands = Slider(USUAL.hands, plan.HANDS, "evening.hands")
    bots = Choice("steady", {key: Sentence(f"evening.lineups.{key}") for key in LINEUPS}, "evening.how_played")
    betting = Choice(USUAL.betting, BETTINGS, "evening.you_bet")
    player_stands = player_stands_setting(USUAL.dealer_stands)
    rules = TableRules(USUAL.rules, OFFERED - {"players"}, "debate.a")
    b = TheirRules({}, "evening.compare_with")
    others_betting = Choice(USUAL.others_betting, BETTINGS, "evening.others_bet")
    dealer_stands = dealer_stands_setting()
    evenings = Choice(plan.EVENINGS, {count: Series([count]) for count in COUNTS}, "evening.evenings")
    seed = Number(USUAL.seed, SEEDS, "evening.seed", about="evening.seed_about")

    def after_change(self, name: str, before: Any) -> None:
        if name == "question":
            asked = QUESTIONS[self.question]
            self.change(bots=asked.bots, evenings=asked.evenings, b={})

    def parameters(self, start: Mapping[str, object]) -> dict[str, str]:
        """A link's question brings its own bots and size, so only a departure from those is written."""
        if start.get("question", self.question) != self.question:
            start = {**start, "bots": QUESTIONS[self.question].bots, "evenings": QUESTIONS[self.question].evenings}
        return super().parameters(start)

    def fold_title(self, folded: Collection[str]) -> str:
        is_its_own = self.evenings == QUESTIONS[self.question].evenings
        return super().fold_title([name for name in folded if not (name == "evenings" and is_its_own)])

    def unused(self) -> Collection[str]:
        by_rule = () if self.bots == "steady" else ("betting", "player_stands", "others_betting", "dealer_stands")
        return (*by_rule, *(["b"] if self.question == "seat" else []))

    def awaited(self) -> Collection[str]:
        return ("b",) if self.question == OWN and not self.b else ()

    def ours(self) -> Rules:
        return self.rules.replace(players=self.players, buy_in=USUAL.rules.buy_in)

    def theirs(self, changes: Settings) -> Rules:
        return self.ours().replace(**QUESTIONS[self.question].theirs(self.ours()) | changes)

    def _side(self, rules: Rules) -> Side:
        if self.bots != "steady":
            yours, others = LINEUPS[self.bots]
            return Side.of(rules, [yours, *[others] * (rules.players - 1)], self.hands, self.seed)
        usual = {name: getattr(self, name) for name in ("hands", "betting", "others_betting", "dealer_stands", "seed")}
        return Plan(rules=rules, stands_on=fixed_total(self.player_stands), **usual).side()

    def worked_out(self) -> Answers:
        lang, ours = self.lang, self.ours()
        theirs = ours if "b" in self.unused() else self.theirs(self.b)
        if theirs == ours and self.question not in ("broke", "seat"):
            yield Result(say("evening.same_rules", lang), tone="plain")
            return
        sides = [self._side(rules) for rules in dict.fromkeys([ours, theirs])]
        yield from told_as(results.solving(sides, self.workers), self.solving)
        limits = self._about_limits(sides[0], theirs) if self.question == "max_bet" else []
        for played in results.growing(sides, self.evenings, self.workers):
            done = len(played[0]) / self.evenings
            if len(played[0]) < FEWEST_SHOWN:
                yield Result(say("evening.starting", lang), tone="plain", progress=done)
                continue
            if len(sides) == 2:
                result = shown.debate(sides, played, QUESTIONS[self.question].measures, lang)
            else:
                result = (shown.seats if self.question == "seat" else shown.your_chips)(sides[0], played[0], lang)
            verdict = result.verdict if done == 1 else say("debate.so_far", lang, verdict=result.verdict)
            if "remember" in self.bots:
                verdict = f"{say(f'evening.given.{self.bots}', lang)} {verdict}"
            raw = RawData("hands", say("evening.raw_hands", lang, count=RAW_EVENINGS), partial(self._hands, sides))
            parts = [*result.parts[:2], *limits, *result.parts[2:]]
            yield replace(result, verdict=verdict, parts=parts, raw_data=raw, progress=done)

    def _about_limits(self, side: Side, theirs: Rules) -> list[Part | None]:
        """Other highest bets to try, and the limits that are even if the bots' solution is that of these rules."""
        lang, ours = self.lang, side.rules
        limits = {theirs.min_bet * times for times in (1, 2, 3, 10)} - {ours.max_bet, theirs.max_bet}
        limits &= set(ours.options()["max_bet"].values)
        others = [
            Shortcut(say("evening.try_limit", lang, chips=most), {"b.max_bet": str(most)}) for most in sorted(limits)
        ]
        if side.solved_for != solved_for(ours):
            return [Shortcuts(others)]
        evenness = finish(findings.solved(ours, self.workers)).betting(ours).evenness(lang)
        return [Shortcuts(others), Text(say("evening.alone", lang, evenness=evenness))]

    def _hands(self, sides: list[Side]) -> Figures:
        tables = {side: wording.table(side.rules).text(self.lang) for side in sides}
        rows = [
            [*results.written(row), table]
            for side, table in tables.items()
            for piece in side.pieces(RAW_EVENINGS)
            for row in self.workers.ask(results.ROWS, piece)
        ]
        return Figures({name: say(f"evening.rows.{name}", self.lang) for name in (*results.COLUMNS, "rules")}, rows)


REPORT = EveningReport
