"""Every measure as a ratio of two counts of a match, and the sums over matches from which its interval follows."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from kaarttafel.analysis.president.simulator.counting import MEMORY, USES
from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.statistics.estimates import Tally
from kaarttafel.president import Rules
from kaarttafel.president.match import POINTS, TITLES, title_of
from kaarttafel.president.rulebook import dealing
from kaarttafel.president.rulebook.state import EFFECTS, MAX_PLAYERS, RULE_OF_EFFECT

# A name, and for each match what is above and below the line.
Ratio = tuple[str, Any, Any]


def _series(name: str, columns: Any, below: Any) -> Iterator[Ratio]:
    return ((f"{name}.{number}", column, below) for number, column in enumerate(columns.T, 1))


def _square(counts: Any, name: str, players: int) -> Any:
    return counts[name].reshape(-1, MAX_PLAYERS, MAX_PLAYERS)[:, :players, :players]


def _of_any_table(experiment: Experiment, rules: Rules, counts: Any) -> Iterator[Ratio]:
    """The measures that mean the same at tables of different sizes."""
    players, rounds, pairs = rules.players, experiment.rounds, experiment.rounds - 1
    moved, moves = _square(counts, "transitions", players), counts["moves"]
    yield "president_stays", moved[:, 0, 0], pairs
    yield "beggar_stays", moved[:, -1, -1], pairs
    yield "beggar_comes_back", moved[:, -1, : players // 2].sum(axis=1), pairs
    yield "beggar_to_president", moved[:, -1, 0], pairs
    # Rounds for each change of president. The mean of whole reigns would miss the long ones that outlast a match.
    yield "reign_length", pairs, pairs - moved[:, 0, 0]
    yield "moves_per_round", moves, rounds
    yield "tricks_per_round", counts["effects"][:, EFFECTS.index("trick_over")] + rounds, rounds
    yield "no_choice", moves - counts["choices"], moves
    yield "choices_per_player", counts["choices"], rounds * players
    yield "time_out", counts["moves_watched"], moves * players
    bots = experiment.lineup(rules)
    if unequal_pairs := sum(one != other for one in bots for other in bots) // 2:
        yield "skill", counts["stronger_ahead"], unequal_pairs * rounds
    for since in range(1, min(MEMORY, pairs) + 1):
        yield f"president_again.{since}", counts["president_again"][:, since - 1], rounds - since
    for name, column in _firings(counts):
        if any(getattr(side.core, name) for side in experiment.sides):
            yield f"fires.{name}", column, rounds


def _firings(counts: Any) -> Iterator[tuple[str, Any]]:
    """How often each rule came into play: by its effect in the rulebook, or else by the simulator's own count."""
    effects = zip(RULE_OF_EFFECT.values(), counts["effects"].T, strict=True)
    yield from ((rule, column) for rule, column in effects if rule)
    yield from zip(USES, counts["uses"].T, strict=True)


def _of_places(experiment: Experiment, rules: Rules, counts: Any) -> Iterator[Ratio]:
    players, rounds, pairs = rules.players, experiment.rounds, experiment.rounds - 1
    places, each_place = _square(counts, "places", players), range(1, players + 1)
    for before in each_place:
        yield from _series(f"transition.{before}", _square(counts, "transitions", players)[:, before - 1], pairs)
    yield from _series("mean_place", places @ np.array(each_place), rounds)
    worth = [POINTS[TITLES.index(title_of(place, players))] for place in each_place]
    yield from _series("points", places @ np.array(worth), rounds)
    yield from _series("place_by_seat", counts["from_dealer"][:, :players], 1)
    yield from _series("place_by_turn", counts["from_leader"][:, :players], 1)
    yield from _series("place_behind_president", counts["from_president"][:, 1:players], pairs)
    size, larger = divmod(dealing.cards_dealt(rules.core), players)
    # The deal starts on the dealer's left, so those seats get the cards that are left over.
    more, fewer = counts["from_dealer"][:, :larger].sum(axis=1), counts["from_dealer"][:, larger:].sum(axis=1)
    yield f"place_by_hand_size.{size}", fewer, players - larger
    if larger:
        yield f"place_by_hand_size.{size + 1}", more, larger
        yield "extra_card_cost", more * (players - larger) - fewer * larger, larger * (players - larger)
    for name in ("high_cards_dealt", "high_cards_kept"):
        yield from _series(name, counts[name][:, :players], pairs)
    for name in ("former_president", "former_beggar"):
        for since in range(1, min(MEMORY, pairs) + 1):
            yield f"{name}.{since}", counts[name][:, since - 1], rounds - since


def _columns(experiment: Experiment, rules: Rules, counts: Any) -> tuple[list[str], Any, Any]:
    ratios = list(_of_any_table(experiment, rules, counts))
    if len({side.players for side in experiment.sides}) == 1:
        ratios += _of_places(experiment, rules, counts)
    ratios = [ratio for ratio in ratios if not experiment.only or ratio[0].partition(".")[0] in experiment.only]
    above, below = np.empty((2, len(ratios), len(counts)), np.int64)
    for row, ratio in enumerate(ratios):
        _, above[row], below[row] = ratio
    return [ratio[0] for ratio in ratios], above, below


def _products(one: Any, other: Any) -> Any:
    """The sum of products in each row. A very long match outgrows 64 bits, and gets Python's own integers."""
    if int(np.abs(one).max(initial=0)) * int(np.abs(other).max(initial=0)) * one.shape[1] >= 2**63:
        one, other = one.astype(object), other.astype(object)
    return (one * other).sum(axis=1)


def _named(names: Sequence[str], *sums: Any) -> dict[str, list[int]]:
    return dict(zip(names, np.stack(sums, axis=1).tolist(), strict=True))


def tally(experiment: Experiment, counts: Sequence[Any]) -> Tally:
    """The sums over the same matches on each side."""
    sides = [_columns(experiment, *side) for side in zip(experiment.sides, counts, strict=True)]
    sums = [
        _named(names, y.sum(axis=1), x.sum(axis=1), _products(y, y), _products(y, x), _products(x, x))
        for names, y, x in sides
    ]
    if len(sides) == 2:
        shared = [name for name in sums[0] if name in sums[1]]
        a, b = ([part[[names.index(name) for name in shared]] for part in parts] for names, *parts in sides)
        sums.append(_named(shared, *(_products(one, other) for one in a for other in b)))
    return Tally(len(counts[0]), sums)
