"""The notice that a group's rules have been replaced, with a button to restore the earlier ones."""

from typing import Annotated

from kaarttafel.president.codes import write_code
from kaarttafel.table.actions import Action
from kaarttafel.table.blocks import Button, Buttons, Fold, Panel, Text
from kaarttafel.table.president.group import MOST_EARLIER, Agreement, Group, News
from kaarttafel.table.president.rule_words import rules_in_brief
from kaarttafel.table.screen import Context
from kaarttafel.words import say


class GoBack(Action):
    """Handled by the presenter: restore one of the group's earlier agreements."""

    number: Annotated[int, range(MOST_EARLIER)] = 0


def in_brief(agreed: Agreement, context: Context) -> str:
    rules = rules_in_brief(agreed.rules, context.lang, agreed.rule_names)
    return say("group.named", context.lang, name=agreed.name, rules=rules) if agreed.name else rules


def news_of(group: Group, context: Context, *kinds: News) -> Panel | None:
    """The notice about what has just replaced the group's rules, if that is one of these kinds."""
    if group.news not in kinds:
        return None
    told = Text(say(f"group.news.{group.news}", context.lang, rules=in_brief(group, context)))
    back = Buttons([Button(GoBack(), say("group.go_back", context.lang))], small=True)
    return Panel([told, back if group.earlier and group.news != "back" else None], "notice")


def news_above(group: Group, context: Context) -> Panel | None:
    """The notice above a page, for changes from outside the form. The form shows the others beside their control."""
    return news_of(group, context, "link", "page", "back", "unreadable")


def earlier_rules(group: Group, context: Context) -> Fold | None:
    row = [
        Button(GoBack(number), f"{in_brief(old, context)} · {write_code(old.rules)}")
        for number, old in enumerate(group.earlier)
    ]
    return Fold("earlier-rules", say("group.earlier", context.lang), [Buttons(row, small=True)]) if row else None
