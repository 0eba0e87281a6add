"""The edges and charts of 31 that the book quotes and the dashboards open with."""

from dataclasses import replace

from kaarttafel.analysis.stored.topics import best_play
from kaarttafel.analysis.thirty_one.exact_edge import studies
from kaarttafel.analysis.thirty_one.exact_edge.answers import EDGE, STRATEGY
from kaarttafel.analysis.thirty_one.exact_edge.question import Question
from kaarttafel.core.jobs import Questions
from kaarttafel.thirty_one.exact_odds.dealer import BEST

SOURCES = [
    *best_play.SOURCES,
    *(f"analysis/thirty_one/exact_edge/{name}.py" for name in ("question", "dealer_outcomes", "solver", "answers")),
    "analysis/thirty_one/best_play/opponent.py",
]


def questions() -> Questions[Question]:
    usual = Question.of()
    edges = [*studies.stopping_points(usual).values(), *studies.hiding(usual).values()]
    charts = [Question.of(dealer_stands=stands_on) for stands_on in (26, 27)]
    for base in charts:
        edges += [*studies.variants(base).values(), *studies.removals(base).values()]
    best = Question.of(dealer_stands=BEST)
    edges += [replace(best, player_stands=total) for total in (*studies.SENSIBLE_POINTS, None)]
    return {EDGE: edges, STRATEGY: [*charts, best]}


def sample() -> Questions[Question]:
    picked = [Question.of(gone="4"), Question.of(hides="last"), Question.of(dealer_stands=28, player_stands=25)]
    return {EDGE: picked}
