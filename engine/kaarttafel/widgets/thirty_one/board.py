"""What the dashboards of 31 share: their settings, and a way out of a situation that cannot be."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from kaarttafel.options import as_typed, ignoring
from kaarttafel.table.blocks import Text
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.chances import ODDS_OPTIONS
from kaarttafel.thirty_one.dealer import HIDES, STANDS_ON
from kaarttafel.thirty_one.situation import Impossible
from kaarttafel.widgets.dashboard import Dashboard
from kaarttafel.widgets.results import Answers, Result, Shortcut, Shortcuts
from kaarttafel.widgets.rules_editor import RulesSetting
from kaarttafel.widgets.settings import Cards, Choice, Slider
from kaarttafel.words import Sentence, say

TOTALS = range(20, 31)


def dealer_stands_setting() -> Slider:
    return Slider(STANDS_ON, TOTALS, "odds.screen.dealer_stands")


def hides_setting() -> Choice[str]:
    return Choice("first", {card: Sentence(f"boards31.hides.{card}") for card in HIDES}, "boards31.hides_label")


def player_stands_setting(usual: int | str = "best") -> Choice[int | str]:
    choices: dict[int | str, Sentence] = {"best": Sentence("boards31.best_play")}
    choices |= {total: Sentence("boards31.stand_on", total=total) for total in TOTALS}
    return Choice(usual, choices, "boards31.you_play")


def fixed_total(player_stands: int | str) -> int | None:
    """Where the player stands; None for best play."""
    return player_stands if isinstance(player_stands, int) else None


class TableRules(RulesSetting[Rules]):
    """A link may set any option, so that the result can name those that are not offered, and that it ignores."""

    def __init__(self, usual: Rules, offered: Collection[str]) -> None:
        super().__init__(usual, offered, "boards31.rules")

    def is_read(self, name: str) -> bool:
        return True

    def ignored(self, rules: Rules) -> list[Sentence]:
        others = (name for name in rules.options() if name not in self.offered)
        return [rules.in_words(name) for name in others if getattr(rules, name) != getattr(self.usual, name)]


def variants_setting(*more_options: str) -> TableRules:
    return TableRules(Rules(decks=1), (*ODDS_OPTIONS, *more_options))


def gone_setting() -> Cards:
    return Cards("", "odds.screen.gone", about="odds.screen.gone_about")


class ThirtyOneDashboard(Dashboard):
    """A subclass yields its `worked_out` results."""

    MORE = "odds.screen.gone"

    rules: TableRules

    def worked_out(self) -> Answers:
        raise NotImplementedError

    def answers(self) -> Answers:
        setting = self.declared()["rules"]
        assert isinstance(setting, TableRules)
        ignored = setting.ignored(self.rules)
        note = [Text(ignoring(ignored).text(self.lang), "hint")] if ignored else []
        try:
            for result in self.worked_out():
                yield replace(result, parts=[*note, *result.parts]) if result.parts else result
        except Impossible as error:
            if not error.remedy:
                raise
            remedy = Shortcut(say("odds.screen.remedy", self.lang), partial(self._mend, *error.remedy))
            yield Result(error.text(self.lang), [Shortcuts([remedy])], tone="bad")

    def solving(self, share: float) -> Result:
        return Result(say("boards31.solving", self.lang), tone="plain", progress=share)

    def _mend(self, name: str, value: object) -> None:
        self.follow_link({name: as_typed(value)})
