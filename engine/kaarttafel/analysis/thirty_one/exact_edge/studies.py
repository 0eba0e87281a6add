"""Series of questions that each change one setting of a base question."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from kaarttafel.analysis.thirty_one.exact_edge.edges import Edge, edge_of
from kaarttafel.analysis.thirty_one.exact_edge.question import Question
from kaarttafel.core.jobs import Workers
from kaarttafel.core.steps import Steps, part
from kaarttafel.thirty_one.exact_odds.chances import ODDS_OPTIONS
from kaarttafel.thirty_one.exact_odds.dealer import HIDES
from kaarttafel.thirty_one.hands import KINDS, value_of

K = TypeVar("K")
SENSIBLE_POINTS = range(22, 31)


def stopping_points(base: Question) -> dict[tuple[int, int | None], Question]:
    """For each pair of totals on which the dealer and the player stand. None is best play."""
    return {
        (dealer, player): replace(base, dealer_stands=dealer, player_stands=player)
        for dealer in SENSIBLE_POINTS
        for player in (*SENSIBLE_POINTS, None)
    }


def hiding(base: Question) -> dict[tuple[int, str], Question]:
    """For each total on which the dealer stands, and each card that they hide."""
    return {
        (dealer, hides): replace(base, dealer_stands=dealer, hides=hides)
        for dealer in SENSIBLE_POINTS
        for hides in HIDES
    }


def variants(base: Question) -> dict[tuple[str, object], Question]:
    """For each other value of each option that changes the odds."""
    return {
        (name, value): replace(base, rules=base.rules.replace(**{name: value}))
        for name in ODDS_OPTIONS
        for value in base.rules.options()[name].values
        if value != getattr(base.rules, name)
    }


def removals(base: Question) -> dict[str, Question]:
    """With one more card gone, for each kind."""
    left = [kind for kind, count in zip(KINDS, base.deck, strict=True) if count]
    return {kind: replace(base, gone=tuple(sorted([*base.gone, kind], key=value_of))) for kind in left}


def edges_of(questions: Mapping[K, Question], workers: Workers) -> Steps[dict[K, Edge]]:
    found = {}
    for number, (name, question) in enumerate(questions.items()):
        found[name] = yield from part(edge_of(question, workers), number, len(questions))
    return found
