"""The jobs of the exact edge, and adding up a whole answer from the solver's pieces."""

from dataclasses import dataclass

from kaarttafel.analysis.thirty_one.best_play.cases import solutions_of
from kaarttafel.analysis.thirty_one.exact_edge.question import Question
from kaarttafel.core.jobs import Job, Workers
from kaarttafel.core.steps import Steps, part
from kaarttafel.thirty_one.exact_odds.dealer import BEST

# A cell in which drawing gains less than this, per time that it is met, is a tie.
_TIE = 1e-9

Sums = dict[str, dict[str, float]]
Chart = tuple[tuple[int, int, int], ...]


@dataclass(frozen=True)
class Piece:
    """One of so many `pieces` of a question. `follows` replaces best play by a chart, as `(row, column, draws)`."""

    question: Question
    number: int = 0
    pieces: int = 1
    chart: bool = False
    follows: Chart = ()


@dataclass(frozen=True)
class Solved:
    """The chances of winning by first card, and of the dealer's final scores.

    A strategy also has the `cells` of its chart, as (row, column, frequency, gain), and the chance of winning with that
    chart.
    """

    wins: dict[str, float]
    finals: dict[str, float]
    cells: tuple[tuple[int, int, float, float], ...] = ()
    chart_wins: float = 0.0


TOPIC = "thirty_one"
EDGE, STRATEGY = Job("thirty_one.edge", Question, Solved), Job("thirty_one.strategy", Question, Solved)
SOLVE = Job("thirty_one.solve", Piece, Sums)


def compute_edge(question: Question, workers: Workers) -> Steps[Solved]:
    sums = yield from _add_pieces(question, workers)
    return Solved(sums["wins"], sums["finals"])


def compute_strategy(question: Question, workers: Workers) -> Steps[Solved]:
    best = yield from part(_add_pieces(question, workers, chart=True), 0, 2)
    found = [(cell.split(), met, best["gained"][cell] / met) for cell, met in best["met"].items()]
    cells = sorted((int(row), int(column), met, gain) for (row, column), met, gain in found)
    follows = tuple((row, column, int(draws(gain))) for row, column, _, gain in cells)
    wins = (yield from part(_add_pieces(question, workers, follows=follows), 1, 2))["wins"]
    return Solved(best["wins"], best["finals"], tuple(cells), sum(wins.values()))


def draws(gain: float) -> bool:
    return gain > _TIE


def _add_pieces(question: Question, workers: Workers, chart: bool = False, follows: Chart = ()) -> Steps[Sums]:
    # Pieces of under half a second. A hidden first card makes over ten times as many observations as any other choice.
    count = 4 if question.hides == "first" and question.player_stands is None else 1
    count *= question.rules.deck_count**2 * (3 if chart else 1)
    if question.dealer_stands == BEST:
        # Solved here, side by side, every piece finds the dealer's strategy in the cache.
        yield from solutions_of(question.rules, workers)
    first, *others = (Piece(question, number, count, chart, follows) for number in range(count))
    yield 0
    # The first piece goes alone: it compiles, and lays out what the others share.
    sums = workers.ask(SOLVE, first)
    yield (done := 1) / count
    for found in workers.answers(SOLVE, others):
        done += found is not None
        for name, numbers in (found or {}).items():
            sums[name] |= {key: sums[name].get(key, 0) + number for key, number in numbers.items()}
        yield done / count
    return sums
