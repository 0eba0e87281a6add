"""The class experiment: dealing pupils into tables by lot, and pooling the rounds of those tables."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from kaarttafel.analysis.president import book_figures
from kaarttafel.analysis.president.statistics.estimates import Outcome
from kaarttafel.analysis.scorebook.shares import Spell
from kaarttafel.president import Rules
from kaarttafel.president.scorebook.copies import spell
from kaarttafel.president.scorebook.evening import Result, code_of
from kaarttafel.president.scorebook.standings import Change

# What bots do under each of these is among the book's stored figures.
RULES = ("exchange", "blind_exchange", "president_falls", "reseat", "pass_once", "revolution", "bomb", "jokers")
SEATS = Rules.players
NAME_LETTERS = 8


@dataclass(frozen=True)
class Finish:
    """A round's sitters from president to beggar, as in `TableRoom.seats`. A bot made moves for the `aided` ones."""

    order: tuple[int, ...]
    aided: tuple[int, ...] = ()


@dataclass(frozen=True)
class Seating:
    """What the class knows of a table, which is a room of its own for as long as it `is_open`.

    It tests `rule`, and the lot gave it the rules with this `code`.
    """

    name: str
    rule: str
    code: str
    pupils: tuple[int, ...]
    rounds: tuple[Finish, ...] = ()
    is_open: bool = True

    def changes(self) -> Iterator[Change | None]:
        """One for each round after the first. None where a bot was the president, or played for them."""
        for before, after in pairwise(self.rounds):
            president, sitters = before.order[0], list(dict.fromkeys((*before.order, *after.order)))
            places = (
                tuple(order.index(sitter) + 1 if sitter in order else 0 for sitter in sitters)
                for order in (before.order, after.order)
            )
            counts = president >= 0 and president in after.order and president not in after.aided
            yield Change(*(Result(own, self.code) for own in places)) if counts else None


@cache
def codes(rule: str) -> tuple[str, str]:
    """The base game, and the game with this rule changed."""
    without, with_rule = book_figures.sides(rule)
    return code_of(without), code_of(with_rule)


@cache
def by_bots(rule: str) -> dict[str, Outcome]:
    stored = {
        bots: book_figures.head_start(book_figures.rule_effect.experiment(rule, bots)) for bots in book_figures.BOTS
    }
    return {bots: outcome for bots, outcome in stored.items() if outcome}


def pooled(tables: Sequence[Seating], rule: str) -> list[Spell]:
    """The two sides, as the scorebook counts them."""
    own = [table for table in tables if table.rule == rule]
    return [
        Spell(code, [change for table in own if table.code == code for change in table.changes() if change])
        for code in codes(rule)
    ]


def _table(rule: str, code: str, pupils: Iterable[int], lot: random.Random) -> Seating:
    return Seating(spell(lot.getrandbits(64), NAME_LETTERS), rule, code, tuple(pupils))


def dealt(pupils: Sequence[int], rule: str, lot: random.Random) -> list[Seating]:
    """As few tables as will do, but one for each side. They are as even as can be, in size and between the sides."""
    count = min(len(pupils), max(2, math.ceil(len(pupils) / SEATS)))
    drawn, first = lot.sample(pupils, len(pupils)), lot.randrange(2)
    sides = lot.sample([codes(rule)[(first + at) % 2] for at in range(count)], count)
    return [_table(rule, code, drawn[at::count], lot) for at, code in enumerate(sides)]


def with_latecomer(tables: Sequence[Seating], pupil: int, lot: random.Random) -> tuple[Seating, ...]:
    """They take a bot's seat. If there is none they get a new table, on the side that has fewer."""
    playing = [table for table in tables if table.is_open]
    emptiest = min(playing, key=lambda table: (len(table.pupils), lot.random()))
    if len(emptiest.pupils) < SEATS:
        return tuple(replace(one, pupils=(*one.pupils, pupil)) if one is emptiest else one for one in tables)
    code = min(codes(emptiest.rule), key=lambda code: (sum(one.code == code for one in playing), lot.random()))
    return (*tables, _table(emptiest.rule, code, [pupil], lot))
