"""The hands that `rounds` gives, and averages over its rows."""

import random

import pandas as pd
import pytest

from kaarttafel import BadInput, analysis
from kaarttafel.president import Match, Round, Rules, bot_move
from kaarttafel.widgets import Chapter
from tests.president.mixes import random_rules

TABLES = [
    Rules(players=5, reseat=True),
    Rules(players=6, decks=2, jokers=4, uprising=True, blind_exchange=True),
    *(random_rules(random.Random(seed), jump_in=False) for seed in range(3)),
]


@pytest.mark.parametrize("rules", TABLES)
def test_the_hands_are_those_of_the_same_match_at_a_table(rules):
    size = {"bots": "lowest", "matches": 2, "rounds": 3, "seed": 4}
    table = analysis.rounds(rules, **size, hands=True)
    pd.testing.assert_frame_equal(table.drop(columns=["dealt", "after_exchange"]), analysis.rounds(rules, **size))
    match = Match.start(rules, 4, rounds=3, number=1)
    for number in range(3):
        rows = table.query("match == 1 and round == @number")
        while match.round.owed:
            match = match.play(bot_move(match.round))
        game, players = match.round, match.seating
        for seat, player in enumerate(players):
            row = rows.iloc[player]
            assert sorted(row["dealt"].split()) == sorted(game.start.hands[seat])
            assert row["after_exchange"] == " ".join(game.hand(seat))
        while not match.round.over:
            match = match.play(bot_move(match.round))
        match = match.next_round() if number < 2 else match


def test_hands_do_not_depend_on_the_threads_and_have_a_limit():
    one, two = (analysis.rounds(matches=1500, rounds=4, threads=threads, hands=True) for threads in (1, 2))
    pd.testing.assert_frame_equal(one, two)
    assert (one["dealt"].str.count("2").groupby([one["match"], one["round"]]).sum() == 4).all()
    with pytest.raises(BadInput, match="2,000,000"):
        analysis.rounds(matches=20_000, hands=True)


@pytest.mark.parametrize("bot", ["random", "lowest", "careful", "searcher"])
@pytest.mark.parametrize("rules", TABLES[1:4])
def test_a_bot_makes_the_same_move_from_a_view_as_from_the_round(rules, bot):
    dealt = Round.deal(rules, seed=2).start.hands
    game = Round.from_hands(
        rules, [hand[-4:] if seat else hand[:5] for seat, hand in enumerate(dealt)], ranking=range(len(dealt))
    )
    while not game.over:
        move = bot_move(game, bot, seed=3, playouts=6)
        assert bot_move(game.view(game.turn), bot, seed=3, playouts=6) == move
        game = game.play(move)


def test_a_view_holds_no_other_hand_and_gives_a_move_only_on_its_turn():
    one, other = (Round.from_hands(Rules(), ["4C 2S", *hands]) for hands in (["5D 6D", "8H"], ["AD KD", "3H"]))
    assert vars(one.view(0)) == vars(other.view(0))
    for seat in (1, None):
        with pytest.raises(BadInput, match="turn of seat 0"):
            bot_move(one.view(seat))
    with pytest.raises(BadInput, match="no bot"):
        bot_move(one.view(0), "clever")


def test_an_average_has_the_interval_of_the_simulator_which_counts_matches():
    size = {"bots": ["careful", "lowest", "lowest", "lowest"], "matches": 60, "rounds": 8}
    found = analysis.averages(analysis.rounds(**size), "player")
    expected = analysis.simulate(**size).filter(like="mean_place", axis=0)
    assert found[["value", "low", "high"]].to_numpy() == pytest.approx(expected.to_numpy())
    assert found["count"].tolist() == [480] * 4


def test_an_average_of_few_matches_has_no_interval_and_any_column_can_be_drawn():
    table = analysis.rounds(Rules(players=5, pass_once=True), matches=40, rounds=2)
    table = table.assign(wins=table["place"] == 1, early=table["match"] < 5)
    found = analysis.averages(table, "early", "wins")
    assert found["value"].tolist() == [0.2, 0.2]
    assert found["low"].isna().tolist() == [False, True]
    chart = Chapter("en").bars(analysis.averages(table, "player", "wins"), "player", title="Wins")
    assert all(words in chart.basis for words in ("5 players", "40 matches", "seed 1"))
    with pytest.raises(BadInput, match="no column “twos”"):
        analysis.averages(table, "twos")
