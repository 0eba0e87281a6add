"""What each house rule does at every size of table, for the book's catalogue. The bots are `careful`."""

from collections.abc import Iterator

from kaarttafel.analysis.president import book_figures
from kaarttafel.analysis.president.simulator.experiment import Experiment
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.core.options import Option, Value
from kaarttafel.president import Rules
from kaarttafel.president.declaration import MAX_PLAYERS
from kaarttafel.president.house_rules.idle import companions, why_idle

TOPIC = "house_rules"
MEASURES = ("president_stays", "moves_per_round")
FEW_VALUES = 6
TABLES = range(2, MAX_PLAYERS + 1)
# A round at a large table takes longer to play, and such tables are rare.
LARGE_TABLE, MATCHES, MATCHES_AT_A_LARGE_TABLE = 9, 500, 150


def measured_values(option: Option) -> list[Value]:
    """The typical value, those that the rule deck can draw, and all of a few. None, for a rule that moves no card."""
    few = option.values if len(option.values) <= FEW_VALUES else ()
    values = [] if option.group in ("table", "party") else [option.typical, *(to for _, to in option.steps), *few]
    return [value for value in dict.fromkeys(values) if value != option.default]


def sides(name: str, value: Value, players: int) -> tuple[Rules, Rules]:
    """The table without and with a rule. Both have the other rules that it needs."""
    without = Rules.read(companions(name) | {"players": players})
    return without, without.replace(**{name: value})


def _is_the_usual_table(name: str, value: Value, players: int) -> bool:
    """Then the book has a larger sample."""
    return sides(name, value, players) == book_figures.sides(f"{name}={value}")


def _experiment(name: str, value: Value, players: int) -> Experiment:
    matches = MATCHES if players < LARGE_TABLE else MATCHES_AT_A_LARGE_TABLE
    return Experiment(sides(name, value, players), "careful", matches, book_figures.ROUNDS, only=MEASURES)


def effect(name: str, value: Value, players: int) -> Outcome:
    if _is_the_usual_table(name, value, players):
        return book_figures.rule_effect(f"{name}={value}")
    return book_figures.outcome(TOPIC, _experiment(name, value, players))


def experiments() -> Iterator[Experiment]:
    for name, option in Rules.options().items():
        for value in measured_values(option):
            for players in TABLES:
                is_idle = why_idle(sides(name, value, players)[1], name)
                if not is_idle and not _is_the_usual_table(name, value, players):
                    yield _experiment(name, value, players)
