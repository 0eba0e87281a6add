"""Settle a debate: our rules against theirs, on the same deals."""

from collections.abc import Mapping
from contextlib import suppress
from typing import ClassVar, NamedTuple

from kaarttafel.analysis.president import changes, running_estimates
from kaarttafel.analysis.president.simulator.experiment import MIXED, Experiment
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.analysis.president.statistics.measures import HEADLINES, label, measure
from kaarttafel.core.options import as_typed
from kaarttafel.president import Rules
from kaarttafel.president.codes import write_code
from kaarttafel.reports.charts import BLUE, GREEN, GREY, ORANGE, Axes, Chart, bars, dots, wrapped
from kaarttafel.reports.president import differences
from kaarttafel.reports.president.base import (
    ROUNDS,
    STRONG,
    WEAK,
    PresidentReport,
    bots_words,
    deal_setting,
    example,
    seed_setting,
)
from kaarttafel.reports.president.house_rules import HouseRules, on_top
from kaarttafel.reports.president.marks import marks
from kaarttafel.reports.results import Answers, Part, Result, Shortcut, Shortcuts
from kaarttafel.reports.settings import Choice
from kaarttafel.table.blocks import Blocks, Fold, Grid, Heading, Lines, Text, Tile, Tiles
from kaarttafel.words import BadInput, Sentence, Series, quoted, say


class ReadyQuestion(NamedTuple):
    theirs: changes.Settings
    measure: str = HEADLINES[0]
    players: int | None = None


# Matches, for a difference in how often the president stays that is known to about 1, 0.5 and 0.2 points.
PRECISIONS = {"quick": 1_250, "usual": 5_000, "fine": 32_000}
QUESTIONS = {
    "exchange": ReadyQuestion(changes.NOBODY_SWAPS),
    "pass_once": ReadyQuestion({"pass_once": True}, "moves_per_round"),
    "jokers": ReadyQuestion({"jokers": 4}, "beggar_comes_back"),
    "revolution": ReadyQuestion({"revolution": True}, players=3),
    "reseat": ReadyQuestion({"reseat": True}),
    "straights": ReadyQuestion({"straights": True}, "skill"),
    "table": ReadyQuestion({"players": 7}, "no_choice", players=4),
}
# With more differences than this, the verdict counts them and the list under it names them.
MOST_NAMED = 3
# These mostly say again what another measure says, so they get no sentence if that one has changed noticeably.
ECHOES = {
    "reign_length": "president_stays",
    "tricks_per_round": "moves_per_round",
    "choices_per_player": "no_choice",
}
Outcomes = Mapping[str, Outcome]


