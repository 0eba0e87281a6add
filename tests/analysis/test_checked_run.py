"""Compiled code checks neither its indices nor its divisions. This runs it once with both checks on."""

import os
import random
import subprocess
import sys
from itertools import islice

import pytest

from kaarttafel import analysis
from kaarttafel.analysis import thirty_one
from kaarttafel.analysis.compiler import native
from kaarttafel.analysis.jobs import WARM_UP
from kaarttafel.analysis.president.simulator.compiled import Simulator
from kaarttafel.analysis.thirty_one.evening import compiled
from kaarttafel.analysis.thirty_one.evening.side import Piece
from kaarttafel.analysis.workers import LocalWorkers
from kaarttafel.president.bots.lineup import BOTS
from tests.analysis.thirty_one.test_evening import random_side
from tests.president.mixes import random_match, random_rules


def run_everything():
    assert native.is_checked()
    for seed in range(150):
        dice = random.Random(seed)
        rules = random_rules(dice)
        bots = dice.choices(BOTS, k=rules.players)
        Simulator(rules.core, bots, rounds=3, seed=seed, playouts=20).play(0, 2)
    for seed in range(12):
        positions = [match.round for match in random_match(seed) if not match.round.over]
        for game in islice(positions, 0, None, len(positions) // 3 + 1):
            analysis.advise(game)
    thirty_one.edge(gone="A 4 4")
    LocalWorkers().ask(WARM_UP, "best_play")
    for seed in range(150):
        compiled.play(Piece(random_side(seed), 0, 20), thirty_one.solve().solutions if seed % 8 else [])


@pytest.mark.slow
def test_no_index_is_out_of_range_and_nothing_is_divided_by_zero():
    command = [sys.executable, "-c", f"from {__name__} import run_everything; run_everything()"]
    done = subprocess.run(command, env=os.environ | {"NUMBA_BOUNDSCHECK": "1"}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
