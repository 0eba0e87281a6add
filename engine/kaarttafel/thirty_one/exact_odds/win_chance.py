"""The exact chance of winning one situation, by standing and by drawing. The odds and every bot use this one search.

The recursion keeps chances unnormalised: each is multiplied by the number of unseen cards that the hidden card can
still be. The next card can then be treated as any unseen card, and no Bayesian update of the hidden card is needed
after a draw. The result for a hand does not depend on the order of its cards, so it is memoised by the cards drawn.
"""

from dataclasses import dataclass
from functools import cache

from kaarttafel.inlining import not_inlined, recursive
from kaarttafel.thirty_one import scoring
from kaarttafel.thirty_one.scoring import TARGET
from kaarttafel.thirty_one.state import MAX_HAND, UNKNOWN, VALUES, zeros

# Values closer than this differ by rounding alone.
TIE = 1e-12
# The key of some cards has a decimal digit for each value, from the aces to the tens. This is one card's part.
KEY = (0, *(10 ** (10 - value) for value in range(1, VALUES)))
KEYS = 10**10
# A prime, and about twice the number of hands that can follow one low card.
SLOTS = 32_749
_ACES, _PIPS = 9, TARGET + 1


@dataclass(kw_only=True, slots=True)
class Search:
    """What a player knows, by card value, and room to work it out. Make one with `new_search`."""

    scores: list[int] = zeros(2 * _ACES * _PIPS)
    left: list[int] = zeros(VALUES)
    """The cards whose place is not known, the hidden one among them."""
    coming: list[int] = zeros(MAX_HAND + 1)
    """By the size of the hand, the card that it would get next, if that is known."""
    suspects: int = 0
    hidden: list[int] = zeros(VALUES)
    """The values that the hidden card can have. If the dealer's score is known, there is one suspect: `UNKNOWN`."""
    theirs: list[int] = zeros(VALUES)
    """The dealer's score with each hidden value."""
    likely: list[float] = zeros(VALUES, 0.0)
    """The relative likelihood that one card of each value is the hidden one."""
    weakest: int = 0
    strongest: int = 0
    largest: int = 0
    """The search draws no further than a hand of this size."""
    stamp: int = 0
    keys: list[int] = zeros(SLOTS)
    wins: list[float] = zeros(SLOTS, 0.0)
    """A cache. A slot counts if its key has this search's stamp, so it need never be cleared."""


@cache
def _scores(rules: scoring.Scoring) -> list[int]:
    # Size affects the score only for a pair of 2s.
    return [scoring.score(rules, pips, aces, size) for size in (3, 2) for aces in range(_ACES) for pips in range(_PIPS)]


def new_search(rules: scoring.Scoring) -> Search:
    return Search(scores=_scores(rules))


def score_with(search: Search, pips: int, aces: int, size: int) -> int:
    """`scoring.score`, from a lookup table."""
    return scoring.BUST if pips > TARGET else search.scores[((size == 2) * _ACES + aces) * _PIPS + pips]


def begin(search: Search, supply: list[int]) -> None:
    """Start from these cards, with nothing known of their order or of the dealer's hand."""
    for value in range(1, VALUES):
        search.left[value] = supply[value]
    for size in range(len(search.coming)):
        search.coming[size] = UNKNOWN
    search.suspects, search.weakest, search.strongest = 0, scoring.THIRTY_ONE, scoring.BUST


def suspect(search: Search, value: int, score: int) -> None:
    """The hidden card can have this value, which gives the dealer this score."""
    search.left[UNKNOWN] = 1
    search.hidden[search.suspects], search.theirs[value], search.likely[value] = value, score, 1.0
    search.suspects += 1
    search.weakest, search.strongest = min(search.weakest, score), max(search.strongest, score)


def pool_size(search: Search) -> int:
    """How many of the cards that are `left` lie in the deck."""
    count = -1 if search.suspects and search.hidden[0] != UNKNOWN else 0
    for value in range(1, VALUES):
        count += search.left[value]
    return count


def _by_standing(search: Search, score: int) -> float:
    wins = 0.0
    for at in range(search.suspects):
        value = search.hidden[at]
        if scoring.beats(score, search.theirs[value]):
            wins += search.likely[value] * search.left[value]
    return wins


@recursive
def _by_drawing(search: Search, drawn: int, pips: int, aces: int, size: int, pool: int) -> float:
    left, keys, stamp = search.left, search.keys, search.stamp
    known, total = search.coming[size], 0.0
    taken = 0 if known else 1
    goes_on = size + 1 < search.largest and (pool > taken or search.coming[size + 1] != UNKNOWN)
    for value in range(known or 1, min(known or 10, TARGET - pips) + 1):
        count = 1 if known else left[value]
        if not count:
            continue
        after = drawn + KEY[value]
        slot = after % SLOTS
        if keys[slot] != stamp + after:
            left[value] -= taken
            more_aces = aces + (value == 1)
            score = score_with(search, pips + value, more_aces, size + 1)
            wins = _by_standing(search, score) if scoring.beats(score, search.weakest) else 0.0
            if goes_on and score != scoring.BUST and not scoring.beats(score, search.strongest):
                wins = max(wins, _by_drawing(search, after, pips + value, more_aces, size + 1, pool - taken))
            left[value] += taken
            keys[slot], search.wins[slot] = stamp + after, wins
        total += count * search.wins[slot]
    return total if known else total / pool


@not_inlined
def winning_chances(search: Search, pips: int, aces: int, size: int, most_draws: int) -> tuple[float, float]:
    """The chances of winning by standing, and by drawing one card and then playing best.

    Neither hand may be bust, the dealer's may not be 31, and a card must be left to draw.
    """
    search.stamp += KEYS
    search.largest = size + most_draws
    weight = _by_standing(search, scoring.THIRTY_ONE)
    standing = _by_standing(search, score_with(search, pips, aces, size))
    return standing / weight, _by_drawing(search, 0, pips, aces, size, pool_size(search)) / weight


def is_drawing_better(search: Search, pips: int, aces: int, size: int) -> bool:
    if not (pool_size(search) > 0 or search.coming[size]):
        return False
    # The full search is slowest for small hands, and looking a card or two ahead often shows that drawing is better.
    for most_draws in (1, 2, MAX_HAND):
        standing, drawing = winning_chances(search, pips, aces, size, most_draws)
        if drawing > standing + TIE:
            return True
    return False
