"""The results of “Our games”: first what the sheet shows by itself, and then the bots beside it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, field

from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.measures import label
from kaarttafel.analysis.scorebook import example, shares, verdicts
from kaarttafel.analysis.scorebook.scores import COLUMNS, Scores
from kaarttafel.analysis.scorebook.shares import Spell
from kaarttafel.analysis.scorebook.tables import Table, Tables
from kaarttafel.analysis.scorebook.verdicts import STAYS
from kaarttafel.core import intervals
from kaarttafel.core.intervals import Difference, Estimate
from kaarttafel.president import Rules
from kaarttafel.president.scorebook.standings import MEASURES
from kaarttafel.reports.charts import BLUE, GREY, ORANGE, Axes, Chart, bars, wrapped
from kaarttafel.reports.president.marks import marks
from kaarttafel.reports.report import Report
from kaarttafel.reports.results import Figures, Part, Result
from kaarttafel.reports.scorebook import charts
from kaarttafel.table.blocks import Grid, Heading, Link, Text
from kaarttafel.words import Sentence, number, say

PEOPLE = "people"
COLOURS = {PEOPLE: ORANGE, "lowest": GREY, "careful": BLUE}
# By rule code, and then by measure.
Shares = Mapping[str, Mapping[str, Estimate]]


def findings(tables: Tables, rules: Rules, intake: Sequence[Part | None], report: Report) -> Iterator[Result]:
    """`intake` tells how the tables were read."""
    lang = report.lang
    scores = Scores.of(tables if tables.brought else Tables([Table(example.evening(lang))]), rules)
    page = _Page(scores, intake, lang, report.page_address("play/scorebook"), is_example=not tables.brought)
    page.is_assumed = any(not result.rules for number in tables.counted for result in tables.evening(number).rounds)
    page.shares[PEOPLE] = {one.code: {name: one.estimate(name) for name in MEASURES} for one in scores.spells}
    for done, bots in enumerate(shares.BOTS if scores.spells else ()):
        yield page.result((1 + done) / (1 + len(shares.BOTS)))
        page.shares[bots] = {spell.code: shares.by_bots(spell, bots, report.workers) for spell in scores.spells}
    yield page.result(1)


@dataclass
class _Page:
    """`shares` gets an entry for the people, and one for each kind of bot when it has played."""

    scores: Scores
    intake: Sequence[Part | None]
    lang: str
    scorebook_address: str
    is_example: bool
    is_assumed: bool = False
    shares: dict[str, Shares] = field(default_factory=dict)

    def words(self, key: str, /, **values: object) -> str:
        return say(f"games.{key}", self.lang, **values)

    def result(self, progress: float) -> Result:
        scores, lang = self.scores, self.lang
        luck = verdicts.luck_words(scores, lang)
        who, rules = list(self._who()), list(self._rules())
        parts: list[Part | None]
        pairs = list(shares.comparisons(scores.spells))
        # Tables that each kept to one set of rules are an experiment on those rules, as a class runs it.
        is_experiment = pairs and all(len({one.rules for one in evening.rounds}) == 1 for evening in scores.evenings)
        if is_experiment:
            verdict, parts = (
                f"{self._sides(*pairs[0])}. {verdicts.rule_words(*pairs[0], lang)}",
                [*rules, Text(luck), *who],
            )
        else:
            verdict, parts = luck, [*who, *rules]
        rows = [[getattr(line, column) for column in COLUMNS] for line in scores.standings]
        figures = Figures({column: say(f"scores.columns.{column}", lang) for column in COLUMNS}, rows)
        verdict = self.words("example", verdict=verdict) if self.is_example else verdict
        sections = [self._rule_figures(pairs), figures] if is_experiment else [figures, self._rule_figures(pairs)]
        parts = [*self._sources(), *parts]
        return Result(verdict, parts, figures=figures, sections=sections if pairs else (), progress=progress)

    def _rule_figures(self, pairs: Sequence[tuple[Spell, Spell]]) -> Figures:
        """Each comparison of two sets of rules, for the people and for the bots."""
        keys = ("measure", "rules_a", "rules_b", "a", "b", "difference", "low", "high")
        columns = {"who": self.words("who")} | {key: say(f"debate.csv.{key}", self.lang) for key in keys}
        rows = [
            [
                *(self._name(who), label(name), self._rules_words(before), self._rules_words(after)),
                *astuple(intervals.difference_of_shares(own[before.code][name], own[after.code][name])),
            ]
            for before, after in pairs
            for who, own in self.shares.items()
            for name in MEASURES
        ]
        return Figures(columns, rows)

    def _sources(self) -> Iterator[Part | None]:
        scores = self.scores
        if self.is_example:
            yield Text(self.words("example_about", name=scores.evenings[0].names[0]), "quiet")
            yield Link(self.words("keep_score"), self.scorebook_address) if self.scorebook_address else None
            return
        rounds = Sentence("simulation.rounds", count=scores.rounds, amount=number(scores.rounds, self.lang))
        read = self.words("read", count=len(scores.evenings), rounds=rounds, players=len(scores.standings))
        is_plain = len(scores.evenings) > 1 and not scores.tables.kept_apart
        yield Text(f"{read} {self.words('one_person')}" if is_plain else read, "quiet")
        yield from self.intake

    def _who(self) -> Iterator[Part]:
        scores, lang = self.scores, self.lang
        yield charts.luck(scores, lang)
        if scores.luck.is_skill and not self.is_example:
            yield Text(say("scores.luck.seat", lang), "quiet")
        head, *rows = verdicts.standings_cells(scores, lang)
        for caption, columns in (("standings", (0, 1, 2, 7)), ("reigns", (0, 3, 5, 6))):
            yield Grid(self.words(caption), [head[at] for at in columns], [[row[at] for at in columns] for row in rows])
        is_uneven = len({line.rounds for line in scores.standings}) > 1
        yield Text(f"{self.words('weighed') * is_uneven} {self.words('reigns_about')}".strip(), "quiet")
        yield charts.places(scores, lang)

    def _name(self, who: str) -> str:
        words = (
            self.words("example_table" if self.is_example else PEOPLE)
            if who == PEOPLE
            else say(f"bots.{who}.many", self.lang)
        )
        return words[0].upper() + words[1:]

    def _rules_words(self, spell: Spell) -> str:
        return verdicts.rules_words(spell, self.lang)

    def _sides(self, before: Spell, after: Spell) -> str:
        return say("scores.rule.title", self.lang, before=self._rules_words(before), after=self._rules_words(after))

    def _rules(self) -> Iterator[Part]:
        scores, lang = self.scores, self.lang
        if not scores.spells:
            yield Text(verdicts.stays_words(scores, lang))
            return
        yield self._staying()
        if list(self.shares) == [PEOPLE]:
            yield Text(say("debate.waiting", lang), "quiet")
        if self.is_assumed:
            yield Text(self.words("assumed"), "hint")
        for before, after in shares.comparisons(scores.spells):
            yield Heading(self.words("new_rule"))
            yield Text(verdicts.rule_words(before, after, lang), lead=f"{self._sides(before, after)}.")
            rows = [
                [
                    label(name).text(lang),
                    *(self._cell(own[before.code][name], own[after.code][name]) for own in self.shares.values()),
                ]
                for name in MEASURES
            ]
            yield Grid(self.words("differences"), ["", *map(self._name, self.shares)], rows)
        yield Text(self.words("basis", matches=shares.MATCHES, rounds=shares.ROUNDS, seed=shares.SEED), "quiet")

    def _cell(self, before: Estimate, after: Estimate) -> str:
        found: Difference = intervals.difference_of_shares(before, after)
        if found.difference is None or found.low is None or found.high is None:
            return wording.UNKNOWN
        middle, low, high = (
            number(100 * part, self.lang, signed=True) for part in (found.difference, found.low, found.high)
        )
        return f"{middle}\n{say('simulation.interval', self.lang, low=low, high=high)}"

    def _staying(self) -> Chart:
        """People beside bots, under each set of rules."""
        spells, lang = self.scores.spells, self.lang
        counts = [spell.count(STAYS) for spell in spells]
        names = [self._rules_words(spell) for spell in spells]
        labels = [
            wrapped(name[0].upper() + name[1:], 16) + f"<br>({times}/{out_of})"
            for name, (times, out_of) in zip(names, counts, strict=True)
        ]
        series = [
            marks(STAYS, labels, [own[spell.code][STAYS] for spell in spells], lang, COLOURS[who], self._name(who))
            for who, own in self.shares.items()
        ]
        title = verdicts.stays_words(self.scores, lang) if len(spells) == 1 else self.words("staying")
        return bars(title, Axes("", label(STAYS).text(lang), percent=True), *series)
