"""A report that a chapter's reader watches: a few rounds one by one, then a hundred, then ten thousand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from kaarttafel.cards.chance import SEEDS
from kaarttafel.reports.charts import Chart
from kaarttafel.reports.report import Report
from kaarttafel.reports.results import Answers, Edit, Result
from kaarttafel.reports.settings import Number, Switch
from kaarttafel.table.blocks import Blocks, Button, Buttons, Felt, Text
from kaarttafel.words import Amount, BadInput, Series, quoted, say

# What is noted of one round.
T = TypeVar("T")
FEW, HUNDRED, MANY = 20, 100, 10_000
# After this many single rounds, the next button is the main one.
ENOUGH = 3
FRAMES, FRAME_MS, STEP_MS = 32, 110, 650
MOST_POINTS = 125
CHART_HEIGHT = 200
# The stored figures have seed 1, so these rounds are other ones.
FIRST_SEED = 2


class Scene(NamedTuple):
    """A moment in a round."""

    felt: Felt
    words: str


class WatchedReport(Report, Generic[T]):
    """The control `play` sets the number of `rounds`. Up to `FEW` show on the cloth, and need no compiled code.

    After a press the results come as frames, each with a pause. After any other change only the last one does.
    """

    rounds = Number(0, range(MANY + 1), "watching.rounds")
    seed = Number(FIRST_SEED, SEEDS, "debate.seed")
    slowly = Switch(False, "watching.slowly")

    def scenes(self, number: int) -> list[Scene]:
        """The round with this number, from 1: from before it is played until it has ended."""
        raise NotImplementedError

    def seen(self, number: int) -> T:
        """How that round ended."""
        raise NotImplementedError

    def simulated(self) -> Iterator[Sequence[T]]:
        """The same rounds from the workers, at least `rounds` of them, in pieces. An empty one means: still at work."""
        raise NotImplementedError

    def verdict(self, played: Sequence[T]) -> str:
        raise NotImplementedError

    def spread(self, played: Sequence[T]) -> Chart:
        """How the rounds ended. It takes the place of the cloth."""
        raise NotImplementedError

    def settling(self, played: Sequence[T]) -> Chart:
        """The running mean."""
        raise NotImplementedError

    def basis(self) -> str:
        raise NotImplementedError

    def control(self, name: str) -> Blocks:
        if name != "play":
            return super().control(name)
        advised = 1 if self.rounds < ENOUGH else HUNDRED if self.rounds < HUNDRED else MANY
        labels = {count: self._say("play", count=count, amount=Amount(count)) for count in (1, HUNDRED, MANY)}
        return [Buttons([Button(Edit({"play": str(n)}), label, primary=n == advised) for n, label in labels.items()])]

    def edit(self, fields: Mapping[str, str]) -> None:
        super().edit({name: typed for name, typed in fields.items() if name != "play"})
        self.change(slowly="play" in fields)
        if "play" in fields:
            self._play(fields["play"])

    def _play(self, typed: str) -> None:
        """More rounds go on from those that were played. As many again, or fewer, are dealt afresh."""
        steps = {"1": self.rounds + 1 if self.rounds < FEW else 1, str(HUNDRED): HUNDRED, str(MANY): MANY}
        if typed not in steps:
            raise BadInput("table.not_one_of", key="play", typed=quoted(typed), values=Series(steps, "or"))
        self.change(rounds=steps[typed], seed=(self.seed + (steps[typed] <= self.rounds)) % SEEDS.stop)

    def answers(self) -> Answers:
        return self._one_by_one() if self.rounds <= FEW else self._growing()

    def _one_by_one(self) -> Answers:
        played = [self.seen(number) for number in range(1, self.rounds + 1)]
        first, *middle, last = self.scenes(max(1, self.rounds))
        if not played:
            yield self._result(first.words, first.felt, played)
            return
        for step, scene in enumerate([first, *middle] if self.slowly else (), 1):
            frame = self._result(scene.words, scene.felt, played[:-1])
            yield replace(frame, progress=step / (len(middle) + 2), pause=STEP_MS)
        yield self._result(f"{last.words} {self.verdict(played)}", last.felt, played)

    def _growing(self) -> Answers:
        played: list[T] = []
        counts = self._frames() if self.slowly else []
        for piece in self.simulated():
            played += piece
            if not played:
                yield Result(say("debate.waiting", self.lang), tone="plain", progress=0)
            while counts and counts[0] <= len(played):
                count = counts.pop(0)
                yield replace(self._counted(played[:count]), progress=count / self.rounds, pause=FRAME_MS)
        yield self._counted(played[: self.rounds])

    def _frames(self) -> list[int]:
        """Slowly at first, and from a hundred on for a reader who has seen those."""
        start = HUNDRED if self.rounds > HUNDRED else 1
        return sorted({start + int((self.rounds - start) * (step / FRAMES) ** 2) for step in range(FRAMES)})

    def _counted(self, played: Sequence[T]) -> Result:
        return self._result(self.verdict(played), replace(self.spread(played), height=CHART_HEIGHT), played)

    def _result(self, words: str, picture: Felt | Chart, played: Sequence[T]) -> Result:
        settling = replace(self.settling(played), height=CHART_HEIGHT)
        return Result(words, [picture, settling, Text(self.basis(), "quiet")])

    def running_mean(self, values: Sequence[float]) -> dict[int, float]:
        """After each round, or after so many of them as a chart can show."""
        step = max(1, self.rounds // MOST_POINTS)
        totals = enumerate(accumulate(values), 1)
        return {count: total / count for count, total in totals if count % step == 0 or count == len(values)}

    def room(self) -> int:
        """The rounds that the chart has room for."""
        return max(self.rounds, FEW // 2)

    def _say(self, key: str, /, **values: object) -> str:
        return say(f"watching.{self.WORDS}.{key}", self.lang, **values)
