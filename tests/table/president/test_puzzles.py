"""Puzzles without end: the level, the group's rules, and misses that are kept."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from kaarttafel.core import wire
from kaarttafel.president import Round, Rules, read_match
from kaarttafel.president.puzzles import best_for, is_lost
from kaarttafel.table import present
from kaarttafel.table.blocks import Panel
from kaarttafel.table.president.advice import reviewed_further
from kaarttafel.table.president.group import Group, write_group
from kaarttafel.table.president.kept_puzzles import KeptPuzzle, keep_as_puzzle
from kaarttafel.table.president.screens.match import round_review
from kaarttafel.table.president.screens.match.state import Coaching, Player, Record
from kaarttafel.table.president.screens.puzzles.state import MOST_KEPT
from kaarttafel.table.screen import Context

ENDING = Round.from_hands(Rules(), ["4C 2S", "9D", "5H 6S KD"])


class Reader:
    def __init__(self, lang="en", rules=None, **state):
        group = write_group(Group(rules or Rules()))
        self.request = {"screen": "puzzles", "lang": lang, "visit": {"seed": 1}, "group": group}
        self.state = {"format": 1, **state}
        self.send("show")

    def send(self, kind, query=None, **arguments):
        action, request = {"type": kind, **arguments}, self.request | ({"visit": {"query": query}} if query else {})
        while action:
            answer = present(request | {"state": self.state, "action": action})
            if "error" in answer:
                return answer["error"]
            self.state, self.view = answer["state"], answer["view"]
            action = self.view["auto"] and self.view["auto"]["action"]
        return self.view["status"]["text"]

    @property
    def puzzle(self):
        return wire.read(self.state["puzzle"], KeptPuzzle)

    def solve(self):
        while not self.view["solved"]:
            assert self.view["status"]["tone"] != "bad"
            self.send("choose", move=best_for(self.puzzle.after(tuple(self.state["moves"])), self.puzzle.seat))

    def slip(self):
        game, puzzle = self.puzzle.after(), self.puzzle
        wrong = next(move for move in game.options() if is_lost(game.play(move), puzzle.seat, puzzle.place))
        return self.send("choose", move=wrong)


def link_to(game, best):
    return dict(parse_qsl(urlsplit(keep_as_puzzle(game, best, Context()).address).query))


def test_two_clean_solutions_climb_a_level_and_one_slip_drops_it():
    reader, seen = Reader("nl"), set()
    for _ in range(2):
        seen.add(reader.puzzle)
        reader.solve()
        reader.send("next")
    assert (len(seen), reader.state["skill"], reader.state["solved"], reader.puzzle.level) == (2, 2, 2, 2)
    reader.slip()
    assert reader.view["status"]["tone"] == "bad"
    reader.send("undo")
    reader.solve()
    assert (reader.state["skill"], reader.state["solved"]) == (0, 2)


def test_undoing_a_solution_earns_nothing_twice_and_a_hint_counts_as_a_miss():
    reader = Reader(skill=4)
    reader.solve()
    reader.send("undo")
    reader.solve()
    assert reader.state["skill"] == 5
    reader.send("next")
    assert reader.send("undo") == "There is nothing to undo."
    assert reader.send("hint").startswith("Try this")
    assert reader.state["skill"] == 3


def test_a_strong_reader_gets_harder_puzzles_under_the_groups_own_rules():
    rules = Rules(players=5, eight_cuts=True)
    reader = Reader(rules=rules, skill=9)
    assert reader.puzzle.after().rules == rules
    assert reader.puzzle.level >= 4


def test_a_miss_is_kept_once_hides_the_other_hands_and_leaves_the_level_alone():
    reader = Reader(skill=3)
    for _ in range(2):
        reader.send("show", link_to(ENDING, "2S"))
    assert len(reader.state["kept"]) == 1
    felt = next(block for block in reader.view["blocks"] if block["type"] == "felt")
    assert not any(seat["shown"] for seat in felt["seats"])
    assert "Another move ends better" in reader.send("play", cards=["4C"])
    reader.send("next")
    reader.send("open_kept", number=0)
    assert "Well done!" in reader.send("play", cards=["2S"])
    assert reader.state["skill"] == 3
    reader.send("forget")
    assert reader.state["kept"] == []


def test_a_review_offers_each_miss_as_a_puzzle():
    played = ENDING.play("4C").play("9D").play("KD").play("2S")
    record = Record(match=read_match(played.record()), lineup=(Player("person"),))
    review = None
    while not (review and review.done):
        review = reviewed_further(played, 0, review, Context())
    (panel,) = [
        block for block in round_review.view(Coaching(0, 0, review), record, Context()).blocks if type(block) is Panel
    ]
    reader = Reader(puzzle=wire.write(KeptPuzzle.from_link(link_to(ENDING, "4C"))))
    reader.send("show", dict(parse_qsl(urlsplit(panel.blocks[-1].address).query)))
    assert (reader.puzzle.after(), reader.puzzle.best) == (ENDING, "2S")


def test_a_full_list_loses_nothing_and_says_so():
    miss = wire.write(KeptPuzzle.from_link(link_to(ENDING, "2S")))
    kept = [miss | {"best": str(number)} for number in range(MOST_KEPT)]
    reader = Reader(kept=kept, puzzle=miss)
    reader.send("show", link_to(ENDING, "2S"))
    assert reader.state["kept"] == kept
    assert any("is not kept" in block.get("text", "") for block in reader.view["blocks"])


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"puzzle": "1abc", "best": "2S"}, "link"),
        ({"puzzle": link_to(ENDING, "2S")["puzzle"]}, "“best” is missing"),
        (link_to(ENDING, "KD"), "K♦"),
    ],
)
def test_a_broken_link_is_refused_with_its_cause(query, cause):
    reader = Reader(puzzle=wire.write(KeptPuzzle.from_link(link_to(ENDING, "2S"))))
    assert cause in reader.send("show", query)
