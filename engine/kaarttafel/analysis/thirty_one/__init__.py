"""The figures of 31 for the whole game. Numba and pandas load only when an answer needs them."""

from kaarttafel.analysis.thirty_one.edges import Edge
from kaarttafel.analysis.thirty_one.evening import Plan
from kaarttafel.analysis.thirty_one.frames import (
    dealer_scores,
    edge,
    evenings,
    first_cards,
    hiding,
    removals,
    stopping_points,
    strategy,
    variants,
)

__all__ = [
    "Edge",
    "Plan",
    "dealer_scores",
    "edge",
    "evenings",
    "first_cards",
    "hiding",
    "removals",
    "stopping_points",
    "strategy",
    "variants",
]
