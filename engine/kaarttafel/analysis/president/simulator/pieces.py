"""Playing one piece of an experiment, in the calling thread."""

from collections.abc import Callable, Sequence

from kaarttafel.analysis.president.simulator.compiled import Simulator
from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.simulator.interpreted import InterpretedSimulator
from kaarttafel.analysis.president.simulator.places import Places
from kaarttafel.analysis.president.statistics import ratios
from kaarttafel.analysis.president.statistics.estimates import Tally


def simulators(
    experiment: Experiment, on_deal: Callable[[], None] = lambda: None
) -> list[Simulator | InterpretedSimulator]:
    """One simulator for each side, with its code loaded. The very first call compiles it."""
    settings = {"rounds": experiment.rounds, "seed": experiment.seed, "playouts": experiment.playouts}
    made: list[Simulator | InterpretedSimulator] = [
        InterpretedSimulator(experiment, side, on_deal)
        if experiment.is_interpreted(side)
        else Simulator(
            rules.core,
            experiment.lineup(rules),
            randomised=experiment.randomised,
            habit=experiment.habit(side),
            **settings,
        )
        for side, rules in enumerate(experiment.sides)
    ]
    for simulator in made:
        simulator.play(0, 0)
    return made


def tally(piece: Experiment, sides: Sequence[Simulator | InterpretedSimulator]) -> Tally:
    return ratios.tally(piece, [simulator.play(piece.first, piece.matches) for simulator in sides])


def places(piece: Experiment, sides: Sequence[Simulator | InterpretedSimulator], with_hands: bool = False) -> Places:
    rows = sides[0].places(piece.first, piece.matches, with_hands)
    found: Places = rows.reshape(piece.matches, piece.rounds, -1).tolist()
    return found
