"""The experiments of Presidenten that the book quotes. Calling a `Figure` gives its `Outcome`.

Those in `experiments` are stored, and need no Numba. Any other is played, and kept in the user's cache. `bots` is
`lowest` or `careful`.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Generic, ParamSpec

from kaarttafel.analysis import stored
from kaarttafel.analysis.president import changes, tactics
from kaarttafel.analysis.president.simulator.experiment import MIXED, Experiment
from kaarttafel.analysis.president.statistics.estimates import PLAY, Outcome, Tally
from kaarttafel.analysis.president.statistics.measures import HEADLINES
from kaarttafel.core.steps import Steps, finish
from kaarttafel.president import Rules
from kaarttafel.president.house_rules.idle import companions

P = ParamSpec("P")
TOPIC = "president"
BOTS = ("lowest", "careful")
ROUNDS = 20
MATCHES = {"lowest": 4000, "careful": 1500, MIXED: 1000}
TABLES = (2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16)
EXCHANGE_TABLES = range(3, 9)
UNEVEN_TABLES = (3, 5, 6, 7)
# Rules that are also measured at another table than their usual one.
ELSEWHERE = (("revolution", 3), ("reseat", 6), ("pass_once", 6), ("exchange", 6))
# The results that `searcher` checks.
CHECKED = (("exchange", 4), ("pass_once", 4), ("revolution", 3))
# It thinks far less than at the table, so that it can play enough rounds.
SEARCHER_MATCHES, HABIT_CHECKS, PLAYOUTS = 20, 200, 150
# What is left to chance, to see one cause of the president's advantage alone.
CAUSES = {"nothing": ("lead", "seats"), "cards": ("lead", "seats"), "lead": ("seats",), "seats": ("lead",), "all": ()}
EXCHANGE_MEASURES = (
    "transition",
    "president_again",
    "former_president",
    "former_beggar",
    "high_cards_dealt",
    "high_cards_kept",
)


class Figure(Generic[P]):
    """Decorates a function that describes an experiment. A call gives its outcome."""

    def __init__(self, experiment: Callable[P, Experiment]) -> None:
        self.experiment = experiment

    def __call__(self, *arguments: P.args, **named: P.kwargs) -> Outcome:
        return outcome(TOPIC, self.experiment(*arguments, **named))


def outcome(topic: str, experiment: Experiment) -> Outcome:
    return Outcome(experiment, finish(stored.answer(topic, PLAY, experiment, _play(experiment))))


def _play(experiment: Experiment) -> Steps[Tally]:
    from kaarttafel.analysis.president.simulator import threads

    yield 0
    return threads.run(experiment, threads=None)[0].tally


def head_start(experiment: Experiment) -> Outcome | None:
    """The first matches of an experiment, if they happen to be stored. They need no compiled code."""
    usual = MATCHES.get(experiment.bots, 0)
    for matches in (usual, usual // 2):
        if 0 < matches <= experiment.matches and (
            tally := stored.find(TOPIC, PLAY, replace(experiment, matches=matches))
        ):
            return Outcome(experiment, tally)
    return None


def sides(rule: str, players: int | None = None) -> tuple[Rules, Rules]:
    """The table without and with a rule, such as `bomb`, `jokers=4` or `equal=allowed`."""
    name, _, typed = rule.partition("=")
    option = Rules.find_option(name)
    value = option.read(typed or option.typical)
    without = Rules.read(companions(option.name) | ({"players": players} if players else {}))
    return without, without.replace(**changes.setting(option.name, value))


@Figure
def rule_effect(rule: str, bots: str = "careful", players: int | None = None) -> Experiment:
    """Side a plays without the rule and side b with it; for `exchange`, b has no exchange at all.

    `mixed` bots give the measure `skill`, and `searcher` is there for the rules in `CHECKED`.
    """
    if bots == "searcher":
        return Experiment(sides(rule, players), bots, SEARCHER_MATCHES, ROUNDS // 2, only=HEADLINES, playouts=PLAYOUTS)
    only = ("skill",) if bots == MIXED else (*HEADLINES, "fires")
    return Experiment(sides(rule, players), bots, MATCHES[bots], ROUNDS, only=only)


@Figure
def exchange(players: int, cards: int, bots: str = "careful") -> Experiment:
    """With 0 to 4 cards, stored for `EXCHANGE_TABLES`."""
    rules = Rules(players=players).replace(**changes.exchanging(cards))
    return Experiment((rules,), bots, MATCHES[bots] // 2, ROUNDS, only=HEADLINES + EXCHANGE_MEASURES)


def cause_alone(name: str, rules: Rules, bots: str, matches: int, rounds: int, seed: int = 1) -> Experiment:
    """An experiment in which only one of `CAUSES` can carry a title into the next round."""
    rules = rules if name in ("cards", "all") else rules.replace(three_card_exchange=False, **changes.NOBODY_SWAPS)
    return Experiment((rules,), bots, matches, rounds, seed, randomised=CAUSES[name], only=HEADLINES[:2])


@Figure
def cause(name: str, bots: str = "careful", players: int = 4) -> Experiment:
    return cause_alone(name, Rules(players=players), bots, MATCHES[bots], ROUNDS)


@Figure
def first_round(players: int, bots: str = "careful") -> Experiment:
    """What one card more, and what a seat, is worth before there are titles, at `UNEVEN_TABLES`."""
    only = ("extra_card_cost", "place_by_hand_size", "place_by_seat", "place_by_turn")
    return Experiment((Rules(players=players),), bots, MATCHES[bots] * ROUNDS // 2, 1, only=only)


@Figure
def table_size(players: int, bots: str = "careful") -> Experiment:
    """The base game at each of `TABLES`. `mixed` bots give the measure `skill`."""
    return Experiment((Rules(players=players),), bots, MATCHES[bots] // 3, ROUNDS, only=HEADLINES)


@Figure
def habit(name: str, against: str, bots: str = "careful", players: int = 4) -> Experiment:
    """One player takes a habit, against another or with `""` against none. `searcher` has each against its opposite."""
    if bots == "searcher":
        return tactics.trial(name, against, Rules(players=players), bots, HABIT_CHECKS, playouts=PLAYOUTS)
    return tactics.trial(name, against, Rules(players=players), bots, MATCHES[bots])


def experiments() -> Iterator[Experiment]:
    usual = Rules()
    rules = [f"{name}={value}" for name, value in changes.house_rules() if value != getattr(usual, name)]
    for bots in (*BOTS, MIXED):
        yield from (rule_effect.experiment(rule, bots) for rule in rules)
        yield from (rule_effect.experiment(rule, bots, players) for rule, players in ELSEWHERE)
        yield from (table_size.experiment(players, bots) for players in TABLES)
    for bots in BOTS:
        yield from (exchange.experiment(players, cards, bots) for players in EXCHANGE_TABLES for cards in range(5))
        yield from (cause.experiment(name, bots) for name in CAUSES)
        yield from (first_round.experiment(players, bots) for players in UNEVEN_TABLES)
    yield from (rule_effect.experiment(rule, "searcher", players) for rule, players in CHECKED)
    for name in tactics.HABITS:
        yield from (habit.experiment(name, "", bots) for bots in BOTS)
    for name in tactics.HABITS[::2]:
        yield from (habit.experiment(name, tactics.opposite(name), bots) for bots in (*BOTS, "searcher"))
