"""What each house rule of Presidenten does at every size of table."""

from kaarttafel.analysis.president import rule_effects
from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.statistics.estimates import PLAY
from kaarttafel.analysis.stored.topics.president import SOURCES, spot_check
from kaarttafel.core.jobs import Questions

__all__ = ["SOURCES", "questions", "sample", "spot_check"]


def questions() -> Questions[Experiment]:
    return {PLAY: list(rule_effects.experiments())}


def sample() -> Questions[Experiment]:
    return {PLAY: list(rule_effects.experiments())[::300]}
