"""The options of 31 as fields of a form, and back."""

from collections.abc import Mapping
from typing import TypeVar

from kaarttafel.core import wire
from kaarttafel.core.options import Option, Value
from kaarttafel.table.actions import Action
from kaarttafel.table.blocks import Field
from kaarttafel.table.option_field import option_field
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.coach import drill
from kaarttafel.thirty_one.exact_odds.dealer import BEST, read_bot_dealer
from kaarttafel.words import BadInput, Series, quoted, say

Settings = TypeVar("Settings")
# The settings of a game that say how its bots play.
ABOUT_BOTS = ("dealer_stands", "memory")


def rule_fields(rules: Rules, group: str, lang: str, sends: type[Action] | None = None) -> list[Field]:
    options = [option for option in Rules.options().values() if option.group == group]
    return [option_field(option, getattr(rules, option.name), lang, sends=sends) for option in options]


def stands_field(stands: int | str, lang: str, sends: type[Action] | None = None) -> Field:
    totals = {*drill.STOPPING_POINTS, stands} - {BEST}
    choices = {BEST: say("odds.screen.best", lang)} | {str(total): str(total) for total in sorted(totals)}
    label, about = say("play31.setup.stands", lang), say("play31.setup.stands_about", lang)
    return Field("choice", "dealer_stands", label, str(stands), about=about, choices=choices, sends=sends)


def changed(settings: Settings, given: Mapping[str, object]) -> Settings:
    """A dataclass with `dealer_stands` and perhaps `rules`, updated from form fields or link parameters."""
    parts = {name: given.get(name, value) for name, value in vars(settings).items()}
    if "rules" in parts:
        parts["rules"] = read_rules(given, vars(settings)["rules"]).settings()
    return wire.read(parts | {"dealer_stands": read_bot_dealer(parts["dealer_stands"])}, type(settings))


def read_rules(given: Mapping[str, object], base: Rules) -> Rules:
    """`base`, changed by those of these fields or link parameters that name an option."""
    return base.replace(
        **{name: _read(option, given[name]) for name, option in Rules.options().items() if name in given}
    )


def _read(option: Option, typed: object) -> Value:
    """A refusal calls the option, and its values, what the form calls them."""
    try:
        return option.read(typed)
    except BadInput:
        values = option.choices if isinstance(option.values, range) else Series(map(option.label, option.values), "or")
        key = "wrong_value" if str(typed).strip() else "no_value"
        raise BadInput(f"play31.setup.{key}", option=option.title, typed=quoted(typed), values=values) from None


def names_a_setting(query: Mapping[str, str]) -> bool:
    return any(name in query for name in (*Rules.options(), *ABOUT_BOTS))