class DebateReport(PresidentReport):
    """Our rules `a` against theirs `b`. The control `questions` offers ready-made questions."""

    NAME = WORDS = "debate"
    SIDES = ("a", "b")
    CONTROLS = ("questions", "players", "a", "b", "measure")
    FOLDED = ("precision", "seed", "watch", "deal")
    OPENING: ClassVar = {"b": Rules().replace(**changes.NOBODY_SWAPS)}

    a = HouseRules("debate.a", prefixed=True)
    b = HouseRules("debate.b", prefixed=True, without=())
    measure = Choice(HEADLINES[0], {name: label(name) for name in HEADLINES}, "debate.measure")
    precision = Choice("usual", {key: Sentence(f"debate.{key}") for key in PRECISIONS}, "debate.precision")
    seed = seed_setting()
    watch = Choice("b", {side: Sentence(f"debate.{side}") for side in SIDES}, "debate.watch")
    deal = deal_setting()

    def ask(self, question: str) -> None:
        """One of `QUESTIONS`, on top of our rules. If we already play its rule, their side plays without it."""
        if question not in QUESTIONS:
            raise BadInput("table.not_one_of", key="question", typed=quoted(question), values=Series(QUESTIONS, "or"))
        asked = QUESTIONS[question]
        ours = self.a.replace(players=asked.players or self.a.players)
        theirs = ours.replace(**asked.theirs)
        if theirs == ours:
            theirs = ours.replace(**{name: getattr(Rules(), name) for name in asked.theirs})
        self.change(a=ours, b=theirs, measure=asked.measure)

    def control(self, name: str) -> Blocks:
        if name != "questions":
            return super().control(name)
        row = [Shortcut(say(f"debate.questions.{key}", self.lang), {"questions": key}) for key in QUESTIONS]
        return [Fold(name, say("debate.pick", self.lang), [Shortcuts(row)])]

    def edit(self, fields: Mapping[str, str]) -> None:
        if "questions" in fields:
            self.ask(fields["questions"])
        else:
            super().edit(fields)

    def follow_link(self, link: Mapping[str, str]) -> list[BadInput]:
        """A link that names any rule replaces the opening question. `rules` is where both sides start."""
        link, refusals = dict(link), []
        if any(key.partition(".")[0] in ("rules", *self.SIDES) for key in link):
            self.change(a=Rules(), b=Rules())
            try:
                self.change(**dict.fromkeys(self.SIDES, on_top(Rules(), link.pop("rules", ""))))
            except BadInput as refusal:
                refusals.append(refusal)
        refusals += super().follow_link(link)
        # One code alone is set against the base game at that table.
        for given, other in (self.SIDES, self.SIDES[::-1]):
            if link.keys() & {"players", *self.SIDES, f"{given}.players"} == {given} and "=" not in link[given]:
                with suppress(BadInput):
                    self.change(**{other: getattr(self, other).replace(players=getattr(self, given).players)})
        return refusals

    def start_from(self, rules: Rules) -> None:
        """The opening question stays, now on top of these rules."""
        theirs, asked = rules, self.a.changes_to(self.b)
        with suppress(BadInput):
            theirs = rules.replace(**asked | changes.NOBODY_SWAPS if changes.is_no_exchange(asked) else asked)
        self.change(a=rules, b=theirs)

    def answers(self) -> Answers:
        lang, name, (ours, theirs) = self.lang, self.measure, self.sides()
        experiments = {}
        for bots in (MIXED, STRONG, WEAK) if name == "skill" else (STRONG, WEAK, MIXED):
            # Skill is seen in every pair of players, so it needs fewer matches.
            matches = PRECISIONS[self.precision] // (2 if bots == MIXED else 1)
            only = ("skill",) if bots == MIXED else (*HEADLINES, "fires")
            experiments[bots] = Experiment((ours, theirs), bots, matches, ROUNDS, self.seed, only=only)
        experiments |= differences.experiments(experiments[MIXED if name == "skill" else STRONG])
        heading, watched = say(f"debate.example.{self.watch}", lang), ours if self.watch == "a" else theirs
        table = example(heading, watched, STRONG, self.seed, self.deal - 1, watch=True)
        for so_far in running_estimates.growing(experiments, self.workers, needed=2):
            outcomes = so_far.outcomes
            listed = self._differences(ours, theirs, outcomes, name)
            if not outcomes:
                yield Result(self.waiting().verdict, listed, tone="plain", progress=0)
                continue
            verdict, source = self._verdict(outcomes, name), _source(outcomes, name)
            yield Result(
                verdict if source.matches == source.experiment.matches else say("debate.so_far", lang, verdict=verdict),
                [*listed, *self._parts(outcomes, name)],
                figures=self.figures(list(outcomes.values())),
                raw_data=self.raw_rounds(list(dict.fromkeys([ours, theirs])), STRONG, self.seed),
                example=table,
                progress=so_far.done,
            )

    def _verdict(self, outcomes: Outcomes, name: str) -> str:
        sides = outcomes[STRONG].experiment.sides
        count = len(differences.contrasts(*sides))
        if not count:
            return say("debate.same_rules", self.lang)
        rules = wording.settings_words(Rules.changes_to(*sides), sides[1])
        subject = Sentence("debate.with_these" if count <= MOST_NAMED else "debate.with_many", rules=rules, count=count)
        return wording.verdict_words(_source(outcomes, name), name, subject).text(self.lang)

    def _differences(self, ours: Rules, theirs: Rules, outcomes: Outcomes, name: str) -> list[Part]:
        lang, rows = self.lang, []
        for contrast in differences.contrasts(ours, theirs):
            words = wording.settings_words(contrast.theirs, theirs)
            usual = wording.settings_words(contrast.ours, ours)
            note = differences.effects(contrast, outcomes, name, lang) or say(
                "debate.differences.ours", lang, rules=usual
            )
            remove = say("debate.differences.remove", lang, rules=words)
            back = ",".join(f"{option}={as_typed(value)}" for option, value in contrast.ours.items())
            rows.append(Shortcut(remove, {"b.settings": back}, note, removes=True))
        lead = say("debate.differences.lead", lang, count=len(rows), measure=label(name))
        return [Text("", lead=lead), Shortcuts(rows)] if rows else []

    def _parts(self, outcomes: Outcomes, name: str) -> list[Part | None]:
        lang, source = self.lang, _source(outcomes, name)
        ours, theirs = source.experiment.sides
        known = [one for one in HEADLINES if one != "skill" or MIXED in outcomes]
        noticed = [one for one in known if _source(outcomes, one).is_noticeable(one)]
        others = [
            wording.verdict_words(_source(outcomes, other), other, Sentence("find.then")).text(lang)
            for other in noticed
            if other != name and ECHOES.get(other) not in noticed
        ]
        grids = [_grid(outcomes[bots], lang) for bots in (STRONG, WEAK, MIXED) if bots in outcomes]
        swap = Shortcut(say("debate.swap", lang), {"a": write_code(theirs), "b": write_code(ours)})
        return [
            self._tiles(source, name),
            *self.idle_rules([ours, theirs]),
            Text(say("debate.other_sizes", lang), "hint") if ours.players != theirs.players else None,
            _main_chart(outcomes, name, lang),
            Heading(say("debate.what_else", lang)),
            Lines(others) if others else Text(say("debate.nothing_else", lang)),
            _shifts_chart(outcomes, known, noticed, lang),
            Fold("figures", say("debate.all_figures", lang), grids),
            Shortcuts([swap, Shortcut(say("debate.copy", lang), {"b": write_code(ours)})]),
            self.small_print(outcomes.values()),
        ]

    def _tiles(self, outcome: Outcome, name: str) -> Tiles:
        lang = self.lang
        *figures, difference, interval = wording.difference_cells(name, outcome.difference(name), lang)
        sides = [
            Tile(say(f"debate.{side}", lang), figure, wording.rules_words(rules).text(lang))
            for side, figure, rules in zip(self.SIDES, figures, outcome.experiment.sides, strict=True)
        ]
        title = say("debate.points" if measure(name).is_share else "simulation.difference", lang)
        return Tiles([*sides, Tile(title, difference, say("debate.interval", lang, interval=interval))])


