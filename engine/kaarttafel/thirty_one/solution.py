"""Best play on both sides for one first card of the player, as the solver found it.

It is for one player and a fresh deck. `kaarttafel.analysis.thirty_one.equilibrium` works it out; the default rules'
solution is stored beside this module, so that a table needs nothing but the standard library.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path

from kaarttafel.thirty_one import scoring
from kaarttafel.thirty_one.best_play import winning_chances
from kaarttafel.thirty_one.hands import HIDDEN, KINDS, deck_without, kind_of, score_of, value_of
from kaarttafel.thirty_one.rules import Rules
from kaarttafel.thirty_one.strategies import DOUBT, WHOLE, Strategies

STORED = Path(__file__).with_name("solution.json")
JOB = "best_play.solve"
DRAW, SHOW = "draw", "show"
TIE = 1e-12


def written(cards: Iterable[str]) -> str:
    return "".join(sorted(map(kind_of, cards), key=KINDS.index))


@dataclass(frozen=True)
class Solution:
    """The player's value per chip bet lies between `low` and `high`, each an exact best reply to the `strategies`."""

    rules: Rules
    first: str
    low: float
    high: float
    strategies: str

    def dealer(self, cards: Sequence[str]) -> dict[str, float]:
        """How often the dealer will `draw`, `show`, or stop and hide each kind. Empty on a bust or 31."""
        return {move: share / WHOLE for move, share, _ in self._moves(written(cards)) if share}

    def dealer_values(self, cards: Sequence[str]) -> dict[str, float]:
        """What each move is worth to the dealer against this player, per chip bet and to within 0.01."""
        return {move: 1 - wins / 50 for move, _, wins in self._moves(written(cards))}

    def dealer_table(self) -> dict[str, dict[str, float]]:
        """`dealer` for each hand that this dealer can come to, unless the dealer always draws on it."""
        met = (hand for hand in self._rows if self._orders(hand))
        return {" ".join(hand): moves for hand in met if (moves := self.dealer(hand)) != {DRAW: 1}}

    def player_table(self) -> dict[str, list[tuple[float, dict[str, int]]]]:
        """By open cards, each plan's share and belief. Where they are left out, every card is taken to be as likely."""
        return {
            " ".join(shown): [(share / WHOLE, dict(zip(KINDS, belief, strict=True))) for share, *belief in plans]
            for shown, plans in self._tables.plans.items()
        }

    def hidden_weights(self, shown: Sequence[str]) -> dict[str, float]:
        """How likely one given card of each kind is to lie under these open cards; empty if they never lie open."""
        hands = {kind: written([*shown, kind]) for kind in KINDS}
        weights = {kind: self._orders(hand) * self.dealer(hand).get(kind, 0) for kind, hand in hands.items()}
        return {kind: weight for kind, weight in weights.items() if weight}

    def draw_share(self, hand: Sequence[str], dealer: Sequence[str]) -> float:
        """How often the player draws on `hand`, which is in drawing order. `dealer` has a `?` for the hidden card.

        The player picks a plan before the first draw, so only the plans that came this far have a say.
        """
        shown = written(card for card in dealer if card != HIDDEN)
        hides = len(shown) < len(dealer)
        plans = (hides and self._tables.plans.get(shown)) or [[WHOLE]]

        def drawing(plans: list[list[int]], size: int) -> list[list[int]]:
            sight = self.rules.scoring, self.rules.deck_count, written(hand[:size]), shown, hides
            if (obvious := _obvious(*sight)) is not None:
                return plans if obvious else []
            return [plan for plan in plans if _draws(*sight, *plan[1:])]

        for size in range(1, len(hand)):
            if len(plans) > 1:
                plans = drawing(plans, size) or plans
        return sum(plan[0] for plan in drawing(plans, len(hand))) / sum(plan[0] for plan in plans)

    @cached_property
    def _tables(self) -> Strategies:
        return Strategies.unpacked(self.strategies)

    @cached_property
    def _rows(self) -> dict[str, int]:
        """Where each hand's moves start. Every hand has room for a draw and for each of its kinds."""
        rows, start = {}, 0
        for hand in self._tables.hands.split(" "):
            rows[hand] = start
            start += 1 + len(set(hand))
        return rows

    def _moves(self, hand: str) -> list[tuple[str, int, int]]:
        if hand not in self._rows:
            return []
        stops = [SHOW] if hand and scoring.must_show(score_of(hand, self.rules.scoring)) else dict.fromkeys(hand)
        numbered = enumerate([DRAW, *stops], self._rows[hand])
        return [(move, self._tables.shares[at], self._tables.wins[at]) for at, move in numbered]

    def _orders(self, hand: str) -> float:
        """The orders of kinds that make this hand, each counted as often as the dealer draws on that far."""
        known = self._known_orders
        if hand not in known:
            earlier = [hand.replace(kind, "", 1) for kind in dict.fromkeys(hand) if hand in self._rows]
            drawing = {before: self.dealer(before).get(DRAW) for before in earlier}
            known[hand] = sum(share * self._orders(before) for before, share in drawing.items() if share)
        return known[hand]

    @cached_property
    def _known_orders(self) -> dict[str, float]:
        return {"": 1}


