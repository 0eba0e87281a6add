"""The simulator for users' bots: the same match as the compiled one, in plain Python."""

from collections.abc import Callable
from typing import Any

import numpy as np

from kaarttafel.analysis.compiler import record
from kaarttafel.analysis.president.simulator import matches, table_tasks
from kaarttafel.analysis.president.simulator.compiled import COUNTS
from kaarttafel.analysis.president.simulator.counting import Counts
from kaarttafel.analysis.president.simulator.experiment import OWN, Experiment
from kaarttafel.core.own_bots import BotError, OwnBot, ask_bot
from kaarttafel.president import Round, Rules, Step, notation
from kaarttafel.president.bots import lineup
from kaarttafel.president.events import make_step
from kaarttafel.president.round import deal_position
from kaarttafel.president.rulebook import dealing, plays
from kaarttafel.president.rulebook.state import NOBODY, PASS, Play, TableState
from kaarttafel.words import Sentence

# For the measure `skill`, a user's bot counts as the stronger.
BOTS = (*lineup.BOTS, OWN)


class InterpretedSimulator:
    """Has the methods of `Simulator`. Beside the rulebook's table it keeps a `Round`, for the views that bots get."""

    def __init__(self, experiment: Experiment, rules: Rules, on_deal: Callable[[], None]) -> None:
        own, numbers = experiment.own or {}, [BOTS.index(bot) for bot in experiment.lineup(rules)]
        self._own: dict[int, OwnBot] = (
            dict(own) if "," in experiment.bots else dict.fromkeys(range(rules.players), own[0])
        )
        self._rules, self._on_deal = rules, on_deal
        self._run = matches.Run(
            seed=experiment.seed, rounds=experiment.rounds, bots=numbers, unequal_bots=len(set(numbers)) > 1
        )
        self._sense, self._search = lineup.Sense(), lineup.Search() if lineup.SEARCHER in numbers else None
        self._steps: list[Step] = []
        self._returning: list[int] = []

    def play(self, first: int, count: int) -> Any:
        return np.array([record(self._match(number, [])) for number in range(first, first + count)], COUNTS)

    def places(self, first: int, count: int) -> Any:
        places = [[0] * self._run.rounds * self._rules.players for _ in range(count)]
        for number, room in enumerate(places, first):
            self._match(number, room)
        return np.array(places)

    def stop(self) -> None:
        self._run.stopped = 1

    def _match(self, number: int, places: list[int]) -> Counts:
        counts = Counts()
        matches.play_match(self._rules.core, self._run, number, counts, places, self._sense, self._search, self)
        return counts

    def note_deal(self, table: TableState) -> None:
        players = self._rules.players
        ranking = table.ranking[:players] if table.round else []
        self._game = Round(deal_position(self._rules, table.seed, table.match, table.round, ranking))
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
        if not (own := self._own.get(table.player_at[table.turn])):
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
