"""Every legal move of a position, weighed on the same imagined deals or searched to the end of the round."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass

from kaarttafel.core.intervals import mean_and_reach
from kaarttafel.president.advice.effort import ROUGH, Effort
from kaarttafel.president.advice.move_trials import Trials
from kaarttafel.president.round import Round
from kaarttafel.words import BadInput


@dataclass(frozen=True)
class Weighed:
    """A move, and the expected place after it, with its 95% interval.

    `best` says that it is not significantly worse than the first move. That uses the paired difference on the same
    deals, which is more precise than the two intervals suggest. `same_as` names an earlier move that differs only in
    suits that no rule reads.
    """

    move: str
    place: float
    low: float
    high: float
    best: bool
    same_as: str = ""


@dataclass(frozen=True)
class Advice:
    """The moves of `seat`, best first. `open` says that every hand was known, if only by counting cards.

    If `exact`, a place is the one that the seat can make sure of, whatever the others do. Otherwise it is a mean over
    `deals` playouts with `careful` in every seat. `rough` advice ran interpreted, and may have `left_out` moves.
    """

    seat: int
    exact: bool
    moves: tuple[Weighed, ...]
    open: bool = False
    deals: int = 0
    rough: bool = False
    left_out: int = 0


def gain(places: Sequence[int], others: Sequence[int]) -> tuple[float, float]:
    """The mean by which one move ends better than another on the same deals, and the half-width of its interval."""
    return mean_and_reach(list(map(operator.sub, others, places)))


def weigh_moves(game: Round, *, open: bool = False, seed: int = 0, effort: Effort = ROUGH) -> Advice:
    if game.turn is None:
        raise BadInput("advice.round_over")
    trials = Trials(game, game.turn, effort, seed, open)
    kinds = trials.kinds_of_moves()
    if sure := trials.sure_places(list(kinds)):
        weighed = [Weighed(move, place, place, place, place == min(sure.values())) for move, place in sure.items()]
        return Advice(game.turn, True, _all_moves(weighed, kinds), open=True)
    tried = list(kinds)[: effort.most_moves(trials.cards)]
    deals = effort.deals_for(len(tried), trials.cards)
    places = trials.play_out(tried, deals)
    first, weighed = min(places.values(), key=sum), []
    for move, found in places.items():
        mean, reach = mean_and_reach(found)
        if min(found) == max(found) and not game.owed and game.play(move).places[game.turn]:
            reach = 0
        behind, doubt = gain(first, found)
        weighed.append(
            Weighed(move, mean, max(1, mean - reach), min(game.rules.players, mean + reach), behind <= doubt)
        )
    left_out = sum(len(kinds[move]) + 1 for move in kinds.keys() - tried)
    return Advice(game.turn, False, _all_moves(weighed, kinds), trials.open, deals, effort.is_rough, left_out)


def _all_moves(weighed: Sequence[Weighed], kinds: dict[str, list[str]]) -> tuple[Weighed, ...]:
    moves = []
    for one in sorted(weighed, key=lambda one: one.place):
        moves += [one, *(Weighed(move, one.place, one.low, one.high, one.best, one.move) for move in kinds[one.move])]
    return tuple(moves)
