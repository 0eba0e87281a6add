import json
import random

import pytest

from kaarttafel.core import wire
from kaarttafel.table.thirty_one.screens.game import move_log
from kaarttafel.thirty_one import read_record
from tests.table.thirty_one.reader import Reader


def test_bots_keep_their_memory_through_a_long_game_and_a_file():
    reader, chance = Reader(query={"memory": "all", "players": "3", "chips": "999"}), random.Random(1)
    while len(reader.state["log"]["marks"]) < 2:
        reader.play_at_random(chance)
    record = reader.record()
    log = wire.read(reader.state["log"], move_log.MoveLog)
    assert "?" not in log.game().view().deck
    assert log.game().view().deck == read_record(record).view().deck
    other = Reader()
    other.open(record)
    assert other.state["wishes"]["memory"] == "all"


def test_the_coach_assumes_no_rule_of_a_dealer_who_remembers():
    position = {"hands": ["7 K Q", "10 10 7"], "turn": 1}
    told = [json.dumps(Reader().sit_down(**position, **more).ask("hint")) for more in ({}, {"memory": "aces"})]
    assert ["stands on 26" in hint for hint in told] == [True, False]


def test_a_table_says_so_while_bots_with_a_memory_have_no_solution():
    told = [json.dumps(Reader(query={"memory": "all", "players": players}).view) for players in ("5", "6")]
    assert ["stands on 26, unless it remembers" in view for view in told] == [False, True]


@pytest.mark.parametrize("memory", ["nothing", "aces"])
def test_a_memory_is_shown_next_to_the_total_that_it_overrules(memory):
    reader = Reader(query={"memory": memory})
    reader.press("set_up")
    assert [field["name"] for field in reader.blocks("field")].count("memory") == 1
    assert ("memory" in [block.get("name") for block in reader.view["blocks"]]) == (memory != "nothing")
