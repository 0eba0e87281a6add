"""Best play as a reader meets it: who has the edge, and what each variant, freedom and rule of thumb is worth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import get_args

from kaarttafel.analysis import stored
from kaarttafel.analysis.steps import Steps
from kaarttafel.analysis.thirty_one.equilibrium import cases
from kaarttafel.analysis.thirty_one.equilibrium.cases import Bracket, Freedom, Game, RuleOfThumb
from kaarttafel.analysis.workers import Workers
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.chances import ODDS_OPTIONS
from kaarttafel.thirty_one.hands import KINDS, full_deck
from kaarttafel.thirty_one.solution import Solution, solved_for
from kaarttafel.thirty_one.verdict import kind_text
from kaarttafel.words import Series, number, say

USUAL = solved_for(Rules())
# Less would be shown as 0.0 per 100. No bracket reaches this far from its middle, so a larger value has a sure sign.
TOO_CLOSE = 0.000_5
VARIANTS = {
    (name, value): Game(USUAL.replace(**{name: value}))
    for name in ODDS_OPTIONS
    for value in USUAL.options()[name].values
    if value != getattr(USUAL, name)
}
FREEDOMS: dict[Freedom, Game] = {freedom: Game(USUAL, freedom) for freedom in get_args(Freedom)}
# Each rule comes on top of those before it. They are the best of some fifty that were tried against the best reply.
RULES_OF_THUMB = {
    "dealer_stands": (_rule := RuleOfThumb("dealer", 26, 26)),
    "dealer_soft": (_rule := replace(_rule, stands_soft=28)),
    "dealer_ace": (_rule := replace(_rule, hides_an_eleven=True)),
    "dealer_tens": replace(_rule, shows_tens=True),
    "player_stands": (_rule := RuleOfThumb("player", 27, 27)),
    "player_fourteen": (_rule := replace(_rule, chases_fourteen=True)),
    "player_soft": replace(_rule, stands_soft=29),
}


@dataclass(frozen=True)
class Solved:
    """The `solutions` for one first card, or for all. The player's value per chip bet is between `low` and `high`."""

    solutions: Sequence[Solution]

    @property
    def chances(self) -> list[float]:
        counts = [full_deck(1)[KINDS.index(solution.first)] for solution in self.solutions]
        return [count / sum(counts) for count in counts]

    @property
    def low(self) -> float:
        return sum(chance * solution.low for chance, solution in zip(self.chances, self.solutions, strict=True))

    @property
    def high(self) -> float:
        return sum(chance * solution.high for chance, solution in zip(self.chances, self.solutions, strict=True))

    @property
    def player_ev(self) -> float:
        return (self.low + self.high) / 2

    def claim(self, lang: str) -> str:
        return claim(self.player_ev, lang, self.solutions[0].first if len(self.solutions) == 1 else "")

    @property
    def good_cards(self) -> list[str]:
        """The first cards with which the player is surely ahead."""
        return [solution.first for solution in self.solutions if solution.low > 0]

    def with_bets(self, rules: Rules) -> float:
        """The value per chip bet for a player who bets the most on the good cards, and the least on the others."""
        bets = [rules.max_bet if one.first in self.good_cards else rules.min_bet for one in self.solutions]
        weights = [bet * chance for bet, chance in zip(bets, self.chances, strict=True)]
        return fmean([(one.low + one.high) / 2 for one in self.solutions], weights)

    def claim_with_bets(self, rules: Rules, lang: str) -> str:
        """Who has the edge once the bet is a choice. Empty if best play would bet the same on every card."""
        if rules.min_bet == rules.max_bet or len(self.good_cards) in (0, len(self.solutions)):
            return ""
        cards = Series([kind_text(kind, lang) for kind in self.good_cards], "or")
        outcome = _outcome(self.with_bets(rules), lang)
        return say("best_play.with_bets", lang, high=rules.max_bet, low=rules.min_bet, cards=cards, outcome=outcome)


def _outcome(player_ev: float, lang: str) -> str:
    ahead = "neither" if abs(player_ev) < TOO_CLOSE else "player" if player_ev > 0 else "dealer"
    return say(f"best_play.ahead.{ahead}", lang, chips=number(100 * abs(player_ev), lang, 1))


def claim(player_ev: float, lang: str, first: str = "") -> str:
    """Who has the edge with equal bets, or with one `first` card."""
    outcome = _outcome(player_ev, lang)
    if first:
        return say("best_play.claim_for", lang, outcome=outcome, first=kind_text(first, lang))
    return say("best_play.claim", lang, outcome=outcome)


def solved(rules: Rules, workers: Workers, firsts: Sequence[str] = KINDS) -> Steps[Solved]:
    return Solved((yield from cases.solutions_of(rules, workers, firsts)))


def brackets(games: Sequence[Game], workers: Workers) -> Steps[list[Bracket]]:
    return stored.answers(cases.TOPIC, cases.BRACKET, games, workers)


def rules_of_thumb(workers: Workers) -> Steps[dict[str, float]]:
    """The player's exact value under each, against the other side's best reply."""
    found = yield from stored.answers(cases.TOPIC, cases.FOLLOW, list(RULES_OF_THUMB.values()), workers)
    return {name: exact.low for name, exact in zip(RULES_OF_THUMB, found, strict=True)}
