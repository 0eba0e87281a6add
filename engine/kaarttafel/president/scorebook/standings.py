"""What evenings add up to: a line for each player, and how often a title stayed where it was."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from kaarttafel.president.scorebook.evening import Evening, Result, person

MEASURES = ("president_stays", "beggar_stays", "beggar_comes_back")
# Of two equal mean places, the one with more presidencies is ahead. Counting ties as luck would cost power.
TIE_BREAK = 1e-5


@dataclass
class Standing:
    """A reign is a run of presidencies within one evening. A comeback is from beggar to the upper half in one round.

    `ahead` is by how many places the player beat the middle of the table, over all rounds, and `variance` is that
    of `ahead` under pure luck.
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
        """In standard deviations, so that one lucky round does not outweigh a whole evening."""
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
    """Two rounds in a row. The rules of the later one made the change."""

    before: Result
    after: Result


def changes(evenings: Iterable[Evening]) -> Iterator[Change]:
    return (Change(*pair) for evening in evenings for pair in pairwise(evening.rounds))


class Count(NamedTuple):
    times: int
    out_of: int


def count(measure: str, among: Sequence[Change]) -> Count:
    """One of `MEASURES`, as the simulator counts it. It does not count if the title is shared, or its holder leaves."""
    happened = []
    for before, after in among:
        if measure == "president_stays":
            if before.president is not None and after.president is not None and after.place(before.president):
                happened.append(before.president == after.president)
        elif before.beggar is not None and after.beggar is not None and after.place(before.beggar):
            stays = measure == "beggar_stays"
            happened.append(before.beggar == after.beggar if stays else _is_back(after, before.beggar))
    return Count(sum(happened), len(happened))
