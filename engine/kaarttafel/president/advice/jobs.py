"""The questions that a table asks of its host's workers. Each can be answered with any effort."""

from dataclasses import dataclass

from kaarttafel.core.jobs import Job
from kaarttafel.president.advice.effort import Effort
from kaarttafel.president.advice.move_values import Advice, weigh_moves
from kaarttafel.president.advice.review import Review, review_further
from kaarttafel.president.records import read_round


@dataclass(frozen=True)
class WhatIsBest:
    record: dict[str, object]
    open: bool = False

    def answer(self, effort: Effort) -> Advice:
        return weigh_moves(read_round(self.record), open=self.open, effort=effort)


@dataclass(frozen=True)
class ReviewFurther:
    record: dict[str, object]
    seat: int
    so_far: Review | None

    def answer(self, effort: Effort) -> Review:
        return review_further(read_round(self.record), self.seat, self.so_far, effort=effort)


ADVISE = Job("searcher.advise", WhatIsBest, Advice)
REVIEW = Job("searcher.review", ReviewFurther, Review)
