import random
from itertools import product

import pytest

from kaarttafel.analysis import thirty_one
from kaarttafel.analysis.thirty_one.with_bets import EVEN_ENOUGH, CardValue, WithBets
from kaarttafel.thirty_one import Rules


def with_bets(bounds, low=1, high=5):
    cards = {kind: CardValue(*ends, 1 / len(bounds)) for kind, ends in zip("A234", bounds, strict=False)}
    return WithBets.of(cards, Rules(min_bet=low, max_bet=high))


def test_with_the_usual_bets_both_bounds_round_to_the_same_gain():
    found = thirty_one.solve().with_bets
    assert round(100 * found.low, 1) == round(100 * found.high, 1) == 9.9
    assert found.bets == dict.fromkeys("A23456789T", 1) | {"A": 5, "4": 5}
    assert (round(100 * found.per_chip_bet, 2), round(found.even_ratio, 2)) == (6.15, 1.37)


@pytest.mark.parametrize("seed", range(30))
def test_the_bounds_are_the_worst_case_of_our_bets_and_the_best_case_of_any_bets(seed):
    dice = random.Random(seed)
    bounds = [sorted(dice.uniform(-1, 1) for _ in range(2)) for _ in range(3)]
    low, high = sorted(dice.choices(range(1, 5), k=2))
    found = with_bets(bounds, low, high)

    def results(bets):
        return [sum(bet * value for bet, value in zip(bets, values, strict=True)) / 3 for values in product(*bounds)]

    assert found.low == pytest.approx(min(results(found.bets.values())))
    assert found.high == pytest.approx(max(max(results(bets)) for bets in product(range(low, high + 1), repeat=3)))


def test_no_side_is_named_while_the_bounds_lie_either_side_of_zero():
    found = with_bets([(-0.1, 0.1)])
    assert (found.bets, found.low, found.high) == ({"A": 1}, -0.1, 0.5)
    assert "too close" in found.outcome("en").text("en")


def test_equal_limits_multiply_the_bounds_for_equal_bets():
    found = thirty_one.solve(Rules(min_bet=3, max_bet=3))
    assert (found.with_bets.low, found.with_bets.high) == pytest.approx((3 * found.low, 3 * found.high))
    assert found.with_bets.advice("en") == ""


def test_the_even_limits_are_the_smallest_that_are_even_enough():
    solved = thirty_one.solve()
    limits = [(low, high) for low in range(1, 6) for high in range(low, 12)]
    values = {(low, high): solved.betting(Rules(min_bet=low, max_bet=high)).per_chip_bet for low, high in limits}
    assert solved.with_bets.even_limits == next(key for key, value in values.items() if abs(value) < EVEN_ENOUGH)


@pytest.mark.parametrize(
    ("values", "ratio", "limits", "said"),
    [
        ((0.1, -0.25), 2.5, (2, 5), "bets of 2 to 5"),
        ((0.1, -0.1), 1, (1, 1), "1.00 times"),
        ((0.0001, -0.5), 5000, None, "5,000.00 times"),
        ((0.2, -0.1), None, None, "ahead with equal bets already"),
        ((-0.2, -0.1), None, None, "no first card"),
    ],
)
def test_which_limits_make_the_game_even(values, ratio, limits, said):
    found = with_bets([(value, value) for value in values])
    assert (found.even_ratio, found.even_limits) == (pytest.approx(ratio), limits)
    assert said in found.evenness("en")


def test_frames_name_their_bets_players_and_shuffle():
    for frame in (thirty_one.first_cards(), thirty_one.solve().by_first_card):
        assert frame.attrs.items() >= {"bets": "equal", "players": 2, "shuffle": "every_hand"}.items()
