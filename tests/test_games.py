"""What holds for a position of either game."""

import json
import pickle
import random
from functools import partial

import pytest

from kaarttafel import president, thirty_one
from kaarttafel.core.games import IllegalMove

POSITIONS = {
    "round": (partial(president.Round.deal, president.Rules()), president.read_round, "2C 3C"),
    "match": (partial(president.Match.start, president.Rules()), president.read_match, "2C 3C"),
    "31": (thirty_one.Game.start, thirty_one.read_record, "buy 0 5"),
}
every_game = pytest.mark.parametrize(("start", "read", "wrong"), POSITIONS.values(), ids=POSITIONS)


@every_game
def test_one_loop_plays_views_and_records_either_game(start, read, wrong):
    game, chance = start(seed=3), random.Random(3)
    for _ in range(5):
        before = game.record()
        after = game.play(chance.choice(game.options()))
        assert game.record() == before != after.record()
        assert (game.view().seat, game.view(game.turn).seat) == (None, game.turn)
        game = after
    assert read(json.loads(json.dumps(game.record()))) == game != start(seed=3)


@every_game
def test_both_games_refuse_with_the_same_exception(start, read, wrong):
    with pytest.raises(IllegalMove) as refused:
        start(seed=3).play(wrong)
    assert type(refused.value) is president.IllegalMove is thirty_one.IllegalMove
    assert refused.value.reason == start(seed=3).refusal(wrong).reason


@every_game
def test_a_missing_seed_is_a_fresh_one(start, read, wrong):
    assert start(seed=1) == start(seed=1)
    assert start(seed=None) != start(seed=None)
    assert start() != start()


def test_a_record_of_31_without_a_seed_is_dealt_from_seed_0():
    assert thirty_one.read_record({"format": 1, "game": "31"}) == thirty_one.Game.start(seed=0, dealer=0)


@every_game
def test_options_are_text_and_the_same_in_the_view_of_the_seat_to_move(start, read, wrong):
    game = start(seed=3)
    assert {type(move) for move in game.options()} == {str}
    assert list(game.view(game.turn).options) == game.options()


def test_the_coach_of_31_reviews_an_option_as_it_reviews_a_move():
    seen = thirty_one.read_record({"format": 1, "game": "31", "hands": ["7 K Q", "10 10 7"], "turn": 1}).view(1)
    draw, stand = (thirty_one.coach.review(seen, move) for move in seen.options)
    assert draw is None
    assert stand == thirty_one.coach.review(seen, thirty_one.Move("stand")) is not None


def test_an_illegal_move_in_a_record_names_its_number_also_between_processes():
    with pytest.raises(thirty_one.IllegalMove) as refused:
        thirty_one.read_record({"format": 1, "game": "31", "moves": ["bet 1", "bet 9"]})
    again = pickle.loads(pickle.dumps(refused.value))
    assert (again.reason, again.move, str(again)[:7]) == ("bet_too_high", 2, "Move 2:")
