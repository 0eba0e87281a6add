"""Best play on both sides as pandas frames. Values are the player's, per chip bet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from kaarttafel.analysis.thirty_one.best_play import findings
from kaarttafel.analysis.thirty_one.best_play.cases import solutions_of
from kaarttafel.analysis.thirty_one.best_play.findings import FREEDOMS, RULES_OF_THUMB, USUAL, VARIANTS, Solved
from kaarttafel.analysis.thirty_one.with_bets import WithBets
from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.core.steps import Progress, finish
from kaarttafel.thirty_one import Rules, situation
from kaarttafel.thirty_one.best_play.solution import Solution, solved_for
from kaarttafel.thirty_one.exact_odds.chances import MODEL
from kaarttafel.thirty_one.hands import KINDS, kind_of
from kaarttafel.words import BadInput, quoted

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, repr=False)
class BestPlay(Solved):
    """The bracket `low` to `high` for equal bets, and both strategies as frames."""

    with_bets: WithBets | None = None
    """Best play with the rules' own `min_bet` and `max_bet`. None for a single first card."""

    def __repr__(self) -> str:
        bets = f"with_bets={self.with_bets!r}, " if self.with_bets else ""
        return f"BestPlay({bets}low={self.low:.6f}, high={self.high:.6f})"

    @cached_property
    def by_first_card(self) -> "DataFrame":
        rows = [
            (one.first, chance, one.low, one.high) for one, chance in zip(self.solutions, self.chances, strict=True)
        ]
        return _frame(self, rows, ["first_card", "chance", "low", "high"])

    @cached_property
    def dealer(self) -> "DataFrame":
        """A `move` is `draw`, `show`, or the card to hide. On a hand that is left out the dealer draws."""
        tables = ((one.first, hand, moves) for one in self.solutions for hand, moves in one.dealer_table().items())
        rows = [(first, hand, *move) for first, hand, moves in tables for move in moves.items()]
        return _frame(self, rows, ["first_card", "hand", "move", "share"])

    @cached_property
    def player(self) -> "DataFrame":
        """With this `share`, the player makes the best of a belief that weighs each kind of hidden card so."""
        tables = ((one.first, shown, plans) for one in self.solutions for shown, plans in one.player_table().items())
        rows = [(first, shown, share, *belief.values()) for first, shown, plans in tables for share, belief in plans]
        return _frame(self, rows, ["first_card", "dealer_shows", "share", *KINDS])


def solution(rules: Rules, first: str) -> Solution:
    """For a player with this first card, solved now if need be. Odds, bots and the coach take this function."""
    return _solution(solved_for(rules), kind_of(first))


@lru_cache(maxsize=2 * len(KINDS))
def _solution(rules: Rules, first: str) -> Solution:
    return finish(solutions_of(rules, LocalWorkers(), first))[0]


def solve(rules: Rules | None = None, first: str | None = None, *, progress: Progress = None) -> BestPlay:
    """Best play for one player and the dealer, from a fresh deck: for every first card, or for the one given."""
    cards = KINDS if first is None else situation.read(str(first))
    if first is not None and len(cards) != 1:
        raise BadInput("best_play.one_first_card", typed=quoted(first))
    firsts = [kind_of(card) for card in cards]
    found = finish(findings.solved(rules or USUAL, LocalWorkers(), firsts), progress)
    return BestPlay(found.solutions, found.betting(rules or USUAL) if first is None else None)


def solved_variants(*, progress: Progress = None) -> "DataFrame":
    """The bracket under each variant of the default rules, and the `change` of its middle."""
    usual, found = solve(), finish(findings.brackets(list(VARIANTS.values()), LocalWorkers()), progress)
    rows = [(*setting, one.low, one.high, one.middle) for setting, one in zip(VARIANTS, found, strict=True)]
    frame = _frame(usual, rows, ["option", "value", "low", "high", "player_ev"])
    frame["change"] = frame["player_ev"] - usual.player_ev
    return frame


def freedoms(*, progress: Progress = None) -> "DataFrame":
    """What the dealer would lose without each freedom: `at_least` and `at_most`."""
    usual, found = solve(), finish(findings.brackets(list(FREEDOMS.values()), LocalWorkers()), progress)
    rows = [
        (freedom, max(0, one.low - usual.high), one.high - usual.low)
        for freedom, one in zip(FREEDOMS, found, strict=True)
    ]
    return _frame(usual, rows, ["freedom", "at_least", "at_most"])


def rules_of_thumb(*, progress: Progress = None) -> "DataFrame":
    """Simple rules, each on top of its side's earlier ones, with their `cost` against best play, to a best reply."""
    usual, found = solve(), finish(findings.rules_of_thumb(LocalWorkers()), progress)
    rows = [(name, RULES_OF_THUMB[name].side, value, abs(value - usual.player_ev)) for name, value in found.items()]
    return _frame(usual, rows, ["rule", "side", "player_ev", "cost"])


def _frame(about: Solved, rows: Iterable[Sequence[object]], columns: list[str]) -> "DataFrame":
    import pandas as pd

    frame = pd.DataFrame(list(rows), columns=columns)
    rules = about.solutions[0].rules.settings()
    frame.attrs.update(MODEL, rules=rules, exact=True, low=about.low, high=about.high, player_ev=about.player_ev)
    return frame
