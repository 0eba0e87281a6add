"""The notation of cards, and their names."""

from kaarttafel.words import Sentence

RANKS = "3456789TJQKA2"
SUITS = "CDHS"
JOKER = "X"
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)
PIPS = dict(zip(SUITS, "♣♦♥♠", strict=True))


def rank_symbol(rank: str) -> Sentence:
    """What stands in a card's corner: J, Q, K in English; B, V, H in Dutch."""
    return Sentence(f"cards.corner.{rank}")


def card_symbol(card: str) -> Sentence:
    """`10♥`, or `10` for a card without a suit."""
    if card == JOKER:
        return Sentence("cards.joker")
    return Sentence("cards.symbol", rank=rank_symbol(card[0]), pip=PIPS.get(card[1:], ""))


def card_name(card: str) -> Sentence:
    """`jack of hearts`, `harten boer`."""
    if card == JOKER:
        return Sentence("cards.joker")
    rank = Sentence(f"cards.rank.{card[0]}")
    return Sentence("cards.name", rank=rank, suit=Sentence(f"cards.suit.{card[1]}")) if card[1:] else rank
