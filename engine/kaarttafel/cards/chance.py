"""The engine's random number generator: Threefry-2x32 with 20 rounds (Salmon and others, 2011), which is counter-based.

The key is the seed and the number of the match; the counter is a stream and a position in it. Two matches never share a
key, so their numbers cannot overlap. Every step is masked to 32 bits, so that these functions give the same numbers
interpreted and compiled. They work on anything that has the fields of `Dice`, a NumPy record included.
"""

from dataclasses import dataclass
from typing import Any

from kaarttafel.inlining import not_inlined

WORD = 0xFFFFFFFF
SEEDS = range(WORD + 1)
_PARITY = 0x1BD11BDA


@dataclass(kw_only=True, slots=True)
class Dice:
    seed: int = 0
    match: int = 0
    stream: int = 0
    drawn: int = 0
    spare: int = 0


def _mix(left: int, right: int, turn: int) -> tuple[int, int]:
    left = (left + right) & WORD
    return left, (((right << turn) | (right >> (32 - turn))) & WORD) ^ left


def threefry(key0: int, key1: int, left: int, right: int) -> tuple[int, int]:
    key2 = key0 ^ key1 ^ _PARITY
    left, right = (left + key0) & WORD, (right + key1) & WORD
    for block in range(1, 6):
        odd = block & 1
        left, right = _mix(left, right, 13 if odd else 17)
        left, right = _mix(left, right, 15 if odd else 29)
        left, right = _mix(left, right, 26 if odd else 16)
        left, right = _mix(left, right, 6 if odd else 24)
        key0, key1, key2 = key1, key2, key0
        left, right = (left + key0) & WORD, (right + key1 + block) & WORD
    return left, right


def begin_stream(dice: Dice, stream: int) -> None:
    """Start a stream from its beginning. Streams are independent: drawing from one does not advance another."""
    dice.stream = stream & WORD
    dice.drawn = 0


def next_word(dice: Dice) -> int:
    position = dice.drawn
    dice.drawn = position + 1
    if position & 1:
        return dice.spare
    word, dice.spare = threefry(dice.seed, dice.match, dice.stream, (position >> 1) & WORD)
    return word


@not_inlined
def below(dice: Dice, limit: int) -> int:
    """A whole number from 0 up to `limit` (under 2**31), each exactly as likely (Lemire's method)."""
    product = next_word(dice) * limit
    while (product & WORD) < limit and (product & WORD) < (WORD + 1) % limit:
        product = next_word(dice) * limit
    return product >> 32


@not_inlined
def shuffle(dice: Dice, cards: Any, count: int) -> None:
    """Shuffle the first `count` items of a list or an array in place."""
    for last in range(count - 1, 0, -1):
        other = below(dice, last + 1)
        cards[last], cards[other] = cards[other], cards[last]
