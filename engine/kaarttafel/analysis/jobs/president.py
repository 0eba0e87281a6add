"""Simulated matches of Presidenten."""

from kaarttafel.analysis.president.estimates import Tally
from kaarttafel.analysis.president.experiment import Experiment
from kaarttafel.analysis.president.places import Places
from kaarttafel.president import Rules

__all__ = ["places", "play", "warm_up"]


def play(piece: Experiment) -> Tally:
    from kaarttafel.analysis.president import threads

    return threads.tally(piece, threads.machines(piece))


def places(piece: Experiment) -> Places:
    from kaarttafel.analysis.president import threads

    return threads.places(piece, threads.machines(piece))


def warm_up() -> None:
    play(Experiment((Rules(),), "careful", matches=1, rounds=1))
