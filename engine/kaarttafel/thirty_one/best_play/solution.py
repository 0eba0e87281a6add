"""Best play on both sides for one first card of the player, as the solver found it.

It is for one player and a fresh deck. `kaarttafel.analysis.thirty_one.best_play` works it out; the default rules'
solution is stored beside this module, so that a table needs nothing but the standard library.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

from kaarttafel.core.jobs import Job
from kaarttafel.thirty_one import scoring
from kaarttafel.thirty_one.best_play import lookup
from kaarttafel.thirty_one.best_play.strategies import WHOLE, Strategies
from kaarttafel.thirty_one.hands import KINDS, kind_of, score_of
from kaarttafel.thirty_one.rules import Rules

STORED = Path(__file__).with_name("solution.json")
DRAW, SHOW = "draw", "show"


def _hand_key(cards: Iterable[str]) -> str:
    """A hand as `Strategies` writes it: its kinds from low to high."""
    return "".join(sorted(map(kind_of, cards), key=KINDS.index))


@dataclass(frozen=True)
class Solution:
    """The player's value per chip bet lies between `low` and `high`, the values of the two exact best responses."""

    rules: Rules
    first: str
    low: float
    high: float
    strategies: str

    def dealer(self, cards: Sequence[str]) -> dict[str, float]:
        """How often the dealer will `draw`, `show`, or stop and hide each kind. Empty on a bust or 31."""
        return {move: share / WHOLE for move, share, _ in self._moves(_hand_key(cards)) if share}

    def dealer_values(self, cards: Sequence[str]) -> dict[str, float]:
        """What each move is worth to the dealer against this player, per chip bet and to within 0.01."""
        return {move: 1 - wins / 50 for move, _, wins in self._moves(_hand_key(cards))}

    def dealer_table(self) -> dict[str, dict[str, float]]:
        """The dealer's strategy for every reachable hand, except those on which the dealer always draws."""
        met = (hand for hand in self._move_offsets if self._reach_weight(hand))
        return {" ".join(hand): moves for hand in met if (moves := self.dealer(hand)) != {DRAW: 1}}

    def player_table(self) -> dict[str, list[tuple[float, dict[str, int]]]]:
        """For each set of open cards, the share and belief of each plan. A missing set has a uniform belief."""
        return {
            " ".join(shown): [(share / WHOLE, dict(zip(KINDS, belief, strict=True))) for share, *belief in plans]
            for shown, plans in self._unpacked.plans.items()
        }

    def hidden_weights(self, shown: Sequence[str]) -> dict[str, float]:
        """The likelihood of each hidden kind, per card, given these open cards. Empty if they are never shown."""
        hands = {kind: _hand_key([*shown, kind]) for kind in KINDS}
        weights = {kind: self._reach_weight(hand) * self.dealer(hand).get(kind, 0) for kind, hand in hands.items()}
        return {kind: weight for kind, weight in weights.items() if weight}

    @cached_property
    def row(self) -> lookup.Row:
        """For the bots to look up their moves in."""
        return lookup.row_of(self._unpacked, self._move_offsets, self.low > 0)

    @cached_property
    def _unpacked(self) -> Strategies:
        return Strategies.unpacked(self.strategies)

    @cached_property
    def _move_offsets(self) -> dict[str, int]:
        """Each hand's offset in `shares` and `wins`, where it has one entry for drawing and one for each kind."""
        rows, start = {}, 0
        for hand in self._unpacked.hands.split(" "):
            rows[hand] = start
            start += 1 + len(set(hand))
        return rows

    def _moves(self, hand: str) -> list[tuple[str, int, int]]:
        if hand not in self._move_offsets:
            return []
        stops = [SHOW] if hand and scoring.must_show(score_of(hand, self.rules.scoring)) else dict.fromkeys(hand)
        numbered = enumerate([DRAW, *stops], self._move_offsets[hand])
        return [(move, self._unpacked.shares[at], self._unpacked.wins[at]) for at, move in numbered]

    def _reach_weight(self, hand: str) -> float:
        """The sum, over all orders of this hand's kinds, of the chance that the dealer keeps drawing to its end."""
        known = self._reach_cache
        if hand not in known:
            earlier = [hand.replace(kind, "", 1) for kind in dict.fromkeys(hand) if hand in self._move_offsets]
            drawing = {before: self.dealer(before).get(DRAW) for before in earlier}
            known[hand] = sum(share * self._reach_weight(before) for before, share in drawing.items() if share)
        return known[hand]

    @cached_property
    def _reach_cache(self) -> dict[str, float]:
        return {"": 1}


@dataclass(frozen=True)
class FirstCard:
    rules: Rules
    first: str


SOLVE = Job("best_play.solve", FirstCard, Solution)
# As `SOLVE`, but cached on disk by the worker: a table has no cache of its own.
SOLUTION = Job("best_play.solution", FirstCard, Solution)


@lru_cache(maxsize=64)
def solved_for(rules: Rules) -> Rules:
    """These rules, reduced to the options that affect the solution."""
    return Rules(decks=rules.deck_count, twos=rules.twos, aces=rules.aces, fourteen=rules.fourteen)


def stored_solution(rules: Rules, first: str) -> Solution | None:
    """The solution for a player whose first card this is, if it ships with the package."""
    return _stored().get((solved_for(rules), kind_of(first)))


@cache
def _stored() -> dict[tuple[Rules, str], Solution]:
    answers = [figure["answer"] for figure in json.loads(STORED.read_bytes())["figures"] if figure["job"] == SOLVE.name]
    solutions = [Solution(**answer | {"rules": Rules.read(answer["rules"])}) for answer in answers]
    return {(solution.rules, solution.first): solution for solution in solutions}
