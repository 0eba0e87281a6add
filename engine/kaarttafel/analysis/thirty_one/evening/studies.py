"""The large simulations that the book quotes, as estimates. They are stored with the package."""

from dataclasses import dataclass

from kaarttafel.analysis import stored
from kaarttafel.analysis.thirty_one.evening import results
from kaarttafel.analysis.thirty_one.evening.side import Side
from kaarttafel.core.intervals import Estimate
from kaarttafel.core.jobs import Job, Workers
from kaarttafel.core.steps import Steps
from kaarttafel.thirty_one import Rules

EVENINGS = 10_000
# Nobody runs out of these, so every hand is played at the full table.
AMPLE = Rules(chips=10_000)
MEMORIES = {"nothing": "best", "last_cards": "remembers_last", "aces": "remembers_aces", "every_card": "remembers"}


@dataclass(frozen=True)
class Study:
    side: Side
    evenings: int = EVENINGS


MEASURE = Job("evening.measure", Study, dict[str, Estimate])


def among_best(bot: str = "best", rules: Rules = AMPLE) -> Study:
    """Seat 0 has this bot, and the others play best."""
    return Study(Side.of(rules, [bot, *["best"] * (rules.players - 1)], results.HANDS, 1))


OF_THE_BOOK = {
    **{memory: among_best(bot) for memory, bot in MEMORIES.items()},
    "equal_bets": among_best(rules=AMPLE.replace(max_bet=AMPLE.min_bet)),
    "shuffled": among_best("remembers", AMPLE.replace(shuffle="every_hand")),
    "two_hands": among_best(rules=AMPLE.replace(deal_passes="bust_or_two_hands")),
}


def measure(study: Study, workers: Workers) -> Steps[dict[str, Estimate]]:
    (played,) = yield from results.play([study.side], study.evenings, workers)
    return {name: results.estimate(name, played) for name in results.measures(study.side.rules.players)}


def measured(study: Study, workers: Workers) -> Steps[dict[str, Estimate]]:
    """The stored answer, if there is one."""
    return stored.find(results.TOPIC, MEASURE, study) or (yield from measure(study, workers))
