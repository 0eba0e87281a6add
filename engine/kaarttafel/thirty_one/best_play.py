"""The exact chance of winning one situation, by standing and by drawing.

Every hand is weighed by the number of unseen cards that the hidden card can still be. Counted that way, the next card
is any unseen card, and what each draw says about the hidden card needs no step of its own. A hand's weighed chance of
winning depends only on which cards it holds, so each is worked out once.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from kaarttafel.thirty_one import scoring
from kaarttafel.thirty_one.hands import KINDS

_MOST_ACES = 8
# The cards drawn are one integer, with five bits for each value.
_ONE_MORE = [32**value for value in range(11)]
_SAFE_VALUES = [range(1, min(10, scoring.TARGET - pips) + 1) for pips in range(scoring.TARGET + 1)]
_SETTLED = [scoring.ends_hand(score) for score in range(scoring.SCORES)]


@cache
def _scores(rules: scoring.Scoring, size: int) -> list[list[int]]:
    return [
        [scoring.score(rules, pips, aces, size) for pips in range(scoring.TARGET + 1)] for aces in range(_MOST_ACES + 1)
    ]


@lru_cache(maxsize=4096)
def _beaten(*hidden: tuple[int, int]) -> list[list[int]]:
    """For each score, the values of the hidden card that it wins from, given the dealer's score with each."""
    return [
        [value for value, theirs in hidden if score == scoring.THIRTY_ONE or scoring.beats(score, theirs)]
        for score in range(scoring.SCORES)
    ]


def winning_chances(
    rules: scoring.Scoring,
    hand: Sequence[int],
    unseen: Sequence[int],
    dealer: Mapping[str, int],
    weights: Mapping[str, float] | None = None,
    most_draws: int = scoring.TARGET,
) -> tuple[float, float]:
    """By standing, and by one card and then best play, for card values that are not bust, with a card left to draw.

    `unseen` counts each kind, the hidden card included. `dealer` is what `possible_hands` gives. Each card
    that fits is as likely to be the hidden one, unless `weights` says how likely a card of each kind is.
    """
    # A dealer who shows everything holds the one card of value 0, which is never drawn.
    left = [1, *unseen]
    likely = [1, *(weights.get(kind, 0) if weights else 1 for kind in KINDS)]
    hidden = {KINDS.index(kind) + 1 if kind else 0: score for kind, score in dealer.items()}
    beaten = _beaten(*hidden.items())
    last_size = len(hand) + sum(unseen) - ("" not in dealer)
    largest = min(last_size, len(hand) + most_draws)
    # Only a hand of two cards scores by its size.
    pair_scores, other_scores = _scores(rules, 2), _scores(rules, 3)
    known: dict[int, float] = {}

    def by_drawing(drawn: int, pips: int, aces: int, size: int) -> float:
        scores = pair_scores if size == 1 else other_scores
        total = 0.0
        for value in _SAFE_VALUES[pips]:
            count = left[value]
            if not count:
                continue
            after = drawn + _ONE_MORE[value]
            wins = known.get(after)
            if wins is None:
                left[value] = count - 1
                more_aces = aces + (value == 1)
                score = scores[more_aces][pips + value]
                wins = 0.0
                for possible in beaten[score]:
                    wins += likely[possible] * left[possible]
                if not _SETTLED[score] and size + 1 < largest:
                    onward = by_drawing(after, pips + value, more_aces, size + 1)
                    if onward > wins:
                        wins = onward
                known[after] = wins
                left[value] = count
            total += count * wins
        return total / (last_size - size)

    pips, aces = sum(hand), hand.count(1)
    weight = sum(likely[value] * left[value] for value in hidden)
    standing = sum(likely[value] * left[value] for value in beaten[scoring.score(rules, pips, aces, len(hand))])
    return standing / weight, by_drawing(0, pips, aces, len(hand)) / weight
