"""The raw data of an experiment: everyone's place in every round."""

from collections.abc import Iterator

from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.core.jobs import Job, Workers
from kaarttafel.core.steps import Progress
from kaarttafel.words import Amount, BadInput

# By match, round and player.
Places = list[list[list[int]]]
PLACES = Job("president.places", Experiment, Places)
# The same, with a row of `hands` for each place.
HANDS = Job("president.hands", Experiment, Places)
COLUMNS = ("match", "round", "player", "place", "previous_place")
MOST_ROWS, MOST_ROWS_WITH_HANDS = 20_000_000, 2_000_000
# In rounds, so that a piece is quick to send.
LARGEST_PIECE = 5_000


def by_match(
    experiment: Experiment, workers: Workers, progress: Progress = None, with_hands: bool = False
) -> Iterator[list[list[int]]]:
    asked = experiment.matches * experiment.rounds * experiment.sides[0].players
    job, limit = (HANDS, MOST_ROWS_WITH_HANDS) if with_hands else (PLACES, MOST_ROWS)
    if asked > limit:
        raise BadInput("simulation.too_many_rows", asked=Amount(asked), limit=Amount(limit))
    size = min(experiment.matches_in(workers.seconds), max(1, LARGEST_PIECE // experiment.rounds))
    for done, piece in enumerate(filter(None, workers.answers(job, experiment.pieces(size))), 1):
        yield from piece
        if progress:
            progress(min(1, done * size / experiment.matches))


def rows(experiment: Experiment, workers: Workers) -> Iterator[tuple[int, int, int, int, int | None]]:
    """In the order of `COLUMNS`. A first round has no previous place."""
    for match, rounds in enumerate(by_match(experiment, workers), experiment.first):
        for number, places in enumerate(rounds):
            for player, place in enumerate(places):
                yield match, number, player, place, rounds[number - 1][player] if number else None
