"""`{president-options}`: every option of Presidenten, by group, from their declaration."""

from kaarttafel.core.options import Option
from kaarttafel.president import Rules
from kaarttafel.president.rules import GROUPS
from kaarttafel.table.president.rule_words import UNNAMED_IN_CLASS, rule_line, rule_name
from kaarttafel.words import Audience, say


def markdown(argument: str, lang: str) -> str:
    blocks = []
    for group in GROUPS:
        blocks.append(f"## {say(f'president_rules.groups.{group}', lang)}")
        blocks += [_entry(option, lang) for option in Rules.options().values() if option.group == group]
    return "\n\n".join(blocks)


def _entry(option: Option, lang: str) -> str:
    # One page serves a class too, so it has the mild words.
    lang = Audience(lang, "")
    name = rule_name(option.name).text(lang)
    term = name if option.group == "table" else f"[{name}](#rule-{option.name.replace('_', '-')})"
    usual = option.label(option.default)
    setting = say("course.setting", lang, usual=usual, name=option.name, choices=option.choices)
    entry = f"{term}\n: {rule_line(option.name).text(lang)}\n\n  {setting}"
    return f":::{{div}} not-in-class\n{entry}\n:::" if option.name in UNNAMED_IN_CLASS else entry
