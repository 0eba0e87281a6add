"""Simulated matches of Presidenten."""

from typing import Any

from kaarttafel.analysis.president.experiment import Experiment
from kaarttafel.president import Rules

__all__ = ["play", "warm_up"]


def play(**arguments: Any) -> dict[str, Any]:
    """The tally of `Experiment.arguments`. The tallies of pieces add up with `estimates.merge`."""
    from kaarttafel.analysis.president import runs

    return runs.run(Experiment.read(arguments))[0].tally


def warm_up() -> None:
    for bots in ("careful", "lowest"):
        play(**Experiment((Rules(),), bots, matches=1, rounds=1).arguments())
