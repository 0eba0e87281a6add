"""Advice and reviews with the full effort of compiled code, which is loaded when it is first needed."""

from typing import Any

from kaarttafel.core.games import check_seed
from kaarttafel.president import Round
from kaarttafel.president.advice import Advice, Effort, Review, review_further, sure_places, weigh_moves

# So small an ending is searched in plain Python before Numba could have loaded.
TINY_ENDING, TINY_SEARCH = 12, 4_000


def _compiled(*arguments: Any) -> None:
    from kaarttafel.analysis.president.simulator import table_tasks

    table_tasks.perform(*arguments)


FULL = Effort(cards=1_500_000, deals=range(30, 4001), positions=1_500_000, ending=34, perform=_compiled)


def advice_for(game: Round, *, open: bool = False, seed: int = 0) -> Advice:
    quick = Effort(FULL.cards, FULL.deals, TINY_SEARCH, TINY_ENDING)
    is_tiny = game.turn is not None and sure_places(game, TINY_SEARCH, open=open, cards=TINY_ENDING)
    return weigh_moves(game, open=open, seed=check_seed(seed), effort=quick if is_tiny else FULL)


def review_of(game: Round, seat: int, seed: int = 0, effort: Effort = FULL) -> Review:
    review = review_further(game, seat, None, check_seed(seed), effort)
    while not review.done:
        review = review_further(game, seat, review, seed, effort)
    return review
