"""What the reports about 31 share: their settings, and a button that mends an impossible situation."""

from collections.abc import Collection
from dataclasses import replace
from typing import ClassVar

from kaarttafel.core.options import as_typed, ignoring
from kaarttafel.reports.report import Report
from kaarttafel.reports.results import Answers, Result, Shortcut, Shortcuts
from kaarttafel.reports.settings import Cards, Choice, RulesSetting, Slider
from kaarttafel.table.blocks import Text
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.exact_odds.chances import ODDS_OPTIONS
from kaarttafel.thirty_one.exact_odds.dealer import HIDES, STANDS_ON
from kaarttafel.thirty_one.situation import Impossible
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
    """A link may also set options that are not offered, so that the result can say that it ignores them."""

    def __init__(self, usual: Rules, offered: Collection[str], label: str = "boards31.rules") -> None:
        super().__init__(usual, offered, label)

    def is_linkable(self, option: str) -> bool:
        return True

    def ignored(self, rules: Rules) -> list[Sentence]:
        others = (name for name in rules.options() if name not in self.offered)
        return [rules.in_words(name) for name in others if getattr(rules, name) != getattr(self.usual, name)]


def variants_setting(*more_options: str) -> TableRules:
    return TableRules(Rules(decks=1), (*ODDS_OPTIONS, *more_options))


def gone_setting() -> Cards:
    return Cards("", "odds.screen.gone", about="odds.screen.gone_about")


class ThirtyOneReport(Report):
    """A subclass yields its results from `worked_out`."""

    MORE = "odds.screen.gone"
    FOLDED: ClassVar[tuple[str, ...]] = ("gone",)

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
            name, value = error.remedy
            field = name if name in self.declared() else f"rules.{name}"
            remedy = Shortcut(say("odds.screen.remedy", self.lang), {field: as_typed(value)})
            yield Result(error.text(self.lang), [Shortcuts([remedy])], tone="bad")

    def solving(self, share: float) -> Result:
        return Result(say("boards31.solving", self.lang), tone="plain", progress=share)


class ExactReport(ThirtyOneReport):
    """A report of exact odds. Its print and each row of its CSV say what those are for."""

    def summary(self) -> str:
        return f"{say('boards31.model', self.lang)} · {super().summary()}"
