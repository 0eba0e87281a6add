"""Cards as text: a rank `3 4 5 6 7 8 9 T J Q K A 2` and a suit `C D H S`, or `X` for a joker."""

from kaarttafel.cards.notation import DECK, JOKER, RANKS, SUITS, card_name, card_symbol, rank_symbol
from kaarttafel.cards.reading import read_cards

__all__ = ["DECK", "JOKER", "RANKS", "SUITS", "card_name", "card_symbol", "rank_symbol", "read_cards"]
