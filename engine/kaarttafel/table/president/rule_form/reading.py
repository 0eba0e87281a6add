"""From the form's fields and buttons back to a group."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from kaarttafel.president import Rules
from kaarttafel.president.codes import read_code
from kaarttafel.president.decks import with_enough_decks
from kaarttafel.president.house_rules.rule_deck import RuleChange
from kaarttafel.president.house_rules.versions import VERSIONS
from kaarttafel.president.match import TITLES
from kaarttafel.table.actions import Action, Change, Fields, Show
from kaarttafel.table.president.group import MOST_NOTES, Agreement, Group
from kaarttafel.table.president.rule_form.points import entered_scoring
from kaarttafel.table.president.rule_words import for_audience
from kaarttafel.table.screen import Context

# One option can stand in the form three times: in its own place, as a question, and among what a search has found.
LISTED, ASKED, FOUND = PREFIXES = ("rule_", "ask_", "found_")


class Code(Action):
    """Load the code in the box."""


class Drop(Action):
    """One option goes back to the base game."""

    name: str


class Afresh(Action): ...


FORM_ACTIONS = (Change, Code, Drop, Afresh)


@dataclass(frozen=True)
class RulesSetup:
    """The rules with which a screen starts."""

    rules: Rules = field(default_factory=Rules)


def edited(group: Group, action: Action, context: Context) -> Group:
    """The group after any action of a screen that shows the form."""
    fields = action.fields
    # The other fields may be out of date, if another tab has changed the group since they were drawn.
    entered = Fields({action.changed: fields[action.changed]}) if action.changed in fields else fields
    entered = Fields() if isinstance(action, Show) else entered
    shown_version = version_of(group.rules)
    group = replace(_filled_in(group, entered, context), sought=fields.text("sought"), typed_code=fields.text("code"))
    if (version := entered.text("version")) in VERSIONS and version != shown_version:
        group = group.taking(group.agreed.as_version(version), "version")
    match action:
        case Code():
            group = replace(group.taking(replace(group.agreed, rules=read_code(group.typed_code)), "code"), news="code")
            group = replace(group, typed_code="")
        case Drop(name):
            option = Rules.find_option(name)
            group = replace(group, rules=with_enough_decks(group.rules, {option.name: option.default}))
        case Afresh():
            group = group.taking(Agreement(), "afresh")
    return replace(group, rules=for_audience(group.rules, context.lang))


@lru_cache(maxsize=64)
def version_of(rules: Rules) -> str:
    """The known version that has exactly these rules, or empty."""
    return next((name for name in VERSIONS if Rules.preset(name, players=rules.players) == rules), "")


def _filled_in(group: Group, entered: Fields, context: Context) -> Group:
    before = group.rules
    typed = [
        (name, option.read(entered[prefix + name]))
        for name, option in Rules.options().items()
        for prefix in PREFIXES
        if prefix + name in entered
    ]
    rules = with_enough_decks(before, {name: value for name, value in typed if value != getattr(before, name)})

    def own_name(name: str) -> str:
        return entered.text(f"called_{name}", group.rule_names.get(RuleChange(name, getattr(before, name)).key, ""))

    notes = [*group.notes, *[""] * MOST_NOTES][:MOST_NOTES]
    return replace(
        group,
        rules=rules,
        name=entered.text("name", group.name),
        titles={title: entered.text(f"title_{title}", group.titles.get(title, "")) for title in TITLES},
        scoring=entered_scoring(group, entered, context),
        rule_names={RuleChange(name, value).key: own_name(name) for name, value in rules.settings().items()},
        notes=tuple(entered.text(f"note_{number}", note) for number, note in enumerate(notes)),
    )
