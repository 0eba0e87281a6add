"""Settle a debate: our rules against theirs, on the same deals."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, ClassVar, TypeVar
from urllib.parse import parse_qsl

from kaarttafel.analysis.president import changes, running_estimates
from kaarttafel.analysis.president.simulator.experiment import MIXED, Experiment
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.analysis.president.statistics.measures import HEADLINES, label, measure
from kaarttafel.core.options import as_typed
from kaarttafel.president import Rules
from kaarttafel.president.codes import write_code
from kaarttafel.reports.charts import BLUE, GREEN, GREY, ORANGE, Axes, Chart, bars, dots, wrapped
from kaarttafel.reports.president import debate_questions, differences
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
from kaarttafel.reports.president.debate_questions import QUESTIONS
from kaarttafel.reports.president.house_rules import HouseRules, on_top
from kaarttafel.reports.president.marks import marks
from kaarttafel.reports.questions import OWN, QuestionChoice, QuestionReport
from kaarttafel.reports.results import Answers, Details, Part, Result, Shortcut, Shortcuts
from kaarttafel.reports.settings import Choice
from kaarttafel.table.blocks import Fold, Grid, Heading, Lines, Text, Tile, Tiles
from kaarttafel.words import BadInput, Sentence, say

# Matches, for a difference in how often the president stays that is known to about 1, 0.5 and 0.2 points.
PRECISIONS = {"quick": 1_250, "usual": 5_000, "fine": 32_000}
# With more differences than this, the verdict counts them and the list under it names them.
MOST_NAMED = 3
# These mostly say again what another measure says, so they get no sentence if that one has changed noticeably.
ECHOES = {
    "reign_length": "president_stays",
    "tricks_per_round": "moves_per_round",
    "choices_per_player": "no_choice",
}
_OF_A_QUESTION = ("b", "measure")
Outcomes = Mapping[str, Outcome]
T = TypeVar("T")


class DebateReport(QuestionReport, PresidentReport):
    """Our rules `a` against theirs `b`. A `question` sets `b` and `measure`, and is recognised from them too."""

    NAME = WORDS = "debate"
    MORE = "debate.more"
    SIDES = ("a", "b")
    CONTROLS = ("questions", "players")
    FOLDED = ("a", "b", "measure", "precision", "seed", "watch", "deal")
    OPENING: ClassVar = {"b": Rules().replace(**changes.NOBODY_SWAPS)}

    question = QuestionChoice(OWN, {key: debate_questions.asked(key) for key in (*QUESTIONS, OWN)})
    a = HouseRules("debate.a", prefixed=True)
    b = HouseRules("debate.b", prefixed=True, without=())
    measure = Choice(HEADLINES[0], {name: label(name) for name in HEADLINES}, "debate.measure")
    precision = Choice("usual", {key: Sentence(f"debate.{key}") for key in PRECISIONS}, "debate.precision")
    seed = seed_setting()
    watch = Choice("b", {side: Sentence(f"debate.{side}") for side in SIDES}, "debate.watch")
    deal = deal_setting()

    def after_change(self, name: str, before: Any) -> None:
        asked, is_resized = self.question, name == "players" and self.players != self.a.players
        super().after_change(name, before)
        if name == "question":
            self._pose(asked)
        elif is_resized:
            self._keep_asking(asked)
        elif name in (*self.SIDES, "measure"):
            self._recognise()

    def _pose(self, key: str) -> None:
        """On top of our rules. A question of one's own starts from two equal sides."""
        if question := QUESTIONS.get(key):
            self.change(b=question.theirs(self.a), measure=question.measure)
        else:
            self.change(b=self.a)
        self._recognise()

    def _keep_asking(self, key: str) -> None:
        """Our side has changed, and theirs follows if it can."""
        if key in QUESTIONS:
            with suppress(BadInput):
                self._pose(key)

    def _recognise(self) -> None:
        vars(self)["question"] = debate_questions.recognised(self.a, self.b, self.measure) or OWN

    def change(self, **settings: object) -> None:
        for stage in _in_stages(settings):
            super().change(**stage)

    def edit(self, fields: Mapping[str, str]) -> None:
        asked = self.question
        super().edit(fields)
        if all(field.startswith("a.") for field in fields) and self.question != asked:
            self._keep_asking(asked)

    def awaited(self) -> Collection[str]:
        return ("b",) if self.question == OWN and self.a == self.b else ()

    def fold_title(self, folded: Collection[str]) -> str:
        """What a question has set is no change by the reader."""
        return super().fold_title([name for name in folded if self.question == OWN or name not in _OF_A_QUESTION])

    def parameters(self, start: Mapping[str, object]) -> dict[str, str]:
        return super().parameters({**start, "question": OWN})

    def open_link(self, query: str | Mapping[str, str], fragment: str = "") -> None:
        """A link with a question alone is about the reader's own rules, as a bare one is."""
        super().open_link(query, fragment)
        link = dict(parse_qsl(query, keep_blank_values=True)) if isinstance(query, str) else query
        self.is_bare |= link.keys() - {"lang", "class"} == {"question"} and not (fragment or self.notice)

    def follow_link(self, link: Mapping[str, str]) -> list[BadInput]:
        # The measure goes last, so that no question is recognised, and followed, before the table has its size.
        first, *later = _in_stages(dict(sorted(link.items(), key=lambda pair: pair[0] == "measure")))
        refusals = self._follow_sides(first)
        for stage in later:
            refusals += super().follow_link(stage)
        return refusals

    def _follow_sides(self, link: Mapping[str, str]) -> list[BadInput]:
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
        theirs, asked, question = rules, self.a.changes_to(self.b), self.question
        with suppress(BadInput):
            theirs = rules.replace(**asked | changes.NOBODY_SWAPS if changes.is_no_exchange(asked) else asked)
        self.change(a=rules, b=theirs)
        self._keep_asking(question)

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
                yield Result(self.waiting().verdict, [self._details(), *listed], tone="plain", progress=0)
                continue
            verdict, source = self._verdict(outcomes, name), _source(outcomes, name)
            is_final = source.matches == source.experiment.matches or ours == theirs
            yield Result(
                verdict if is_final else say("debate.so_far", lang, verdict=verdict),
                [*self._answer(outcomes, name), self._details(), *listed, *self._parts(outcomes, name)],
                figures=self.figures(list(outcomes.values())),
                raw_data=self.raw_rounds(list(dict.fromkeys([ours, theirs])), STRONG, self.seed),
                example=table,
                progress=so_far.done,
            )

    def _verdict(self, outcomes: Outcomes, name: str) -> str:
        if self.question in QUESTIONS:
            weak = None if name == "skill" else outcomes[WEAK]
            return debate_questions.answer(self.question, _source(outcomes, name), weak).text(self.lang)
        sides = outcomes[STRONG].experiment.sides
        count = len(differences.contrasts(*sides))
        if not count:
            return say("debate.same_rules", self.lang)
        rules = wording.settings_words(Rules.changes_to(*sides), sides[1])
        subject = Sentence("debate.with_these" if count <= MOST_NAMED else "debate.with_many", rules=rules, count=count)
        return wording.verdict_words(_source(outcomes, name), name, subject).text(self.lang)

    def _answer(self, outcomes: Outcomes, name: str) -> list[Part | None]:
        """One chart, and what the reader must know to read it."""
        ours, theirs = outcomes[STRONG].experiment.sides
        is_ready = self.question in QUESTIONS
        names = [Sentence(f"debate.{side}") for side in self.SIDES]
        names = debate_questions.side_names(self.question, ours, theirs) if is_ready else names
        axis = debate_questions.measured(self.question) if is_ready else label(name)
        sizes_matter = ours.players != theirs.players and not is_ready
        return [
            *self.idle_rules([QUESTIONS[self.question].warned_about(ours, theirs)] if is_ready else [ours, theirs]),
            Text(say("debate.other_sizes", self.lang), "hint") if sizes_matter else None,
            _main_chart(outcomes, name, names, axis, self.lang),
        ]

    def _details(self) -> Details:
        return Details(say("debate.details", self.lang))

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
            Heading(say("debate.what_else", lang)),
            Text(say("debate.other_sizes", lang), "hint") if self.question == "table" else None,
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


