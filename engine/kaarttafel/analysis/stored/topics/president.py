"""What each house rule of Presidenten does, the exchange, and the claims that people make."""

from dataclasses import replace

from kaarttafel.analysis.president import book_figures
from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.statistics.estimates import PLAY
from kaarttafel.core.jobs import Questions

SOURCES = [
    "cards/chance.py",
    "president/declaration.py",
    "president/rulebook/*.py",
    "president/bots/*.py",
    *(f"analysis/president/{name}.py" for name in ("simulator/counting", "simulator/matches", "statistics/ratios")),
]


def questions() -> Questions[Experiment]:
    return {PLAY: list(book_figures.experiments())}


def spot_check(experiment: Experiment) -> Experiment:
    """The first twentieth of its matches. Their counts are whole numbers, so a single other move is likely to show."""
    return replace(experiment, matches=max(1, experiment.matches // 20))


def sample() -> Questions[Experiment]:
    return {PLAY: [experiment for experiment in book_figures.experiments() if "searcher" not in experiment.bots][::40]}
