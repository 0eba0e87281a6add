"""What carries out each `Job`. Compiled code is imported where it is used, so a process loads only what it is asked.

Each function gets its question, and the workers to which it may hand parts of it. One that cannot be cut into pieces
gives `Steps`, so that it can be followed and cancelled.
"""

from collections.abc import Callable, Generator
from typing import Any

from kaarttafel.analysis import stored
from kaarttafel.analysis.president.advice import FULL
from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.simulator.places import HANDS, PLACES, Places
from kaarttafel.analysis.president.statistics.estimates import PLAY, Tally
from kaarttafel.analysis.thirty_one.best_play import cases
from kaarttafel.analysis.thirty_one.evening import results, side, studies
from kaarttafel.analysis.thirty_one.exact_edge import answers
from kaarttafel.analysis.thirty_one.exact_edge.question import Question
from kaarttafel.core.jobs import A, Job, Q, Workers
from kaarttafel.core.steps import Progress, Steps, finish
from kaarttafel.president import Round, Rules, read_round
from kaarttafel.president.advice.jobs import ADVISE, REVIEW
from kaarttafel.president.bots.ask_bot import MOVE, Turn
from kaarttafel.president.bots.seat_state import think
from kaarttafel.thirty_one import Rules as ThirtyOneRules
from kaarttafel.thirty_one.best_play.solution import SOLUTION, SOLVE, FirstCard, Solution
from kaarttafel.thirty_one.hands import KINDS, full_deck

# Compiles or loads the code of one of `FAMILIES`.
WARM_UP = Job("warm_up", str, bool)
FAMILIES = tuple(job.family for job in (SOLVE, PLAY, MOVE, answers.SOLVE, results.PLAY))
# Their jobs cannot be cut into short pieces.
LONG_FAMILIES = (SOLVE.family,)

_functions: dict[Job[Any, Any], Callable[[Any, Workers], Any]] = {}


def perform(job: Job[Q, A], question: Q, workers: Workers, progress: Progress = None) -> A:
    return finish(steps(job, question, workers), progress)


def steps(job: Job[Q, A], question: Q, workers: Workers) -> Steps[A]:
    found = _functions[job](question, workers)
    answer: A = (yield from found) if isinstance(found, Generator) else found
    return answer


def named(name: str) -> Job[Any, Any]:
    return {job.name: job for job in _functions}[name]


def _does(job: Job[Q, A]) -> Callable[[Callable[[Q, Workers], A | Steps[A]]], None]:
    return lambda function: _functions.update({job: function})


_does(ADVISE)(lambda question, _: question.answer(FULL))
_does(REVIEW)(lambda question, _: question.answer(FULL))
_does(answers.EDGE)(answers.compute_edge)
_does(answers.STRATEGY)(answers.compute_strategy)
_does(studies.MEASURE)(studies.measure)


@_does(PLAY)
def _play(piece: Experiment, _: Workers) -> Tally:
    from kaarttafel.analysis.president.simulator import pieces

    return pieces.tally(piece, pieces.simulators(piece))


@_does(PLACES)
def _places(piece: Experiment, _: Workers) -> Places:
    from kaarttafel.analysis.president.simulator import pieces

    return pieces.places(piece, pieces.simulators(piece))


@_does(HANDS)
def _hands(piece: Experiment, _: Workers) -> Places:
    from kaarttafel.analysis.president.simulator import pieces

    return pieces.places(piece, pieces.simulators(piece), with_hands=True)


@_does(MOVE)
def _move(turn: Turn, _: Workers) -> str:
    from kaarttafel.analysis.president.simulator.table_tasks import choose_play, choose_return

    return think(read_round(turn.game), "searcher", turn.dice, turn.playouts, choose_play, choose_return, turn.jumper)


@_does(answers.SOLVE)
def _edge_piece(piece: answers.Piece, workers: Workers) -> answers.Sums:
    from kaarttafel.analysis.thirty_one.exact_edge import solver

    return solver.solve(piece, workers)


@_does(results.PLAY)
def _evenings(piece: side.Piece, workers: Workers) -> list[results.Evening]:
    from kaarttafel.analysis.thirty_one.evening.tallying import Played

    return Played(piece, workers).evenings()


@_does(results.ROWS)
def _evening_rows(piece: side.Piece, workers: Workers) -> list[list[int]]:
    from kaarttafel.analysis.thirty_one.evening.tallying import Played

    return list(Played(piece, workers).seat_rows().tolist())


@_does(SOLVE)
def _solve(case: FirstCard, _: Workers) -> Steps[Solution]:
    from kaarttafel.analysis.thirty_one.best_play import duel, packing, search

    game = duel.Duel(case.rules.scoring, tuple(full_deck(case.rules.deck_count)), KINDS.index(case.first))
    found = yield from search.search(game)
    return Solution(case.rules, case.first, found.low, found.high, packing.strategies(game, found).packed())


@_does(SOLUTION)
def _cached_solution(case: FirstCard, workers: Workers) -> Steps[Solution]:
    return stored.answer(cases.TOPIC, SOLVE, case, steps(SOLVE, case, workers))


@_does(cases.BRACKET)
def _bracket(game: cases.Game, _: Workers) -> Steps[cases.Bracket]:
    from kaarttafel.analysis.thirty_one.best_play import valuing

    return valuing.bracket(game)


@_does(cases.FOLLOW)
def _follow(rule: cases.RuleOfThumb, _: Workers) -> cases.Bracket:
    from kaarttafel.analysis.thirty_one.best_play import valuing

    value = valuing.follow(rule)
    return cases.Bracket(value, value)


@_does(WARM_UP)
def _warm_up(family: str, workers: Workers) -> bool:
    if family == PLAY.family:
        workers.ask(PLAY, Experiment((Rules(),), "careful", matches=1, rounds=1))
    elif family == MOVE.family:
        workers.ask(MOVE, Turn(Round.from_hands(Rules(), ["3C 4C", "5C 6C", "7C 8C"]).record(), (0, 0, 0), 1))
    elif family == answers.SOLVE.family:
        workers.ask(answers.SOLVE, answers.Piece(Question.of(dealer_stands=2), chart=True))
    elif family == results.PLAY.family:
        workers.ask(results.PLAY, side.Piece(side.Side.of(ThirtyOneRules(), "best", 1, 1), 0, 1))
    else:
        from kaarttafel.analysis.thirty_one.best_play import duel, search

        finish(search.search(duel.Duel(ThirtyOneRules().scoring, (1,) * 10, 0), width=1))
    return True
