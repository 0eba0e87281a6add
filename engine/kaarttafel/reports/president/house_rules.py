"""The rules of Presidenten as a setting: a code in a link, and the table's rule form as its control."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from kaarttafel.analysis.president.statistics import wording
from kaarttafel.president import Rules
from kaarttafel.president.codes import read_code, write_code
from kaarttafel.reports.report import Report
from kaarttafel.reports.results import Edit
from kaarttafel.reports.settings import RulesSetting
from kaarttafel.table.actions import Action, Change, Fields
from kaarttafel.table.blocks import Block, Blocks, Button, Buttons, Field, Fold, Panel
from kaarttafel.table.president.group import Group
from kaarttafel.table.president.rule_form import RuleForm, edited
from kaarttafel.table.president.rule_form.reading import Code, Drop
from kaarttafel.table.president.rule_words import UNNAMED_IN_CLASS
from kaarttafel.table.screen import Context
from kaarttafel.words import Audience, BadInput, is_classroom, say

# The party rules move no card.
MEASURABLE = [name for name, option in Rules.options().items() if option.group != "party"]
LONGEST_DRAFT = 200


def _code_in(typed: object) -> Rules | None:
    with suppress(BadInput):
        return read_code(typed) if isinstance(typed, str) else None
    return None


def on_top(rules: Rules, typed: object) -> Rules:
    """A code, or `Rules`, takes the place of `rules`. Settings such as `bomb, jokers=2` go on top of them."""
    if whole := typed if isinstance(typed, Rules) else _code_in(typed):
        return whole
    if not isinstance(typed, str):
        return rules.replace(**Rules.read_settings(typed))
    try:
        return rules.replace(**Rules.read_settings([part for part in re.split("[,;]", typed) if part.strip()]))
    except BadInput:
        # Text with a digit or a dash but no setting is more likely a mistyped code.
        if "=" not in typed and re.search(r"[\d-]", typed):
            return read_code(typed)
        raise


def for_class(rules: Rules, lang: str) -> Rules:
    """For a classroom: rules that play the same, without the options that may not be named there."""
    if not is_classroom(lang):
        return rules
    mild = rules.replace(**{name: getattr(Rules(), name) for name in UNNAMED_IN_CLASS})
    return mild if mild.deck_count == rules.deck_count else mild.replace(decks=rules.deck_count)


class HouseRules(RulesSetting[Rules]):
    """With `prefixed`, a link names single options as `NAME.option`."""

    def __init__(self, label: str, *, without: Collection[str] = ("players",), prefixed: bool = False) -> None:
        super().__init__(Rules(), [name for name in MEASURABLE if name not in without], label)
        self._prefixed = prefixed

    def read(self, typed: object, report: Report) -> Rules:
        # Settings that do not name a table size keep the present one.
        return for_class(on_top(Rules(players=getattr(report, "players", Rules().players)), typed), report.lang)

    def priority(self, typed: object) -> int:
        return 0 if isinstance(typed, Rules) or _code_in(typed) else 2

    def linked(self, value: Rules, key: str, text: str, report: Report) -> Rules | None:
        side, _, option = key.partition(".")
        if key == self.name:
            rules: Rules | None = on_top(value, text)
        elif not self._prefixed:
            rules = super().linked(value, key, text, report)
        else:
            is_ours = side == self.name and (option, text) != ("players", "auto")
            rules = value.replace(**{option: text}) if is_ours else None
        return rules and for_class(rules, report.lang)

    def parameters(self, value: Rules, start: Rules | None) -> dict[str, str]:
        # Always, so that a link never means other rules to a reader whose browser keeps another group.
        return {self.name: write_code(value)}

    def written(self, value: Rules) -> object:
        return write_code(value)

    def words(self, value: Rules, lang: str) -> str:
        return f"{wording.rules_words(value).text(lang)} ({write_code(value)})"

    def control(self, value: Rules, report: Report) -> Blocks:
        sought, code = (report.drafts.get(f"{self.name}.{box}", "") for box in ("sought", "code"))
        left_out = Rules.options().keys() - self.offered
        form = RuleForm(Group(value, sought=sought, typed_code=code), _context(report), True, left_out)
        blocks = [self._kept_group(report), *map(self._own, [*form.start(), *form.options()])]
        return self.folded(value, blocks, list(map(self._own_button, form.drop_buttons())), report)

    def edited(self, value: Rules, part: str, typed: str, report: Report) -> Rules:
        action: Action = Change(changed=part, fields=Fields({part: typed}))
        match part:
            case "":
                return self.read(typed, report)
            case "settings":
                return for_class(on_top(value, typed), report.lang)
            case "group":
                return self.read(typed, report).replace(players=value.players)
            case "sought" | "code":
                report.drafts = {**report.drafts, f"{self.name}.{part}": typed[:LONGEST_DRAFT]}
                return value
            case "load":
                action = Code(fields=Fields(code=report.drafts.get(f"{self.name}.code", "")))
                report.drafts = {**report.drafts, f"{self.name}.code": ""}
            case "drop":
                action = Drop(typed)
        return for_class(edited(Group(value), action, _context(report)).rules, report.lang)

    def _kept_group(self, report: Report) -> Block | None:
        if not report.kept_group:
            return None
        code, name = report.kept_group
        label = say(f"dashboard.rules.{'named_group' if name else 'group'}", report.lang, name=name)
        return Buttons([Button(Edit({f"{self.name}.group": code}), label)], small=True)

    def _own(self, block: Block | None) -> Block | None:
        """A block of the rule form, with its fields and buttons addressed to this setting."""
        match block:
            case Field():
                return replace(block, name=f"{self.name}.{block.name}", sends=Edit)
            case Fold():
                return replace(block, name=f"{self.name}.{block.name}", blocks=list(map(self._own, block.blocks)))
            case Panel():
                return replace(block, blocks=list(map(self._own, block.blocks)))
            case Buttons():
                return replace(block, buttons=[self._own_button(button) for button in block.buttons if button])
        return block

    def _own_button(self, button: Button) -> Button:
        part, typed = ("drop", button.action.name) if isinstance(button.action, Drop) else ("load", "")
        return replace(button, action=Edit({f"{self.name}.{part}": typed}))


def _context(report: Report) -> Context:
    return Context(report.lang if isinstance(report.lang, Audience) else Audience(report.lang))
