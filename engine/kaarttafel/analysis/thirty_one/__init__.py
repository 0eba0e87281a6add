"""The figures of 31 for the whole game. Numba and pandas load only when an answer needs them."""

from kaarttafel.analysis.thirty_one.best_play.frames import (
    BestPlay,
    freedoms,
    rules_of_thumb,
    solution,
    solve,
    solved_variants,
)
from kaarttafel.analysis.thirty_one.evening.frames import compare, evenings, hands, memories, winnings
from kaarttafel.analysis.thirty_one.evening.plan import Plan
from kaarttafel.analysis.thirty_one.exact_edge.edges import Edge
from kaarttafel.analysis.thirty_one.frames import (
    dealer_scores,
    edge,
    first_cards,
    hiding,
    removals,
    stopping_points,
    strategy,
    variants,
)
from kaarttafel.analysis.thirty_one.unseen import cards_left
from kaarttafel.analysis.thirty_one.with_bets import WithBets

__all__ = [
    "BestPlay",
    "Edge",
    "Plan",
    "WithBets",
    "cards_left",
    "compare",
    "dealer_scores",
    "edge",
    "evenings",
    "first_cards",
    "freedoms",
    "hands",
    "hiding",
    "memories",
    "removals",
    "rules_of_thumb",
    "solution",
    "solve",
    "solved_variants",
    "stopping_points",
    "strategy",
    "variants",
    "winnings",
]
