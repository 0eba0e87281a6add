"""What a hand is worth, as plain functions over integers, so that Numba can compile them too.

A hand is three numbers: `pips`, its total with every ace as 1; `aces`; and `size`, its number of cards.
A *score* is a number that ranks hands: the higher score wins. An ordinary total scores twice that total, which leaves
room for the hands that rank in between.
"""

from typing import NamedTuple

TARGET = 31

BUST = 0
PLAIN_TWOS = 29
FOURTEEN = 61
TWOS = 62
THIRTY_ONE = 63
SCORES = 64


class Scoring(NamedTuple):
    """The options that affect a score. `Rules.scoring` makes it."""

    twos_are_fourteen: bool
    twos_beat_fourteen: bool
    aces_alternate: bool
    one_ace_low: bool
    fourteen_is_special: bool


def score_of_total(scoring: Scoring, total: int) -> int:
    if total > TARGET:
        return BUST
    if total == TARGET:
        return THIRTY_ONE
    return FOURTEEN if total == 14 and scoring.fourteen_is_special else 2 * total


def fewest_elevens(scoring: Scoring, aces: int) -> int:
    """How many of these aces must count 11."""
    if scoring.one_ace_low:
        return max(aces - 1, 0)
    return aces // 2 if scoring.aces_alternate else 0


def most_elevens(scoring: Scoring, aces: int) -> int:
    """How many of these aces may count 11."""
    return (aces + 1) // 2 if scoring.aces_alternate else aces


def lowest_total(scoring: Scoring, pips: int, aces: int) -> int:
    return pips + 10 * fewest_elevens(scoring, aces)


def score(scoring: Scoring, pips: int, aces: int, size: int) -> int:
    """The score of a hand, with its aces counted in the best way that the rules allow."""
    if size == 2 and pips == 4 and aces == 0 and scoring.twos_are_fourteen:
        return score_of_total(scoring, 14) + (1 if scoring.twos_beat_fourteen else 0)
    best = BUST
    for elevens in range(fewest_elevens(scoring, aces), most_elevens(scoring, aces) + 1):
        best = max(best, score_of_total(scoring, pips + 10 * elevens))
    return best


def total_of(score: int) -> int:
    """The total that a score stands for; 0 for a bust."""
    if score == THIRTY_ONE:
        return TARGET
    return 14 if score >= FOURTEEN else score // 2


def beats(player: int, dealer: int) -> bool:
    """The dealer wins a tie."""
    return player > dealer


def must_show(score: int) -> bool:
    """Whether a dealer who stops here shows every card: bust, 31, or a special 14."""
    return score == BUST or score >= FOURTEEN


def ends_hand(score: int) -> bool:
    """Whether this score settles a bet at once: bust or 31."""
    return score in (BUST, THIRTY_ONE)


def stops(score: int, stands_on: int) -> bool:
    """Whether someone who stands on this total takes no more cards. A special 14 always stops them."""
    return must_show(score) or score >= 2 * stands_on
