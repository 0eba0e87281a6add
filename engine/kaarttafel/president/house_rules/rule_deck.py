"""The deck from which a group draws one new house rule for the next round."""

from collections.abc import Collection
from typing import NamedTuple

from kaarttafel.cards.chance import Dice, begin_stream, below
from kaarttafel.core.options import Value
from kaarttafel.president.house_rules.idle import why_idle
from kaarttafel.president.rules import Rules
from kaarttafel.words import BadInput

__all__ = ["RuleChange", "draw", "drawable"]

NOT_IN_CLASS = ("toast",)
# Deals and bots count their streams up from 0, so a match's seed can serve its draws too.
_LAST_STREAM = 0xFFFFFFFF


class RuleChange(NamedTuple):
    """One option with a new value."""

    name: str
    value: Value

    @property
    def key(self) -> str:
        """As `Rules.read` takes it: `equal=skips`."""
        return f"{self.name}={str(self.value).lower()}"

    @property
    def needs_titles(self) -> bool:
        """Whether it would do nothing in a first round, which nobody begins with a title."""
        return Rules.options()[self.name].rounds == "later"

    def applied_to(self, rules: Rules) -> Rules:
        return rules.replace(**{self.name: self.value})


def drawable(
    rules: Rules, party: bool = True, classroom: bool = False, *, later_round: bool = False
) -> list[RuleChange]:
    """The house rules that are new to this table and would do something there."""
    changes = [
        RuleChange(name, after)
        for name, option in Rules.options().items()
        if option.group != "table" and (party or option.group != "party") and not (classroom and name in NOT_IN_CLASS)
        for before, after in option.steps or ((option.default, option.typical),)
        if getattr(rules, name) == before and not (later_round and option.rounds == "first")
    ]
    return [change for change in changes if _does_something(change, rules)]


def _does_something(change: RuleChange, rules: Rules) -> bool:
    try:
        return why_idle(change.applied_to(rules), change.name) is None
    except BadInput:
        # One short pack does not serve this many players.
        return False


def draw(deck: list[RuleChange], seed: int, number: int, drawn: Collection[str] = ()) -> RuleChange | None:
    """Draw `number` of a seed, from the cards whose key is not in `drawn`. None when there is no such card."""
    left = [change for change in deck if change.key not in drawn]
    dice = Dice(seed=seed)
    begin_stream(dice, _LAST_STREAM - number)
    return left[below(dice, len(left))] if left else None
