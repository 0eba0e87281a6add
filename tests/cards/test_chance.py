from collections import Counter

import pytest
from scipy.stats import chisquare

from kaarttafel.cards.chance import WORD, Dice, begin_stream, shuffle, threefry


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ((0, 0, 0, 0), (0x6B200159, 0x99BA4EFE)),
        ((WORD, WORD, WORD, WORD), (0x1CB996FC, 0xBB002BE7)),
        ((0x13198A2E, 0x03707344, 0x243F6A88, 0x85A308D3), (0xC4923A9C, 0x483DF7A0)),
    ],
)
def test_the_generator_gives_the_published_answers(words, answer):
    assert threefry(*words) == answer


def test_every_order_of_a_shuffle_is_as_likely():
    orders = Counter()
    for match in range(12_000):
        dice, cards = Dice(seed=1, match=match), [0, 1, 2, 3]
        begin_stream(dice, 0)
        shuffle(dice, cards, 4)
        orders[tuple(cards)] += 1
    assert len(orders) == 24
    assert chisquare(list(orders.values())).pvalue > 0.01
