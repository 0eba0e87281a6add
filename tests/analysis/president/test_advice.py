"""Advice and reviews at compiled speed."""

import dataclasses
import json
import random

import pytest

from kaarttafel import analysis, cli
from kaarttafel.analysis.president.advice import FULL, review_of
from kaarttafel.president import Match, Round, Rules, bot_move
from kaarttafel.president.advice import ROUGH, weigh_moves
from kaarttafel.president.advice.move_trials import Trials
from kaarttafel.president.advice.move_values import gain
from kaarttafel.president.advice.review import positions
from tests.president.bots.positions import ending, mixed_positions, with_hidden_cards_swapped
from tests.president.mixes import played

LIGHT = dataclasses.replace(FULL, cards=150_000, positions=20_000)


def finished(bot, seed):
    """The second round of a match, with this bot as player 0 among `careful` ones."""
    match = Match.start(Rules(), seed, rounds=2)
    while not match.over:
        mover = bot if match.turn == 0 else "careful"
        match = match.next_round() if match.round.over else match.play(bot_move(match.round, mover, seed=seed))
    return match.round


@pytest.mark.parametrize("open_cards", [False, True])
def test_both_speeds_weigh_alike(open_cards):
    interpreted = dataclasses.replace(ROUGH, cards=1, deals=range(2, 3), positions=300)
    compiled = dataclasses.replace(interpreted, perform=FULL.perform)
    games = [game for game in mixed_positions(40, 9) if sum(game.view().counts) <= 30 and 1 < len(game.options()) <= 8]
    for game in games[::60]:
        one, other = (weigh_moves(game, open=open_cards, effort=effort) for effort in (interpreted, compiled))
        assert (one.exact, one.moves) == (other.exact, other.moves)


def test_swapping_hidden_cards_changes_no_advice():
    dice = random.Random(3)
    games = [game for game in mixed_positions(40, 9) if len(game.options()) < 150]
    games = [game for game in games if game.owed][::12] + games[::120]
    assert any(game.owed for game in games)
    for game in games:
        small = dataclasses.replace(LIGHT, cards=1, deals=range(5, 6))
        assert weigh_moves(game, effort=small) == weigh_moves(with_hidden_cards_swapped(game, dice), effort=small)


def test_a_clear_mistake_is_parted_from_the_best_move_and_idle_suits_are_not():
    table = analysis.advise(played("4C 2S 2H|5D 6D 7D|8H 9H TH")).set_index("move")
    assert table.loc["2H 2S", "place"] == table.loc["2H", "place"] == table.loc["2S", "place"] == 1
    assert list(table.index[~table["best"]]) == ["4C"]
    assert table.loc["4C", "low"] > 1
    assert table.attrs["exact"] is False


def test_a_long_open_round_has_intervals_and_a_long_ending_is_exact():
    table = analysis.advise(Round.deal(Rules(), 1), open=True)
    assert not table.attrs["exact"] and (table["high"] - table["low"]).max() > 0.01
    assert analysis.advise(ending(2, 2, 9)).attrs["exact"]


def test_the_command_gives_the_keys_that_scripts_rely_on(tmp_path, capsys):
    path, illegal = tmp_path / "round.json", played("3C|4H").record() | {"moves": ["pass"]}
    path.write_text(json.dumps([played("3C 9S|4H KS|5D 6D", "3C").record(), illegal]))
    assert cli.run(["advise", str(path), "--json"]) == 1
    answer, refused = json.loads(capsys.readouterr().out)
    assert (answer["seat"], answer["exact"], refused["reason"]) == (1, False, "must_lead")
    assert {one["move"] for one in answer["moves"]} == {"4H", "KS", "pass"}
    assert all(1 <= one["low"] <= one["place"] <= one["high"] <= 3 for one in answer["moves"])
    path.write_text(json.dumps(played("3C 9S|4H KS|5D 6D", "3C").record()))
    assert cli.run(["advise", str(path), "--open", "--lang", "nl"]) == 0
    assert "samenspannen" in capsys.readouterr().out
    path.write_text(json.dumps(played("3C|4H", "3C").record()))
    assert cli.run(["advise", str(path)]) == 2


def test_a_review_blames_poor_play_most_and_only_what_is_really_worse():
    costs, confirmed = {}, []
    for bot in ("random", "lowest", "careful"):
        games = [finished(bot, seed) for seed in range(4)]
        reviews = [review_of(game, 0, effort=LIGHT) for game in games]
        costs[bot] = sum(review.cost for review in reviews)
        for game, review in zip(games, reviews, strict=True):
            assert review.par + review.deal + review.exchange + review.play + review.luck == pytest.approx(
                game.places[0]
            )
            assert bot != "careful" or review.play == 0
            for turn in (turn for turn in review.misses if not turn.exact):
                again = Trials(list(positions(game))[turn.number], 0, FULL, seed=9).play_out(
                    [turn.better, turn.move], 2000
                )
                confirmed.append(gain(again[turn.better], again[turn.move])[0] > 0)
    assert costs["random"] > costs["lowest"] > costs["careful"]
    assert len(confirmed) > 10 and sum(confirmed) >= 0.9 * len(confirmed)


def test_the_exchange_helps_a_president_and_hurts_a_beggar():
    game = finished("careful", 1)
    top, bottom = (analysis.review(game, game.start.ranking[place]).attrs["exchange"] for place in (0, -1))
    assert top < 0 < bottom
