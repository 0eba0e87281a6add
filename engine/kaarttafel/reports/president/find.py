"""Find our rules: say what you want, and get the few sets of rules that do it best."""

from collections.abc import Mapping, Sequence

from kaarttafel.analysis import stored
from kaarttafel.analysis.president import book_figures, find
from kaarttafel.analysis.president.find import WISHES, Found, Search, Wish
from kaarttafel.analysis.president.simulator.experiment import MIXED
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.estimates import PLAY, Outcome
from kaarttafel.analysis.president.statistics.measures import label, measure
from kaarttafel.core.intervals import Estimate
from kaarttafel.core.steps import told_as
from kaarttafel.president import Rules
from kaarttafel.president.codes import write_code
from kaarttafel.reports.charts import BLUE, GREY, Axes, Chart, bars, wrapped
from kaarttafel.reports.president.base import STRONG, PresidentReport, seed_setting
from kaarttafel.reports.president.house_rules import HouseRules
from kaarttafel.reports.president.marks import marks
from kaarttafel.reports.results import Answers, Part, Result
from kaarttafel.reports.settings import Slider, Switch
from kaarttafel.table.blocks import Heading, Lines, Link, Panel, Text
from kaarttafel.table.president.rule_words import setting_line
from kaarttafel.words import Sentence, say

EXCHANGE = ("exchange", "vice_exchange", "three_card_exchange")
# Each result redraws the page, and the search makes dozens of steps a second.
SECONDS_BETWEEN_NEWS = 0.5


class FindReport(PresidentReport):
    """The few changes to `rules` that best grant the wishes that are switched on."""

    NAME = WORDS = "find"
    CONTROLS, FOLDED = (*WISHES, "players", "changes", "keep_exchange", "rules"), ("seed",)

    comebacks = Switch(True, "find.wishes.comebacks")
    turnover = Switch(False, "find.wishes.turnover")
    shorter = Switch(False, "find.wishes.shorter")
    skill = Switch(False, "find.wishes.skill")
    choices = Switch(False, "find.wishes.choices")
    changes = Slider(2, range(1, find.MOST_CHANGES + 1), "find.changes")
    keep_exchange = Switch(True, "find.keep_exchange")
    rules = HouseRules("find.rules")
    seed = seed_setting()

    def answers(self) -> Answers:
        wishes = find.read_wishes(name for name in WISHES if getattr(self, name))
        search = Search(self.sides()[0], wishes, self.workers, self.changes, EXCHANGE * self.keep_exchange, self.seed)
        yield self._on_the_way(search, 0)
        found = yield from told_as(search.steps(), lambda share: self._on_the_way(search, share), SECONDS_BETWEEN_NEWS)
        yield self._answer(search, found)

    def _changes(self, start: Rules, rules: Rules) -> str:
        return wording.settings_words(start.changes_to(rules), rules).text(self.lang)

    def _effect(self, found: Found, name: str) -> str:
        return wording.verdict_words(found.outcome(name), name, Sentence("find.then")).text(self.lang)

    def _chart(self, start: Rules, name: str, found: Mapping[Rules, Estimate], title: str) -> Chart:
        names = [say("find.now", self.lang) if rules == start else self._changes(start, rules) for rules in found]
        colours = [GREY if rules == start else BLUE for rules in found]
        series = marks(name, [wrapped(words, 22) for words in names], list(found.values()), self.lang, colours)
        return bars(title, Axes("", label(name).text(self.lang), percent=measure(name).is_share, sideways=True), series)

    def _on_the_way(self, search: Search, share: float) -> Result:
        name, start, chart = search.wishes[0].measure, search.start, None
        if search.leaders:
            chart = self._chart(start, name, search.leaders, say("find.first_look", self.lang))
        elif start == Rules(players=start.players):
            # The base game is stored, so there is something to see while the simulator is still being compiled.
            base = book_figures.table_size.experiment(start.players, MIXED if name == "skill" else STRONG)
            if tally := stored.find(book_figures.TOPIC, PLAY, base):
                now = Outcome(base, tally).estimate(name)
                chart = self._chart(start, name, {start: now}, say("find.to_beat", self.lang))
        waiting = None if share else Text(self.waiting().verdict, "quiet")
        return Result(say("find.searching", self.lang), [waiting, chart], tone="plain", progress=share)

    def _answer(self, search: Search, found: Sequence[Found]) -> Result:
        lang, start, wishes = self.lang, search.start, search.wishes
        granting = [one for one in found if all(map(one.grants, wishes))]
        if granting:
            told = " ".join(self._effect(granting[0], wish.measure) for wish in wishes)
            verdict = say("find.best", lang, changes=self._changes(start, granting[0].rules), effect=told)
        else:
            verdict = say("find.none", lang, count=len(wishes))
        starting = wording.rules_words(start)
        parts: list[Part] = [
            *self.idle_rules([start]),
            *(self._wish_chart(start, found, wish) for wish in wishes),
            *(self._proposal(rank, search, one) for rank, one in enumerate(found, 1)),
            Text(say("find.how", lang, tried=search.tried, start=starting), "quiet"),
            self.small_print([found[0].strong, found[0].weak, found[0].mixed]),
        ]
        outcomes = [outcome for one in found for outcome in (one.strong, one.weak, one.mixed)]
        return Result(verdict, parts, tone="goal" if granting else "hint", figures=self.figures(outcomes))

    def _wish_chart(self, start: Rules, found: Sequence[Found], wish: Wish) -> Chart:
        name = wish.measure
        estimates = {start: found[0].outcome(name).estimate(name)}
        estimates |= {one.rules: one.outcome(name).estimate(name, 1) for one in found}
        about, count = Sentence(f"measures.{name}.about"), sum(one.grants(wish) for one in found)
        return self._chart(
            start, name, estimates, say("find.fresh", self.lang, count=count, of=len(found), about=about)
        )

    def _proposal(self, rank: int, search: Search, found: Found) -> Panel:
        lang, start, rules = self.lang, search.start, found.rules
        explained = [
            Text(setting_line(name, value, under=rules).text(lang), "quiet")
            for name, value in start.changes_to(rules).items()
            if value is not False
        ]
        effects = []
        for wish in search.wishes:
            told = [self._effect(found, wish.measure)]
            told += [] if found.grants(wish) else [say("find.not_granted", lang)]
            if wish.measure != "skill":
                told.append(wording.agreement_words(found.weak, found.strong, wish.measure).text(lang))
            effects.append(" ".join(told))
        others = [wish.measure for wish in WISHES.values() if wish not in search.wishes]
        side_effects = [self._effect(found, name) for name in others if found.outcome(name).is_noticeable(name)]
        also = [Text("", lead=say("find.also", lang)), Lines(side_effects)] if side_effects else []
        heading = Heading(f"{rank}. {self._changes(start, rules)}")
        return Panel([heading, *explained, Lines(effects), *also, *self._links(search, rules)])

    def _links(self, search: Search, rules: Rules) -> list[Link]:
        """A notebook in Jupyter has no other pages to lead to."""
        lang, code = self.lang, write_code(rules)
        debate = {"a": write_code(search.start), "b": code, "measure": search.wishes[0].measure}
        addresses = {page: self.page_address(f"play/{page}", rules=code) for page in ("match", "our-rules")}
        addresses = {"debate": self.report_address("debate", **debate, seed=str(search.seed)), **addresses}
        return [Link(say(f"find.{key}", lang), address) for key, address in addresses.items() if address]


REPORT = FindReport
