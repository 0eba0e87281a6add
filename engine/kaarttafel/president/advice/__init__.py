"""What is best: a hint with its reason, every move of a position weighed, and a finished round reviewed.

It is written once. With `ROUGH` it runs interpreted on a small sample; `kaarttafel.analysis` has it compiled.
"""

from kaarttafel.president.advice.effort import ROUGH, Effort
from kaarttafel.president.advice.hints import advise
from kaarttafel.president.advice.move_trials import sure_place, sure_places
from kaarttafel.president.advice.move_values import Advice, Weighed, weigh_moves
from kaarttafel.president.advice.review import Review, Turn, review_further

__all__ = [
    "ROUGH",
    "Advice",
    "Effort",
    "Review",
    "Turn",
    "Weighed",
    "advise",
    "review_further",
    "sure_place",
    "sure_places",
    "weigh_moves",
]
