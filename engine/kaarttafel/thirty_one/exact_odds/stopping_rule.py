"""Whether a dealer who stands on a total can have drawn some cards. These are plain functions, for bots too."""

from kaarttafel.thirty_one import scoring
from kaarttafel.thirty_one.state import NO_CARD, VALUE_BITS

# For a dealer who follows no rule, in place of a total.
PERSON = 0
FITS, MUST_SHOW, STOPPED_EARLIER, DRAWS_ON = range(4)


def stops(score: int, stands_on: int) -> bool:
    return score == scoring.BUST if stands_on == PERSON else scoring.stops(score, stands_on)


def retrace(
    rules: scoring.Scoring, cards: list[int], start: int, size: int, hidden: int, value: int, stands_on: int
) -> tuple[int, int]:
    """The score of these cards if the one at `hidden` has this value, and whether that `FITS` the dealer."""
    pips = aces = score = 0
    stopped = False
    for index in range(size):
        stopped = stopped or (index > 0 and stops(score, stands_on))
        drawn = value if index == hidden else cards[start + index] & VALUE_BITS
        pips, aces = pips + drawn, aces + (drawn == 1)
        score = scoring.score(rules, pips, aces, index + 1)
    if hidden != NO_CARD and scoring.must_show(score):
        return score, MUST_SHOW
    if stopped:
        return score, STOPPED_EARLIER
    return score, FITS if stands_on == PERSON or stops(score, stands_on) else DRAWS_ON