def _dealers_scores(rules: scoring.Scoring, unseen: Sequence[int], shown: str, hides: bool) -> dict[str, int]:
    if not hides:
        return {"": score_of(shown, rules)}
    scores = zip(KINDS, _scores_with_one_more(rules, shown), unseen, strict=True)
    return {kind: score for kind, score, left in scores if left > 0 and not scoring.must_show(score)}


@lru_cache(maxsize=2**14)
def _scores_with_one_more(rules: scoring.Scoring, shown: str) -> list[int]:
    return [score_of(shown + kind, rules) for kind in KINDS]


@lru_cache(maxsize=2**16)
def _obvious(rules: scoring.Scoring, decks: int, hand: str, shown: str, hides: bool) -> bool | None:
    """Whether to draw, if that is the same whatever the player believes."""
    mine, theirs = score_of(hand, rules), _dealers_scores(rules, deck_without(hand + shown, decks), shown, hides)
    beaten = [scoring.beats(mine, score) for score in theirs.values()]
    return False if scoring.ends_hand(mine) or all(beaten) else None if any(beaten) else True


@lru_cache(maxsize=2**17)
def _draws(rules: scoring.Scoring, decks: int, hand: str, shown: str, hides: bool, *belief: int) -> bool:
    unseen = deck_without(hand + shown, decks)
    weights = dict.fromkeys(KINDS, DOUBT) | {kind: weight + DOUBT for kind, weight in zip(KINDS, belief, strict=False)}
    theirs = _dealers_scores(rules, unseen, shown, hides)
    chances = partial(winning_chances, rules, [value_of(card) for card in hand], unseen, theirs, weights)
    # A small hand takes longest to weigh to its end, and one card is often enough to show that drawing is better.
    return any(draw > stand + TIE for stand, draw in map(chances, (1, scoring.TARGET)))


@lru_cache(maxsize=64)
def solved_for(rules: Rules) -> Rules:
    """Only those rules that bear on the solution."""
    return Rules(decks=rules.deck_count, twos=rules.twos, aces=rules.aces, fourteen=rules.fourteen)


def stored_solution(rules: Rules, first: str) -> Solution | None:
    """The solution for a player whose first card this is, if it ships with the package."""
    return _stored().get((solved_for(rules), kind_of(first)))


@cache
def _stored() -> dict[tuple[Rules, str], Solution]:
    answers = [figure["answer"] for figure in json.loads(STORED.read_bytes())["figures"] if figure["job"] == JOB]
    solutions = [Solution(**answer | {"rules": Rules.read(answer["rules"])}) for answer in answers]
    return {(solution.rules, solution.first): solution for solution in solutions}
