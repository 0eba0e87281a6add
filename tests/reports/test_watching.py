"""The moving parts of the chapters."""

import itertools
import math

import pytest

from kaarttafel.reports import WATCHED
from kaarttafel.reports.presenter import first_view
from kaarttafel.reports.watching import FEW, MANY
from kaarttafel.site.book.facts import exchange, odds
from kaarttafel.table.blocks import Felt
from kaarttafel.words import BadInput
from tests.reports.using import controls, opened, use

TABLES = [
    ("staying", {}),
    ("staying", {"players": 7, "cards": 0}),
    ("winning", {}),
    ("winning", {"dealer_stands": 23, "player_stands": 28}),
]


def pressed(report, label):
    use(report, controls(report), label)
    return list(report.answers())


def goal(result):
    return result.charts[0].layout["annotations"][-1]


@pytest.mark.parametrize("name", WATCHED)
def test_the_opening_and_the_single_rounds_need_no_workers(name):
    opening = first_view({"report": name, "lang": "nl"})
    assert opening["done"] and opening["result"]["blocks"][0]["piles"]
    assert first_view({"report": name, "lang": "nl", "query": f"rounds={FEW}"})["done"]


@pytest.mark.parametrize(("name", "table"), TABLES)
def test_the_rounds_on_the_cloth_are_the_first_of_those_that_are_counted(name, table):
    report = opened(name, rounds=FEW, **table)
    assert [report.seen(number) for number in range(1, FEW + 1)] == [*itertools.chain(*report.simulated())]


@pytest.mark.parametrize(("name", "table"), TABLES)
def test_ten_thousand_rounds_settle_on_the_stored_figure(name, table):
    *frames, last = pressed(opened(name, **table), "10,000")
    line = last.charts[0].traces[0]
    # Three standard errors, in points of a share or in chips per 100.
    assert line["x"][-1] == MANY and abs(line["y"][-1] - goal(last)["y"]) < 300 / math.sqrt(MANY)
    assert sum(last.charts[1].traces[0]["y"]) == pytest.approx(100)
    assert "95% interval" in last.verdict and "95% interval" not in frames[0].verdict
    assert all(frame.pause for frame in frames) and not last.pause
    for frame in frames:
        so_far = frame.charts[0].traces[0]["y"][:-1]
        assert so_far == line["y"][: len(so_far)]


def test_the_goal_is_the_figure_that_the_chapter_gives():
    staying, winning = (next(iter(opened(name, rounds=100).answers())) for name in WATCHED)
    assert goal(staying)["text"].endswith(f" {exchange.facts('en')['stays']}")
    assert goal(winning)["text"].endswith(f"+{odds.facts('en')['edge']}")


def test_a_round_shows_the_exchange_and_then_the_places_one_by_one():
    frames = pressed(opened("staying", players=5, cards=3), "1 round")
    felts = [frame.parts[0] for frame in frames]
    assert [sum(bool(seat.badge) for seat in felt.seats) for felt in felts] == [0, 1, 2, 3, 5]
    assert [len(pile.shown) for pile in felts[0].piles] == [3, 3]
    president = next(seat for seat in felts[-1].seats if seat.title == "president")
    assert frames[-1].verdict.startswith(f"{president.name} {'stays' if president.badge == 'place 1' else 'drops'}")


def test_each_hand_of_31_is_told_as_it_ended():
    report, told = opened("winning"), set()
    for number in range(1, 4 * FEW):
        *earlier, last = report.scenes(number)
        assert ("ou win" in last.words) == (report.seen(number).gain > 0)
        assert len(earlier[0].felt.piles[1].shown) == 1
        told.add(last.words[:14])
    assert {"The dealer goe", "The dealer has", "You go bust.", "You win, with ", "You lose, with"} == told


@pytest.mark.parametrize(("name", "slider"), [("staying", "players"), ("winning", "dealer_stands")])
def test_a_slider_gives_the_new_picture_at_once_and_a_second_press_other_deals(name, slider):
    report = opened(name)
    first, again = (pressed(report, "Play 100")[-1] for _ in range(2))
    assert first.charts[0].traces != again.charts[0].traces
    report.edit({slider: str(getattr(report, slider) + 2)})
    (moved,) = (result for result in report.answers() if result.charts)
    assert goal(moved) != goal(again) and report.rounds == 100
    assert isinstance(pressed(report, "Play 1 ")[-1].parts[0], Felt) and report.rounds == 1
    with pytest.raises(BadInput, match="10000"):
        report.edit({"play": "7"})
