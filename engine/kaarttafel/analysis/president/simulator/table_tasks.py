"""The compiled entry point that tables use, for a bot's move, playouts and exact endings."""

import sys
from array import array

from kaarttafel.analysis.compiler import entry_point, record
from kaarttafel.analysis.compiler.arguments import Ints
from kaarttafel.analysis.president.simulator.sources import SOURCES
from kaarttafel.president.advice import exchange_playouts
from kaarttafel.president.bots import tasks
from kaarttafel.president.bots.lineup import Search, Sense
from kaarttafel.president.bots.tasks import Task
from kaarttafel.president.rulebook.state import CoreRules, Play, TableState


@entry_point([*SOURCES, tasks, exchange_playouts, sys.modules[__name__]])
def _perform(
    task: Task, rules: CoreRules, table: TableState, sense: Sense, search: Search, moves: Ints, answers: Ints
) -> None:
    exchange_playouts.perform(task, rules, table, sense, search, moves, answers)


def perform(
    task: Task, rules: CoreRules, table: TableState, sense: Sense, search: Search, moves: list[int], answers: list[int]
) -> None:
    # Plain arrays, so that a browser needs no NumPy for advice.
    found = array("q", [0] * len(answers))
    _perform(record(task), record(rules), record(table), record(sense), record(search), array("q", moves), found)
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
