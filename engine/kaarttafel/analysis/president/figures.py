"""The stored figures of Presidenten, for the book. Each function gives an `Outcome` at once, without Numba.

`bots` is `lowest` or `careful`. `kaarttafel figures president` works all of them out again.
"""

from collections.abc import Iterator

from kaarttafel.analysis import stored
from kaarttafel.analysis.president import changes
from kaarttafel.analysis.president.estimates import Outcome
from kaarttafel.analysis.president.experiment import JOB, MIXED, Experiment
from kaarttafel.analysis.president.measures import HEADLINES
from kaarttafel.president import Rules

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
SEARCHER_MATCHES, PLAYOUTS = 20, 150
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


def _stored(experiment: Experiment) -> Outcome:
    return Outcome(experiment, stored.require(TOPIC, JOB, experiment.arguments()))


def head_start(experiment: Experiment) -> Outcome | None:
    """The first matches of an experiment, if they happen to be stored. They need no compiled code."""
    usual = MATCHES.get(experiment.bots, 0)
    for matches in (usual, usual // 2):
        arguments = experiment.arguments((experiment.first, matches))
        if matches <= experiment.matches and (tally := stored.find(TOPIC, JOB, arguments)):
            return Outcome(experiment, tally)
    return None


def sides(rule: str, players: int | None = None) -> tuple[Rules, Rules]:
    """The table without and with a rule, such as `bomb`, `jokers=4` or `equal=allowed`."""
    name, _, typed = rule.partition("=")
    option = Rules.find_option(name)
    value = option.read(typed or changes.TYPICAL.get(option.name, True))
    without = Rules.read(changes.COMPANIONS.get(option.name, {}) | ({"players": players} if players else {}))
    return without, without.replace(**changes.setting(option.name, value))


def _effect(rule: str, bots: str, players: int | None) -> Experiment:
    if bots == "searcher":
        return Experiment(sides(rule, players), bots, SEARCHER_MATCHES, ROUNDS // 2, only=HEADLINES, playouts=PLAYOUTS)
    only = ("skill",) if bots == MIXED else (*HEADLINES, "fires")
    return Experiment(sides(rule, players), bots, MATCHES[bots], ROUNDS, only=only)


def rule_effect(rule: str, bots: str = "careful", players: int | None = None) -> Outcome:
    """Side a plays without the rule and side b with it; for `exchange`, b has no exchange at all.

    `mixed` bots give the measure `skill`, and `searcher` is there for the rules in `CHECKED`.
    """
    return _stored(_effect(rule, bots, players))


def _exchange(players: int, cards: int, bots: str) -> Experiment:
    rules = Rules(players=players, **changes.exchanging(cards))
    return Experiment((rules,), bots, MATCHES[bots] // 2, ROUNDS, only=HEADLINES + EXCHANGE_MEASURES * (players == 4))


def exchange(players: int, cards: int, bots: str = "careful") -> Outcome:
    """With 0 to 4 cards, at `EXCHANGE_TABLES`. Four players also have the `EXCHANGE_MEASURES`."""
    return _stored(_exchange(players, cards, bots))


def cause_alone(name: str, rules: Rules, bots: str, matches: int, rounds: int, seed: int = 1) -> Experiment:
    """The game with only one of `CAUSES` left to carry a title from one round into the next."""
    rules = rules if name in ("cards", "all") else rules.replace(three_card_exchange=False, **changes.NO_EXCHANGE)
    return Experiment((rules,), bots, matches, rounds, seed, randomised=CAUSES[name], only=HEADLINES[:2])


def cause(name: str, bots: str = "careful") -> Outcome:
    return _stored(cause_alone(name, Rules(), bots, MATCHES[bots], ROUNDS))


def _first_round(players: int, bots: str) -> Experiment:
    only = ("extra_card_cost", "place_by_hand_size", "place_by_seat", "place_by_turn")
    return Experiment((Rules(players=players),), bots, MATCHES[bots] * ROUNDS // 2, 1, only=only)


def first_round(players: int, bots: str = "careful") -> Outcome:
    """What one card more, and what a seat, is worth before there are titles, at `UNEVEN_TABLES`."""
    return _stored(_first_round(players, bots))


def _table_size(players: int, bots: str) -> Experiment:
    return Experiment((Rules(players=players),), bots, MATCHES[bots] // 3, ROUNDS, only=HEADLINES)


def table_size(players: int, bots: str = "careful") -> Outcome:
    """The base game at each of `TABLES`. `mixed` bots give the measure `skill`."""
    return _stored(_table_size(players, bots))


def experiments() -> Iterator[Experiment]:
    usual = Rules()
    rules = [f"{name}={value}" for name, value in changes.house_rules() if value != getattr(usual, name)]
    for bots in (*BOTS, MIXED):
        yield from (_effect(rule, bots, None) for rule in rules)
        yield from (_effect(rule, bots, players) for rule, players in ELSEWHERE)
        yield from (_table_size(players, bots) for players in TABLES)
    for bots in BOTS:
        yield from (_exchange(players, cards, bots) for players in EXCHANGE_TABLES for cards in range(5))
        yield from (cause_alone(name, usual, bots, MATCHES[bots], ROUNDS) for name in CAUSES)
        yield from (_first_round(players, bots) for players in UNEVEN_TABLES)
    yield from (_effect(rule, "searcher", players) for rule, players in CHECKED)
