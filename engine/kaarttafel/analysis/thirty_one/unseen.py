"""The unseen cards of a situation, so that a chance can be shown as cards."""

from typing import TYPE_CHECKING

from kaarttafel.cards.notation import DECK
from kaarttafel.thirty_one import odds
from kaarttafel.thirty_one.exact_odds.dealer import STANDS_ON
from kaarttafel.thirty_one.hands import HIDDEN, kind_of
from kaarttafel.thirty_one.situation import read
from kaarttafel.words import Sentence

if TYPE_CHECKING:
    from pandas import DataFrame


def cards_left(hand: str, dealer: str = "", dealer_stands: int = STANDS_ON) -> "DataFrame":
    """Each unseen `card` of one deck, the `score` that it would give the hand, and whether it `can_be_hidden`."""
    import pandas as pd

    found = odds(hand, dealer, dealer_stands=dealer_stands)
    left = list(DECK)
    # Cards with a suit go first, so that one without a suit cannot take their place.
    for card in sorted([*read(hand), *read(dealer, hidden=True)], key=len, reverse=True):
        if card != HIDDEN:
            alike = [other for other in left if other.startswith(card)]
            left.remove((alike or [other for other in left if kind_of(other) == kind_of(card)])[0])
    rows = [(card, found.next_scores[kind_of(card)], kind_of(card) in found.hidden) for card in left]
    frame = pd.DataFrame(rows, columns=["card", "score", "can_be_hidden"])
    against = found.against
    frame.attrs["basis"] = Sentence("chapters.exact_against", dealer=against) if against else Sentence("chapters.exact")
    return frame
