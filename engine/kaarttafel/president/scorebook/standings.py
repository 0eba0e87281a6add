"""The standings of a list of evenings, and how often a title stayed with the same player."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from kaarttafel.president.scorebook.evening import Evening, Result, person

MEASURES = ("president_stays", "beggar_stays", "beggar_comes_back")
# Presidencies break a tie in mean place. Leaving ties unbroken would cost the luck test statistical power.
TIE_BREAK = 1e-5


@dataclass
class Standing:
    """One player's totals. A reign is a run of presidencies; a comeback is from beggar to the upper half in a round.

    `ahead` sums, over all rounds, how many places the player finished above the middle of the table. `variance` is the
    variance of `ahead` under pure luck. Reigns and comebacks never span two evenings.
    """

    name: str
    rounds: int = 0
    places: float = 0
    ahead: float = 0
    variance: float = 0
    points: float = 0
    presidencies: int = 0
    times_beggar: int = 0
    longest_reign: int = 0
    comebacks: int = 0

    @property
    def mean_place(self) -> float:
        return self.places / self.rounds

    @property
    def lead(self) -> float:
        """`ahead` in standard deviations, so that one lucky round does not outweigh a whole evening."""
        return round((self.ahead + TIE_BREAK * self.presidencies) / math.sqrt(self.variance), 9)


def standings(evenings: Iterable[Evening]) -> list[Standing]:
    """Everyone who played, the largest `lead` first. Equal names are one person."""
    lines: dict[str, Standing] = {}
    for evening in evenings:
        own = [lines.setdefault(person(name), Standing(name)) for name in evening.names]
        reign = 0
        for before, result in zip((None, *evening.rounds), evening.rounds, strict=False):
            for player in result.order:
                line, span = own[player], result.span(player)
                line.rounds += 1
                line.places += result.mean_place(player)
                line.ahead += (result.players + 1) / 2 - result.mean_place(player)
                line.variance += (result.players**2 - 1) / 12
                line.points += sum(evening.worth(place, result.players) for place in span) / len(span)
                line.times_beggar += player == result.beggar
                line.comebacks += bool(before and player == before.beggar and _is_back(result, player))
            reign = reign + 1 if before and before.president == result.president else 1
            if result.president is not None:
                president = own[result.president]
                president.presidencies += 1
                president.longest_reign = max(president.longest_reign, reign)
    played = (line for line in lines.values() if line.rounds)
    return sorted(played, key=lambda line: (-line.lead, person(line.name)))


def _is_back(result: Result, player: int) -> bool:
    return result.mean_place(player) <= result.players // 2


class Change(NamedTuple):
    """Two consecutive rounds. The change counts under the rules of the later round."""

    before: Result
    after: Result


def changes(evenings: Iterable[Evening]) -> Iterator[Change]:
    return (Change(*pair) for evening in evenings for pair in pairwise(evening.rounds))


class Count(NamedTuple):
    times: int
    out_of: int


def count(measure: str, among: Sequence[Change]) -> Count:
    """Count one of `MEASURES` as the simulator does. Changes with a shared title, or whose holder left, are skipped."""
    happened = []
    for before, after in among:
        if measure == "president_stays":
            if before.president is not None and after.president is not None and after.place(before.president):
                happened.append(before.president == after.president)
        elif before.beggar is not None and after.beggar is not None and after.place(before.beggar):
            stays = measure == "beggar_stays"
            happened.append(before.beggar == after.beggar if stays else _is_back(after, before.beggar))
    return Count(sum(happened), len(happened))
