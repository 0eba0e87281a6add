import random

import pandas as pd
import pytest

from kaarttafel import BadInput, BotError, analysis
from kaarttafel.president import Match, Rules, bot_move, read_round
from tests.president.mixes import random_rules

RANKS = "3456789TJQKA2"


def imitation(view):
    """`lowest`, as a reader would write it for the base game."""
    if view.owed:
        return view.hand[: view.owed]
    plays = [move.split() for move in view.options if move != "pass"]
    return min(plays, key=lambda cards: (RANKS.index(cards[0][0]), -len(cards), cards)) if plays else "pass"


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(players=5, reseat=True, call_last_card=True, president_falls=True, blind_exchange=True)]
)
def test_an_imitation_of_lowest_takes_the_same_places_round_for_round(rules):
    others, size = ["careful", *["lowest"] * (rules.players - 2)], {"matches": 3, "rounds": 6, "seed": 7}
    own, built_in = (analysis.rounds(rules, bots=[bot, *others], **size) for bot in (imitation, "lowest"))
    pd.testing.assert_frame_equal(own, built_in)
    assert own.attrs["bots"].startswith("imitation,careful")


def test_a_bot_sees_the_round_that_is_played_under_any_rules():
    def checking(view):
        seen.append(view)
        return view.options[0]

    for seed in range(6):
        seen, rules = [], random_rules(random.Random(seed)).replace(players=3, jump_in=True)
        analysis.rounds(rules, bots=[checking, "careful", "random"], matches=1, rounds=2, seed=seed, progress=print)
        last, match = seen[-1], Match.start(rules, seed, rounds=1)
        for step in next(view for view in reversed(seen) if not view.ranking).steps:
            match = match.play(step.move)
        assert match.view(match.turn) in seen and last.ranking


def test_every_measure_is_counted_as_for_a_built_in_bot():
    sides, size = (Rules(), Rules(pass_once=True)), {"matches": 4, "rounds": 4}
    pd.testing.assert_frame_equal(analysis.compare(*sides, bots=imitation, **size), analysis.compare(*sides, **size))


def test_the_rows_are_the_matches_of_simulate():
    asked = {"rules": Rules(players=3), "bots": "mixed", "matches": 40, "rounds": 5}
    rows, measures = analysis.rounds(**asked), analysis.simulate(**asked)["value"]
    assert list(rows.columns) == ["match", "round", "player", "place", "previous_place"]
    assert rows["previous_place"].isna().equals(rows["round"] == 0)
    assert rows.query("player == 0")["place"].mean() == pytest.approx(measures["mean_place.1"])
    assert (rows.query("previous_place == 1")["place"] == 1).mean() == pytest.approx(measures["president_stays"])


def test_a_frame_is_plotted_with_one_line(monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    assert len(analysis.rounds(matches=5, rounds=2).groupby("player")["place"].mean().plot.bar().patches) == 4


def test_progress_is_heard_within_one_long_match():
    heard = []
    analysis.simulate(bots=[imitation, "random", "random", "random"], matches=1, rounds=4, progress=heard.append)
    assert heard == [0.25, 0.5, 0.75, 1]


def test_an_illegal_move_stops_the_run_with_a_record_of_the_position():
    def stubborn(view):
        return "pass"

    with pytest.raises(BotError, match="stubborn in seat 2") as raised:
        analysis.simulate(bots=["lowest", "lowest", stubborn, "lowest"])
    position = read_round(raised.value.record)
    assert position.view(2) == raised.value.view
    assert position.refusal("pass").reason == "must_lead"


@pytest.mark.parametrize("bots", [[imitation, "lowest"], [imitation, "mixed"], "own", [imitation, 3, 4, 5]])
def test_a_lineup_that_makes_no_sense_is_refused(bots):
    with pytest.raises(BadInput):
        analysis.rounds(bots=bots)


def quiet(share):
    """No progress bar."""


@pytest.mark.parametrize("bot", ["random", "lowest", "careful", pytest.param("searcher", marks=pytest.mark.slow)])
def test_a_bot_that_asks_a_built_in_one_plays_just_like_it(bot):
    for seed in range(3):
        rules = random_rules(random.Random(seed), players=3 + seed, decks=1, jump_in=False)
        others = ["careful", *["lowest"] * (rules.players - 2)]
        size = {"matches": 1, "rounds": 3, "seed": seed + 5, "hands": True, "progress": quiet}
        asking = analysis.rounds(rules, bots=[lambda view: bot_move(view, bot), *others], **size)
        pd.testing.assert_frame_equal(asking, analysis.rounds(rules, bots=[bot, *others], **size))


@pytest.mark.parametrize("bots", ["careful", "random", imitation])
def test_a_habit_that_changes_nothing_makes_no_difference_even_to_jumping_in(bots):
    table = analysis.compare_habit(lambda view: None, Rules(jump_in=True), bots=bots, matches=2, progress=quiet)
    assert (table["difference"] == 0).all()
    usual = analysis.simulate(Rules(jump_in=True), bots=bots, matches=2, rounds=5, progress=quiet)
    assert table.loc["mean_place.1", "b"] == usual.loc["mean_place.1", "value"]


def test_a_function_as_a_habit_is_that_of_player_0_on_its_own_side():
    size, shares = {"matches": 6, "rounds": 5, "seed": 3}, []
    table = analysis.compare_habit(imitation, against="lead_high", **size, progress=shares.append)
    lowest = analysis.simulate(bots=["lowest", *["careful"] * 3], **size).loc["mean_place.1", "value"]
    named = analysis.compare_habit("lead_high", **size).loc["mean_place.1", "b"]
    assert table.loc["mean_place.1", ["a", "b"]].tolist() == [named, lowest]
    assert table.attrs["habits"] == {"a": "lead_high", "b": "imitation"}
    assert shares[-1] == 1
    turned = analysis.compare_habit("lead_high", against=imitation, **size, progress=quiet)
    assert turned["difference"].tolist() == (-table["difference"]).tolist()


def test_a_habit_that_cannot_be_taken_is_refused():
    def bluff(view):
        return "X X"

    with pytest.raises(BotError, match="bluff in seat 0"):
        analysis.compare_habit(bluff, progress=quiet)
    with pytest.raises(BadInput, match="needs built-in bots"):
        analysis.compare_habit("lead_high", bots=imitation)
