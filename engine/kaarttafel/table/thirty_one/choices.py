"""The options of 31 as fields."""

from kaarttafel import documents
from kaarttafel.options import Option
from kaarttafel.table import view
from kaarttafel.table.view import Json
from kaarttafel.thirty_one import Rules, drill
from kaarttafel.thirty_one.dealer import read_total
from kaarttafel.words import say

_LONGEST_LIST = 20


def rule_fields(rules: Rules, group: str, lang: str, sends: str = "") -> list[Json]:
    options = [option for option in Rules.options().values() if option.group == group]
    return [_field(option, getattr(rules, option.name), lang, sends) for option in options]


def _field(option: Option, value: bool | int | str | None, lang: str, sends: str) -> Json:
    label, about = option.title.text(lang), option.rule.text(lang)
    if option.is_switch:
        return view.field("switch", option.name, label, value, about=about, sends=sends)
    if isinstance(option.values, range) and len(option.values) > _LONGEST_LIST:
        limits = (option.values[0], option.values[-1])
        return view.field("number", option.name, label, value, about=about, limits=limits, sends=sends)
    values = [None, *option.values] if option.default is None else option.values
    choices = {str(each): option.label(each).text(lang) for each in values}
    return view.field("choice", option.name, label, str(value), about=about, choices=choices, sends=sends)


def stands_field(stands: int, lang: str, sends: str = "") -> Json:
    choices = {str(total): str(total) for total in sorted({stands, *drill.STOPPING_POINTS})}
    label, about = say("play31.setup.stands", lang), say("play31.setup.stands_about", lang)
    return view.field("choice", "dealer_stands", label, str(stands), about=about, choices=choices, sends=sends)


def read_rules(given: Json, base: Rules) -> Rules:
    """`base`, changed by those of these fields or link parameters that name an option."""
    return base.replace(**{name: given[name] for name in Rules.options() if name in given})


def read_stands(given: Json, default: int) -> int:
    return read_total(given.get("dealer_stands", default))


def fields_of(action: Json) -> Json:
    return dict(documents.field(action, "fields", dict, {}))