def _source(outcomes: Outcomes, name: str) -> Outcome:
    return outcomes[MIXED if name == "skill" else STRONG]


def _main_chart(outcomes: Outcomes, name: str, lang: str) -> Chart:
    kinds = [MIXED] if name == "skill" else [STRONG, WEAK]
    labels = [bots_words(bots).text(lang) for bots in kinds]
    series = (
        marks(name, labels, [outcomes[bots].estimate(name, side) for bots in kinds], lang, colour, say(key, lang))
        for side, (key, colour) in enumerate({"debate.a": BLUE, "debate.b": ORANGE}.items())
    )
    finding = (
        Sentence("debate.skill_chart")
        if name == "skill"
        else wording.agreement_words(outcomes[WEAK], outcomes[STRONG], name)
    )
    return bars(finding.text(lang), Axes("", label(name).text(lang), percent=measure(name).is_share), *series)


def _shifts_chart(outcomes: Outcomes, known: list[str], noticed: list[str], lang: str) -> Chart:
    shares = [name for name in known if measure(name).is_share]
    labels = [wrapped(label(name).text(lang)) for name in shares]
    strong = [_source(outcomes, name).difference(name) for name in shares]
    series = [marks(shares[0], labels, strong, lang, GREEN, bots_words(STRONG).text(lang))]
    if WEAK in outcomes:
        weak = [outcomes[WEAK].difference(name) for name in shares]
        series.append(marks(shares[0], labels, weak, lang, GREY, bots_words(WEAK).text(lang)))
    sizes = {name: abs(found.difference or 0) for name, found in zip(shares, strong, strict=True)}
    largest = max(shares, key=lambda name: (name in noticed, sizes[name]))
    key = "all_small" if largest not in noticed else "largest" if sizes[largest] == max(sizes.values()) else "rare"
    title = say(f"debate.{key}", lang, about=Sentence(f"measures.{largest}.about"))
    return dots(title, Axes("", say("debate.points", lang), sideways=True), *series, joined=False)


def _grid(outcome: Outcome, lang: str) -> Grid:
    """The interval stands under its difference: a phone has no room for a fifth column."""
    head = [say(key, lang) for key in ("simulation.measure", "debate.a", "debate.b")]
    head.append(f"{say('simulation.difference', lang)}\n{say('simulation.range', lang)}")
    rows = []
    for name, found in outcome.differences().items():
        a, b, difference, interval = wording.difference_cells(name, found, lang)
        rows.append([label(name).text(lang), a, b, f"{difference}\n{interval}"])
    return Grid(bots_words(outcome.experiment.bots).text(lang), head, rows)


REPORT = DebateReport
