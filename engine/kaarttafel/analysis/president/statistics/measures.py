"""What kind of number each measure is. `ratios` says how it is counted, and `catalog/measures.toml` what it is called.

A measure with parts has them after dots, counting from 1: `mean_place.2`, `transition.1.4`, `fires.bomb`.
"""

import math
from dataclasses import dataclass

from kaarttafel.president import Rules
from kaarttafel.words import Sentence, Series

# The margin of a rare event, as a part of its share. Once more in 500 rounds goes unnoticed, whatever the ratio.
RARE_MARGIN, LEAST_MARGIN = 0.5, 0.002


@dataclass(frozen=True)
class Measure:
    """`margin` is a difference too small to notice at a table. `digits` are those worth showing."""

    margin: float
    digits: int = 2
    is_share: bool = False
    least: float = 0.0
    is_place: bool = False

    def margin_between(self, a: float | None, b: float | None) -> float:
        """A rare event is judged by its ratio too: going from 2 to 3 in 100 is half as often again."""
        if not self.is_share or a is None or b is None:
            return self.margin
        return min(self.margin, max(RARE_MARGIN * min(a, b, 1 - a, 1 - b), LEAST_MARGIN))


_SHARE = Measure(0.02, 1, is_share=True)
_PLACE = Measure(0.05, least=1.0, is_place=True)
MEASURES = {
    "president_stays": _SHARE,
    "beggar_stays": _SHARE,
    "beggar_comes_back": _SHARE,
    "beggar_to_president": _SHARE,
    "reign_length": Measure(0.1, least=1.0),
    "moves_per_round": Measure(1.0, 1),
    "tricks_per_round": Measure(0.5, 1),
    "no_choice": _SHARE,
    "choices_per_player": Measure(0.25, 1),
    "time_out": _SHARE,
    "skill": _SHARE,
    "extra_card_cost": Measure(0.05, least=-math.inf),
    "fires": Measure(0.02),
    "transition": _SHARE,
    "president_again": _SHARE,
    "former_president": _PLACE,
    "former_beggar": _PLACE,
    "mean_place": _PLACE,
    "points": Measure(0.05),
    "place_by_seat": _PLACE,
    "place_by_turn": _PLACE,
    "place_behind_president": _PLACE,
    "place_by_hand_size": _PLACE,
    "high_cards_dealt": Measure(0.1),
    "high_cards_kept": Measure(0.1),
}
# One number each, at any table.
HEADLINES = tuple(MEASURES)[: tuple(MEASURES).index("skill") + 1]


def measure(name: str) -> Measure:
    return MEASURES[name.partition(".")[0]]


def part(name: str) -> Sentence:
    """What one part of a measure is called among the others."""
    family, *parts = name.split(".")
    return Rules.options()[parts[0]].title if family == "fires" else Series([" → ".join(parts)])


def label(name: str) -> Sentence:
    family, dot, _ = name.partition(".")
    title = Sentence(f"measures.{family}.name")
    return Sentence("measures.part", name=title, part=part(name)) if dot else title
