"""What each first card of 31 is worth against the dealers at the table, for the coach's advice on the bet."""

from kaarttafel.analysis.stored.topics import thirty_one
from kaarttafel.analysis.thirty_one.exact_edge import studies
from kaarttafel.analysis.thirty_one.exact_edge.answers import EDGE
from kaarttafel.analysis.thirty_one.exact_edge.question import Question
from kaarttafel.core.jobs import Questions
from kaarttafel.thirty_one import Rules
from kaarttafel.thirty_one.coach import betting
from kaarttafel.thirty_one.coach.drill import STOPPING_POINTS

# A table reads these figures, and may not import the solver.
DATA = betting.STORED
SOURCES = thirty_one.SOURCES


def questions() -> Questions[Question]:
    offered = [Question.of(Rules(decks=decks), total) for decks in (1, 2) for total in STOPPING_POINTS]
    return {EDGE: [*offered, *studies.variants(Question.of()).values()]}


def sample() -> Questions[Question]:
    return {EDGE: [Question.of(dealer_stands=STOPPING_POINTS[0])]}
