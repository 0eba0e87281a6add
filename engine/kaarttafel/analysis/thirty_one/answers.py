"""Getting an answer: from the stored figures, else from the disk cache, else from the solver, piece by piece."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from kaarttafel.analysis import jobs, results, stored
from kaarttafel.analysis.steps import Steps, part
from kaarttafel.analysis.thirty_one.question import Question

TOPIC = "thirty_one"
EDGE, STRATEGY = "thirty_one.edge", "thirty_one.strategy"
MOST_THREADS = 4
# A cell in which drawing gains less than this, per time that it is met, is a tie.
_TIE = 1e-9

Sums = dict[str, dict[str, float]]


def _here(job: str, /, **arguments: Any) -> Any:
    return jobs.run(job, arguments)


@dataclass(frozen=True)
class Work:
    """Who runs the jobs, and how many at a time."""

    ask: Callable[..., Any] = _here
    threads: int = min(MOST_THREADS, os.cpu_count() or 1)


def answer(job: str, question: Question, work: Work) -> Steps[Any]:
    arguments = question.arguments()
    asked = stored.topic_stamp(TOPIC) + stored.key(job, arguments)
    found = stored.find(TOPIC, job, arguments) or results.recall(asked)
    if found is None:
        found = yield from {EDGE: compute_edge, STRATEGY: compute_strategy}[job](question, work)
        results.keep(asked, found)
    return found


def compute_edge(question: Question, work: Work) -> Steps[dict[str, Any]]:
    sums = yield from _add_pieces(question, work)
    return {"wins": sums["wins"], "finals": sums["finals"]}


def compute_strategy(question: Question, work: Work) -> Steps[dict[str, Any]]:
    """Best play, the `cells` of its chart as `[row, column, met, gain]`, and the `chart_wins` of following that."""
    best = yield from part(_add_pieces(question, work, chart=True), 0, 2)
    cells = sorted([*map(int, cell.split()), met, best["gained"][cell] / met] for cell, met in best["met"].items())
    follows = [[int(row), int(column), int(draws(gain))] for row, column, _, gain in cells]
    wins = (yield from part(_add_pieces(question, work, follows=follows), 1, 2))["wins"]
    return {"wins": best["wins"], "finals": best["finals"], "cells": cells, "chart_wins": sum(wins.values())}


def draws(gain: float) -> bool:
    return gain > _TIE


def _add_pieces(
    question: Question, work: Work, chart: bool = False, follows: Sequence[Sequence[int]] = ()
) -> Steps[Sums]:
    # Pieces of under half a second. A hidden first card makes over ten times as many showings as any other choice.
    pieces = 4 if question.hides == "first" and question.player_stands is None else 1
    pieces *= question.rules.deck_count**2 * (3 if chart else 1)

    def solve(piece: int) -> Any:
        arguments = {"question": question.arguments(), "piece": piece, "pieces": pieces}
        return work.ask("thirty_one.solve", **arguments, chart=chart, follows=follows)

    yield 0
    # The first piece goes alone: it compiles, and lays out what the others share.
    sums: Sums = solve(0)
    yield 1 / pieces
    pool = ThreadPoolExecutor(work.threads)
    try:
        for done, found in enumerate((pool.map if work.threads > 1 else map)(solve, range(1, pieces)), 2):
            for name, numbers in found.items():
                sums[name] |= {key: sums[name].get(key, 0) + number for key, number in numbers.items()}
            yield done / pieces
    finally:
        pool.shutdown(cancel_futures=True)
    return sums
