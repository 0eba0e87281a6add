"""The stored figures of Presidenten as tidy pandas frames, with one estimate in each row.

Every frame has the columns `players`, `bots`, `measure`, `value`, `low` and `high`. A measure with parts has them in
`part` and `to`. `table` and `sample` are sentences that name the rules, and the bots, size and seed of the sample.
What is not stored, such as a rule at another number of `players`, is played when it is asked for.
"""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

import pandas as pd

from kaarttafel.analysis.president import book_figures, tactics
from kaarttafel.analysis.president.simulator.experiment import MIXED
from kaarttafel.analysis.president.statistics import wording
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.president import Rules
from kaarttafel.words import Sentence

__all__ = ["causes", "exchanges", "first_rounds", "habits", "jokers", "rule", "table_sizes"]

Row = dict[str, object]


def _rows(outcome: Outcome, table: Sentence, side: int = 0, **varied: object) -> Iterator[Row]:
    players, bots = outcome.experiment.sides[side].players, outcome.experiment.bots
    basis = {"table": table, "sample": wording.sample_words(outcome)}
    for name, found in outcome.estimates(side).items():
        measure, *parts = name.split(".")
        numbers = dict(zip(("part", "to"), (int(part) for part in parts if part.isdigit()), strict=False))
        yield {"players": players, "bots": bots, **varied, "measure": measure, **numbers, **asdict(found), **basis}


def _frame(groups: Iterable[Iterable[Row]]) -> pd.DataFrame:
    frame = pd.DataFrame([row for rows in groups for row in rows])
    return frame.astype({name: "Int64" for name in ("part", "to") if name in frame})


def exchanges(players: int | None = None) -> pd.DataFrame:
    """By the number of `cards` that president and beggar swap. With none, the vices do not swap either."""
    return _frame(
        _rows(book_figures.exchange(size, cards, bots), _table("base"), cards=cards)
        for bots in book_figures.BOTS
        for size in ([players] if players else book_figures.EXCHANGE_TABLES)
        for cards in range(5)
    )


def causes(players: int = 4) -> pd.DataFrame:
    """By the one `cause` that is left to carry a title into the next round."""
    return _frame(
        _rows(book_figures.cause(name, bots, players), _table("cause"), cause=name)
        for bots in book_figures.BOTS
        for name in book_figures.CAUSES
    )


def first_rounds(players: int | None = None) -> pd.DataFrame:
    """The first round alone, at tables where the cards do not come out even."""
    return _frame(
        _rows(book_figures.first_round(size, bots), _table("base"))
        for bots in book_figures.BOTS
        for size in ([players] if players else book_figures.UNEVEN_TABLES)
    )


def table_sizes() -> pd.DataFrame:
    """The base game by the number of players. The bots `mixed` give the measure `skill`."""
    return _frame(
        _rows(book_figures.table_size(players, bots), _table("base"))
        for bots in (*book_figures.BOTS, MIXED)
        for players in book_figures.TABLES
    )


def rule(name: str, players: int | None = None) -> pd.DataFrame:
    """The same deals `without` and `with` a house rule, such as `bomb`. The rule `exchange` is having none."""
    without, with_rule = book_figures.sides(name, players)
    checked = (name, without.players) in book_figures.CHECKED
    before, after = (Rules(players=side.players).changes_to(side) for side in (without, with_rule))
    table = _table("rule", before=wording.settings_words(before), after=wording.settings_words(after))
    return _frame(
        _rows(book_figures.rule_effect(name, bots, players), table, side, rule=label)
        for bots in (*book_figures.BOTS, *["searcher"] * checked)
        for side, label in enumerate(("without", "with"))
    )


def jokers(players: int = 4) -> pd.DataFrame:
    """By the number of `jokers`."""
    return _frame(
        _rows(
            book_figures.rule_effect(f"jokers={count or 1}", bots, players),
            _table("jokers"),
            min(count, 1),
            jokers=count,
        )
        for bots in book_figures.BOTS
        for count in range(5)
    )


def habits(players: int = 4) -> pd.DataFrame:
    """The places gained by a `habit`, `against` its `opposite` or the bot's `own` play. `searcher` checks 4 players."""
    rows: list[Row] = []
    for habit in tactics.HABITS[::2]:
        asked = [(bots, against) for against in ("opposite", "own") for bots in book_figures.BOTS]
        for bots, against in asked + [("searcher", "opposite")] * (players == 4):
            outcome = book_figures.habit(habit, tactics.opposite(habit) if against == "opposite" else "", bots, players)
            gain, about = tactics.gain(outcome), {"habit": habit, "against": against, "measure": "habit_gain"}
            found = {"value": gain.difference, "low": gain.low, "high": gain.high}
            basis = {"table": _table("habit"), "sample": wording.sample_words(outcome)}
            rows.append({"players": players, "bots": bots, **about, **found, **basis})
    return _frame([rows])


def _table(key: str, **values: object) -> Sentence:
    return Sentence(f"chapters.tables.{key}", **values)
