"""Evenings of built-in bots, compiled from the rulebook and the bots that a table runs."""

import sys
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any

import numpy as np

from kaarttafel.analysis.compiler import entry_point, record
from kaarttafel.analysis.compiler.arguments import ArrayOf, Ints2D, layout, words
from kaarttafel.analysis.thirty_one.evening import playing
from kaarttafel.analysis.thirty_one.evening.side import Piece
from kaarttafel.cards import DECK, chance
from kaarttafel.cards.chance import Dice
from kaarttafel.thirty_one import rulebook, scoring, shuffles, state
from kaarttafel.thirty_one.best_play import lookup, strategies
from kaarttafel.thirty_one.best_play.solution import Solution
from kaarttafel.thirty_one.bots import lineup
from kaarttafel.thirty_one.bots.style import BETTINGS, Style, Work
from kaarttafel.thirty_one.exact_odds import stopping_rule, win_chance
from kaarttafel.thirty_one.state import CARDS, VALUES, CoreRules, core_of

_RULES = (chance, scoring, state, rulebook, shuffles, stopping_rule, win_chance, strategies, lookup)
SOURCES = (*_RULES, *lineup.MODULES, lineup, playing)


@entry_point([*SOURCES, sys.modules[__name__]])
def _play(
    rules: CoreRules,
    run: playing.Run,
    first: int,
    styles: Annotated[Any, ArrayOf(Style)],
    dice: Annotated[Any, ArrayOf(Dice)],
    rows: Ints2D,
    work: Work,
    hands: Annotated[Any, ArrayOf("int64", 3)],
) -> None:
    for index in range(len(hands)):
        playing.play_evening(rules, run, first + index, styles, dice, rows, work, hands[index])


@lru_cache(maxsize=2)
def _rows(solutions: tuple[Solution, ...]) -> Any:
    """By the value of the first card."""
    rows = [lookup.UNSOLVED, *(solution.row for solution in solutions)]
    found = np.zeros((VALUES, max(map(len, rows))), np.int64)
    for value, row in enumerate(rows if solutions else rows * VALUES):
        found[value, : len(row)] = row
    return found


def play(piece: Piece, solutions: Sequence[Solution]) -> Any:
    """The rows of `playing`, by evening and hand."""
    side, rules = piece.side, piece.side.rules
    pack = sorted(CARDS[card] for card in DECK * rules.deck_count)
    run = playing.Run(seed=side.seed, pack_size=len(pack))
    run.pack[: len(pack)] = pack
    run.bettings[: rules.players] = [BETTINGS.index(player.betting) for player in side.players]
    styles = np.array(words([player.made().style() for player in side.players]), np.int64).view(layout(Style()))
    work = Work(search=win_chance.new_search(rules.scoring))
    dice = np.zeros(rules.players, layout(Dice()))
    hands = np.zeros((piece.count, side.hands, playing.SEATS + playing.PER_SEAT * rules.players), np.int64)
    _play(record(core_of(rules)), record(run), piece.first, styles, dice, _rows(tuple(solutions)), record(work), hands)
    return hands
