"""The simulator for users' bots: the same match as the compiled one, in plain Python."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from kaarttafel.analysis.compiler import record
from kaarttafel.analysis.president.simulator import hands, matches, table_tasks
from kaarttafel.analysis.president.simulator.compiled import COUNTS
from kaarttafel.analysis.president.simulator.counting import Counts
from kaarttafel.analysis.president.simulator.experiment import OWN, Experiment
from kaarttafel.core.own_bots import BotError, OwnBot, ask_bot, name_of
from kaarttafel.president import Round, Step, View, bot_move, notation
from kaarttafel.president.bots import lineup
from kaarttafel.president.events import make_step
from kaarttafel.president.round import deal_position
from kaarttafel.president.rulebook import dealing, plays
from kaarttafel.president.rulebook.state import NOBODY, PASS, Play, TableState
from kaarttafel.words import Sentence

# For the measure `skill`, a user's bot counts as the stronger.
BOTS = (*lineup.BOTS, OWN)


def _with_habit(habit: OwnBot, usual: OwnBot) -> OwnBot:
    def bot(view: View) -> object:
        move = habit(view)
        return usual(view) if move is None else move

    bot.__name__ = name_of(habit)
    return bot


class InterpretedSimulator:
    """Has the methods of `Simulator`. Beside the rulebook's table it keeps a `Round`, for the views that bots get."""

    def __init__(self, experiment: Experiment, side: int, on_deal: Callable[[], None]) -> None:
        rules = experiment.sides[side]
        own, numbers = experiment.own or {}, [BOTS.index(bot) for bot in experiment.lineup(rules)]
        self._own: dict[int, OwnBot] = (
            dict.fromkeys(range(rules.players), own[0]) if experiment.bots == OWN else dict(own)
        )
        if habit := (experiment.own_habits or {}).get(side):
            self._own[0] = _with_habit(habit, own.get(0) or partial(bot_move, bot=BOTS[numbers[0]]))
        self._rules, self._on_deal, self._playouts = rules, on_deal, experiment.playouts
        self._run = matches.Run(
            seed=experiment.seed, rounds=experiment.rounds, bots=numbers, unequal_bots=len(set(numbers)) > 1
        )
        self._sense, self._search = lineup.Sense(), lineup.Search() if lineup.SEARCHER in numbers else None
        self._steps: list[Step] = []
        self._returning: list[int] = []

    def play(self, first: int, count: int) -> Any:
        return np.array([record(self._match(number, [])) for number in range(first, first + count)], COUNTS)

    def places(self, first: int, count: int, with_hands: bool = False) -> Any:
        size = self._run.rounds * self._rules.players * (hands.ROW if with_hands else 1)
        places = [[0] * size for _ in range(count)]
        for number, room in enumerate(places, first):
            self._match(number, room, with_hands)
        return np.array(places)

    def stop(self) -> None:
        self._run.stopped = 1

    def _match(self, number: int, places: list[int], with_hands: bool = False) -> Counts:
        counts, play = Counts(), hands.note_match if with_hands else matches.play_match
        play(self._rules.core, self._run, number, counts, places, self._sense, self._search, self)
        return counts

    def note_deal(self, table: TableState) -> None:
        players = self._rules.players
        ranking = table.ranking[:players] if table.round else []
        dice, choosers = (table.seed, table.match, table.round), (table_tasks.choose_play, table_tasks.choose_return)
        self._game = Round(deal_position(self._rules, *dice, ranking)).simulated(dice, self._playouts, *choosers)
        self._steps, self._places = [], table.place[:players]
        self._on_deal()

    def choose_return(self, bot: int, table: TableState, pair: int, left: int) -> int:
        core, owed = self._rules.core, self._game.owed
        own = self._own.get(table.player_at[dealing.upper_seat(table, pair)])
        if left == owed:
            cards = notation.read_move(ask_bot(own, self._game)).cards if own else ()
            self._returning = [notation.number_of(core, card) for card in cards]
        if not own:
            choose = table_tasks.choose_return if bot == lineup.SEARCHER else lineup.choose_return
            self._returning.append(choose(bot, core, table, pair, left, self._sense, self._search))
        if left == 1:
            self._game = self._game.play(" ".join(notation.card_of(core, card) for card in self._returning))
        return self._returning[owed - left]

    def choose_play(self, bot: int, table: TableState) -> Play:
        core = self._rules.core
        own = self._own.get(table.player_at[table.turn])
        # A built-in bot with a user's habit still jumps in by itself.
        if not own or (table.interrupted != NOBODY and BOTS[bot] != OWN):
            choose = table_tasks.choose_play if bot == lineup.SEARCHER else lineup.choose_play
            return choose(bot, core, table, self._sense, self._search)
        if table.interrupted != NOBODY:
            return PASS
        self._game, self._steps = self._game.continued(table, self._steps), []
        move = notation.read_move(ask_bot(own, self._game))
        if move.seat not in (None, table.turn):
            raise BotError(own, self._game, Sentence("own_bots.other_seat"))
        return notation.to_play(core, table, move)

    def note_choice(self, table: TableState, seat: int, play: Play) -> None:
        core, out_of_turn = self._rules.core, f"{seat}: " * (table.interrupted != NOBODY)
        self._move = (
            out_of_turn + notation.write_play(core, table, play) + "!" * plays.must_call(core, table, seat, play)
        )

    def note_move(self, table: TableState, seat: int, play: Play, effects: int) -> None:
        self._steps.append(make_step(self._rules.core, table, seat, play, effects, self._move, self._places))
        self._places = table.place[: self._rules.players]
