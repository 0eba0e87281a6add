"""The other side of a debate about 31, as a setting."""

from collections.abc import Mapping
from typing import Any

from kaarttafel.core.options import Settings, as_typed
from kaarttafel.reports.report import Report, Setting
from kaarttafel.reports.settings import RulesSetting
from kaarttafel.table.blocks import Blocks
from kaarttafel.thirty_one import Rules
from kaarttafel.words import BadInput

# Nobody goes broke where players buy in.
OFFERED = Rules.options().keys() - {"buy_in"}


class TheirRules(Setting[Settings]):
    """Changes to what the question sets against our rules. Its report has `ours()`, and `theirs(changes)`.

    A link has a parameter `NAME.OPTION` for each.
    """

    def read(self, typed: object, report: Any) -> Settings:
        changes = report.ours().changes_to(typed) if isinstance(typed, Rules) else Rules.read_settings(typed)
        return {name: value for name, value in changes.items() if name in OFFERED}

    def edited(self, value: Settings, part: str, typed: str, report: Any) -> Settings:
        """A change that is taken back is forgotten, so that the option follows our rules again."""
        changes, asked = self._with(value, part, typed, report), report.theirs({})
        return {name: one for name, one in changes.items() if name != part or one != getattr(asked, name)}

    def _with(self, value: Settings, part: str, typed: str, report: Any) -> Settings:
        changes = value | self.read({part: typed}, report)
        report.theirs(changes)
        return changes

    def linked(self, value: Settings, key: str, text: str, report: Report) -> Settings | None:
        name, _, part = key.partition(".")
        return self._with(value, part, text, report) if name == self.name and part else None

    def parameters(self, value: Settings, start: Settings | None) -> dict[str, str]:
        return {f"{self.name}.{name}": as_typed(typed) for name, typed in value.items()}

    def written(self, value: Settings) -> Mapping[str, object]:
        return value

    def words(self, value: Settings, lang: str) -> str:
        options = Rules.options()
        return ", ".join(f"{options[n].title.text(lang)} = {options[n].label(v).text(lang)}" for n, v in value.items())

    def control(self, value: Settings, report: Any) -> Blocks:
        if self.name in report.unused():
            return []
        form = RulesSetting(report.ours(), OFFERED, self.label.key)
        form.name = self.name
        try:
            return form.control(report.theirs(value), report)
        except BadInput:
            # Our limits have moved past theirs. The result says so, and any change of theirs can mend it.
            return form.control(report.ours(), report)
