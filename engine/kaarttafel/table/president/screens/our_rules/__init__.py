"""“Our rules”: say what a group plays, and get a sheet to print and to share."""

from dataclasses import dataclass, field

from kaarttafel.core.wire import Json
from kaarttafel.table.actions import Action, Change, Print
from kaarttafel.table.addresses import dashboard_address, page_address, public_root
from kaarttafel.table.blocks import Button, Buttons, Field, Fold, Link, Status, Text, View
from kaarttafel.table.president.group import Group
from kaarttafel.table.president.rule_form import FORM_ACTIONS, RuleForm, RulesSetup, edited
from kaarttafel.table.president.rule_words import rules_in_brief
from kaarttafel.table.president.screens.our_rules.sheet import has_room_for_rulings, rulings, sheet
from kaarttafel.table.screen import Screen
from kaarttafel.words import LANGUAGES, say


@dataclass(frozen=True)
class State:
    """Without `sheet_lang`, the sheet is in the language of the page."""

    group: Group = field(default_factory=Group)
    sheet_lang: str = ""


def _to_one_group(kept: Json) -> Json:
    return kept | {"group": kept | {"earlier": [kept["replaced"]] if kept.get("replaced") else []}}


class OurRules(Screen[State, RulesSetup]):
    actions = FORM_ACTIONS
    migrations = (_to_one_group,)

    def start(self) -> State:
        return State(Group(self.setup.rules))

    def apply(self, state: State, action: Action) -> State:
        lang = action.fields.text("sheet_lang", state.sheet_lang)
        is_other = lang in LANGUAGES and lang != self.context.lang
        return State(edited(state.group, action, self.context), lang if is_other else "")

    def view(self, state: State, seat: int | None) -> View:
        context, group, lang = self.context, state.group, self.context.lang
        form, link = RuleForm(group, context), group.link()
        sheet_lang = state.sheet_lang if state.sheet_lang in LANGUAGES else lang

        def words(key: str, **values: object) -> str:
            return say(f"our_rules.{key}", lang, **values)

        languages = {code: words(f"languages.in_{code}") for code in LANGUAGES}
        debate = dashboard_address(context, "debate", rules=link["rules"])
        for_a_newcomer = page_address(context, "president/five-minutes", sheet_lang, **link)
        blocks = [
            *form.start(Field("text", "name", words("name"), group.name, sends=Change)),
            *form.house_rules(asking=True),
            Status(),
            Buttons([Button(Print(), words("print"), primary=True)]),
            Link(words("debate"), debate) if debate else None,
            Link(words("referee"), page_address(context, "play/allowed", rules=link["rules"])),
            sheet(group, sheet_lang, context),
            None
            if has_room_for_rulings(group.rules)
            else Fold("rulings", words("sheet.meetings"), rulings(group.rules, lang)),
            Field("choice", "sheet_lang", words("language"), sheet_lang, choices=languages, sends=Change),
            None if public_root(context) else Text(words("no_qr"), "quiet"),
            Link(words("link"), page_address(context, "play/our-rules", sheet_lang, **link), say("table.copy", lang)),
            Link(say("five_minutes.link", lang), for_a_newcomer, say("table.copy", lang)),
            Link(words("versions"), page_address(context, "play/versions")),
            Link(words("draw"), page_address(context, "play/draw", rules=link["rules"])),
        ]
        return View(blocks, words("status", rules=rules_in_brief(group.rules, lang, group.rule_names)))


SCREEN = OurRules