def _in_stages(given: Mapping[str, T]) -> list[dict[str, T]]:
    """A question goes on top of our rules, and their rules and the measure go on top of that."""
    if "question" not in given:
        return [dict(given)]
    stage = {key: 1 if key == "question" else 2 * (key.partition(".")[0] in _OF_A_QUESTION) for key in given}
    return [{key: value for key, value in given.items() if stage[key] == number} for number in range(3)]


def _source(outcomes: Outcomes, name: str) -> Outcome:
    return outcomes[MIXED if name == "skill" else STRONG]


def _main_chart(outcomes: Outcomes, name: str, sides: list[Sentence], axis: Sentence, lang: str) -> Chart:
    kinds = [MIXED] if name == "skill" else [STRONG, WEAK]
    labels = [bots_words(bots).text(lang) for bots in kinds]
    series = (
        marks(name, labels, [outcomes[bots].estimate(name, side) for bots in kinds], lang, colour, words.text(lang))
        for side, (words, colour) in enumerate(zip(sides, (BLUE, ORANGE), strict=True))
    )
    finding = (
        Sentence("debate.skill_chart")
        if name == "skill"
        else wording.agreement_words(outcomes[WEAK], outcomes[STRONG], name)
    )
    return bars(finding.text(lang), Axes("", axis.text(lang), percent=measure(name).is_share), *series)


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
