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
FRAMES, FRAME_MS, FIRST_STEP_MS, STEP_MS = 32, 120, 1200, 650
# The heights of charts.
TALL, LOW = 290, 190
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
        """How the rounds ended, once there are too many for the cloth."""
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
        for name, typed in fields.items():
            self.change(slowly=name == "play")
            if name == "play":
                self._play(typed)
            else:
                super().edit({name: typed})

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
            yield self._on_the_cloth(first.words, first.felt, played)
            return
        for step, scene in enumerate([first, *middle] if self.slowly else (), 1):
            frame = self._on_the_cloth(scene.words, scene.felt, played[:-1])
            yield replace(frame, progress=step / (len(middle) + 2), pause=STEP_MS if step > 1 else FIRST_STEP_MS)
        yield self._on_the_cloth(f"{last.words} {self.verdict(played)}", last.felt, played)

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
        return _ever_further(HUNDRED if self.rounds > HUNDRED else 1, self.rounds, FRAMES)

    def _counted(self, played: Sequence[T]) -> Result:
        charts = replace(self.settling(played), height=TALL), replace(self.spread(played), height=LOW)
        return Result(self.verdict(played), [*charts, Text(self.basis(), "quiet")])

    def _on_the_cloth(self, words: str, felt: Felt, played: Sequence[T]) -> Result:
        return Result(words, [felt, replace(self.settling(played), height=LOW), Text(self.basis(), "quiet")])

    def running_mean(self, values: Sequence[float]) -> dict[int, float]:
        """After each of the first hundred rounds, and then after so many of them as a chart can show."""
        totals = [0, *accumulate(values)]
        counts = [*range(1, HUNDRED), *_ever_further(HUNDRED, MANY, HUNDRED), len(values)]
        return {count: totals[count] / count for count in counts if 0 < count <= len(values)}

    def room(self, first: int = 1) -> range:
        """The rounds that the chart has room for."""
        return range(first, max(self.rounds, FEW // 2) + 1)

    def _say(self, key: str, /, **values: object) -> str:
        return say(f"watching.{self.WORDS}.{key}", self.lang, **values)


def _ever_further(start: int, end: int, steps: int) -> list[int]:
    """Whole numbers from `start` until `end`, each about the same factor further."""
    return sorted({int(start * (end / start) ** (step / steps)) for step in range(steps)})
