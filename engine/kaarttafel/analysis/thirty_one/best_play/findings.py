"""The solver's results for readers: who has the edge, and what each variant, freedom and rule of thumb is worth."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import get_args

from kaarttafel.analysis import stored
from kaarttafel.analysis.thirty_one.best_play import cases
from kaarttafel.analysis.thirty_one.best_play.cases import Bracket, Freedom, Game, RuleOfThumb
from kaarttafel.analysis.thirty_one.with_bets import CardValue, WithBets
from kaarttafel.core.jobs import Workers
from kaarttafel.core.steps import Steps
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.best_play.solution import Solution, solved_for
from kaarttafel.thirty_one.exact_odds.chances import ODDS_OPTIONS
from kaarttafel.thirty_one.exact_odds.verdict import kind_text
from kaarttafel.thirty_one.hands import KINDS, full_deck
from kaarttafel.words import number, say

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

    def betting(self, rules: Rules) -> WithBets:
        """Best play with the bets that these rules allow."""
        cards = zip(self.solutions, self.chances, strict=True)
        return WithBets.of({one.first: CardValue(one.low, one.high, chance) for one, chance in cards}, rules)


def outcome(player_ev: float, lang: str) -> str:
    ahead = "neither" if abs(player_ev) < TOO_CLOSE else "player" if player_ev > 0 else "dealer"
    return say(f"best_play.ahead.{ahead}", lang, chips=number(100 * abs(player_ev), lang, 1))


def claim(player_ev: float, lang: str, first: str = "") -> str:
    """Who has the edge with equal bets, or with one `first` card."""
    ahead = outcome(player_ev, lang)
    if first:
        return say("best_play.claim_for", lang, outcome=ahead, first=kind_text(first, lang))
    return say("best_play.claim", lang, outcome=ahead)


def claim_with_bets(found: WithBets, lang: str) -> str:
    """Who has the edge when the bet is a move too."""
    return say("with_bets.both_best", lang, limits=found.limits(), outcome=found.outcome(lang))


def proof(found: WithBets, lang: str) -> str:
    low, high = outwards(found.low, found.high, lang, 2)
    return say("with_bets.proved", lang, low=low, high=high)


def outwards(low: float, high: float, lang: str, digits: int) -> tuple[str, str]:
    """Two bounds per 100, rounded away from each other so that they are still bounds."""
    scale = 10**digits
    below, above = math.floor(100 * scale * low) / scale, math.ceil(100 * scale * high) / scale
    return number(below, lang, digits, signed=True), number(above, lang, digits, signed=True)


def solved(rules: Rules, workers: Workers, firsts: Sequence[str] = KINDS) -> Steps[Solved]:
    return Solved((yield from cases.solutions_of(rules, workers, firsts)))


def brackets(games: Sequence[Game], workers: Workers) -> Steps[list[Bracket]]:
    return stored.answers(cases.TOPIC, cases.BRACKET, games, workers)


def rules_of_thumb(workers: Workers) -> Steps[dict[str, float]]:
    """The player's exact value under each rule of thumb, against the other side's best response."""
    found = yield from stored.answers(cases.TOPIC, cases.FOLLOW, list(RULES_OF_THUMB.values()), workers)
    return {name: exact.low for name, exact in zip(RULES_OF_THUMB, found, strict=True)}
