"""The bots at compiled speed."""

import random

import numpy as np
import pytest

from kaarttafel.analysis.president.simulator.compiled import Simulator
from kaarttafel.analysis.president.simulator.table_tasks import choose_play, choose_return
from kaarttafel.analysis.workers import RemoteWorkers, answer_json
from kaarttafel.president import Rules, bot_move
from kaarttafel.president.bots import lineup
from kaarttafel.president.bots.ask_bot import BOTS
from kaarttafel.president.bots.seat_state import recall
from tests.president.bots.positions import mixed_positions, with_hidden_cards_swapped
from tests.stand_in_workers import StillCompiling

TOURNAMENT = {"jokers": 1} | dict.fromkeys(
    ["wild_jokers", "revolution", "eight_cuts", "straights", "suit_lock", "pass_once"], True
)


def test_both_speeds_choose_the_same_move_on_the_same_budget():
    for number, game in enumerate(mixed_positions(40, 9)[::20]):
        asked = {"seed": number, "match": 3, "number": 1, "playouts": 16}
        assert bot_move(game, "searcher", workers=RemoteWorkers(answer_json), **asked) == bot_move(
            game, "searcher", **asked
        )


def test_searcher_thinks_for_itself_while_its_host_is_still_compiling():
    game = mixed_positions(40, 9)[7]
    assert bot_move(game, "searcher", workers=StillCompiling()) == bot_move(game, "searcher")


@pytest.mark.parametrize("bot", BOTS)
def test_a_compiled_bot_does_not_look_at_the_hands_that_its_table_holds(bot):
    def choice(game):
        core, table = game.rules.core, game._table.copy()
        room = lineup.Sense(), recall(game, game.turn, 200)
        if game.owed:
            return choose_return(BOTS.index(bot), core, table, game.start.ranking.index(game.turn), game.owed, *room)
        return choose_play(BOTS.index(bot), core, table, *room)

    dice = random.Random(2)
    for game in mixed_positions(40, 9)[::10]:
        assert choice(game) == choice(with_hidden_cards_swapped(game, dice))


@pytest.mark.parametrize(
    ("bot", "against", "rules", "matches", "rounds", "target"),
    [
        ("lowest", "random", {}, 100, 10, 3),
        ("careful", "lowest", {}, 200, 10, 2.3),
        ("careful", "lowest", TOURNAMENT, 200, 10, 2.3),
        pytest.param("searcher", "lowest", TOURNAMENT, 20, 10, 2.5, marks=pytest.mark.slow),
        pytest.param("searcher", "careful", {}, 500, 1, 3, marks=pytest.mark.slow),
    ],
)
def test_each_bot_beats_the_one_before_it(bot, against, rules, matches, rounds, target):
    simulator = Simulator(Rules(players=5, **rules).core, [bot] + [against] * 4, rounds=rounds, seed=5, playouts=150)
    places = simulator.play(0, matches)["places"][:, :5] @ np.arange(1, 6) / rounds
    assert places.mean() + 1.96 * places.std(ddof=1) / matches**0.5 < target
