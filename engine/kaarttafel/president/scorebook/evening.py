"""An evening at one table: who took which place in each round, and under which rules."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Self

from kaarttafel import documents
from kaarttafel.core.options import plain
from kaarttafel.president.codes import read_code, write_code
from kaarttafel.president.decks import with_enough_decks
from kaarttafel.president.rulebook.state import MAX_PLAYERS
from kaarttafel.president.rules import Rules
from kaarttafel.president.scoring import Scoring, per_player_beaten
from kaarttafel.words import BadInput, quoted

FORMAT = 2
MOST_ROUNDS = 20_000
MOST_NAMES = 500
NO_EXCHANGE = Rules(exchange=0, vice_exchange=0)
_ID = re.compile(r"[a-z]{0,20}")
_REVISION = re.compile(r"(?:[a-z]{1,20}\d{1,9}(?: |$)){0,600}")


@lru_cache(maxsize=4096)
def person(name: str) -> str:
    """The key by which names are compared, so that `Ann` and `ANN` are one person."""
    return unicodedata.normalize("NFKC", name).casefold()


def code_of(rules: Rules) -> str:
    """The rule code without the number of players, so that it does not change when somebody joins."""
    return write_code(rules.replace(players=Rules.players))


def read_rules(text: str) -> str:
    """Parse a rule code, or settings such as `bomb exchange=0`, into the form of `code_of`."""
    try:
        return code_of(read_code(text))
    except BadInput:
        settings = text.replace(",", " ").split()
    # `Rules.read` searches for the nearest option name when it refuses one: too slow for a column of notes.
    if any(plain(setting.partition("=")[0]) not in Rules.by_spelling() for setting in settings):
        raise BadInput("sheets.faults.no_rules", typed=quoted(text))
    return code_of(Rules.read(settings))


@lru_cache(maxsize=256)
def rules_of(code: str, players: int = Rules.players) -> Rules:
    return with_enough_decks(read_code(code), {"players": players})


@dataclass(frozen=True)
class Result:
    """One round. `places` is indexed by player, with 0 for sitting out. `rules` is a `code_of`, or empty if unknown.

    A sheet of titles or points may not separate two players. They then share a place, as in 1, 2, 3, 3, 5, 6. With
    equal points, even the first place can be shared.
    """

    places: tuple[int, ...]
    rules: str = ""

    def __post_init__(self) -> None:
        # Drop trailing zeros, so that a round is equal whether or not it lists players who joined later.
        size = max((player + 1 for player, place in enumerate(self.places) if place), default=0)
        object.__setattr__(self, "places", self.places[:size])
        taken = [self.places[player] for player in self.order]
        is_table = 2 <= len(taken) <= MAX_PLAYERS and taken[-1] > 1
        if not is_table or any(place != taken.index(place) + 1 for place in taken):
            raise BadInput("scores.no_round", most=MAX_PLAYERS)

    @classmethod
    def of(cls, order: Sequence[int], rules: str = "") -> Self:
        """From the players in the order in which they went out."""
        places = {player: place for place, player in enumerate(order, 1)}
        return cls(tuple(places.get(player, 0) for player in range(max(order) + 1)), rules)

    @cached_property
    def order(self) -> tuple[int, ...]:
        playing = (player for player, place in enumerate(self.places) if place)
        return tuple(sorted(playing, key=self.places.__getitem__))

    @property
    def players(self) -> int:
        return len(self.order)

    @property
    def president(self) -> int | None:
        """None if the first place is shared."""
        return self.order[0] if self.places[self.order[1]] > 1 else None

    @property
    def beggar(self) -> int | None:
        """None if the last place is shared."""
        return self.order[-1] if self.places[self.order[-1]] == self.players else None

    def place(self, player: int) -> int:
        return self.places[player] if player < len(self.places) else 0

    def span(self, player: int) -> range:
        """The places that a player covers: one, or several if they share a place."""
        return range(self.places[player], self.places[player] + self.places.count(self.places[player]))

    def mean_place(self, player: int) -> float:
        span = self.span(player)
        return (span[0] + span[-1]) / 2


@dataclass(frozen=True)
class Evening:
    """The rounds of one group in one sitting. A player's number is their index in `names`, even after they leave.

    The scorebook gives an evening an `id` and a `revision`, by which `copies.py` compares copies. `played` holds its
    start and end as Unix times.
    """

    names: tuple[str, ...]
    rounds: tuple[Result, ...] = ()
    title: str = ""
    scoring: Scoring = field(default_factory=Scoring)
    id: str = ""
    revision: str = ""
    played: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        check_size(len(self.rounds), len(self.names))
        is_period = not self.played or (len(self.played) == 2 and 0 <= self.played[0] <= self.played[1] < 2**33)
        if not (_ID.fullmatch(self.id) and _REVISION.fullmatch(self.revision) and is_period):
            raise BadInput("scores.damaged_identity")
        object.__setattr__(self, "title", documents.clean_text(self.title))
        object.__setattr__(self, "names", tuple(map(documents.clean_text, self.names)))
        people = list(map(person, self.names))
        for at, name in enumerate(self.names):
            if not name or people.index(people[at]) != at:
                raise BadInput("scores.name_twice" if name else "scores.no_name", name=quoted(name))
        if any(len(result.places) > len(self.names) for result in self.rounds):
            raise BadInput("scores.no_name")
        for code in {result.rules for result in self.rounds} - {""}:
            rules_of(code)
        self.scoring.check(len(self.scoring.place_points))

    def worth(self, place: int, players: int) -> int:
        """The points for a place. Points by place fit only one table size, except "a point per player beaten"."""
        agreed = self.scoring.place_points
        if len(agreed) not in (0, players):
            agreed = per_player_beaten(players) if agreed == per_player_beaten(len(agreed)) else ()
        return Scoring(self.scoring.points, agreed).worth(place, players)

    def with_round(self, result: Result, at: int | None = None) -> Self:
        """A copy with this round appended, or with it replacing the round at index `at`."""
        at = len(self.rounds) if at is None else at
        return replace(self, rounds=(*self.rounds[:at], result, *self.rounds[at + 1 :]))

    def under(self, code: str) -> Self:
        """A copy in which the rounds without rules get this rule code."""
        return replace(self, rounds=tuple(one if one.rules else replace(one, rules=code) for one in self.rounds))

    def order_text(self, at: int) -> str:
        """Round `at`, as `Ann, Bo = Cy, Di`."""
        result = self.rounds[at]
        sharing = groupby(result.order, result.place)
        return ", ".join(" = ".join(self.names[player] for player in players) for _, players in sharing)

    def results(self) -> tuple[frozenset[tuple[str, int]], ...]:
        """Who took which place in each round, however the names are ordered or capitalised."""
        people = list(map(person, self.names))
        return tuple(frozenset((people[at], result.places[at]) for at in result.order) for result in self.rounds)


def people_of(evenings: Iterable[Evening]) -> dict[str, str]:
    """Each `person` with the first spelling of their name, in order of appearance."""
    people: dict[str, str] = {}
    for name in (name for evening in evenings for name in evening.names):
        people.setdefault(person(name), name)
    return people


def check_size(rounds: int, names: int) -> None:
    if rounds > MOST_ROUNDS:
        raise BadInput("scores.too_many_rounds", limit=MOST_ROUNDS)
    if names > MOST_NAMES:
        raise BadInput("scores.too_many_names", limit=MOST_NAMES)
