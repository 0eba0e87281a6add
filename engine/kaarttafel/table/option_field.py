"""The one way from an option of either game to a field of a form. `Option.read` is the way back."""

from kaarttafel.core.options import Option, Value, as_typed
from kaarttafel.table.actions import Action
from kaarttafel.table.blocks import Field
from kaarttafel.words import Sentence

LONGEST_LIST = 20


def option_field(
    option: Option,
    value: Value,
    lang: str,
    *,
    prefix: str = "",
    sends: type[Action] | None = None,
    title: Sentence | None = None,
    about: Sentence | None = None,
) -> Field:
    """A switch, a list or a number box, named `prefix` + the option's name. `title` and `about` reword the option."""
    name, label, rule = prefix + option.name, (title or option.title).text(lang), (about or option.rule).text(lang)
    if option.is_switch:
        return Field("switch", name, label, bool(value), about=rule, sends=sends)
    if isinstance(option.values, range) and len(option.values) > LONGEST_LIST and option.default is not None:
        limits = (option.values[0], option.values[-1])
        return Field("number", name, label, as_typed(value), about=rule, limits=limits, sends=sends)
    values = [None, *option.values] if option.default is None else option.values
    choices = {as_typed(each): option.label(each).text(lang) for each in values}
    return Field("choice", name, label, as_typed(value), about=rule, choices=choices, sends=sends)
