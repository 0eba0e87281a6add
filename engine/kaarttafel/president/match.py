"""A match: rounds one after another, with titles, seating and points."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from kaarttafel.core.games import IllegalMove, check_seed
from kaarttafel.president.events import View
from kaarttafel.president.picture import round_picture
from kaarttafel.president.round import Round, deal_position
from kaarttafel.president.rulebook import dealing
from kaarttafel.president.rulebook.state import TableState
from kaarttafel.president.rules import Rules
from kaarttafel.president.scoring import POINTS, TITLES, Scoring, title_of
from kaarttafel.words import BadInput

__all__ = ["MAX_ROUNDS", "POINTS", "TITLES", "Match", "PastRound", "seating_after", "title_of"]

MAX_ROUNDS = 200
USUAL_ROUNDS = 5


def seating_after(rules: Rules, seating: Sequence[int], places: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    """The next round's seating (the player in each seat) and ranking (the seats, by place), under its own rules."""
    table = TableState(place=list(places), player_at=list(seating))
    dealing.close_round(rules.core, table)
    return tuple(table.player_at), tuple(table.ranking[: rules.players])


@dataclass(frozen=True)
class PastRound:
    """A finished round. It is kept as its record, so that a long match is not replayed for every move."""

    record: Mapping[str, object]
    seating: tuple[int, ...]
    places: tuple[int, ...]


@dataclass(frozen=True)
class Match:
    """Players keep their number for the whole match; `seating` says which of them is in each seat of `round`.

    `rounds` is the agreed number, or the most if there is a `target`; see `Scoring` for that and the points. `number`
    picks one of a seed's matches, as the simulator counts them.
    """

    rules: Rules
    round: Round
    seating: tuple[int, ...]
    past: tuple[PastRound, ...] = ()
    rounds: int = 5
    points: tuple[int, ...] = POINTS
    seed: int = 0
    number: int = 0
    place_points: tuple[int, ...] = ()
    target: int | None = None

    @classmethod
    def start(
        cls,
        rules: Rules,
        seed: int | None = None,
        *,
        rounds: int = USUAL_ROUNDS,
        points: Sequence[int] = POINTS,
        number: int = 0,
        place_points: Sequence[int] = (),
        target: int | None = None,
    ) -> Self:
        """With a `target`, play goes on until someone has that many points after a round, instead of for `rounds`."""
        seed = check_seed(seed)
        first = Round(deal_position(rules, seed, number))
        seating, rounds = tuple(range(rules.players)), rounds if target is None else MAX_ROUNDS
        return cls(rules, first, seating, (), rounds, tuple(points), seed, number, tuple(place_points), target)

    def __post_init__(self) -> None:
        if not len(self.past) < self.rounds <= MAX_ROUNDS:
            low = len(self.past) + 1
            raise BadInput("documents.out_of_range", key="rounds", value=self.rounds, low=low, high=MAX_ROUNDS)
        self.scoring.check(self.rules.players)

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.points, self.place_points, self.target)

    @property
    def turn(self) -> int | None:
        return self.round.turn

    def options(self) -> list[str]:
        return self.round.options()

    def refusal(self, move: str) -> IllegalMove | None:
        return self.round.refusal(move)

    def view(self, seat: int | None = None) -> View:
        return self.round.view(seat)

    def play(self, move: str) -> Self:
        """The match after a move in the current round."""
        return dataclasses.replace(self, round=self.round.play(move))

    @property
    def over(self) -> bool:
        if not self.round.over:
            return False
        return len(self.past) + 1 == self.rounds or (self.target is not None and max(self.scores) >= self.target)

    def next_round(self, **rules_for_this_round: object) -> Self:
        """Deal the next round. A drawn house rule or the president's law holds for that round alone."""
        if self.over or not self.round.over:
            raise BadInput("president.match.over" if self.over else "president.match.round_not_over")
        rules = self.rules.replace(**rules_for_this_round)
        if rules.players != self.rules.players:
            raise BadInput("president.match.players_change")
        places = tuple(place or 0 for place in self.round.places)
        seating, ranking = seating_after(rules, self.seating, places)
        past = (*self.past, PastRound(self.round.record(), self.seating, places))
        dealt = Round(deal_position(rules, self.seed, self.number, len(past), ranking))
        return dataclasses.replace(self, round=dealt, seating=seating, past=past)

    @property
    def results(self) -> list[tuple[int, ...]]:
        """For each finished round, the place of each player."""
        finished = [(past.seating, past.places) for past in self.past]
        if self.round.over:
            finished.append((self.seating, tuple(place or 0 for place in self.round.places)))
        return [tuple(place for _, place in sorted(zip(*result, strict=True))) for result in finished]

    @property
    def scores(self) -> tuple[int, ...]:
        """Each player's points so far."""
        players, results, worth = self.rules.players, self.results, self.scoring.worth
        return tuple(sum(worth(result[player], players) for result in results) for player in range(players))

    @property
    def leaders(self) -> tuple[int, ...]:
        """The players with the most points; when the match is over, those who share the win."""
        scores = self.scores
        return tuple(player for player, score in enumerate(scores) if score == max(scores))

    def record(self) -> dict[str, Any]:
        """The match as JSON, with every card dealt. `read_match` opens it again."""
        current = self.round.record()
        rounds = [{**past.record, "places": list(past.places)} for past in self.past] + [current]
        agreed = {"rounds": self.rounds, "points": list(self.points), "seed": self.seed, "number": self.number}
        optional = {"place_points": list(self.place_points), "target": self.target}
        return {
            "format": current["format"],
            "game": current["game"],
            "rules": self.rules.settings(),
            "match": agreed | {key: value for key, value in optional.items() if value},
            "rounds": rounds,
        }

    def _repr_html_(self) -> str:
        game, scores = self.round, self.scores
        hands = [game.hand(seat) for seat in range(self.rules.players)]
        notes = [f"player {player} · score {scores[player]}" for player in self.seating]
        return round_picture(game.view(), hands, f"Match, round {len(self.past) + 1}", notes)
