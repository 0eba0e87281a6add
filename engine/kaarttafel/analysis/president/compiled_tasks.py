"""The one compiled entry point for a table: a bot's choice, playouts and the exact ending."""

import sys
from typing import Any

import numpy as np

from kaarttafel.analysis import one_piece
from kaarttafel.analysis.president.machine import SOURCES, record
from kaarttafel.president.advising import before_play
from kaarttafel.president.bots import tasks
from kaarttafel.president.bots.lineup import Search, Sense
from kaarttafel.president.bots.tasks import Task
from kaarttafel.president.rulebook.state import CoreRules, Play, TableState

one_piece.make_parts(tasks, copied=lambda name: False)
one_piece.make_parts(before_play, copied=lambda name: False)


@one_piece.whole([*SOURCES, tasks, before_play, sys.modules[__name__]])
def _perform(task: Any, rules: Any, table: Any, sense: Any, search: Any, moves: Any, answers: Any) -> None:
    before_play.perform(task, rules, table, sense, search, moves, answers)


def perform(
    task: Task, rules: CoreRules, table: TableState, sense: Sense, search: Search, moves: list[int], answers: list[int]
) -> None:
    found = np.zeros(len(answers), np.int64)
    _perform(
        record(task), record(rules), record(table), record(sense), record(search), np.array(moves, np.int64), found
    )
    answers[:] = found.tolist()


def choose_play(bot: int, rules: CoreRules, table: TableState, sense: Sense, search: Search | None) -> Play:
    words = [0] * len(Play._fields)
    perform(Task(kind=tasks.CHOOSE_PLAY, bot=bot), rules, table, sense, search or Search(), [], words)
    return Play(*words)


def choose_return(
    bot: int, rules: CoreRules, table: TableState, pair: int, left: int, sense: Sense, search: Search | None
) -> int:
    card, task = [0], Task(kind=tasks.CHOOSE_RETURN, bot=bot, pair=pair, left=left)
    perform(task, rules, table, sense, search or Search(), [], card)
    return card[0]
