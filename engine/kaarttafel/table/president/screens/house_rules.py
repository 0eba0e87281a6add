"""The group, above the book's catalogue of house rules. The catalogue's cards send it `Add` and `TakeOut`."""

from dataclasses import dataclass, field, replace

from kaarttafel.core.options import as_typed
from kaarttafel.core.wire import passing
from kaarttafel.president import Rules
from kaarttafel.president.house_rules.idle import missing_options
from kaarttafel.table.actions import Action, Change, Fields
from kaarttafel.table.addresses import own_page
from kaarttafel.table.blocks import Button, Buttons, Fold, Link, Panel, Status, View
from kaarttafel.table.option_field import option_field
from kaarttafel.table.president.group import Group
from kaarttafel.table.president.rule_form import RulesSetup, edited
from kaarttafel.table.president.rule_form.reading import LISTED
from kaarttafel.table.president.rule_words import chosen_names, rules_in_brief, setting_name, warnings
from kaarttafel.table.screen import Screen
from kaarttafel.words import Series, say


class Add(Action):
    """The group takes up a rule, with any other that it needs."""

    name: str
    value: str


class TakeOut(Action):
    """`value` is what the group plays now, which the catalogue shows."""

    name: str
    value: str = ""


@dataclass(frozen=True)
class State:
    group: Group = field(default_factory=Group)
    news: str = passing("")


class HouseRules(Screen[State, RulesSetup]):
    actions = (Change, Add, TakeOut)

    def start(self) -> State:
        return State(Group(self.setup.rules))

    def apply(self, state: State, action: Action) -> State:
        if not isinstance(action, (Add, TakeOut)):
            return State(edited(state.group, action, self.context))
        option, lang = Rules.find_option(action.name), self.context.lang
        value = option.read(action.value) if isinstance(action, Add) else option.default
        needed = missing_options(state.group.rules, option.name, value) if isinstance(action, Add) else {}
        entered = Fields({LISTED + name: as_typed(each) for name, each in (needed | {option.name: value}).items()})
        group = edited(state.group, Change(fields=entered), self.context)
        also = Series(setting_name(*setting) for setting in needed.items())
        news = [say("catalogue.also", lang, rules=also) * bool(needed), warnings(group.rules, lang).get(option.name)]
        return State(group, " ".join(filter(None, news)))

    def view(self, state: State, seat: int | None) -> View:
        group, rules, lang = state.group, state.group.rules, self.context.lang
        players = option_field(Rules.options()["players"], rules.players, lang, prefix=LISTED, sends=Change)
        ours = [
            Button(TakeOut(name, as_typed(getattr(rules, name))), say("catalogue.take_out", lang, rule=words))
            for name, words in chosen_names(rules, lang, group.rule_names).items()
        ]
        onward = [
            Buttons(ours, small=True) if ours else None,
            Link(say("match.sheet", lang), own_page(self.context, "play/our-rules")),
            Link(say("rule_form.play", lang), own_page(self.context, "play/match")),
        ]
        blocks = [
            Panel([replace(players, about="")], "sentence"),
            Status(),
            Fold("ours", say("catalogue.ours", lang, count=len(ours)), onward),
        ]
        told = say("catalogue.status", lang, rules=rules_in_brief(rules, lang, group.rule_names))
        return View(blocks, f"{state.news} {told}".strip())


SCREEN = HouseRules
