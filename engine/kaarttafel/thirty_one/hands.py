"""From cards as text to the numbers that `scoring` works on, and back to words."""

from collections.abc import Iterable, Sequence

from kaarttafel.thirty_one import scoring
from kaarttafel.words import Sentence, Series

HIDDEN = "?"
# The ten kinds of card that the odds tell apart, in order of value. `T` is any card worth 10.
KINDS = "A23456789T"


def value_of(card: str) -> int:
    """What a card counts, with an ace as 1."""
    return KINDS.index(card[0]) + 1 if card[0] in KINDS else 10


def kind_of(card: str) -> str:
    return KINDS[value_of(card) - 1]


def ranks_meant(card: str) -> list[str]:
    """The ranks that a card without a suit can have: a bare 10 is any card worth 10."""
    return list("TJQK") if card == "T" else [card]


def score_of(cards: Iterable[str], rules: scoring.Scoring) -> int:
    values = [value_of(card) for card in cards]
    return scoring.score(rules, sum(values), values.count(1), len(values))


def score_name(score: int) -> str:
    """`28`, `14`, `bust`, or `2-2` where that beats 14."""
    if score in (scoring.TWOS, scoring.PLAIN_TWOS):
        return "2-2"
    return "bust" if score == scoring.BUST else str(scoring.total_of(score))


def score_words(score: int) -> Sentence:
    """`score_name` as a sentence that can be translated."""
    return Sentence("thirty_one_rules.bust") if score == scoring.BUST else Series([score_name(score)])


def full_deck(decks: int) -> list[int]:
    """How many cards there are of each of the `KINDS`."""
    return [4 * decks] * 9 + [16 * decks]


def deck_without(cards: Sequence[str], decks: int) -> list[int]:
    left = full_deck(decks)
    for card in cards:
        left[value_of(card) - 1] -= 1
    return left
