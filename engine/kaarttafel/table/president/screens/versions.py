"""The known versions of Presidenten side by side, and how each differs from the group's own game."""

from dataclasses import dataclass, field, replace

from kaarttafel.president import Rules
from kaarttafel.president.codes import write_code
from kaarttafel.president.house_rules.idle import chosen
from kaarttafel.president.house_rules.versions import VERSIONS
from kaarttafel.table.actions import Action, Change
from kaarttafel.table.addresses import dashboard_address, page_address
from kaarttafel.table.blocks import Block, Button, Buttons, Field, Grid, Heading, Lines, Link, Panel, Status, Text, View
from kaarttafel.table.president.group import Agreement, Group
from kaarttafel.table.president.group_notice import news_of
from kaarttafel.table.president.rule_form import RulesSetup
from kaarttafel.table.president.rule_words import differences, rule_name, scoring_words, version_titles
from kaarttafel.table.president.titles import Company
from kaarttafel.table.screen import Screen
from kaarttafel.words import say

# The two tellings are the base game itself.
OTHERS = [name for name in VERSIONS if chosen(Rules.preset(name))]


class StartFrom(Action):
    """The group takes up the version that is shown."""


@dataclass(frozen=True)
class State:
    """Until the reader picks a `version` to compare with, it is the one nearest to the group's rules."""

    group: Group = field(default_factory=Group)
    version: str = ""

    @property
    def compared(self) -> str:
        if self.version in OTHERS:
            return self.version
        return min(OTHERS, key=self.distance) if chosen(self.group.rules) else OTHERS[0]

    def distance(self, version: str) -> int:
        changes = self.group.rules.changes_to(self.group.agreed.as_version(version).rules)
        return sum(Rules.options()[name].group != "table" for name in changes)


class Versions(Screen[State, RulesSetup]):
    actions = (Change, StartFrom)

    def start(self) -> State:
        return State(Group(self.setup.rules))

    def apply(self, state: State, action: Action) -> State:
        state = State(state.group, action.fields.text("version", state.version))
        if isinstance(action, StartFrom):
            return State(state.group.taking(state.group.agreed.as_version(state.compared), "version"), state.compared)
        return state

    def view(self, state: State, seat: int | None) -> View:
        group, context, lang = state.group, self.context, self.context.lang
        theirs = group.agreed.as_version(state.compared)
        lines = [line.text(lang) for line in differences(group.rules, theirs.rules, context.lang)]
        if theirs.scoring != group.scoring:
            company = Company(theirs.rules, lang, ())
            lines.append(self._say("their_points", points=scoring_words(theirs.scoring, company)))
        titles = {name: title for name, title in version_titles(lang).items() if name in OTHERS}
        debate = dashboard_address(context, "debate", a=write_code(group.rules), b=write_code(theirs.rules))
        closer = [
            Field("choice", "version", self._say("choose"), state.compared, choices=titles, sends=Change),
            Text(VERSIONS[state.compared].about.text(lang)),
            Lines(lines) if lines else Text(self._say("same"), "good"),
            Buttons([Button(StartFrom(), self._say("start"), primary=True, enabled=theirs != group.agreed)]),
            news_of(group, context, "version"),
            Link(self._say("debate"), debate) if theirs.rules != group.rules else None,
            Link(self._say("sheet"), page_address(context, "play/our-rules")),
        ]
        return View(
            [
                Status(),
                Panel(closer),
                Heading(self._say("all")),
                Text(self._say("empty"), "quiet"),
                self._side_by_side(group, titles),
            ],
            self._nearest(state, titles),
        )

    def _say(self, key: str, **values: object) -> str:
        return say(f"version_table.{key}", self.context.lang, **values)

    def _nearest(self, state: State, titles: dict[str, str]) -> str:
        if not chosen(state.group.rules):
            return self._say("from_base")
        names = {"presidenten": self._say("the_base_game"), **titles}
        nearest = min(names, key=state.distance)
        count = state.distance(nearest)
        return self._say("nearest" if count else "exactly", version=names[nearest], count=count)

    def _side_by_side(self, group: Group, titles: dict[str, str]) -> Block:
        lang = self.context.lang
        base = Agreement(Rules(players=group.rules.players))
        columns = [base, *(base.as_version(name) for name in titles)]
        in_use = {name for column in columns for name in chosen(column.rules)}

        def cell(name: str, column: Agreement) -> str:
            option, value = Rules.options()[name], getattr(column.rules, name)
            if value == option.default and column is not base:
                return ""
            return self._say("on") if value is True else option.label(value).text(lang)

        def points(column: Agreement) -> str:
            players = column.rules.players
            worths = [str(column.scoring.worth(place, players)) for place in range(1, players + 1)]
            return ", ".join(worths) if column is base or replace(column.scoring, target=None) != base.scoring else ""

        rows = [
            [rule_name(name).text(lang), *(cell(name, column) for column in columns)]
            for name in Rules.options()
            if name in in_use
        ]
        head = ["", self._say("base_game"), *titles.values()]
        rows.append([self._say("points"), *map(points, columns)])
        rows.append([say("rule_form.points.target", lang), *(str(column.scoring.target or "") for column in columns)])
        return Grid("", head, rows)


SCREEN = Versions
