"""A report's settings in Jupyter: each is a trait of the dashboard, and most have a stock ipywidgets control."""

from typing import Any

import ipywidgets as w
from traitlets import TraitError, TraitType

from kaarttafel.reports.report import Report
from kaarttafel.reports.settings import Cards, Choice, Number, Slider, Switch
from kaarttafel.table.blocks import Field
from kaarttafel.words import BadInput

__all__ = ["Cards", "Choice", "Number", "Slider", "Switch"]


class BadSetting(BadInput, TraitError):
    """What both a user of this package and a user of traitlets expect to catch."""


class SettingTrait(TraitType[Any, Any]):
    """The value lives in the dashboard's report. `Dashboard.change` notifies the observers."""

    def get(self, obj: Any, cls: type | None = None) -> Any:
        return getattr(obj.report, str(self.name))

    def set(self, obj: Any, value: object) -> None:
        obj.change(**{str(self.name): value})


def stock_control(report: Report, name: str) -> w.ValueWidget | None:
    """None if ipywidgets has no control for it, as for cards, rules and files."""
    setting = report.declared().get(name)
    match report.control(name):
        case [Field(kind="slider", limits=(low, high), step=step, label=label)]:
            return w.IntSlider(min=low, max=high, step=step, description=label, continuous_update=False)
        case [Field(kind="number", limits=(low, high), label=label)]:
            return w.BoundedIntText(min=low, max=high, description=label, continuous_update=True)
        case [Field(kind="choice", choices=choices, label=label)] if isinstance(setting, Choice):
            return w.Dropdown(options=list(zip(choices.values(), setting.choices, strict=True)), description=label)
        case [Field(kind="switch", label=label)]:
            return w.Checkbox(description=label, indent=False)
        case [Field(kind="lines", placeholder=placeholder, label=label)]:
            return w.Textarea(description=label, placeholder=placeholder, rows=5)
    return None
